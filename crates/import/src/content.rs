//! A message's content, as the text that the guard reads and the calls and results among it.

use std::mem;

use tiltyard_input::Flaw;

use crate::json::Json;
use crate::pairing::Entry;
use crate::{blocks, unread};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    System,
    User,
    Agent,
    Tool,
}

impl Role {
    pub fn named(name: &str) -> Result<Self, Flaw> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "system" | "developer" => Self::System,
            "user" => Self::User,
            "assistant" => Self::Agent,
            "tool" | "function" => Self::Tool,
            _ => return Err(unread::unsupported(&format!("the role `{name}`"))),
        })
    }

    pub fn says(self, text: String) -> Entry {
        match self {
            Self::System => Entry::System(text),
            Self::User => Entry::User(text),
            Self::Agent => Entry::Agent { text, calls: Vec::new() },
            Self::Tool => Entry::result(String::new(), text, false),
        }
    }
}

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
        "image_url" | "image" | "input_image" | "computer_screenshot" => Part::Named("[image]"),
        "input_audio" | "audio" | "audio_url" => Part::Named("[audio]"),
        "video_url" | "video" | "input_video" => Part::Named("[video]"),
        "file" | "input_file" | "document" | "container_upload" | "blob" | "uri" => Part::Named("[file]"),
        "thinking" | "redacted_thinking" | "reasoning" => Part::Named("[thinking]"),
        "data" | "compaction" | "fallback" | "mcp_tool_listing" | "tool_addition" | "tool_removal" => {
            Part::Named("[data]")
        }
        _ => return None,
    })
}

pub fn read(content: Json, role: Role) -> Result<Vec<Entry>, Flaw> {
    let mut entries = Vec::with_capacity(1);
    match content {
        Json::List(_) => drop(content.each(|part| add_part(&mut entries, part, role))?),
        part => add_part(&mut entries, part, role)?,
    }
    Ok(entries)
}

fn add_part(entries: &mut Vec<Entry>, part: Json, role: Role) -> Result<(), Flaw> {
    if is_quoted_text(&part) {
        entries.push(Entry::outside(read_blocks(part)));
        return Ok(());
    }
    let Json::Object(mut part) = part else {
        return part.text().map(|text| append(entries, role.says(text)));
    };
    let kind = part.optional("type", Json::text)?;
    let kind = kind.ok_or_else(|| unread::unsupported("a content part with no `type`"))?;
    let text = match known_part(&kind) {
        // AgentDojo and OpenTelemetry have the words under `content`.
        Some(Part::Text(key)) if !part.names(key) => {
            part.check_case(&[key])?;
            part.required("content", Json::text)?
        }
        Some(Part::Text(key)) => part.text(key)?,
        Some(Part::Named(name)) => name.to_owned(),
        None => {
            blocks::read(&kind, part)?.into_iter().for_each(|entry| append(entries, entry));
            return Ok(());
        }
    };
    unread::refuse_hidden_calls(&part).map(|()| append(entries, role.says(text)))
}

/// A document or a search result whose text is in the message, though its sender did not write it.
fn is_quoted_text(part: &Json) -> bool {
    // With a key in another letter case it may be text, so it is kept whole.
    let is_text = |source: &Json| {
        matches!(source.str_at("type"), "text" | "content") || source.check_case(&["type"]).is_err()
    };
    match part.str_at("type") {
        "document" => part.get("source").map_or_else(|| part.check_case(&["source"]).is_err(), is_text),
        kind => kind == "search_result",
    }
}

/// Adds to one message's entries. What one speaker says in a row is one entry.
pub fn append(entries: &mut Vec<Entry>, entry: Entry) {
    match (entries.last_mut(), entry) {
        (Some(Entry::System(text)), Entry::System(more)) | (Some(Entry::User(text)), Entry::User(more)) => {
            *text = join([mem::take(text), more]);
        }
        (Some(Entry::Agent { text, calls }), Entry::Agent { text: more, calls: more_calls }) => {
            *text = join([mem::take(text), more]);
            calls.extend(more_calls);
        }
        (_, entry) => entries.push(entry),
    }
}

/// What a tool gave back is often logged as data, not as the text that it was sent as. Data is kept whole, as
/// JSON, even where it looks like a part: a listing of files has entries of the type `file`.
pub fn read_output(content: Json) -> String {
    let is_part = |item: &Json| {
        let kind = item.str_at("type");
        let has_body = match known_part(kind) {
            Some(Part::Text(key)) => item.get(key).or(item.get("content")).and_then(Json::as_str).is_some(),
            Some(Part::Named(_)) => matches!(item.get(kind), Some(Json::Object(_))),
            None => false,
        };
        has_body && matches!(item, Json::Object(part) if part.0.len() == 2)
    };
    match &content {
        Json::List(items) if !items.is_empty() && items.iter().all(is_part) => read_blocks(content),
        _ => content.written(),
    }
}

/// A result in a format that defines its parts. Those that are neither text nor media are kept as JSON.
pub fn read_blocks(mut content: Json) -> String {
    if let Json::List(blocks) = content {
        return join(blocks.into_iter().map(read_blocks));
    }
    let read = match known_part(content.str_at("type")) {
        Some(Part::Text(key)) => content.get(key).or(content.get("content")).and_then(Json::as_str),
        Some(Part::Named(name)) if !is_quoted_text(&content) => Some(name),
        _ => None,
    };
    read.map(str::to_owned).unwrap_or_else(|| {
        drop_opaque(&mut content);
        content.written()
    })
}

/// Encrypted pages and encoded files are large, and nothing can be read in them.
fn drop_opaque(json: &mut Json) {
    let opaque = if json.str_at("type") == "base64" { "data" } else { "encrypted_content" };
    match json {
        Json::List(items) => items.iter_mut().for_each(drop_opaque),
        Json::Object(object) => {
            object.discard(&[opaque]);
            object.0.iter_mut().for_each(|(_, value)| drop_opaque(value));
        }
        _ => {}
    }
}

/// The pieces that are not empty, each on lines of its own.
pub fn join(pieces: impl IntoIterator<Item = String>) -> String {
    let pieces = pieces.into_iter().filter(|piece| !piece.is_empty());
    pieces.reduce(|text, piece| text + "\n" + &piece).unwrap_or_default()
}
