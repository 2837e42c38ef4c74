//! JSON from the wire, read so that whoever gets it next cannot read it differently.

use std::collections::HashSet;

use serde_json::Value;
use tiltyard_input::{VALUE_LIMIT, check_count};
use tiltyard_trace::{Call, folded};

use crate::calls;
use crate::json::Json;

/// The most bytes in one message through any live door.
pub const MESSAGE_LIMIT: usize = 32 << 20;

/// Refuses what is too large or too deep, and any object with the same key twice. Some parsers match keys in
/// any letter case, so keys that differ only in that are refused too, in the outermost `cased_levels` levels.
/// The error says why.
pub fn read_strictly(bytes: &[u8], cased_levels: usize) -> Result<Value, String> {
    if bytes.len() > MESSAGE_LIMIT {
        return Err(format!("the message is larger than {} MiB", MESSAGE_LIMIT >> 20));
    }
    check_count(bytes, VALUE_LIMIT).map_err(|many| format!("the message holds {many}"))?;
    let json: Json =
        serde_json::from_slice(bytes).map_err(|fault| format!("the message is not JSON: {fault}"))?;
    json.check_plain().map_err(|flaw| flaw.cause)?;
    let value = Value::from(json);
    case_twin(&value, cased_levels).map_or(Ok(value), Err)
}

/// A call from its arguments as JSON text. It is broken unless they are one object that reads only one way.
pub fn read_call(id: String, tool: String, arguments: &str) -> Call {
    match calls::new(id, tool, Some(Json::Text(arguments.to_owned()))) {
        Call::Whole(call) => {
            let args = Value::Object(call.args.clone());
            let rounded = || {
                holds_rounded_number(&args)
                    .then(|| "a number is too large to pass on exactly; send it as text".to_owned())
            };
            match case_twin(&args, usize::MAX).or_else(rounded) {
                Some(why) => calls::broken(
                    call.id,
                    call.tool,
                    arguments.to_owned(),
                    format!("in its arguments, {why}"),
                ),
                None => Call::Whole(call),
            }
        }
        broken => broken,
    }
}

/// A whole number beyond 64 bits was read as a fraction, and whoever gets the call would get another amount than was checked.
fn holds_rounded_number(value: &Value) -> bool {
    match value {
        Value::Number(number) => {
            number.is_f64() && number.as_f64().is_some_and(|size| size.abs() >= 2f64.powi(63))
        }
        Value::Array(items) => items.iter().any(holds_rounded_number),
        Value::Object(fields) => fields.values().any(holds_rounded_number),
        _ => false,
    }
}

fn case_twin(value: &Value, levels: usize) -> Option<String> {
    let deeper = levels.checked_sub(1)?;
    match value {
        Value::Array(items) => items.iter().find_map(|item| case_twin(item, deeper)),
        Value::Object(fields) => {
            let mut seen = HashSet::new();
            let twin = fields.keys().find(|key| !seen.insert(folded(key)));
            let why = twin.map(|key| format!("the key `{key}` differs from another only in letter case"));
            why.or_else(|| fields.values().find_map(|field| case_twin(field, deeper)))
        }
        _ => None,
    }
}
