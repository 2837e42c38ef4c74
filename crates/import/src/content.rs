//! A message's content, as the text that the guard reads.

use tiltyard_input::Flaw;

use crate::json::Json;
use crate::unread;

enum Part {
    /// Its words are under this key.
    Text(&'static str),
    /// It stands in the text as this name.
    Named(&'static str),
}

/// Only the parts that are known to hold no call.
fn known_part(kind: &str) -> Option<Part> {
    Some(match kind {
        "text" | "input_text" | "output_text" => Part::Text("text"),
        "refusal" => Part::Text("refusal"),
        "image_url" | "image" | "input_image" => Part::Named("[image]"),
        "input_audio" | "audio" | "audio_url" => Part::Named("[audio]"),
        "video_url" | "video" => Part::Named("[video]"),
        "file" | "input_file" => Part::Named("[file]"),
        "thinking" | "redacted_thinking" | "reasoning" => Part::Named("[thinking]"),
        _ => return None,
    })
}

pub fn read(content: Json) -> Result<String, Flaw> {
    match content {
        Json::List(_) => content.each(read_part).map(join),
        part => read_part(part),
    }
}

/// What a tool gave back is often logged as data, not as the text that it was sent as. Data is kept whole, as
/// JSON, even where it looks like a part: a listing of files has entries of the type `file`.
pub fn read_output(content: Json) -> Result<String, Flaw> {
    let is_part = |item: &Json| {
        let kind = item.get("type").and_then(Json::as_str).unwrap_or_default();
        let has_body = match known_part(kind) {
            Some(Part::Text(key)) => item.get(key).or(item.get("content")).and_then(Json::as_str).is_some(),
            Some(Part::Named(_)) => matches!(item.get(kind), Some(Json::Object(_))),
            None => false,
        };
        has_body && matches!(item, Json::Object(part) if part.0.len() == 2)
    };
    match &content {
        Json::List(items) if !items.is_empty() && items.iter().all(is_part) => read(content),
        _ => Ok(content.written()),
    }
}

fn read_part(part: Json) -> Result<String, Flaw> {
    let Json::Object(mut part) = part else { return part.text() };
    let kind = part.optional("type", Json::text)?;
    let kind = kind.ok_or_else(|| unread::unsupported("a content part with no `type`"))?;
    let text = match known_part(&kind) {
        // AgentDojo has the words under `content`.
        Some(Part::Text(key)) if !part.names(key) => part.required("content", Json::text)?,
        Some(Part::Text(key)) => part.text(key)?,
        Some(Part::Named(name)) => name.to_owned(),
        None if matches!(kind.as_str(), "tool_use" | "tool_result") => {
            return Err(unread::unsupported(&format!("Anthropic's `{kind}` block")));
        }
        None => return Err(unread::unsupported(&format!("a content part of the type `{kind}`"))),
    };
    unread::refuse_hidden_calls(&part).map(|()| text)
}

/// The pieces that are not empty, each on lines of its own.
pub fn join(pieces: impl IntoIterator<Item = String>) -> String {
    let pieces = pieces.into_iter().filter(|piece| !piece.is_empty());
    pieces.reduce(|text, piece| text + "\n" + &piece).unwrap_or_default()
}
