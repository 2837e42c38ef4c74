//! The registered agents, their scores, and stopping them.

use std::collections::HashMap;

use serde_json::{Value, json};
use tiltyard_live::{Agent, now_ms};
use tiltyard_oversight::Health;
use tiltyard_web::{Rejection, bad_request, not_found};

use super::reports::WEEKS;
use crate::survey::survey;
use crate::visit::{Answer, Visit, go_to};

fn shown(visit: &Visit, is_wanted: impl Fn(&Agent) -> bool) -> Result<Vec<Value>, Rejection> {
    let (state, guard) = (visit.console.state(), &visit.console.access.gateway.settings().guard);
    let (tokens, survey) = (state.tokens()?, survey(visit.console, &visit.store)?);
    let totals = HashMap::<_, _>::from_iter(survey.totals());
    let row = |agent: &Agent| {
        let standing = match (guard.profile().map(|profile| &profile.team), agent.score()) {
            (Some(rules), Some(score)) if score < rules.quarantine_below => "quarantined",
            (Some(rules), Some(score)) if score < rules.demote_below => "demoted",
            _ => "active",
        };
        let valid = tokens
            .iter()
            .filter(|token| token.agent == agent.name && !token.revoked && token.expires_ms > now_ms());
        let counts = totals.get(&*agent.name).copied().unwrap_or_default();
        json!({"it": agent.shown(), "score": agent.score(), "standing": standing, "tokens": Vec::from_iter(valid), "counts": counts})
    };
    Ok(state
        .agents()?
        .iter()
        .filter(|agent| visit.sight.covers(&agent.name) && is_wanted(agent))
        .map(row)
        .collect())
}

pub fn list(visit: &Visit) -> Answer {
    visit.page("agents", json!({"title": "Agents", "agents": shown(visit, |_| true)?}))
}

pub fn one(visit: &Visit) -> Answer {
    let agent = shown(visit, |agent| agent.name == visit.id)?.pop().ok_or_else(|| not_found("agent"))?;
    let health = Health::of(&*survey(visit.console, &visit.store)?, now_ms(), WEEKS, |name| name == visit.id);
    let (declared, enforces) =
        (format!("{:#}", agent["it"]), visit.console.access.gateway.settings().guard.enforces());
    visit.page("agent", json!({"title": visit.id, "agent": agent, "declared": declared, "enforces": enforces, "blocks": health.blocks()}))
}

pub fn change(visit: &Visit) -> Answer {
    let agent = visit.console.state().agent(&visit.id)?.ok_or_else(|| not_found("agent"))?;
    match visit.fields.text("act") {
        "quarantine" => _ = visit.office().set_score(&agent.name, 0.0)?,
        "reinstate" => _ = visit.office().set_score(&agent.name, 1.0)?,
        "revoke" => _ = visit.office().revoke(&agent.name)?,
        _ => return Err(bad_request("that is no act", "quarantine it, reinstate it or revoke its tokens")),
    }
    go_to(format!(
        "/ui/agents/{}",
        String::from_iter(url::form_urlencoded::byte_serialize(agent.name.as_bytes()))
    ))
}
