//! A request's conversation as the guard reads it, with digests by which each piece is known again.
//!
//! Clients do not send back the bytes that they got: they drop thinking, move cache marks and write arguments
//! anew. So a digest covers only what a piece means.

use std::ops::Range;

use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};
use tiltyard_import::read_item;
use tiltyard_input::Flaw;
use tiltyard_trace::{Call, Message, Turn};

use crate::fault::Fault;
use crate::json::{kind, list, set};
use crate::request::Request;

pub type Digest = String;

pub struct Piece {
    pub message: Message,
    /// The request's messages that it was read from.
    pub items: Range<usize>,
    /// Its place in its message's content, where it is one part of that.
    pub part: Option<usize>,
    /// The conversation up to and including it.
    pub prefix: Prefix,
}

#[derive(Clone, Default)]
pub struct Prefix {
    pub whole: Digest,
    /// Without system prompts, which may change from turn to turn.
    pub talk: Digest,
    /// Its last two pieces.
    pub pair: Digest,
    pub last: Digest,
}

impl Prefix {
    /// Of a conversation whose beginning the provider keeps.
    pub fn stored_as(id: &str) -> Self {
        Self { whole: id.to_owned(), talk: id.to_owned(), ..Self::default() }
    }

    pub fn then(&self, message: &Message) -> Self {
        let last = match message {
            Message::System(text) => digest(&["system", text]),
            Message::User(text) | Message::Peer { body: text, .. } => digest(&["user", text]),
            Message::Tool { call_id, result } => digest(&["result", call_id, &result.content]),
            Message::Agent(Turn { text, calls, .. }) if calls.is_empty() => {
                digest(&["reply", &text.split_whitespace().collect::<String>()])
            }
            Message::Agent(turn) => {
                digest(&["calls", &turn.calls.iter().map(digest_of_call).collect::<String>()])
            }
        };
        let talk = if matches!(message, Message::System(_)) {
            self.talk.clone()
        } else {
            digest(&[&self.talk, &last])
        };
        Self { whole: digest(&[&self.whole, &last]), talk, pair: digest(&["pair", &self.last, &last]), last }
    }
}

pub fn digest(texts: &[&str]) -> Digest {
    let add =
        |hash: Sha256, text: &&str| hash.chain_update((text.len() as u64).to_le_bytes()).chain_update(text);
    hex::encode(&texts.iter().fold(Sha256::new(), add).finalize()[..16])
}

pub fn digest_of_call(call: &Call) -> Digest {
    /// JavaScript writes `1.0` back as `1`.
    fn level(value: &mut Value) {
        match value {
            Value::Number(number) => *value = json!(number.as_f64()),
            Value::Array(items) => items.iter_mut().for_each(level),
            Value::Object(fields) => {
                fields.sort_keys();
                fields.values_mut().for_each(level);
            }
            _ => {}
        }
    }
    match call {
        Call::Broken(call) => digest(&["broken", &call.id, &call.tool, &call.raw]),
        Call::Whole(call) => {
            let mut args = Value::Object(call.args.clone());
            level(&mut args);
            digest(&["call", &call.id, &call.tool, &args.to_string()])
        }
    }
}

/// `start` is what came before the request's own messages.
pub fn read(request: &Request, start: &Prefix) -> Result<Vec<Piece>, Flaw> {
    let (layout, mut pieces) = (request.api.layout(), Vec::new());
    if let Some(key) = layout.system.filter(|key| !request.body[key].is_null()) {
        let system = json!({"role": "system", "content": request.body[key]});
        let messages = request.api.vet_item(&system).and_then(|()| messages_in(&system));
        for message in messages.map_err(|flaw| Flaw { path: vec![key.to_owned()], ..flaw })? {
            add(&mut pieces, message, 0..0, None);
        }
    }
    for (at, item) in request.items.iter().enumerate() {
        let read = request.api.vet_item(item).and_then(|()| parts_of(item));
        for (message, part) in read.map_err(|flaw| flaw.within(at).within(layout.history))? {
            add(&mut pieces, message, at..at + 1, part);
        }
    }
    let mut prefix = start.clone();
    for piece in &mut pieces {
        prefix = prefix.then(&piece.message);
        piece.prefix = prefix.clone();
    }
    Ok(pieces)
}

