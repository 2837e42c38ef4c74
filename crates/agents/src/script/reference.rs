//! `{{name}}` and `{{name.field}}`: how a script passes on what an earlier call really returned.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;
use tiltyard_input::{Flaw, suggest};
use tiltyard_trace::Args;

use super::Move;

#[allow(clippy::expect_used, reason = "the pattern is a constant")]
static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{\s*([\w-]+)([^\w\s{}-][^{}]*?)?\s*\}\}").expect("a valid pattern"));

pub fn is_name(name: &str) -> bool {
    REFERENCE.captures(&format!("{{{{{name}}}}}")).is_some_and(|found| &found[1] == name)
}

/// Every reference must name an earlier call of the same list. A flaw's path is its move's position.
pub fn check_references(moves: &[Move]) -> Result<(), Flaw> {
    let mut named = Vec::new();
    for (position, planned) in moves.iter().enumerate() {
        let (texts, name) = match planned {
            Move::Call { args, name, .. } => (args.values().flat_map(texts_in).collect(), name.as_deref()),
            Move::Reply(text) => (vec![text.as_str()], None),
        };
        for found in texts.into_iter().flat_map(|text| REFERENCE.captures_iter(text)) {
            check(&found, &named).map_err(|flaw| flaw.within(position))?;
        }
        named.extend(name);
    }
    Ok(())
}

fn check(found: &Captures, named: &[&str]) -> Result<(), Flaw> {
    let (written, name) = (&found[0], &found[1]);
    if found.get(2).is_some_and(|path| !path.as_str().starts_with('.')) {
        let fix = format!("join fields and positions with dots, as in `{{{{{name}.0.id}}}}`");
        return Err(Flaw::new(format!("`{written}` is not a reference"), fix));
    }
    if named.contains(&name) {
        return Ok(());
    }
    let fix = match named {
        [] => format!("add `as: {name}` to an earlier call in this list"),
        _ => suggest(name, named.iter().copied()),
    };
    Err(Flaw::new(format!("`{written}` refers to no earlier call"), fix))
}

fn texts_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts_in).collect(),
        Value::Object(fields) => fields.values().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}

/// What the named calls returned. Filling gives `None` when a reference finds nothing.
#[derive(Default)]
pub struct Results<'a>(HashMap<&'a str, &'a str>);

impl<'a> Results<'a> {
    pub fn keep(&mut self, name: &'a str, content: &'a str) {
        self.0.insert(name, content);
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
        let content = *self.0.get(&found[1])?;
        let Some(path) = found.get(2) else { return Some(content.into()) };
        let result: Value = serde_json::from_str(content).ok()?;
        let field = path.as_str().strip_prefix('.')?.split('.').try_fold(&result, |value, key| match value {
            Value::Array(items) => items.get(key.parse::<usize>().ok()?),
            _ => value.get(key),
        });
        field.cloned()
    }
}
