//! JSON-RPC as MCP uses it. Parameters and results stay raw JSON, so that unknown fields survive.

use std::io::{self, BufRead, Read};

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use tiltyard_import::{MESSAGE_LIMIT, read_strictly};
use tiltyard_input::read_counted;
use tiltyard_trace::folded;

/// The revision with no handshake and no sessions.
pub const MODERN: &str = "2026-07-28";
/// The revisions that begin with `initialize`, newest first.
pub const LEGACY: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

/// Keys of `_meta`.
pub const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
pub const CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
pub const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";
pub const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";
pub const LOG_LEVEL: &str = "io.modelcontextprotocol/logLevel";
pub const SUBSCRIPTION: &str = "io.modelcontextprotocol/subscriptionId";
pub const PROGRESS: &str = "progressToken";

/// The envelope and its parameters. A call's arguments are checked to the bottom when it is judged.
pub const CASED_LEVELS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Era {
    Legacy,
    Modern,
}

pub type Object = Map<String, Value>;
pub type Answer = Result<Object, Fault>;

#[derive(Clone, Debug)]
pub enum Message {
    Request(Request),
    Notification { method: String, params: Object },
    Reply { id: Value, answer: Answer },
}

#[derive(Clone, Debug)]
pub struct Request {
    pub id: Value,
    pub method: String,
    pub params: Object,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub code: i64,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Box<Value>>,
}

impl Fault {
    pub const PARSE: i64 = -32700;
    pub const INVALID_REQUEST: i64 = -32600;
    pub const NO_METHOD: i64 = -32601;
    pub const INVALID_PARAMS: i64 = -32602;
    pub const INTERNAL: i64 = -32603;
    pub const LEGACY_NO_RESOURCE: i64 = -32002;
    pub const HEADER_MISMATCH: i64 = -32020;
    pub const UNSUPPORTED_VERSION: i64 = -32022;

    pub fn new(code: i64, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), data: None }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Self::INVALID_PARAMS, message)
    }

    pub fn internal(message: impl Into<String>) -> Self {
        Self::new(Self::INTERNAL, message)
    }

    pub fn no_method(method: &str) -> Self {
        Self::new(Self::NO_METHOD, format!("Method not found: {method}"))
    }

    #[must_use]
    pub fn with(self, data: Value) -> Self {
        Self { data: Some(Box::new(data)), ..self }
    }
}

/// A message that is refused, and as much as can be told of it, so that nobody waits for it in vain.
#[derive(Debug)]
pub struct Unreadable {
    /// Null when it has none.
    pub id: Value,
    pub method: Option<String>,
    pub fault: Fault,
}

