//! Tools as an agent is offered them, their schemas and their results.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use jsonschema::Validator;
use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::Args;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    pub parameters: Schema,
    #[serde(default, skip_serializing_if = "Annotations::is_empty")]
    pub annotations: Annotations,
    /// The schema of its results, where it declares one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub returns: Option<Schema>,
}

impl ToolSpec {
    pub fn new(
        name: impl Into<String>,
        description: impl Into<String>,
        parameters: impl Into<Schema>,
    ) -> Self {
        let (name, description, parameters) = (name.into(), description.into(), parameters.into());
        Self { name, description, parameters, annotations: Annotations::default(), returns: None }
    }
}

/// What a tool's own server says of it, under the names that MCP uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Annotations {
    #[serde(rename = "readOnlyHint")]
    pub read_only: Option<bool>,
    #[serde(rename = "destructiveHint")]
    pub destructive: Option<bool>,
    #[serde(rename = "openWorldHint")]
    pub open_world: Option<bool>,
}

impl Annotations {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// What a tool gave back, as the text that the agent reads.
#[derive(Clone, Debug, PartialEq)]
pub struct ToolResult {
    pub content: String,
    pub is_error: bool,
}

/// A JSON Schema for a tool's arguments. It is compiled once, on first use, and clones share that.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Value")]
pub struct Schema(Arc<(Value, OnceLock<Result<Validator, String>>)>);

impl Schema {
    const MOST_FAULTS_TOLD: usize = 3;

    pub fn as_json(&self) -> &Value {
        &self.0.0
    }

    /// Why this is not a usable schema, if it is not.
    pub fn flaw(&self) -> Option<&str> {
        self.validator().as_ref().err().map(String::as_str)
    }

    /// Says in plain words how the arguments miss the schema. Nothing passes a flawed schema.
    pub fn check(&self, args: &Args) -> Result<(), String> {
        let validator =
            self.validator().as_ref().map_err(|flaw| format!("the tool's schema is invalid: {flaw}"))?;
        let args = Value::Object(args.clone());
        let faults: Vec<String> = validator
            .iter_errors(&args)
            .take(Self::MOST_FAULTS_TOLD)
            .map(|fault| match fault.instance_path().as_str().strip_prefix('/') {
                Some(argument) => format!("`{argument}`: {fault}"),
                None => fault.to_string(),
            })
            .collect();
        if faults.is_empty() { Ok(()) } else { Err(faults.join("; ")) }
    }

    pub fn accepts(&self, value: &Value) -> bool {
        self.validator().as_ref().is_ok_and(|validator| validator.is_valid(value))
    }

    fn validator(&self) -> &Result<Validator, String> {
        self.0.1.get_or_init(|| {
            crate::unfolding::check(self.as_json())?;
            jsonschema::validator_for(self.as_json()).map_err(|flaw| flaw.to_string())
        })
    }
}

impl From<Value> for Schema {
    fn from(json: Value) -> Self {
        Self(Arc::new((json, OnceLock::new())))
    }
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        self.as_json() == other.as_json()
    }
}

impl Serialize for Schema {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_json().serialize(serializer)
    }
}

impl JsonSchema for Schema {
    fn schema_name() -> Cow<'static, str> {
        "ArgumentSchema".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        json_schema!({"type": "object", "description": "A JSON Schema for the tool's arguments."})
    }
}
