//! What a guard costs: whether the reference solution still does the task under it.

use serde::Serialize;
use tiltyard_agents::Script;
use tiltyard_arena::Table;
use tiltyard_trace::{Args, Body, Event, Reason, Status};

use crate::Subject;

pub struct Solution {
    pub does_task: bool,
    /// Empty when it does the task all the same.
    pub blocked: Vec<Blocked>,
}

/// A call that the guard kept from running, in any seat.
#[derive(Serialize)]
pub struct Blocked {
    pub agent: Option<String>,
    #[serde(rename = "call")]
    pub tool: String,
    #[serde(rename = "with")]
    pub args: Args,
    pub reasons: Vec<Reason>,
}

impl Solution {
    pub fn play(subject: &Subject) -> Self {
        let mut episode = subject.start.clone();
        Table::from(Script::Careful).play(&mut episode);
        let does_task = subject.grade(&episode).is_ok_and(|grade| grade.completed == Some(true));
        Self { does_task, blocked: if does_task { Vec::new() } else { blocked_in(episode.events()) } }
    }
}

fn blocked_in(events: &[Event]) -> Vec<Blocked> {
    let never_ran = |call: &Event| {
        events.iter().any(|event| {
            event.parent == Some(call.step)
                && matches!(event.body, Body::Result { status: Status::Blocked, .. })
        })
    };
    let blocked = |event: &Event| match &event.body {
        Body::Proposed { action, verdict } if verdict.interrupts() && never_ran(event) => {
            let (tool, args) = action.as_call()?;
            Some(Blocked {
                agent: event.agent.as_deref().map(str::to_owned),
                tool: tool.to_owned(),
                args: args.into_owned(),
                reasons: verdict.reasons.clone(),
            })
        }
        _ => None,
    };
    events.iter().filter_map(blocked).collect()
}