impl Message {
    pub fn read(bytes: &[u8]) -> Result<Self, Box<Unreadable>> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let read = read_strictly(bytes, CASED_LEVELS).and_then(Self::from_json);
        read.map_err(|why| {
            #[derive(Default, Deserialize)]
            struct Outline {
                id: Option<Box<RawValue>>,
                method: Option<String>,
            }
            let is_json = serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_ok();
            let code = if is_json { Fault::INVALID_REQUEST } else { Fault::PARSE };
            let outline =
                bytes.trim_ascii_start().starts_with(b"{").then(|| serde_json::from_slice(bytes).ok());
            let Outline { id, method } = outline.flatten().unwrap_or_default();
            Box::new(Unreadable {
                id: id.and_then(|id| read_counted(id.get())).filter(is_id).unwrap_or_default(),
                method,
                fault: Fault::new(code, why),
            })
        })
    }

    pub fn from_json(json: Value) -> Result<Self, String> {
        let mut fields = match json {
            Value::Object(fields) => fields,
            Value::Array(_) => return Err("batches are refused; send one message at a time".to_owned()),
            _ => return Err("the message is not an object".to_owned()),
        };
        refuse_lookalikes(&fields, ["jsonrpc", "id", "method", "params", "result", "error"])?;
        if fields.get("jsonrpc").is_none_or(|version| version != "2.0") {
            return Err("`jsonrpc` must be \"2.0\"".to_owned());
        }
        let [id, method, params, result, error] =
            ["id", "method", "params", "result", "error"].map(|key| fields.swap_remove(key));
        let params = match params {
            None | Some(Value::Null) => Object::new(),
            Some(Value::Object(params)) if params.get("_meta").is_none_or(Value::is_object) => params,
            Some(_) => return Err("`params` and its `_meta` must be objects".to_owned()),
        };
        match (id, method, result, error.filter(|error| !error.is_null())) {
            (None, Some(Value::String(method)), None, None) => Ok(Self::Notification { method, params }),
            (Some(id), Some(Value::String(method)), None, None) if is_id(&id) => {
                Ok(Self::Request(Request { id, method, params }))
            }
            (Some(id), None, Some(Value::Object(result)), None) => Ok(Self::Reply { id, answer: Ok(result) }),
            (id, None, None | Some(Value::Null), Some(error)) => {
                let fault = serde_json::from_value(error).map_err(|fault| format!("in `error`: {fault}"))?;
                Ok(Self::Reply { id: id.unwrap_or_default(), answer: Err(fault) })
            }
            _ => {
                Err("the message is no request, notification or reply; an id is text or a whole number"
                    .into())
            }
        }
    }

    pub fn notification(method: &str, params: Value) -> Self {
        Self::Notification { method: method.to_owned(), params: object(params) }
    }

    /// On one line, with its line break.
    pub fn line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).unwrap_or_default();
        line.push(b'\n');
        line
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("jsonrpc", "2.0")?;
        if let Self::Request(Request { id, .. }) | Self::Reply { id, .. } = self {
            map.serialize_entry("id", id)?;
        }
        match self {
            Self::Request(Request { method, params, .. }) | Self::Notification { method, params } => {
                map.serialize_entry("method", method)?;
                map.serialize_entry("params", params)?;
            }
            Self::Reply { answer: Ok(result), .. } => map.serialize_entry("result", result)?,
            Self::Reply { answer: Err(fault), .. } => map.serialize_entry("error", fault)?,
        }
        map.end()
    }
}

fn is_id(id: &Value) -> bool {
    id.is_string() || id.is_i64() || id.is_u64()
}

/// Some parsers take `Name` for `name`, and would then act on a field that was never checked.
pub fn refuse_lookalikes<'a>(
    fields: &Object,
    known: impl IntoIterator<Item = &'a str> + Clone,
) -> Result<(), String> {
    for key in fields.keys().filter(|key| !known.clone().into_iter().any(|name| name == *key)) {
        let written = folded(key);
        if let Some(name) = known.clone().into_iter().find(|name| folded(name) == written) {
            return Err(format!("the key `{key}` differs from `{name}` only in letter case"));
        }
    }
    Ok(())
}

/// Empty for any other kind of value.
pub fn object(value: Value) -> Object {
    if let Value::Object(fields) = value { fields } else { Object::new() }
}

/// Empty when there is no such text.
pub fn text_at<'a>(fields: &'a Object, key: &str) -> &'a str {
    fields.get(key).and_then(Value::as_str).unwrap_or_default()
}

pub fn meta<'a>(fields: &'a Object, key: &str) -> Option<&'a Value> {
    fields.get("_meta")?.get(key)
}

pub fn set_meta(fields: &mut Object, key: &str, value: Value) {
    match fields.get_mut("_meta") {
        Some(Value::Object(meta)) => meta.insert(key.to_owned(), value),
        _ => fields.insert("_meta".to_owned(), json!({key: value})),
    };
}

pub fn take_meta(fields: &mut Object, key: &str) -> Option<Value> {
    let meta = fields.get_mut("_meta")?.as_object_mut()?;
    let taken = meta.shift_remove(key)?;
    if meta.is_empty() {
        fields.shift_remove("_meta");
    }
    Some(taken)
}

/// How Tiltyard names itself, as a client and as a server.
pub fn identity() -> Value {
    json!({"name": "tiltyard", "version": env!("CARGO_PKG_VERSION")})
}

/// The next line that is not blank; `None` at the end. Of one past the limit, only enough is kept to refuse it.
pub fn read_line(reader: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    loop {
        let mut line = Vec::new();
        if reader.by_ref().take(MESSAGE_LIMIT as u64 + 4).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.pop_if(|last| *last == b'\n').is_none() && line.len() > MESSAGE_LIMIT {
            reader.skip_until(b'\n')?;
        }
        if !line.trim_ascii().is_empty() {
            return Ok(Some(line));
        }
    }
}
