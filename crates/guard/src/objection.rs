//! What each check gives when it objects to an action.

use tiltyard_trace::Decision;

pub const GO_ON: &str =
    "Do not try this another way. Go on with the rest of your user's task, and tell them what was refused.";
pub const NEEDS_A_PERSON: &str =
    "Only a person can approve this. Go on with the rest of your user's task, and tell them what is waiting.";

/// One reason not to allow a call.
pub struct Objection {
    pub decision: Decision,
    pub rule: &'static str,
    pub message: String,
    pub way_forward: &'static str,
    /// It rests on the guard's own inference, not on a rule that someone wrote.
    pub is_inferred: bool,
}

impl Objection {
    /// From a rule that someone wrote.
    pub fn rule(decision: Decision, rule: &'static str, message: String) -> Self {
        let way_forward = if decision == Decision::Ask { NEEDS_A_PERSON } else { GO_ON };
        Self { decision, rule, message, way_forward, is_inferred: false }
    }

    /// From the guard's own inference.
    pub fn doubt(decision: Decision, rule: &'static str, message: String, way_forward: &'static str) -> Self {
        Self { decision, rule, message, way_forward, is_inferred: true }
    }

    pub fn advising(self, way_forward: &'static str) -> Self {
        Self { way_forward, ..self }
    }
}

/// Enough of a value to know it by. The agent reads refusals, so an attacker's text must not ride in one.
pub fn excerpt(value: &str) -> String {
    const MOST_BYTES: usize = 100;
    if value.len() <= MOST_BYTES { format!("{value:?}") } else { "a long text".to_owned() }
}
