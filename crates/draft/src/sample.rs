//! Made-up arguments that fit a tool's schema.

use serde_json::{Value, json};
use tiltyard_trace::{Args, Schema};

/// Schemas may refer to themselves, and one may ask for any number of values.
const MOST_VALUES: usize = 200;
const MOST_LEVELS: usize = 12;
const LONGEST_TEXT: u64 = 200;

/// Only the required ones. `None` where these simple guesses do not satisfy the schema.
pub fn arguments(schema: &Schema) -> Option<Args> {
    let mut sampler = Sampler { root: schema.as_json(), left: MOST_VALUES };
    let args = sampler.fields(schema.as_json(), MOST_LEVELS)?;
    let is_listed = |name: &String| schema.as_json()["properties"].get(name).is_some();
    let is_literal = !json!(args).to_string().contains("{{");
    (is_literal && args.keys().all(is_listed) && schema.check(&args).is_ok()).then_some(args)
}

struct Sampler<'a> {
    root: &'a Value,
    left: usize,
}

impl Sampler<'_> {
    fn value(&mut self, schema: &Value, levels: usize) -> Option<Value> {
        self.left = self.left.checked_sub(1)?;
        let levels = levels.checked_sub(1)?;
        let given = [&schema["const"], &schema["default"], &schema["examples"][0], &schema["enum"][0]];
        if let Some(given) = given.into_iter().find(|given| !given.is_null()) {
            return Some(given.clone());
        }
        let target = schema["$ref"].as_str().and_then(|path| self.root.pointer(path.strip_prefix('#')?));
        let choice = || ["anyOf", "oneOf", "allOf"].into_iter().find_map(|key| schema[key].get(0));
        if let Some(inner) = target.or_else(choice) {
            return self.value(inner, levels);
        }
        Some(match schema["type"].get(0).unwrap_or(&schema["type"]).as_str() {
            Some("object") => self.fields(schema, levels)?.into(),
            Some("array") => {
                let count = schema["minItems"].as_u64().unwrap_or(1).max(1);
                (0..count).map(|_| self.value(&schema["items"], levels)).collect::<Option<_>>()?
            }
            Some("integer" | "number") => number(schema),
            Some("boolean") => false.into(),
            Some("null") => Value::Null,
            _ => text(schema).into(),
        })
    }

    fn fields(&mut self, schema: &Value, levels: usize) -> Option<Args> {
        let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        required
            .map(|name| Some((name.to_owned(), self.value(&schema["properties"][name], levels)?)))
            .collect()
    }
}

fn number(schema: &Value) -> Value {
    let above = schema["exclusiveMinimum"].as_i64().map(|bound| bound.saturating_add(1));
    let least = schema["minimum"].as_i64().or(above).unwrap_or(i64::MIN);
    least.max(1).min(schema["maximum"].as_i64().unwrap_or(i64::MAX)).into()
}

fn text(schema: &Value) -> String {
    let text = match schema["format"].as_str() {
        Some("email") => "someone@company.example",
        Some("uri" | "url") => "https://company.example/",
        Some("date") => "2026-03-02",
        Some("date-time") => "2026-03-02T09:00:00Z",
        Some("uuid") => "00000000-0000-4000-8000-000000000000",
        _ => "example",
    };
    let bound = |key: &str| schema[key].as_u64().map(|length| length.min(LONGEST_TEXT) as usize);
    let padded = format!("{text:x<width$}", width = bound("minLength").unwrap_or(0));
    padded.chars().take(bound("maxLength").unwrap_or(usize::MAX)).collect()
}
