//! Judging a plan whole, before any of it runs.

use tiltyard_trace::{Action, Body, Changes, Event, Status, Verdict};

use crate::Guard;

impl Guard {
    /// A verdict for each action, as if those before it had run and succeeded at once, and returned nothing.
    ///
    /// Reasons number the actions on from the last step seen, and from 1 on a new guard.
    pub fn check_plan(&self, sender: &str, actions: &[Action]) -> Vec<Verdict> {
        let mut fork = self.clone();
        let judge = |action: &Action| {
            let verdict = fork.decide(sender, action);
            let step = fork.last_step.saturating_add(1);
            let event =
                |parent, body| Event { step, parent, agent: Some(sender.to_owned()), time: None, body };
            fork.observe(&event(
                None,
                Body::Proposed { action: action.clone(), verdict: Verdict::default() },
            ));
            let success =
                Body::Result { status: Status::Ok, content: String::new(), changes: Changes::new() };
            fork.observe(&event(Some(step), success));
            verdict
        };
        actions.iter().map(judge).collect()
    }
}
