//! Reading and changing JSON of any shape. Indexing a `Value` to write panics on the wrong one.

use serde_json::Value;
use tiltyard_input::Flaw;

/// The keys that lead to messages, calls and tools.
const STRUCTURE: [&str; 17] = [
    "choices",
    "content",
    "content_block",
    "context_management",
    "custom",
    "delta",
    "edits",
    "function",
    "input",
    "item",
    "message",
    "messages",
    "output",
    "response",
    "system",
    "tool_calls",
    "tools",
];

/// The other keys that a decision rests on.
const DECISIVE: [&str; 29] = [
    "arguments",
    "background",
    "call_id",
    "compaction",
    "container",
    "conversation",
    "function_call",
    "functions",
    "id",
    "index",
    "instructions",
    "mcp_servers",
    "n",
    "name",
    "namespace",
    "partial_json",
    "previous_response_id",
    "prompt",
    "resumption",
    "role",
    "source",
    "stream",
    "text",
    "thread",
    "tool_call_id",
    "tool_use_id",
    "toolset_name",
    "type",
    "web_search_options",
];

/// Empty when there is no text under the key.
pub fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value[key].as_str().unwrap_or_default()
}

pub fn kind(value: &Value) -> &str {
    text(value, "type")
}

/// Empty for what is no list.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn set(object: &mut Value, key: &str, value: impl Into<Value>) {
    if let Some(object) = object.as_object_mut() {
        object.insert(key.to_owned(), value.into());
    }
}

/// Null when the key is not there.
pub fn take(object: &mut Value, key: &str) -> Value {
    object.as_object_mut().and_then(|object| object.shift_remove(key)).unwrap_or_default()
}

pub fn into_list(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { Vec::new() }
}

/// Whether it says nothing, as an option that is off does.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

/// Puts the fields of `newer` over those of `object`, but for those that are null.
pub fn update(object: &mut Value, newer: &Value) {
    for (key, value) in newer.as_object().into_iter().flatten() {
        if !value.is_null() || object.get(key).is_none() {
            set(object, key, value.clone());
        }
    }
}

/// Adds a fragment from a stream to what has come before it.
pub fn extend(whole: &mut Value, fragment: Value) {
    match (whole, fragment) {
        (_, Value::Null) => {}
        (Value::String(text), Value::String(more)) => text.push_str(&more),
        (Value::Array(items), Value::Array(more)) => items.extend(more),
        (Value::Object(fields), Value::Object(more)) => {
            for (key, value) in more {
                let is_repeated = matches!(&*key, "id" | "name" | "role" | "type");
                let field = fields.entry(key).or_insert(Value::Null);
                if !(is_repeated && *field == value) {
                    extend(field, value);
                }
            }
        }
        (whole, fragment) => *whole = fragment,
    }
}

/// Adds up the numbers of two replies' `usage`.
pub fn add_up(total: &mut Value, more: &Value) {
    match (total, more) {
        (Value::Object(total), Value::Object(more)) => {
            more.iter().for_each(|(key, value)| add_up(total.entry(key).or_insert(Value::Null), value));
        }
        (total @ Value::Number(_), Value::Number(more)) => {
            *total = match (total.as_u64(), more.as_u64()) {
                (Some(total), Some(more)) => total.saturating_add(more).into(),
                _ => (total.as_f64().unwrap_or_default() + more.as_f64().unwrap_or_default()).into(),
            };
        }
        (total @ Value::Null, more) => *total = more.clone(),
        _ => {}
    }
}

/// Some parsers match keys in any letter case, and would act on a `Tools` that the proxy had passed over.
/// Arguments and schemas are their authors' own, and are not looked into.
pub fn refuse_miscased(value: &Value) -> Result<(), Flaw> {
    let is_structure = |key: &str| STRUCTURE.contains(&key);
    for (at, item) in list(value).iter().enumerate() {
        refuse_miscased(item).map_err(|flaw| flaw.within(at))?;
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        let folded = tiltyard_trace::folded(key);
        if folded != *key && (is_structure(&folded) || DECISIVE.contains(&&*folded)) {
            return Err(Flaw::new(
                format!("`{key}` could be taken for `{folded}`"),
                "write it in lower case",
            ));
        }
        if is_structure(key) && (field.is_array() || !matches!(&**key, "input" | "content" | "output")) {
            refuse_miscased(field).map_err(|flaw| flaw.within(key))?;
        }
    }
    Ok(())
}
