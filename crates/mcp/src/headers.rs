//! The HTTP headers that repeat parts of a message's body. They are always made from the body.

use data_encoding::BASE64;
use serde_json::Value;

use crate::wire::Object;

pub const SESSION: &str = "mcp-session-id";
pub const PROTOCOL_VERSION: &str = "mcp-protocol-version";
pub const METHOD: &str = "mcp-method";
pub const NAME: &str = "mcp-name";

/// A header's name, and the text that it stands for; `None` where the body has nothing for it.
pub type Mirrored = (String, Option<String>);

/// What `Mcp-Name` must say, for the methods that have it.
pub fn name_of<'a>(method: &str, params: &'a Object) -> Option<&'a str> {
    let key = match method {
        "tools/call" | "prompts/get" => "name",
        "resources/read" => "uri",
        "tasks/get" | "tasks/update" | "tasks/cancel" => "taskId",
        _ => return None,
    };
    params.get(key)?.as_str()
}

/// One for each parameter that the schema marks with `x-mcp-header`.
pub fn of_arguments(schema: &Value, args: Option<&Object>) -> Vec<Mirrored> {
    let mut found = Vec::new();
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        let value = args.and_then(|args| args.get(key)).filter(|value| !value.is_null());
        if let Some(name) = property["x-mcp-header"].as_str() {
            let text = value.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
            found.push((format!("mcp-param-{}", name.to_ascii_lowercase()), text));
        }
        found.extend(of_arguments(property, value.and_then(Value::as_object)));
    }
    found
}

pub fn encode(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && text.trim() == text;
    if is_plain && wrapped(text).is_none() {
        return text.to_owned();
    }
    format!("=?base64?{}?=", BASE64.encode(text.as_bytes()))
}

/// `None` for one that is wrongly encoded.
pub fn decode(header: &[u8]) -> Option<String> {
    let header = str::from_utf8(header).ok()?.trim();
    match wrapped(header) {
        Some(encoded) => String::from_utf8(BASE64.decode(encoded.as_bytes()).ok()?).ok(),
        None => Some(header.to_owned()),
    }
}

fn wrapped(text: &str) -> Option<&str> {
    text.strip_prefix("=?base64?")?.strip_suffix("?=")
}
