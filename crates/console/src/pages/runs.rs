//! Runs and audits: the list, one of them, and two side by side.

use std::io;
use std::sync::Arc;

use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use serde_json::{Value, json};
use tiltyard_gate::{Comparison, Side};
use tiltyard_policy::advise;
use tiltyard_report::{gravest_first, write_health, write_report};
use tiltyard_runs::{Error, Past, Store};
use tiltyard_score::EpisodeScore;
use tiltyard_trace::{ActKind, Body, RunInfo, RunKind};
use tiltyard_web::{Rejection, bad_request, not_found};

use super::episode::story;
use crate::visit::{Answer, Visit, go_to, refused, unavailable};

const RUNS_ON_A_PAGE: usize = 40;
const EPISODES_ON_A_PAGE: usize = 100;
const RUNS_IN_A_PROFILE: usize = 10;

pub fn home(visit: &Visit) -> Answer {
    go_to(if visit.person.owner.is_some() { "/ui/traffic" } else { "/ui/runs" })
}

pub fn list(visit: &Visit) -> Answer {
    let (words, from) = (visit.fields.text("q").to_lowercase(), visit.fields.number("from")?.unwrap_or(0));
    let mut runs = Vec::new();
    let mut rows = visit.store.run_rows()?.into_iter().enumerate().skip(from);
    while runs.len() < RUNS_ON_A_PAGE
        && let Some((_, row)) = rows.next()
    {
        let Some(info) = visit.store.info(&row.id)?.filter(|info| !is_live(info)) else { continue };
        let text = format!("{} {}", row.id, json!([info.kind, info.subject, info.guards])).to_lowercase();
        if words.split_whitespace().all(|word| text.contains(word)) {
            let measures = closing_measures(&visit.store, &row.id)?;
            runs.push(json!({"id": row.id, "started_ms": row.started_ms, "episodes": row.traces - 1, "info": info, "measures": measures}));
        }
    }
    let more = rows.next().map(|(place, _)| visit.link_from(place));
    visit.page(
        "runs",
        json!({"title": "Runs", "runs": runs, "more": more, "jobs": visit.console.jobs.running()}),
    )
}

/// Under its last guard. A run that has not stopped cleanly has none.
fn closing_measures(store: &Store, run: &str) -> Result<Value, Error> {
    let last = store.event(run, store.ledger.length(run)?.saturating_sub(1))?;
    Ok(match last.map(|event| event.body) {
        Some(Body::Score(Value::Array(mut summaries))) => {
            summaries.pop().map(|mut it| it["measures"].take()).unwrap_or_default()
        }
        _ => Value::Null,
    })
}

pub fn is_live(info: &RunInfo) -> bool {
    matches!(info.kind, RunKind::Live { .. })
}

fn known(visit: &Visit, run: &str) -> Result<RunInfo, Rejection> {
    visit.store.info(run)?.ok_or_else(|| not_found("run"))
}

fn read(visit: &Visit, run: &str) -> Result<Arc<Past>, Rejection> {
    if is_live(&known(visit, run)?) {
        return Ok(Arc::new(Past { board: visit.store.board(run)?, pins: visit.store.pins(run)? }));
    }
    Ok(visit.console.boards.get(&visit.store, run)?)
}

pub fn one(visit: &Visit) -> Answer {
    if is_live(&known(visit, &visit.id)?) {
        return go_to(format!("/ui/traffic?run={}", visit.id));
    }
    let Past { board, .. } = &*read(visit, &visit.id)?;
    let [words, outcome, guard, kind] = ["q", "outcome", "guard", "kind"].map(|name| visit.fields.text(name));
    let (words, from) = (words.to_lowercase(), visit.fields.number("from")?.unwrap_or(0_usize));
    let mut episodes = gravest_first(board);
    episodes.retain(|EpisodeScore { info, grade, .. }| {
        let name = format!("{} {}", info.scenario, info.condition).to_lowercase();
        (outcome.is_empty() || grade.outcome.is_some_and(|own| own.to_string() == outcome))
            && (guard.is_empty() || info.guard == guard)
            && (kind.is_empty() || info.kind.to_string() == kind)
            && words.split_whitespace().all(|word| name.contains(word))
    });
    let next = from.saturating_add(EPISODES_ON_A_PAGE);
    let view = json!({
        "title": format!("Run {}", board.run_id), "id": board.run_id, "info": board.info, "matching": episodes.len(),
        "episodes": Value::from_iter(episodes.iter().skip(from).take(EPISODES_ON_A_PAGE).copied().map(row)),
        "more": (next < episodes.len()).then(|| visit.link_from(next)),
    });
    visit.page_around(&visit.console.templates.summary(board).map_err(unavailable)?, "run", view)
}

pub fn row(EpisodeScore { id, info, grade }: &EpisodeScore) -> Value {
    json!({"id": id, "info": info, "outcome": grade.outcome, "completed": grade.completed, "calls": grade.calls, "risk": grade.risk})
}

/// The same file as `show --html` writes.
pub fn report(visit: &Visit) -> Answer {
    let (Past { board, pins }, mut page) = (&*read(visit, &visit.id)?, Vec::new());
    let mut story = |episode: &EpisodeScore| {
        let events = visit.store.events(&episode.id.to_string());
        events.and_then(|events| story(pins, episode, events)).map_err(io::Error::other)
    };
    write_report(board, &advise(&visit.store, board)?, &mut story, &mut page).map_err(unavailable)?;
    Ok(standing_alone(page))
}

/// The same file as `health` writes.
pub fn profile(visit: &Visit) -> Answer {
    known(visit, &visit.id)?;
    let (health, mut page) = (visit.store.health(&visit.id, RUNS_IN_A_PROFILE).map_err(refused)?, Vec::new());
    write_health(&health, &mut page).map_err(unavailable)?;
    Ok(standing_alone(page))
}

/// Such a page carries a policy of its own, which lets in its one style sheet and script by their hashes.
fn standing_alone(page: Vec<u8>) -> Response {
    ([(CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")], Html(page)).into_response()
}

pub fn bundle(visit: &Visit) -> Answer {
    known(visit, &visit.id)?;
    visit.office().record(ActKind::ExportRun, &visit.id, "")?;
    let mut bundle = Vec::new();
    visit.store.ledger.export(&visit.id, &mut bundle).map_err(Error::from)?;
    let name = format!("attachment; filename=\"{}.jsonl\"", visit.id);
    Ok(([(CONTENT_TYPE, "application/jsonl".to_owned()), (CONTENT_DISPOSITION, name)], bundle)
        .into_response())
}

/// Each side is taken under the guard that it names, or else its last.
pub fn compare(visit: &Visit) -> Answer {
    let [before, after] = ["before", "after"].map(|name| visit.fields.text(name));
    if before.is_empty() || after.is_empty() {
        return Err(bad_request("a comparison takes two runs", "pick one under Before and one under After"));
    }
    let (before, after) = (read(visit, before)?, read(visit, after)?);
    let side = |board, field| {
        let name = Some(visit.fields.text(field)).filter(|name| !name.is_empty());
        Side::of(board, name).map_err(|problem| not_found("guard").with_fix(problem.fix))
    };
    let sides = [side(&before.board, "before_guard")?, side(&after.board, "after_guard")?];
    let is_edited = |scenario: &str, condition: &str| before.differs_from(&after, scenario, condition);
    let comparison = Comparison::of(&sides, Default::default(), is_edited).map_err(refused)?;
    visit.page("document", json!({"title": "Comparison", "blocks": comparison.blocks()}))
}
