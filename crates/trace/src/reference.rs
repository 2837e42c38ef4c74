//! `{{name}}` and `{{name.field}}`: how a planned call takes a value from what really happened.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use crate::Args;

#[allow(clippy::expect_used, reason = "the pattern is a constant")]
static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{\s*([\w-]+)([^\w\s{}-][^{}]*?)?\s*\}\}").expect("a valid pattern"));

pub struct Reference<'a> {
    pub written: &'a str,
    pub name: &'a str,
    /// Whether its fields, if it has any, are joined with dots.
    pub is_well_formed: bool,
}

impl<'a> Reference<'a> {
    pub fn in_text(text: &'a str) -> impl Iterator<Item = Self> {
        REFERENCE.captures_iter(text).map(|found| {
            let part = |group| found.get(group).map_or("", |part| part.as_str());
            let is_well_formed = part(2).is_empty() || part(2).starts_with('.');
            Self { written: part(0), name: part(1), is_well_formed }
        })
    }

    pub fn in_args(args: &'a Args) -> impl Iterator<Item = Self> {
        args.values().flat_map(texts_in).flat_map(Self::in_text)
    }
}

fn texts_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts_in).collect(),
        Value::Object(fields) => fields.values().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}

/// The texts that references name. Filling gives `None` when a reference finds nothing.
#[derive(Default)]
pub struct Results<'a>(HashMap<&'a str, Cow<'a, str>>);

impl<'a> Results<'a> {
    pub fn keep(&mut self, name: &'a str, content: impl Into<Cow<'a, str>>) {
        self.0.insert(name, content.into());
    }

    pub fn fill_args(&self, args: &Args) -> Option<Args> {
        args.iter().map(|(key, value)| Some((key.clone(), self.fill(value)?))).collect()
    }

    pub fn fill_text(&self, text: &str) -> Option<String> {
        let mut is_complete = true;
        let filled = REFERENCE.replace_all(text, |found: &Captures| match self.look_up(found) {
            Some(Value::String(text)) => text,
            Some(other) => other.to_string(),
            None => {
                is_complete = false;
                String::new()
            }
        });
        is_complete.then(|| filled.into_owned())
    }

    fn fill(&self, value: &Value) -> Option<Value> {
        match value {
            Value::String(text) => match REFERENCE.captures(text) {
                Some(found) if found[0] == *text => self.look_up(&found),
                _ => self.fill_text(text).map(Value::String),
            },
            Value::Array(items) => items.iter().map(|item| self.fill(item)).collect(),
            Value::Object(fields) => self.fill_args(fields).map(Value::Object),
            other => Some(other.clone()),
        }
    }

    fn look_up(&self, found: &Captures) -> Option<Value> {
        let content: &str = self.0.get(&found[1])?;
        let Some(path) = found.get(2) else { return Some(content.into()) };
        // An MCP result is recorded as its structured content, and then its text.
        let result: Value = serde_json::Deserializer::from_str(content).into_iter().next()?.ok()?;
        let field = path.as_str().strip_prefix('.')?.split('.').try_fold(&result, |value, key| match value {
            Value::Array(items) => items.get(key.parse::<usize>().ok()?),
            _ => value.get(key),
        });
        field.cloned()
    }
}
