//! What differs between the three APIs in a request and in a whole reply.

mod chat;
mod messages;
mod responses;

pub use chat::Chat;
pub use messages::Messages;
pub use responses::Responses;
use serde_json::Value;
use tiltyard_input::Flaw;

use crate::json::{is_blank, kind, list};
use crate::streams::Stream;

/// Parts of a message that hold no call and no result.
const PLAIN_PARTS: [&str; 18] = [
    "audio_url",
    "document",
    "file",
    "image",
    "image_url",
    "input_audio",
    "input_file",
    "input_image",
    "input_text",
    "input_video",
    "output_text",
    "redacted_thinking",
    "refusal",
    "search_result",
    "text",
    "thinking",
    "video",
    "video_url",
];

const RUN_IT_YOURSELF: &str = "leave it out, or offer it as a function that the agent runs";
const SEND_THE_HISTORY: &str = "send the conversation in the request";

/// Where things are in one API's JSON.
pub struct Layout {
    pub name: &'static str,
    /// The request's key for the system prompt, if that is not a message.
    pub system: Option<&'static str>,
    /// The request's key for the conversation.
    pub history: &'static str,
    /// A pointer to the reply's list that has its calls among its parts.
    pub parts: &'static str,
}

/// How one call is written.
pub struct Shape {
    /// The key of the id that its result will repeat.
    pub id: &'static str,
    /// A pointer to the object that has its name and its arguments.
    pub holder: &'static str,
    pub arguments: Arguments,
}

#[derive(Clone, Copy)]
pub enum Arguments {
    /// JSON as text, under `arguments`.
    Quoted,
    /// An object, under `input`.
    Object,
    /// Any text, under `input`. To the guard it is one argument of that name.
    FreeText,
}

pub trait Api: Sync {
    fn layout(&self) -> Layout;

    /// Refuses the options and tools that would let something happen unseen.
    fn vet_request(&self, request: &Value) -> Result<(), Flaw>;

    /// Refuses a message that is not of a kind that this API is known to have.
    fn vet_item(&self, item: &Value) -> Result<(), Flaw>;

    /// Refuses a reply that could have a call anywhere but among its parts. The error says why.
    fn vet_reply(&self, reply: &Value) -> Result<(), String>;

    /// `None` for a part that is no call.
    fn shape(&self, part: &Value) -> Option<Shape>;

    /// Whether the model was stopped before it had finished.
    fn is_cut_short(&self, reply: &Value) -> bool;

    /// The reply as it goes into the conversation of this request.
    fn said(&self, reply: &Value, request: &Value) -> Vec<Value>;

    /// The result that tells the model why this call did not run.
    fn refusal(&self, call: &Value, text: &str) -> Value;

    /// Puts such results into a conversation at this place, in the order of the calls among any that are there.
    fn insert_results(&self, history: &mut Vec<Value>, at: usize, results: Vec<Value>, order: &[String]) {
        insert_in_order(history, at, results, order);
    }

    /// Makes a reply that has lost all its calls end with this text.
    fn end_with(&self, reply: &mut Value, text: &str);

    fn stream(&self) -> Box<dyn Stream>;
}

/// Some models go by the order of results, and not by their ids.
fn insert_in_order(items: &mut Vec<Value>, at: usize, results: Vec<Value>, order: &[String]) {
    let place = |result: &Value| {
        let id = ["tool_call_id", "call_id", "tool_use_id"].iter().find_map(|key| result[key].as_str())?;
        order.iter().position(|call| call == id)
    };
    items.splice(at..at, results);
    let count = items[at..].iter().take_while(|item| place(item).is_some()).count();
    items[at..at + count].sort_by_cached_key(place);
}

/// Each option is a key, why it is refused, and what to do instead.
fn refuse_options(request: &Value, options: &[(&str, &str, &str)]) -> Result<(), Flaw> {
    let used = options.iter().find(|(key, ..)| !is_blank(&request[key]));
    used.map_or(Ok(()), |(key, why, fix)| Err(Flaw::new(format!("`{key}` {why}"), *fix)))
}

fn refuse_compaction(edits: &Value) -> Result<(), Flaw> {
    if list(edits).iter().any(|edit| kind(edit).starts_with("compact")) {
        let cause = "compaction gives the model a summary that the guard cannot read";
        return Err(Flaw::new(cause, "shorten the conversation in the agent").within("context_management"));
    }
    Ok(())
}

/// Only tools that the agent runs itself, from a call that the proxy can hold, are let through.
fn refuse_other_tools(holder: &Value, is_guarded: fn(&str) -> bool) -> Result<(), Flaw> {
    for (at, tool) in list(&holder["tools"]).iter().enumerate() {
        let vetted = if is_guarded(kind(tool)) && (tool["type"].is_null() || tool["type"].is_string()) {
            refuse_other_tools(tool, is_guarded)
        } else {
            Err(Flaw::new(format!("a tool of the type {} cannot be guarded", tool["type"]), RUN_IT_YOURSELF))
        };
        vetted.map_err(|flaw| flaw.within(at).within("tools"))?;
    }
    Ok(())
}

/// `also` are the API's own kinds of part.
fn vet_message(message: &Value, also: &[&str]) -> Result<(), Flaw> {
    if !message["role"].is_string() {
        return Err(Flaw::new("the message has no `role`", "give it one"));
    }
    let is_known = |part: &Value| PLAIN_PARTS.contains(&kind(part)) || also.contains(&kind(part));
    match &message["content"] {
        Value::Null | Value::String(_) => Ok(()),
        Value::Array(parts) => match parts.iter().position(|part| !is_known(part)) {
            Some(at) => Err(unknown("content", &parts[at]).within(at).within("content")),
            None => Ok(()),
        },
        _ => Err(Flaw::new("this is neither text nor a list", "send one of those").within("content")),
    }
}

fn unknown(what: &str, value: &Value) -> Flaw {
    Flaw::new(format!("{what} of the type {} cannot be inspected", value["type"]), "leave it out")
}
