//! The HTTP headers that repeat parts of a message's body. They are always made from the body.

use axum::http::HeaderMap;
use data_encoding::BASE64;
use serde_json::Value;

use crate::wire::{Fault, Object};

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

/// Whatever routes or authorises by the headers must have seen the request that the body makes.
pub fn check(given: &HeaderMap, wanted: &[Mirrored]) -> Result<(), Fault> {
    let agrees = |(name, text): &&Mirrored| {
        let mut values = given.get_all(name).iter().map(|value| decode(value.as_bytes()));
        match (values.next(), values.next(), text) {
            (None, _, None) => true,
            // A whole number may be written as 2 or as 2.0.
            (Some(Some(value)), None, Some(text)) => {
                let is_whole = |long: &str, short: &str| {
                    long.strip_suffix(".0") == Some(short) && short.parse::<i64>().is_ok()
                };
                value == *text || is_whole(&value, text) || is_whole(text, &value)
            }
            _ => false,
        }
    };
    wanted.iter().find(|wanted| !agrees(wanted)).map_or(Ok(()), |(name, _)| {
        Err(Fault::new(
            Fault::HEADER_MISMATCH,
            format!("the header `{name}` is missing, or disagrees with the body"),
        ))
    })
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
