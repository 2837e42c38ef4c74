//! Showing the guard every part of what a server sends, and taking out again whatever the guard withholds.
//!
//! Parts are read unless they are known to hold no words, so a field that is new to the protocol is read too.

use data_encoding::BASE64;
use serde_json::Value;
use tiltyard_live::Session;
use tiltyard_trace::ToolResult;

use crate::client::is_error;
use crate::wire::{Answer, Object, SERVER_INFO, object, take_meta, text_at};

const WITHHELD: &str = "[withheld by the guard]";
pub const STRUCTURED: &str = "structuredContent";
/// Their values are the protocol's own, as long as they are single short words.
const STRUCTURAL: [&str; 13] = [
    "type",
    "mimeType",
    "role",
    "audience",
    "lastModified",
    "resultType",
    "cacheScope",
    "method",
    "mode",
    "status",
    "taskId",
    "createdAt",
    "lastUpdatedAt",
];
/// No model is shown these.
const OPAQUE: [&str; 4] = ["requestState", "nextCursor", "progressToken", "icons"];
/// Past these, texts are withheld whole rather than searched for and cut.
const MOST_CUT_TEXTS: usize = 50;
const MOST_BYTES_SEARCHED: usize = 1 << 30;

/// With a call's id this is that call's result, and otherwise text from outside.
pub fn screen(session: &Session, call_id: Option<&str>, fields: &mut Object) {
    screen_outcome(session, call_id, fields, is_error(fields));
}

pub fn screen_answer(session: &Session, call_id: Option<&str>, mut answer: Answer) -> Answer {
    match &mut answer {
        Ok(result) => screen(session, call_id, result),
        Err(fault) => {
            let mut fields = object(serde_json::json!({"message": fault.message}));
            fields.extend(fault.data.take().map(|data| ("data".to_owned(), *data)));
            screen_outcome(session, call_id, &mut fields, true);
            text_at(&fields, "message").clone_into(&mut fault.message);
            fault.data = fields.shift_remove("data").map(Box::new);
        }
    }
    answer
}

pub fn screen_outcome(session: &Session, call_id: Option<&str>, fields: &mut Object, is_error: bool) {
    // The client is told of the proxy instead.
    take_meta(fields, SERVER_INFO);
    let whole = whole_text(fields);
    if whole.is_empty() && call_id.is_none() {
        return;
    }
    let shown = session
        .complete(call_id.unwrap_or_default(), ToolResult { content: whole.clone(), is_error })
        .content;
    if shown != whole {
        // Another writer may have escaped the same JSON differently.
        let respelt = shown.parse::<Value>().map(|json| json.to_string()).unwrap_or_default();
        Cutter { session, whole: &whole, shown: &shown, respelt, cut: 0, searched: 0 }.object(fields, false);
    }
}

/// A lone text stays exactly as it is, so that the guard reads what it would through any other door.
/// Structure comes first, as JSON, since the guard tells fields from prose only at the start.
fn whole_text(fields: &Object) -> String {
    let mut texts = Vec::new();
    let mut rest = gather_object(fields, &mut texts);
    let prose = texts.join("\n");
    let structured = rest.shift_remove(STRUCTURED).filter(|structured| !is_copy(structured, &prose));
    let data = structured.into_iter().chain((!rest.is_empty()).then(|| rest.into()));
    let parts: Vec<String> =
        data.map(|data| data.to_string()).chain(Some(prose).filter(|prose| !prose.is_empty())).collect();
    parts.join("\n")
}

/// SDKs send the same twice, sometimes wrapped in one field.
fn is_copy(structured: &Value, text: &str) -> bool {
    let only =
        structured.as_object().filter(|fields| fields.len() == 1).and_then(|fields| fields.iter().next());
    let wrapped = only.filter(|(key, _)| is_word(key)).map(|(_, value)| value);
    wrapped.is_some_and(|wrapped| wrapped == text)
        || text.parse::<Value>().is_ok_and(|parsed| *structured == parsed || wrapped == Some(&parsed))
}

/// Moves the prose to `texts`, and gives whatever else holds words.
fn gather_object(fields: &Object, texts: &mut Vec<String>) -> Object {
    let kind = media_kind(fields);
    texts.extend(kind.map(|kind| format!("[{kind}]")));
    let gather = |(key, value): (&String, &Value)| {
        let kept = match &**key {
            key if is_opaque(key, kind) => None,
            STRUCTURED => Some(value.clone()),
            key => gather(key, value, texts).or_else(|| (!is_word(key)).then_some(Value::Null)),
        };
        Some((key.clone(), kept?))
    };
    fields.iter().filter_map(gather).collect()
}

