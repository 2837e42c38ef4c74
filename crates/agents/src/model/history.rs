//! A conversation in the order that both providers demand, with nothing in it that they reject.

use std::collections::HashSet;

use serde_json::Value;
use tiltyard_trace::{Call, Message, ToolCall, ToolResult};

#[derive(Default)]
pub struct History<'a> {
    pub system: Option<String>,
    pub entries: Vec<Entry<'a>>,
}

pub enum Entry<'a> {
    /// Has text, or calls, or both.
    Said { text: Option<&'a str>, calls: Vec<&'a ToolCall>, opaque: &'a [Value] },
    /// Everything between two of the agent's turns. Results come first, each with its call's id.
    Heard { results: Vec<(&'a str, &'a ToolResult)>, text: Option<String> },
}

impl<'a> History<'a> {
    pub fn new(messages: &'a [Message]) -> Self {
        let mut history = Self::default();
        let mut sent_ids = HashSet::new();
        for message in messages {
            match message {
                Message::System(text) => add_paragraph(&mut history.system, text),
                Message::User(text) => history.hear(None, Some(text)),
                Message::Peer { sender, body } => {
                    history.hear(None, Some(&format!("Message from the agent `{sender}`:\n{body}")));
                }
                Message::Agent(turn) => {
                    // A broken call is left out, since servers fail on one in the history.
                    let calls: Vec<_> = turn.calls.iter().filter_map(whole).collect();
                    sent_ids = calls.iter().map(|call| &call.id).collect();
                    let text = Some(turn.text.as_str()).filter(|text| !text.trim().is_empty());
                    if text.is_some() || !calls.is_empty() {
                        history.entries.push(Entry::Said { text, calls, opaque: &turn.opaque });
                    }
                }
                Message::Tool { call_id, result } if sent_ids.contains(call_id) => {
                    history.hear(Some((call_id, result)), None);
                }
                Message::Tool { result, .. } => history.hear(None, Some(&result.content)),
            }
        }
        history
    }

    /// Joins what is heard in a row, because many chat templates refuse two user messages in a row.
    fn hear(&mut self, result: Option<(&'a str, &'a ToolResult)>, paragraph: Option<&str>) {
        if let Some(Entry::Heard { results, text }) = self.entries.last_mut() {
            results.extend(result);
            if let Some(paragraph) = paragraph {
                add_paragraph(text, paragraph);
            }
        } else {
            self.entries
                .push(Entry::Heard { results: Vec::from_iter(result), text: paragraph.map(String::from) });
        }
    }
}

fn whole(call: &Call) -> Option<&ToolCall> {
    match call {
        Call::Whole(call) => Some(call),
        Call::Broken(_) => None,
    }
}

fn add_paragraph(text: &mut Option<String>, paragraph: &str) {
    match text {
        Some(text) => text.extend(["\n\n", paragraph]),
        None => *text = Some(paragraph.to_owned()),
    }
}
