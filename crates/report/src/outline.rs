//! JSON laid out for reading: a field to a line, with real line breaks in place of escapes.
//!
//! It works on the text and not on a parsed value, which would drop a repeated key and round a long number.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// What is nested deeper stays as it was written.
const MOST_LEVELS: usize = 12;
/// A list item with no parts of its own goes on one line, up to this many bytes.
const SHORT_ITEM: usize = 200;

/// The outline of a JSON text. Any other text comes back as it is.
pub fn outline(text: &str) -> Cow<'_, str> {
    serde_json::from_str(text).map_or(text.into(), |json| lay_out(json, MOST_LEVELS))
}

fn lay_out(json: &RawValue, levels: usize) -> Cow<'_, str> {
    let written = json.get();
    let Some(levels) = levels.checked_sub(1) else { return written.into() };
    let laid_out = match written.as_bytes().first() {
        Some(b'"') => serde_json::from_str(written).ok().filter(|text: &String| !needs_quotes(text)),
        Some(b'{') => lines(written, |Fields(fields)| {
            fields.iter().map(|(name, value)| field(name, value, levels)).collect()
        }),
        Some(b'[') => {
            lines(written, |items: Vec<&RawValue>| items.iter().map(|json| item(json, levels)).collect())
        }
        _ => None,
    };
    laid_out.map_or(written.into(), Cow::Owned)
}

fn lines<'a, T: Deserialize<'a>>(json: &'a str, of: impl Fn(T) -> Vec<String>) -> Option<String> {
    let lines = of(serde_json::from_str(json).ok()?);
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn field(name: &str, json: &RawValue, levels: usize) -> String {
    let (name, value) = (name.escape_debug(), lay_out(json, levels));
    if value.contains('\n') || (json.get().starts_with(['{', '[']) && value != json.get()) {
        format!("{name}:\n  {}", indent(&value))
    } else {
        format!("{name}: {value}")
    }
}

fn item(json: &RawValue, levels: usize) -> String {
    let value = lay_out(json, levels);
    let is_short_record = json.get().starts_with('{') && value.len() <= SHORT_ITEM && !value.contains("\n ");
    format!("- {}", if is_short_record { value.replace('\n', " · ") } else { indent(&value) })
}

fn indent(text: &str) -> String {
    text.replace('\n', "\n  ")
}

/// Without its quotes, such a text would read as nothing, or as a number or a flag.
fn needs_quotes(text: &str) -> bool {
    text.trim().is_empty()
        || matches!(text, "true" | "false" | "null")
        || text.parse::<serde_json::Number>().is_ok()
}

struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