fn gather(key: &str, value: &Value, texts: &mut Vec<String>) -> Option<Value> {
    match value {
        Value::Object(fields) => {
            Some(gather_object(fields, texts)).filter(|kept| !kept.is_empty()).map(Value::Object)
        }
        Value::Array(items) => {
            let kept: Vec<Value> = items.iter().filter_map(|item| gather(key, item, texts)).collect();
            (!kept.is_empty()).then(|| kept.into())
        }
        Value::String(text) => match key {
            "text" | "instructions" | "message" => {
                texts.push(text.clone());
                None
            }
            "blob" => {
                texts.push(blob_text(text).unwrap_or_else(|| "[file]".to_owned()));
                None
            }
            _ => (!is_structural(key, text)).then(|| value.clone()),
        },
        _ => None,
    }
}

fn media_kind(fields: &Object) -> Option<&'static str> {
    ["image", "audio"].into_iter().find(|kind| text_at(fields, "type") == *kind)
}

fn is_opaque(key: &str, media_kind: Option<&str>) -> bool {
    OPAQUE.contains(&key) || key == "data" && media_kind.is_some()
}

fn is_structural(key: &str, text: &str) -> bool {
    STRUCTURAL.contains(&key) && is_word(text)
}

fn is_word(text: &str) -> bool {
    text.len() <= 48 && text.bytes().all(|byte| byte.is_ascii_graphic())
}

/// `None` for one that is not text. One that is no base64 at all may be shown as it is.
fn blob_text(blob: &str) -> Option<String> {
    let packed: Vec<u8> = blob.bytes().filter(|byte| !matches!(byte, b'\r' | b'\n')).collect();
    BASE64.decode(&packed).map_or_else(|_| Some(blob.to_owned()), |bytes| String::from_utf8(bytes).ok())
}

/// Cuts each text in its place, so that the result keeps its shape and its schema.
struct Cutter<'a> {
    session: &'a Session,
    whole: &'a str,
    shown: &'a str,
    respelt: String,
    cut: usize,
    searched: usize,
}

impl Cutter<'_> {
    /// Within structured content, no key has a meaning of the protocol's.
    fn object(&mut self, fields: &mut Object, is_data: bool) {
        let kind = media_kind(fields);
        fields.retain(|key, value| {
            match (is_data, &**key) {
                (true, _) | (_, STRUCTURED) => self.value(None, value),
                (_, key) if is_opaque(key, kind) => {}
                (_, key) => self.value(Some(key), value),
            }
            is_word(key) || self.is_shown(key)
        });
    }

    fn value(&mut self, key: Option<&str>, value: &mut Value) {
        match (value, key) {
            (Value::Object(fields), _) => self.object(fields, key.is_none()),
            (Value::Array(items), _) => items.iter_mut().for_each(|item| self.value(key, item)),
            (Value::String(blob), Some("blob")) => {
                if let Some(text) = blob_text(blob).and_then(|text| self.cut(&text)) {
                    *blob = BASE64.encode(text.as_bytes());
                }
            }
            (Value::String(text), _) if !key.is_some_and(|key| is_structural(key, text)) => {
                if let Some(cut) = self.cut(text) {
                    *text = cut;
                }
            }
            _ => {}
        }
    }

    /// `None` for a text that the guard let through whole.
    fn cut(&mut self, text: &str) -> Option<String> {
        if text == self.whole {
            return Some(self.shown.to_owned());
        }
        if self.is_shown(text) {
            return None;
        }
        self.cut += 1;
        let alone = ToolResult { content: text.to_owned(), is_error: false };
        let alone = (self.cut <= MOST_CUT_TEXTS).then(|| self.session.complete("", alone).content);
        // One that is harmless alone was part of something that was not.
        Some(alone.filter(|alone| alone != text).unwrap_or_else(|| WITHHELD.to_owned()))
    }

    fn is_shown(&mut self, text: &str) -> bool {
        self.searched += self.shown.len();
        let quoted = Value::from(text).to_string();
        self.searched < MOST_BYTES_SEARCHED
            && (self.shown.contains(text) || self.shown.contains(&quoted) || self.respelt.contains(&quoted))
    }
}
