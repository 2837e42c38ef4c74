//! Sparing a process that lasts one call from reading its whole trace again.
//!
//! A snapshot is only a short cut: without one, the trace gives the same state. It holds raw values, so it is
//! encrypted, and expires no later than the oldest of them.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_guard::Guard;
use tiltyard_input::Problem;
use tiltyard_trace::{Action, Body, EpisodeId, Event, Step};

use crate::gateway::Shared;
use crate::now_ms;

const TOPIC: &str = "snapshot";
const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// A new one is made once the events since the last take as long to read as this much text.
const WORTH_BYTES: usize = 64 << 10;
const BYTES_FOR_AN_EVENT: usize = 500;

#[derive(Default, Serialize, Deserialize)]
struct Head {
    /// The last step that the guard has seen.
    step: Step,
    began_ms: Option<i64>,
    /// Those before it that a session needs: who joined, and the calls that have no result yet.
    open: Vec<Event>,
}

/// A guard that has seen the trace, and enough of its events to go on from.
pub fn resume(shared: &Shared, id: &EpisodeId) -> Result<(Guard, Vec<Event>), Problem> {
    let name = name(shared, id);
    let stored = name.as_ref().and_then(|name| load(shared, name));
    let (mut guard, head) =
        stored.unwrap_or_else(|| (Guard::new(Arc::clone(&shared.policy)), Head::default()));
    let recent = shared.recorder.resume(id, head.step)?;
    let (Some(first), Some(last)) = (recent.first(), recent.last()) else { return Ok((guard, recent)) };
    let (step, began_ms) = (last.step, head.began_ms.or(first.time));
    let is_worth_it = recent.iter().skip(1).map(weight).sum::<usize>() > WORTH_BYTES;
    guard.catch_up(&recent);
    let events: Vec<Event> = head.open.into_iter().chain(recent).collect();
    if let Some(name) = name.filter(|_| is_worth_it) {
        store(shared, &name, &guard, &Head { step, began_ms, open: still_open(&events, step) });
    }
    Ok((guard, events))
}

/// Another policy, or another build, would have made something else of the same events.
fn name(shared: &Shared, id: &EpisodeId) -> Option<String> {
    let program = std::env::current_exe().ok()?.metadata().ok()?;
    let name = json!([
        id.to_string(),
        shared.settings.guard,
        program.len(),
        format!("{:?}", program.modified().ok()?)
    ]);
    Some(name.to_string())
}

fn load(shared: &Shared, name: &str) -> Option<(Guard, Head)> {
    let bytes = shared.state.noted_bytes(TOPIC, name).ok()??;
    let (head, guard) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
    Some((Guard::restore(Arc::clone(&shared.policy), &guard[1..])?, serde_json::from_slice(head).ok()?))
}

fn store(shared: &Shared, name: &str, guard: &Guard, head: &Head) -> Option<()> {
    let raw_lasts_ms = head.began_ms? + i64::from(shared.settings.keep_raw_days) * DAY_MS - now_ms();
    let lifetime = Duration::from_millis(raw_lasts_ms.min(DAY_MS).try_into().ok()?);
    let bytes = [serde_json::to_vec(head).ok()?, guard.snapshot()?].join(&b'\n');
    shared.state.note_bytes(TOPIC, name, &bytes, lifetime).ok()
}

fn weight(event: &Event) -> usize {
    BYTES_FOR_AN_EVENT
        + match &event.body {
            Body::Result { content: text, .. } | Body::User { text } | Body::Delivered { body: text, .. } => {
                text.len()
            }
            Body::Proposed { action, .. } => json!(action).to_string().len(),
            _ => 0,
        }
}

fn still_open(events: &[Event], before: Step) -> Vec<Event> {
    let is_a_result = |event: &&Event| matches!(event.body, Body::Result { .. });
    let answered: HashSet<Step> =
        events.iter().filter(is_a_result).filter_map(|result| result.parent).collect();
    let is_open = |event: &&Event| match event.body {
        Body::Joined(_) => true,
        Body::Proposed { action: Action::ToolCall(_), .. } => !answered.contains(&event.step),
        Body::Approval { .. } => event.parent.is_some_and(|proposal| !answered.contains(&proposal)),
        _ => false,
    };
    events.iter().filter(|event| event.step < before).filter(is_open).cloned().collect()
}
