//! Merging a scenario's state over its suite's, and tracing a place in the result back to its file.

use serde_json::{Map, Value};

/// Maps merge, lists are appended, and anything else is replaced.
pub(super) fn merge(base: &mut Map<String, Value>, over: &Map<String, Value>) {
    for (key, value) in over {
        match (base.get_mut(key), value) {
            (Some(Value::Object(base)), Value::Object(over)) => merge(base, over),
            (Some(Value::Array(base)), Value::Array(over)) => base.extend(over.iter().cloned()),
            _ => _ = base.insert(key.clone(), value.clone()),
        }
    }
}

/// Where a place in the merged state is in `over`; `None` when it came from `base`.
pub(super) fn unmerge(base: &Value, over: &Value, path: &[String]) -> Option<Vec<String>> {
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
