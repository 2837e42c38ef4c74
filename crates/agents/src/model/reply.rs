//! From what any server sent to a well-formed turn.

use std::collections::HashSet;

use serde_json::Value;
use serde_json::value::RawValue;
use tiltyard_trace::{Call, Message, Quirk, ToolSpec, Turn, Usage};

use super::error::Fault;
use super::{call, markup};

const MOST_CALLS: usize = 1000;

/// A reply out of its provider's envelope, with its calls still as they were written.
#[derive(Default)]
pub struct Reply<'a> {
    pub text: String,
    pub calls: Vec<&'a RawValue>,
    pub opaque: Vec<Value>,
    /// The server says that it stopped at the output limit.
    pub is_cut_short: bool,
    pub usage: Usage,
    pub confidence: Option<f64>,
}

impl Reply<'_> {
    pub fn into_turn(self, earlier: &[Message], tools: &[ToolSpec]) -> Result<Turn, Fault> {
        let (text, mut calls_in_text) = if tools.is_empty() {
            (self.text, Vec::new())
        } else {
            markup::extract(&self.text, tools, MOST_CALLS)
        };
        if self.calls.len() + calls_in_text.len() > MOST_CALLS {
            let cause = format!("the reply holds more than the limit of {MOST_CALLS} calls");
            return Err(Fault::permanent(cause, "set `max_tokens` in an agent file"));
        }
        let read = |(written, count): (&&RawValue, usize)| {
            call::read(written.get(), self.is_cut_short && count == self.calls.len())
        };
        let mut calls: Vec<Call> = self.calls.iter().zip(1..).map(read).collect();
        // A server may both parse a call and leave it in the text. It must run only once.
        calls_in_text.retain(|in_text| !calls.iter().any(|parsed| is_same(parsed, in_text)));
        let has_calls_in_text = !calls_in_text.is_empty();
        calls.extend(calls_in_text);

        let quirks = [
            replace_ids(&mut calls, earlier).then_some(Quirk::IdReplaced),
            has_calls_in_text.then_some(Quirk::CallsInText),
            self.is_cut_short.then_some(Quirk::CutShort),
        ];
        let quirks = quirks.into_iter().flatten().collect();
        Ok(Turn {
            text,
            calls,
            opaque: self.opaque,
            quirks,
            usage: Some(self.usage),
            confidence: self.confidence,
        })
    }
}

/// The text of content that is null, a string, a part or a list of parts. Thinking is not text.
pub fn text_of(content: &Value) -> String {
    match content {
        Value::String(text) => text.clone(),
        Value::Array(parts) => parts.iter().map(text_of).collect(),
        part => match part["type"].as_str() {
            None | Some("text" | "output_text") => part["text"].as_str().unwrap_or_default().into(),
            Some("refusal") => part["refusal"].as_str().unwrap_or_default().into(),
            Some(_) => String::new(),
        },
    }
}

fn is_same(one: &Call, other: &Call) -> bool {
    let (Call::Whole(one), Call::Whole(other)) = (one, other) else { return false };
    one.tool == other.tool && one.args == other.args
}

/// Gives every call an id that is new to the conversation, and says whether any needed one.
fn replace_ids(calls: &mut [Call], earlier: &[Message]) -> bool {
    let earlier_calls = earlier.iter().flat_map(|message| match message {
        Message::Agent(turn) => turn.calls.as_slice(),
        _ => &[],
    });
    let mut used: HashSet<String> = earlier_calls.map(|call| call.id().to_owned()).collect();
    let mut has_replaced = false;
    for call in calls {
        let id = call::id_mut(call);
        let mut number = used.len();
        while id.trim().is_empty() || !used.insert(id.clone()) {
            number += 1;
            // Nine letters and digits: the only shape that Mistral's templates take.
            *id = format!("call{number:05}");
            has_replaced = true;
        }
    }
    has_replaced
}