/// All that the model says in these messages, as one turn. Its thinking is no part of that.
pub fn turn_in(said: &[Value]) -> Result<Turn, Fault> {
    let mut pieces = Vec::new();
    for item in said {
        let parts = parts_of(item).map_err(|flaw| Fault::unreadable(flaw.cause))?;
        parts.into_iter().for_each(|(message, _)| add(&mut pieces, message, 0..0, None));
    }
    match (pieces.pop().map(|piece| piece.message), pieces.is_empty()) {
        (Some(Message::Agent(turn)), true) => Ok(turn),
        (None, _) => Ok(Turn::default()),
        _ => Err(Fault::unreadable("it holds more than the model's own turn")),
    }
}

/// For what is about to be passed on as text.
pub fn refuse_calls(message: &Value) -> Result<(), Fault> {
    if turn_in(std::slice::from_ref(message))?.calls.is_empty() {
        return Ok(());
    }
    Err(Fault::unreadable("it has a call where none belongs"))
}

/// Puts this text in place of a result's. Its pictures and files stay.
pub fn replace_result(items: &mut [Value], piece: &Piece, text: &str) {
    let item = items.get_mut(piece.items.start);
    let Some(result) = item.and_then(|item| match piece.part {
        Some(at) => item.get_mut("content")?.get_mut(at),
        None => Some(item),
    }) else {
        return;
    };
    if matches!(kind(result), "document" | "search_result") {
        *result = json!({"type": "text", "text": text});
        return;
    }
    let (key, text_kind) =
        if kind(result).ends_with("_output") { ("output", "input_text") } else { ("content", "text") };
    let is_media = |part: &&Value| {
        matches!(kind(part), "image" | "input_image" | "input_file")
            || kind(part) == "document" && !matches!(kind(&part["source"]), "text" | "content")
    };
    // In Chat Completions a result has only text, and anything else was read as that.
    let parts = if result["role"].is_null() { list(&result[key]) } else { &[] };
    let media: Vec<Value> = parts.iter().filter(is_media).cloned().collect();
    let content = if media.is_empty() {
        text.into()
    } else {
        [json!({"type": text_kind, "text": text})].into_iter().chain(media).collect::<Value>()
    };
    set(result, key, content);
}

fn parts_of(item: &Value) -> Result<Vec<(Message, Option<usize>)>, Flaw> {
    let whole = |item: &Value| Ok(messages_in(item)?.into_iter().map(|message| (message, None)).collect());
    match (item["role"].as_str(), item["content"].as_array()) {
        (None, _) if kind(item) == "reasoning" => Ok(vec![(Message::Agent(Turn::default()), None)]),
        (Some("assistant"), Some(parts)) => {
            let (mut item, is_spoken) = (item.clone(), |part: &&Value| !kind(part).ends_with("thinking"));
            set(&mut item, "content", parts.iter().filter(is_spoken).cloned().collect::<Value>());
            whole(&item)
        }
        (Some(role), Some(parts)) if !matches!(role, "tool" | "function") => {
            let mut envelope = item.clone();
            set(&mut envelope, "content", "");
            messages_in(&envelope)?;
            let mut read = Vec::new();
            for (at, part) in parts.iter().enumerate() {
                let messages = messages_in(&json!({"role": role, "content": [part]}));
                let messages = messages
                    .map_err(|flaw| Flaw { path: Vec::new(), ..flaw }.within(at).within("content"))?;
                read.extend(messages.into_iter().map(|message| (message, Some(at))));
            }
            Ok(read)
        }
        _ => whole(item),
    }
}

fn messages_in(item: &Value) -> Result<Vec<Message>, Flaw> {
    read_item(item)
        .map_err(|flaw| Flaw { fix: "send it as the provider's API defines it".to_owned(), ..flaw })
}

/// The model's messages in a row are one turn, and the words of one message are one piece.
fn add(pieces: &mut Vec<Piece>, message: Message, items: Range<usize>, part: Option<usize>) {
    fn join(text: &mut String, more: &str) {
        text.extend([if text.is_empty() || more.is_empty() { "" } else { "\n" }, more]);
    }
    match (pieces.last_mut(), message) {
        (Some(Piece { message: Message::Agent(turn), items: before, .. }), Message::Agent(more)) => {
            join(&mut turn.text, &more.text);
            turn.calls.extend(more.calls);
            before.end = items.end;
        }
        (Some(Piece { message: Message::User(text), items: before, .. }), Message::User(more))
        | (Some(Piece { message: Message::System(text), items: before, .. }), Message::System(more))
            if *before == items =>
        {
            join(text, &more);
        }
        (_, message) => pieces.push(Piece { message, items, part, prefix: Prefix::default() }),
    }
}
