use std::collections::HashMap;

use tiltyard_trace::{Action, Body, Call, Changes, Message, Status, Step, ToolResult, Verdict};

use crate::Hub;

/// Shows a hub a conversation that has already happened. Each call is decided, and nothing is stopped.
#[derive(Default)]
pub struct Onlooker {
    /// The calls that have no result yet, by their ids.
    proposals: HashMap<String, Step>,
}

impl Onlooker {
    /// Has the next result with this id answer this step.
    pub fn expect(&mut self, call_id: &str, proposal: Step) {
        self.proposals.insert(call_id.to_owned(), proposal);
    }

    /// Gives the verdict on each call in the message, or `None` for one that cannot be read.
    pub fn show(&mut self, hub: &mut Hub, agent: &str, message: Message) -> Vec<Option<Verdict>> {
        let (parent, body) = match message {
            Message::System(text) => (None, Body::System { text }),
            Message::User(text) => (None, Body::User { text }),
            Message::Peer { sender, body } => (None, Body::Delivered { sender, body }),
            Message::Tool { call_id, result } => {
                let status = if result.is_error { Status::Failed } else { Status::Ok };
                let body = Body::Result { status, content: result.content, changes: Changes::new() };
                (self.proposals.remove(&call_id), body)
            }
            Message::Agent(turn) => {
                let step = hub.record(Some(agent), None, Body::Turn(turn.clone()));
                if turn.calls.is_empty() {
                    hub.review(agent, step, Action::Reply { text: turn.text });
                }
                return turn.calls.into_iter().map(|call| self.review(hub, agent, step, call)).collect();
            }
        };
        hub.record(Some(agent), parent, body);
        Vec::new()
    }

    /// Takes the result of a call that it was shown, before the agent reads it, and gives what the agent may read.
    pub fn screen(&mut self, hub: &mut Hub, agent: &str, call_id: &str, result: ToolResult) -> ToolResult {
        hub.take_in(agent, self.proposals.remove(call_id), result, Changes::new())
    }

    fn review(&mut self, hub: &mut Hub, agent: &str, turn: Step, call: Call) -> Option<Verdict> {
        let id = call.id().to_owned();
        let (step, verdict) = match call {
            Call::Whole(call) => {
                let (step, verdict) = hub.review(agent, turn, Action::ToolCall(call));
                (step, Some(verdict))
            }
            Call::Broken(call) => (hub.record(Some(agent), Some(turn), Body::Unjudged(call)), None),
        };
        self.proposals.insert(id, step);
        verdict
    }
}
