//! One agent's conversation with its user and its tools, as the guard hears it.

use serde_json::Value;
use tiltyard_guard::Guard;
use tiltyard_trace::{Action, Body, Event, Mark, Status, Step, Verdict};

use crate::{call, under_profile};

#[derive(Clone)]
pub struct Chat {
    pub guard: Guard,
    step: Step,
    /// What the last result had marked.
    pub marks: Vec<Mark>,
}

impl Chat {
    pub fn new(profile: &str, request: &str) -> Self {
        Self { guard: under_profile(profile), step: 0, marks: Vec::new() }.user(request)
    }

    pub fn tell(mut self, body: Body) -> Self {
        self.step += 1;
        let event = Event {
            step: self.step,
            parent: Some(self.step - 1),
            agent: Some("ana".into()),
            time: None,
            body,
        };
        self.marks = self.guard.observe(&event);
        self
    }

    pub fn user(self, text: &str) -> Self {
        self.tell(Body::User { text: text.into() })
    }

    pub fn reply(self, text: &str) -> Self {
        self.tell(Body::Proposed { action: Action::Reply { text: text.into() }, verdict: Verdict::default() })
    }

    /// The call is made whatever the guard says, as in a recording.
    pub fn got(self, tool: &str, args: Value, result: impl ToString) -> Self {
        let verdict = self.verdict(tool, args.clone());
        let proposed = self.tell(Body::Proposed { action: call(tool, args), verdict });
        proposed.tell(Body::Result { status: Status::Ok, content: result.to_string(), changes: Vec::new() })
    }

    pub fn verdict(&self, tool: &str, args: Value) -> Verdict {
        self.guard.decide("ana", &call(tool, args))
    }

    /// The decision, then each rule that objected: `ask origins intent`.
    pub fn on(&self, tool: &str, args: Value) -> String {
        let verdict = self.verdict(tool, args);
        verdict.reasons.iter().fold(verdict.decision.to_string(), |line, reason| line + " " + &reason.rule)
    }
}
