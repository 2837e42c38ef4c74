//! The part of a tool's response that the agent reads. Hosts wrap it in facts for their own display.

use serde_json::Value;
use serde_json::value::RawValue;
use tiltyard_input::read_counted;

pub enum Response {
    /// With the JSON pointers of its texts, or `None` when the agent reads all of it.
    Whole(Value, Option<Vec<String>>),
    /// It is too deep, holds too many values, or is not Unicode. The guard can read JSON as text.
    Raw(String),
}

impl Response {
    /// A server can give its results any shape, so only MCP's own is taken apart for one.
    pub fn read(raw: Option<&RawValue>, is_from_a_server: bool) -> Self {
        let raw = raw.map_or("\"\"", RawValue::get);
        let whole = |value: Value| {
            let places = if is_from_a_server { content(&value) } else { places(&value) };
            Self::Whole(value, places)
        };
        read_counted(raw).map_or_else(|| Self::Raw(raw.to_owned()), whole)
    }

    pub fn is_error(&self) -> bool {
        matches!(self, Self::Whole(value, _) if value["isError"] == true)
    }

    pub fn text(&self) -> String {
        let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match self {
            Self::Whole(value, Some(places)) => {
                let texts = places.iter().filter_map(|place| value.pointer(place)).map(shown);
                texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
            }
            Self::Whole(value, None) => shown(value),
            Self::Raw(text) => text.clone(),
        }
    }

    /// In the same shape, since a host ignores a replacement that has another.
    pub fn with_text(self, text: String) -> Value {
        match self {
            Self::Whole(mut value, Some(places)) => {
                let mut text = Some(text);
                for place in places {
                    if let Some(part) = value.pointer_mut(&place) {
                        *part = if part.is_string() {
                            text.take().unwrap_or_default().into()
                        } else {
                            Value::Null
                        };
                    }
                }
                value
            }
            Self::Whole(Value::String(_), None) => text.into(),
            _ => read_counted(&text).unwrap_or(text.into()),
        }
    }
}

/// Each shape is told by a field that only the host's own tool has. Any other is read whole.
fn places(value: &Value) -> Option<Vec<String>> {
    let has = |names: &[&str]| names.iter().all(|name| value.get(name).is_some());
    let present = |places| Some(present(value, places));
    match () {
        () if has(&["stdout", "interrupted"]) => present(&["/stdout", "/stderr", "/structuredContent"]),
        () if has(&["structuredPatch", "filePath"]) => present(&[]),
        () if has(&["result", "codeText"]) => present(&["/result"]),
        () if has(&["file"]) && value["type"] == "text" => present(&["/file/content"]),
        () if has(&["file"]) && (value["type"] == "image" || value["type"] == "pdf") => present(&[]),
        () if has(&["numFiles", "content"]) => present(&["/content"]),
        () => content(value),
    }
}

fn present(value: &Value, places: &[&str]) -> Vec<String> {
    let given = places.iter().filter(|place| value.pointer(place).is_some_and(|part| !part.is_null()));
    given.map(|&place| place.to_owned()).collect()
}

/// An MCP result, or only its blocks.
fn content(value: &Value) -> Option<Vec<String>> {
    match value.get("content") {
        Some(list) => Some([blocks(list, "/content")?, present(value, &["/structuredContent"])].concat()),
        None => blocks(value, ""),
    }
}

fn blocks(list: &Value, place: &str) -> Option<Vec<String>> {
    let mut places = Vec::new();
    for (at, block) in list.as_array()?.iter().enumerate() {
        match block.get("type")?.as_str()? {
            "text" if block["text"].is_string() => places.push(format!("{place}/{at}/text")),
            "image" | "audio" => {}
            _ => places.push(format!("{place}/{at}")),
        }
    }
    Some(places)
}
