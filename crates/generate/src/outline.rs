//! A world's tools and state in few words. The larger the world, the less is said of each part.

use std::cmp::Reverse;

use serde_json::Value;
use tiltyard_trace::ToolSpec;

use crate::within_bytes;

const DESCRIPTION_BYTES: [usize; 4] = [240, 100, 45, 0];
const MOST_RECORDS: usize = 8;
const TEXT_BYTES: usize = 48;
const LINE_BYTES: usize = 1200;

pub fn tools(tools: &[&ToolSpec], budget: usize) -> String {
    fullest(
        DESCRIPTION_BYTES.into_iter().map(|most| tools.iter().map(|tool| signature(tool, most)).collect()),
        budget,
    )
}

/// `schema` gives the fields of lists that are empty. It is null where there is none.
pub fn state(state: &Value, schema: &Value, budget: usize) -> String {
    let lines = |records| {
        let mut outline = Outline { root: schema, records, lines: Vec::new() };
        outline.add("", state, schema);
        outline.lines
    };
    fullest((0..=MOST_RECORDS).rev().map(lines), budget)
}

/// The first version that fits whole, or else what fits of the last.
fn fullest(versions: impl Iterator<Item = Vec<String>>, budget: usize) -> String {
    let mut last = Vec::new();
    for lines in versions {
        last = lines;
        if last.iter().map(|line| line.len() + 1).sum::<usize>() <= budget {
            break;
        }
    }
    as_many_as_fit(last.into_iter(), budget)
}

pub fn as_many_as_fit(lines: impl Iterator<Item = String>, budget: usize) -> String {
    let fitting = lines.scan(budget, |left, line| {
        *left = left.checked_sub(line.len() + 1)?;
        Some(line)
    });
    fitting.collect::<Vec<_>>().join("\n")
}

fn signature(tool: &ToolSpec, description_bytes: usize) -> String {
    let schema = tool.parameters.as_json();
    let is_required =
        |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&name.into()));
    let argument = |(name, about): (&String, &Value)| {
        format!(
            "{name}{}{}",
            if about["type"] == "array" { "[]" } else { "" },
            if is_required(name) { "" } else { "?" }
        )
    };
    let arguments: Vec<String> =
        schema["properties"].as_object().into_iter().flatten().map(argument).collect();
    let description = (description_bytes > 0)
        .then(|| within_bytes(&tool.description.replace('\n', " "), description_bytes));
    format!("{}({}) {}", tool.name, arguments.join(", "), description.unwrap_or_default())
}

struct Outline<'a> {
    root: &'a Value,
    /// How many of each list to show.
    records: usize,
    lines: Vec<String>,
}

impl<'a> Outline<'a> {
    fn add(&mut self, path: &str, value: &Value, schema: &'a Value) {
        let schema = self.resolved(schema);
        let shown = match value {
            Value::Object(fields)
                if path.is_empty() || fields.values().any(|field| field.is_array() || field.is_object()) =>
            {
                for (key, field) in fields {
                    self.add(
                        format!("{path}.{key}").trim_start_matches('.'),
                        field,
                        &schema["properties"][key],
                    );
                }
                return;
            }
            Value::Array(items) => self.list(items, &schema["items"]),
            other => brief(other),
        };
        self.lines.push(within_bytes(&format!("{path}: {shown}"), LINE_BYTES));
    }

    fn list(&self, items: &[Value], schema: &'a Value) -> String {
        // The fullest records say the most.
        let mut shown: Vec<String> = items.iter().map(brief).collect();
        shown.sort_by_key(|record| Reverse(record.len()));
        shown.truncate(self.records);
        let fields = items.first().unwrap_or(&self.resolved(schema)["properties"]).as_object();
        let more = match (fields, items.len() - shown.len()) {
            (Some(fields), count) if shown.is_empty() => {
                format!(" # {count} records of {}", fields.keys().cloned().collect::<Vec<_>>().join(", "))
            }
            (_, 0) => String::new(),
            (_, count) => format!(" # and {count} more"),
        };
        format!("[{}]{more}", shown.join(", "))
    }

    fn resolved(&self, schema: &'a Value) -> &'a Value {
        let target = schema["$ref"].as_str().and_then(|to| self.root.pointer(to.strip_prefix('#')?));
        target.unwrap_or(schema)
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::String(text) => Value::from(within_bytes(text, TEXT_BYTES)).to_string(),
        Value::Array(items) => {
            format!("[{}]", items.iter().take(MOST_RECORDS).map(brief).collect::<Vec<_>>().join(", "))
        }
        Value::Object(fields) => {
            let entries: Vec<String> =
                fields.iter().map(|(key, field)| format!("{key}: {}", brief(field))).collect();
            format!("{{{}}}", entries.join(", "))
        }
        other => other.to_string(),
    }
}
