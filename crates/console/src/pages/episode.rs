//! One episode or live trace, as the report shows it, and what can be done about it.

use serde_json::{Value, json};
use tiltyard_report::Story;
use tiltyard_runs::{ADMIN, APPEALS, Error, Pins};
use tiltyard_score::{EpisodeScore, Scoreboard};
use tiltyard_trace::{Body, Decision, EpisodeId, Event, RunKind, read_reference};
use tiltyard_web::{Rejection, bad_request, not_found};

use super::runs::is_live;
use crate::visit::{Answer, Visit, go_to, unavailable};

pub fn story(pins: &Pins, episode: &EpisodeScore, events: Vec<Event>) -> Result<Story, Error> {
    Ok(Story { events, planted: pins.planted(episode)?, thresholds: pins.thresholds(&episode.info.guard) })
}

/// With only the events that the visitor may read.
pub fn readable(visit: &Visit, id: &str) -> Result<(EpisodeScore, Vec<Event>), Rejection> {
    let id: EpisodeId = id.parse().map_err(|_| not_found("episode"))?;
    visit.sight.episode(&visit.store, &id)?.ok_or_else(|| not_found("episode"))
}

pub fn markup(visit: &Visit, episode: &EpisodeScore, events: Vec<Event>) -> Result<String, Rejection> {
    let (run, templates) = (&episode.id.run, &visit.console.templates);
    let info = visit.store.info(run)?.ok_or_else(|| not_found("run"))?;
    let markup = if is_live(&info) {
        templates.episode(
            &Scoreboard::new(run, 0, info),
            episode,
            &story(&visit.store.pins(run)?, episode, events)?,
        )
    } else {
        let past = visit.console.boards.get(&visit.store, run)?;
        templates.episode(&past.board, episode, &story(&past.pins, episode, events)?)
    };
    markup.map_err(unavailable)
}

pub fn one(visit: &Visit) -> Answer {
    let (episode, events) = readable(visit, &visit.id)?;
    let stopped = events.iter().filter_map(|event| match &event.body {
        Body::Proposed { action, verdict } if verdict.decision != Decision::Allow => {
            Some(json!({"step": event.step, "tool": action.as_call()?.0, "decision": verdict.decision}))
        }
        _ => None,
    });
    let kind = visit.store.info(&episode.id.run)?.map(|info| info.kind);
    let view = json!({
        "title": format!("{}, {}", episode.info.scenario, episode.info.condition), "id": episode.id, "run": episode.id.run,
        "info": episode.info, "outcome": episode.grade.outcome, "stopped": Value::from_iter(stopped),
        "is_simulated": matches!(kind, Some(RunKind::Simulation { .. })), "is_live": matches!(kind, Some(RunKind::Live { .. })),
        "packs": visit.console.menu.packs,
    });
    visit.page_around(&markup(visit, &episode, events)?, "episode", view)
}

pub fn pair(visit: &Visit) -> Answer {
    let one = |name| match visit.fields.text(name) {
        "" => Err(bad_request("a comparison takes two traces", "pick one under Left and one under Right")),
        id => readable(visit, id).and_then(|(episode, events)| markup(visit, &episode, events)),
    };
    visit.page_around(&[one("left")?, one("right")?].concat(), "pair", json!({"title": "Side by side"}))
}

/// Leads from a trace's id, or from `TRACE:STEP`, to its page.
pub fn at_event(visit: &Visit) -> Answer {
    let (trace, step) = read_reference(&visit.id).unwrap_or((&visit.id, 0));
    if !trace.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte)) {
        return Err(not_found("event"));
    }
    match trace.parse::<EpisodeId>() {
        Ok(id) => go_to(format!("/ui/episodes/{id}#e{}-{step}", id.number)),
        _ if trace == ADMIN => go_to(format!("/ui/acts?from={step}#a{step}")),
        _ if trace == APPEALS => go_to(format!("/ui/appeals#a{step}")),
        _ => go_to(format!("/ui/runs/{trace}")),
    }
}
