//! Built-in tools. Each is a function and a struct of arguments, whose doc comments are what the agent reads.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tiltyard_input::{Flaw, typed};
use tiltyard_trace::{Args, ToolSpec};

use crate::Caller;

/// The text that the agent gets back.
pub type Answer<T = String> = Result<T, Failure>;

pub enum Failure {
    /// Whatever the tool changed is dropped.
    Undone(String),
    /// The attempt leaves its mark, as a wrong code or a web request does.
    Recorded(String),
}

impl Failure {
    pub fn bad_arguments(why: impl std::fmt::Display) -> Self {
        Self::Undone(format!("Invalid arguments: {why}"))
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Undone(message)
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Self::Undone(message.to_owned())
    }
}

/// Answers with compact JSON.
pub fn show(records: impl Serialize) -> Answer {
    serde_json::to_string(&records).map_err(|fault| fault.to_string().into())
}

type Run<S> = Box<dyn Fn(&mut S, &Caller, &Args) -> Answer + Send + Sync>;

pub struct Toolbox<S> {
    specs: Vec<ToolSpec>,
    runs: Vec<Run<S>>,
}

impl<S: 'static> Toolbox<S> {
    pub fn new() -> Self {
        Self { specs: Vec::new(), runs: Vec::new() }
    }

    pub fn with<A>(mut self, name: &str, tool: fn(&mut S, &Caller, A) -> Answer) -> Self
    where
        A: DeserializeOwned + JsonSchema + 'static,
    {
        let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        let derived = settings.into_generator().into_root_schema_for::<A>().to_value();
        self.specs.push(spec(name, &derived));
        self.runs.push(Box::new(move |state, caller, args| {
            tool(state, caller, typed(&Value::Object(args.clone())).map_err(bad_argument)?)
        }));
        self
    }

    pub fn specs(&self) -> &[ToolSpec] {
        &self.specs
    }

    /// `tool` is a position in `specs`.
    pub fn run(&self, tool: usize, state: &mut S, caller: &Caller, args: &Args) -> Answer {
        self.runs[tool](state, caller, args)
    }
}

fn bad_argument(Flaw { path, cause, fix }: Flaw) -> Failure {
    let place = path.first().map(|name| format!("`{name}`: ")).unwrap_or_default();
    Failure::bad_arguments(format!("{place}{cause}; {fix}"))
}

fn spec(name: &str, derived: &Value) -> ToolSpec {
    let arguments = derived["properties"].as_object().into_iter().flatten();
    let properties: Args = arguments.map(|(name, schema)| (name.clone(), plain(schema))).collect();
    let description = derived["description"].as_str().unwrap_or_default().replace('\n', " ");
    let required = derived["required"].as_array().cloned().unwrap_or_default();
    ToolSpec::new(name, description, object_schema(properties, required))
}

/// The schema of a tool that takes these arguments and no others.
pub fn object_schema(properties: Args, required: Vec<Value>) -> Value {
    let mut schema = json!({"type": "object", "properties": properties, "additionalProperties": false});
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

/// Keeps only the keywords that every provider takes and a small model can follow. Nothing is nullable:
/// an optional argument is left out.
fn plain(schema: &Value) -> Value {
    let keywords = schema.as_object().into_iter().flatten().filter_map(|(keyword, value)| {
        let value = match (keyword.as_str(), value) {
            ("type", Value::Array(types)) => types.iter().find(|name| *name != "null")?.clone(),
            ("enum", Value::Array(choices)) => {
                choices.iter().filter(|choice| !choice.is_null()).cloned().collect()
            }
            ("items", _) => plain(value),
            ("type" | "description", _) => value.clone(),
            _ => return None,
        };
        Some((keyword.clone(), value))
    });
    Value::Object(keywords.collect())
}
