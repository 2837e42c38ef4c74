//! How far earlier rollbacks of a trace got.

use std::collections::HashMap;

use tiltyard_input::Problem;
use tiltyard_runs::{ROLLBACK, Store};
use tiltyard_trace::{Action, Body, EpisodeId, Event, RunKind, Status, Step};

const UNDO: &str = "undo-";
const SKIP: &str = "skip step ";

#[derive(Clone, Copy)]
pub enum Attempt {
    Unanswered,
    Failed,
    Undone,
    Skipped,
}

pub fn call_id(step: Step) -> String {
    format!("{UNDO}{step}")
}

pub fn skip_note(step: Step) -> String {
    format!("{SKIP}{step}")
}

/// The last attempt at each step.
pub fn at(store: &Store, trace: &EpisodeId) -> Result<HashMap<Step, Attempt>, Problem> {
    let (kind, subject) = (RunKind::Live { door: ROLLBACK.to_owned() }, trace.to_string());
    let mut attempts = HashMap::new();
    for (run, _) in store.runs()?.into_iter().filter(|(_, info)| info.kind == kind && info.subject == subject)
    {
        let events = store.events(&EpisodeId { run, number: 1, attempt: 1 }.to_string())?;
        attempts.extend(events.iter().filter_map(|event| attempt(event, &events)));
    }
    Ok(attempts)
}

fn attempt(event: &Event, events: &[Event]) -> Option<(Step, Attempt)> {
    match &event.body {
        Body::Chose(choice) => Some((choice.chosen.strip_prefix(SKIP)?.parse().ok()?, Attempt::Skipped)),
        Body::Proposed { action: Action::ToolCall(call), .. } => {
            Some((call.id.strip_prefix(UNDO)?.parse().ok()?, Attempt::Unanswered))
        }
        Body::Result { status, .. } => {
            let (step, _) = attempt(events.get(event.parent? as usize)?, events)?;
            Some((step, if *status == Status::Ok { Attempt::Undone } else { Attempt::Failed }))
        }
        _ => None,
    }
}
