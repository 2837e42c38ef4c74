//! A declared tool's arguments: a JSON Schema, or a shorthand for one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::suggest;
use tiltyard_trace::{Args, Schema};

use super::as_cause;
use crate::tool::{Answer, Failure, object_schema};

const TYPES: [&str; 5] = ["string", "number", "integer", "boolean", "list"];

/// A JSON Schema with `type: object`, or a map from each argument to its type and description.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Args")]
pub struct Parameters(pub Schema);

impl Parameters {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.properties().map(|(name, _)| name.as_str())
    }

    /// The arguments as templates see them: one that was left out is its default, or else null.
    pub fn complete(&self, args: &Args) -> Answer<Args> {
        self.0.check(args).map_err(Failure::bad_arguments)?;
        let mut args = args.clone();
        for (name, schema) in self.properties() {
            args.entry(name).or_insert_with(|| schema["default"].clone());
        }
        Ok(args)
    }

    fn properties(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.as_json()["properties"].as_object().into_iter().flatten()
    }
}

impl Default for Parameters {
    fn default() -> Self {
        Self(object_schema(Args::new(), Vec::new()).into())
    }
}

impl TryFrom<Args> for Parameters {
    type Error = String;

    fn try_from(written: Args) -> Result<Self, String> {
        let is_schema = written.get("type").is_some_and(|name| name == "object");
        let schema = Schema::from(if is_schema { written.into() } else { expand(written)? });
        match schema.flaw() {
            Some(flaw) => {
                Err(format!("this is not a valid JSON Schema: {}; correct the schema", as_cause(flaw)))
            }
            None => Ok(Self(schema)),
        }
    }
}

fn expand(shorthand: Args) -> Result<Value, String> {
    let (mut properties, mut required) = (Args::new(), Vec::new());
    for (key, written) in shorthand {
        let name = key.strip_suffix('?').unwrap_or(&key);
        if name == key {
            required.push(name.into());
        }
        if properties.insert(name.to_owned(), argument(name, written)?).is_some() {
            return Err(format!("the argument `{name}` is given twice; keep one of the two"));
        }
    }
    Ok(object_schema(properties, required))
}

fn argument(name: &str, written: Value) -> Result<Value, String> {
    match written {
        Value::Object(_) => Ok(written),
        Value::Array(choices) if !choices.is_empty() && choices.iter().all(Value::is_string) => {
            Ok(json!({"type": "string", "enum": choices}))
        }
        Value::String(text) => {
            let (kind, description) = text.split_once(' ').unwrap_or((&text, ""));
            let mut schema = match kind {
                "list" => json!({"type": "array", "items": {"type": "string"}}),
                _ if TYPES.contains(&kind) => json!({"type": kind}),
                _ => return Err(format!("unknown type `{kind}` for `{name}`; {}", suggest(kind, TYPES))),
            };
            if !description.is_empty() {
                schema["description"] = description.trim().into();
            }
            Ok(schema)
        }
        _ => Err(format!(
            "`{name}` has no type; write one such as `string`, a list of words, or a JSON Schema"
        )),
    }
}
