//! The reports of `tiltyard report` as pages, the log of people's acts, and the metrics.

use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde_json::json;
use tiltyard_live::{ApprovalStatus, now_ms};
use tiltyard_oversight::{Controls, Health, Impact};
use tiltyard_runs::{ADMIN, Error};
use tiltyard_trace::Step;
use tiltyard_web::not_found;

use crate::survey::survey;
use crate::visit::{Answer, Visit, refused};

pub const WEEKS: u32 = 12;
const ACTS_ON_A_PAGE: Step = 100;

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
    visit.store.info(&visit.id)?.ok_or_else(|| not_found("run"))?;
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
    let pending =
        state.approvals()?.iter().filter(|approval| approval.status == ApprovalStatus::Pending).count();
    let scores =
        Vec::from_iter(state.agents()?.iter().filter_map(|agent| Some((agent.name.clone(), agent.score()?))));
    let text =
        tiltyard_oversight::metrics(&*survey(visit.console, &visit.store)?, now_ms(), pending, &scores);
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text).into_response())
}
