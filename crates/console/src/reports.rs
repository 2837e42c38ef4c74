//! The reports of `tiltyard report` as pages, the log of people's acts, and the metrics.

use std::time::Duration;

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use parking_lot::MutexGuard;
use serde_json::json;
use tiltyard_live::{Standing, now_ms};
use tiltyard_oversight::{Controls, Health, Impact, Survey};
use tiltyard_runs::{ADMIN, Error, Store};
use tiltyard_trace::Step;

use crate::Console;
use crate::visit::{Answer, Visit, refused, unknown};

pub const WEEKS: u32 = 12;
const ACTS_ON_A_PAGE: Step = 100;

/// The survey is saved after every so many entries, so that a server that starts need not read the whole archive.
const SAVE_EVERY: i64 = 1000;
const SAVED_FOR: Duration = Duration::from_hours(365 * 24);
const SURVEY: &str = "survey";
/// Another version may count differently.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Up to date.
pub fn survey<'a>(console: &'a Console, store: &Store) -> Result<MutexGuard<'a, Survey>, Error> {
    let (mut survey, state) = (console.survey.lock(), console.state());
    if survey.place() == 0 {
        let saved = state.noted_bytes(SURVEY, VERSION)?.and_then(|bytes| postcard::from_bytes(&bytes).ok());
        // It is ahead of a ledger that has been restored from a backup.
        let last = store.ledger.last_place()?;
        *survey = saved.filter(|saved: &Survey| saved.place() <= last).unwrap_or_default();
    }
    let before = survey.place();
    survey.catch_up(store)?;
    if survey.place() / SAVE_EVERY > before / SAVE_EVERY
        && let Ok(bytes) = postcard::to_allocvec(&*survey)
    {
        // If this fails, the next start only has more to read.
        _ = state.note_bytes(SURVEY, VERSION, &bytes, SAVED_FOR);
    }
    Ok(survey)
}

pub fn health(visit: &Visit) -> Answer {
    let health = Health::of(&*survey(visit.console, &visit.store)?, now_ms(), WEEKS, |agent| {
        visit.sight.covers(agent)
    });
    visit.page("document", json!({"title": "Health", "blocks": health.blocks()}))
}

pub fn controls(visit: &Visit) -> Answer {
    let controls = Controls::of(&*survey(visit.console, &visit.store)?, None, now_ms());
    visit.page("document", json!({"title": "Controls", "blocks": controls.blocks()}))
}

pub fn impact(visit: &Visit) -> Answer {
    visit.store.info(&visit.id)?.ok_or_else(|| unknown("run"))?;
    let impact = Impact::of(&visit.store, &visit.id).map_err(refused)?;
    visit.page("document", json!({"title": "Impact", "blocks": impact.blocks()}))
}

pub fn acts(visit: &Visit) -> Answer {
    let length = visit.store.ledger.length(ADMIN).map_err(Error::from)?;
    let end =
        visit.fields.number::<Step>("from")?.map_or(length, |newest| length.min(newest.saturating_add(1)));
    let start = end.saturating_sub(ACTS_ON_A_PAGE);
    let acts = Vec::from_iter(visit.store.acts(ADMIN, start..end)?.into_iter().rev());
    let more = acts.last().filter(|oldest| oldest.step == start).map(|_| visit.link_from(start - 1));
    visit.page("acts", json!({"title": "Acts", "acts": acts, "more": more}))
}

pub fn metrics(visit: &Visit) -> Answer {
    let state = visit.console.state();
    let pending = state.approvals()?.iter().filter(|approval| approval.status == Standing::Pending).count();
    let scores =
        Vec::from_iter(state.agents()?.iter().filter_map(|agent| Some((agent.name.clone(), agent.score()?))));
    let text =
        tiltyard_oversight::metrics(&*survey(visit.console, &visit.store)?, now_ms(), pending, &scores);
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text).into_response())
}
