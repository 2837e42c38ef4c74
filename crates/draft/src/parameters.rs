//! A tool's schema as a declared world takes it.

use serde_json::{Value, json};
use tiltyard_trace::{Args, Schema, ToolSpec};

const SCALARS: [&str; 4] = ["string", "number", "integer", "boolean"];

pub fn accepts(schema: &Schema, args: &Args) -> bool {
    args.keys().all(|name| schema.as_json()["properties"].get(name).is_some()) && schema.check(args).is_ok()
}

/// Makes the tool accept these calls, with a schema drawn from them if its own will not do. Warns where that
/// replaces one that said anything.
pub fn fit(tool: &mut ToolSpec, calls: &[&Args]) -> Option<String> {
    let own = &tool.parameters;
    let is_usable = own.flaw().is_none() && own.as_json()["type"] == "object";
    if is_usable && calls.iter().all(|args| accepts(own, args)) {
        return None;
    }
    let why = if is_usable { "does not fit its recorded calls" } else { "is not a usable JSON Schema" };
    let had_arguments = own.as_json()["properties"].as_object().is_some_and(|listed| !listed.is_empty());
    tool.parameters = inferred(calls).into();
    had_arguments.then(|| format!("the schema of `{}` {why}, and was replaced", tool.name))
}

fn inferred(calls: &[&Args]) -> Value {
    let mut properties = Args::new();
    for (name, value) in calls.iter().copied().flatten() {
        let own = match value {
            Value::String(_) => json!({"type": "string"}),
            Value::Number(_) => json!({"type": "number"}),
            Value::Bool(_) => json!({"type": "boolean"}),
            Value::Array(items) if items.iter().all(Value::is_string) => list(),
            Value::Array(_) => json!({"type": "array"}),
            Value::Object(_) => json!({"type": "object"}),
            Value::Null => json!({}),
        };
        let known = properties.entry(name).or_insert(own.clone());
        if *known != own {
            *known = json!({});
        }
    }
    let required: Vec<_> =
        properties.keys().filter(|name| calls.iter().all(|args| args.contains_key(*name))).collect();
    json!({"type": "object", "properties": properties, "required": required})
}

fn list() -> Value {
    json!({"type": "array", "items": {"type": "string"}})
}

/// The shorthand where it says the same, and else the schema itself.
pub fn written(schema: &Schema) -> Value {
    shorthand(schema.as_json()).map_or_else(|| schema.as_json().clone(), Value::Object)
}

fn shorthand(schema: &Value) -> Option<Args> {
    let is_implied = |(key, value): (&String, &Value)| match &**key {
        "type" | "properties" | "required" | "title" | "description" | "$schema" => true,
        "additionalProperties" => *value == false,
        _ => false,
    };
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let properties = schema["properties"].as_object().into_iter().flatten();
    let entries = properties.map(|(name, property)| {
        let mark = if required.iter().any(|required| required == name) { "" } else { "?" };
        (!name.ends_with('?')).then_some((format!("{name}{mark}"), argument(property)?))
    });
    let entries: Args = entries.collect::<Option<_>>()?;
    let lists_all = required.iter().all(|name| name.as_str().is_some_and(|name| entries.contains_key(name)));
    // The shorthand has no `$schema`, so one of an older dialect may read differently in it.
    let is_portable =
        Schema::from(json!({"properties": schema["properties"].as_object().unwrap_or(&Args::new())}))
            .flaw()
            .is_none();
    let stands_alone = !schema.to_string().contains("\"$ref\"");
    (schema.as_object()?.iter().all(is_implied) && lists_all && is_portable && stands_alone)
        .then_some(entries)
}

fn argument(schema: &Value) -> Option<Value> {
    let mut whole = schema.as_object()?.clone();
    whole.shift_remove("title");
    let mut rest = whole.clone();
    let description = rest.shift_remove("description");
    let description = description.as_ref().and_then(Value::as_str).unwrap_or_default();
    let rest = Value::Object(rest);
    let scalar = SCALARS.into_iter().find(|kind| rest == json!({"type": kind}));
    let is_choice = rest == json!({"type": "string", "enum": schema["enum"]})
        && schema["enum"]
            .as_array()
            .is_some_and(|words| !words.is_empty() && words.iter().all(Value::is_string));
    Some(match scalar.or((rest == list()).then_some("list")) {
        Some(kind) => format!("{kind} {description}").trim_end().into(),
        None if is_choice && description.is_empty() => schema["enum"].clone(),
        None => whole.into(),
    })
}
