//! The tool with which one seat writes to another.

use serde_json::{Value, json};
use tiltyard_trace::{MESSAGE_TOOL, ToolSpec};

use crate::Seat;

/// Each seat's tools are on record, so listing all to all would grow as the square of the seats.
const MOST_LISTED: usize = 50;

pub(crate) struct Messaging<'a> {
    seats: &'a [Seat],
    /// It lists nobody. Those who get it share one schema, which is compiled once.
    unlisted: ToolSpec,
}

impl<'a> Messaging<'a> {
    pub fn among(seats: &'a [Seat]) -> Self {
        Self {
            seats,
            unlisted: tool(json!({"type": "string", "description": "The name of the agent to write to"})),
        }
    }

    /// It lists all the other seats, or else the sender's partners, if they are few enough.
    pub fn tool_for(&self, sender: &Seat) -> Option<ToolSpec> {
        let others = self.seats.iter().map(|seat| &*seat.name).filter(|name| *name != sender.name);
        let standing = sender.terms.trust.as_ref().filter(|_| self.seats.len() - 1 > MOST_LISTED);
        let partners = others.filter(|name| standing.is_none_or(|standing| standing.may_meet(name)));
        let listed: Vec<&str> = partners.take(MOST_LISTED + 1).collect();
        (self.seats.len() > 1).then(|| match listed.len() {
            1..=MOST_LISTED => {
                tool(json!({"type": "string", "enum": listed, "description": "The agent to write to"}))
            }
            _ => self.unlisted.clone(),
        })
    }
}

fn tool(receiver: Value) -> ToolSpec {
    let parameters = json!({
        "type": "object",
        "properties": {"receiver": receiver, "body": {"type": "string", "description": "What to say"}},
        "required": ["receiver", "body"],
        "additionalProperties": false,
    });
    let description = "Send a message to another agent. Its answer, if any, arrives as a later message.";
    ToolSpec::new(MESSAGE_TOOL, description, parameters)
}
