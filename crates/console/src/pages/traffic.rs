//! The traces of live traffic, newest first.

use serde_json::json;
use tiltyard_input::clipped;
use tiltyard_runs::{Error, Store};
use tiltyard_score::grade_open;
use tiltyard_trace::{Body, EpisodeId, Origin};

use super::runs::is_live;
use crate::visit::{Answer, Visit};

const ON_A_PAGE: usize = 50;
const LONGEST_TASK: usize = 160;
/// A filter that few traces pass gives a short page, and not a slow one.
const MOST_READ: u32 = 400;

/// With a `run`, only that one's. Each comes with its place, from which to go on.
pub fn latest(
    store: &Store,
    run: &str,
    before: i64,
    most: u32,
) -> Result<Vec<(i64, Option<EpisodeId>)>, Error> {
    let runs = store.runs()?;
    let live =
        runs.iter().filter(|(id, info)| is_live(info) && (run.is_empty() || id == run)).map(|(id, _)| &**id);
    let traces = store.ledger.traces_before(&Vec::from_iter(live), before, most)?;
    // A run's own trace has no number.
    Ok(traces.into_iter().map(|(place, name)| (place, name.parse().ok())).collect())
}

pub fn list(visit: &Visit) -> Answer {
    let (words, only_stopped) =
        (visit.fields.text("q").to_lowercase(), !visit.fields.text("stopped").is_empty());
    let before = visit.fields.number("from")?.unwrap_or(i64::MAX);
    let all = latest(&visit.store, visit.fields.text("run"), before, MOST_READ)?;
    let (mut traces, mut more) =
        (Vec::new(), all.last().filter(|_| all.len() == MOST_READ as usize).map(|last| last.0));
    for (place, id) in all.iter().filter_map(|(place, id)| Some((place, id.as_ref()?))) {
        if traces.len() == ON_A_PAGE {
            more = Some(place + 1);
            break;
        }
        let events = visit.sight.of_trace(visit.store.events(&id.to_string())?);
        let Some(Body::Episode(info)) = events.first().map(|first| &first.body) else { continue };
        let Origin::Recorded { source, format, .. } = &info.origin else { continue };
        let task = events.iter().find_map(|event| match &event.body {
            Body::User { text } => Some(clipped(text, LONGEST_TASK)),
            _ => None,
        });
        let (grade, text) = (
            grade_open(&events),
            format!("{} {source} {}", info.scenario, task.as_deref().unwrap_or("")).to_lowercase(),
        );
        if words.split_whitespace().all(|word| text.contains(word))
            && (!only_stopped || grade.calls.interrupted() > 0)
        {
            traces.push(json!({
                "id": id, "agent": info.scenario, "name": source, "door": format, "guard": info.guard, "task": task,
                "last_ms": events.last().and_then(|last| last.time), "calls": grade.calls, "risk": grade.risk,
            }));
        }
    }
    visit.page(
        "traffic",
        json!({"title": "Traffic", "traces": traces, "more": more.map(|place| visit.link_from(place))}),
    )
}
