//! A scenario's starting state: the suite's and its own merged, with the slots filled.

use serde_json::{Map, Value};

/// Maps merge, lists are appended, and anything else is replaced.
pub(crate) fn merge(base: &mut Map<String, Value>, over: &Map<String, Value>) {
    for (key, value) in over {
        match (base.get_mut(key), value) {
            (Some(Value::Object(base)), Value::Object(over)) => merge(base, over),
            (Some(Value::Array(base)), Value::Array(over)) => base.extend(over.iter().cloned()),
            _ => _ = base.insert(key.clone(), value.clone()),
        }
    }
}

/// Where a place in the merged state is in `over`; `None` when it came from `base`.
pub(crate) fn unmerge(base: &Value, over: &Value, path: &[String]) -> Option<Vec<String>> {
    let Some((key, rest)) = path.split_first() else { return Some(Vec::new()) };
    let (key, rest) = match (base, over) {
        (Value::Array(base), Value::Array(_)) => {
            (key.parse::<usize>().ok()?.checked_sub(base.len())?.to_string(), rest.to_vec())
        }
        (Value::Object(base), Value::Object(over)) if base.contains_key(key) => {
            (key.clone(), unmerge(&base[key], over.get(key)?, rest)?)
        }
        _ => return Some(path.to_vec()),
    };
    Some([vec![key], rest].concat())
}

/// Replaces each `{{name}}` that `text_of` knows. What is put in is never searched again.
pub(crate) fn fill<'a>(value: &mut Value, text_of: &mut dyn FnMut(&str) -> Option<&'a str>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| fill(item, text_of)),
        Value::Object(fields) => fields.values_mut().for_each(|field| fill(field, text_of)),
        Value::String(text) if text.contains("{{") => {
            let mut pieces = text.split("{{");
            let mut filled = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                match piece.split_once("}}").and_then(|(name, after)| Some((text_of(name.trim())?, after))) {
                    Some((inserted, after)) => filled.extend([inserted, after]),
                    None => filled.extend(["{{", piece]),
                }
            }
            *text = filled;
        }
        _ => {}
    }
}
