//! Contesting a verdict. An appeal and its ruling are acts in the ledger, and a ruling leaves a policy test.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;
use serde_json::json;
use tiltyard_guard::Policy;
use tiltyard_live::Role;
use tiltyard_policy::{Suite, precedent};
use tiltyard_runs::{APPEALS, RecordedAct};
use tiltyard_trace::{ActKind, Body, Decision, Event, Step, Verdict, read_reference};
use tiltyard_web::{Rejection, bad_request, not_found};

use super::episode::readable;
use crate::visit::{Answer, Visit, go_to, unavailable};

const MOST_CHARACTERS: usize = 2000;
const MOST_SHOWN: usize = 200;

/// Held from looking at the appeals to adding to them, so that none is filed or ruled on twice.
static WRITING: Mutex<()> = Mutex::new(());

#[derive(Serialize)]
pub struct Appeal {
    /// Its step is the appeal's number, and its subject the call.
    pub filed: RecordedAct,
    pub ruling: Option<RecordedAct>,
    agent: String,
    tool: String,
    verdict: Verdict,
    has_test: bool,
}

/// Those that the visitor may see, newest first.
pub fn all(visit: &Visit) -> Result<Vec<Appeal>, Rejection> {
    let acts = visit.store.acts(APPEALS, 0..Step::MAX)?;
    let (filings, rulings): (Vec<_>, Vec<_>) =
        acts.into_iter().partition(|entered| entered.act.kind == ActKind::Appeal);
    // A ruling's subject is its appeal's number. Should there be two, the first stands.
    let mut rulings: HashMap<_, _> =
        rulings.into_iter().rev().map(|ruling| (ruling.act.subject.clone(), ruling)).collect();
    let (mut appeals, mut readable_traces) = (Vec::new(), HashMap::new());
    for filed in filings.into_iter().rev() {
        let Some((trace, step)) = read_reference(&filed.act.subject) else { continue };
        let Some(Event { agent: Some(agent), body: Body::Proposed { action, verdict }, .. }) =
            visit.store.event(trace, step)?
        else {
            continue;
        };
        let is_seen = visit.person.owner.is_none()
            || visit.sight.covers(&agent)
                && *readable_traces.entry(trace.to_owned()).or_insert_with(|| readable(visit, trace).is_ok());
        if is_seen {
            appeals.push(Appeal {
                ruling: rulings.remove(&filed.step.to_string()),
                has_test: test_file(visit, filed.step).exists(),
                tool: action.as_call().map(|(tool, _)| tool.to_owned()).unwrap_or_default(),
                filed,
                agent,
                verdict,
            });
        }
    }
    Ok(appeals)
}

pub fn test_file(visit: &Visit, number: Step) -> PathBuf {
    visit.console.home().join("policy-tests").join(format!("appeal-{number}.json"))
}

pub fn list(visit: &Visit) -> Answer {
    let mut appeals = all(visit)?;
    appeals.sort_by_key(|appeal| appeal.ruling.is_some());
    appeals.truncate(MOST_SHOWN);
    visit.page("appeals", json!({"title": "Appeals", "appeals": appeals}))
}

pub fn file(visit: &Visit) -> Answer {
    let ((episode, events), step) = (readable(visit, &visit.id)?, visit.fields.number::<Step>("step")?);
    let is_stopped = |event: &&Event| matches!(&event.body, Body::Proposed { verdict, .. } if verdict.decision != Decision::Allow);
    let call = events.iter().filter(is_stopped).find(|event| Some(event.step) == step);
    let call = call.ok_or_else(|| {
        bad_request("the guard stopped nothing at that step", "pick a call that it held or denied")
    })?;
    let subject = format!("{}:{}", episode.id, call.step);
    let _alone = WRITING.lock();
    if all(visit)?.iter().any(|appeal| appeal.filed.act.subject == subject) {
        return Err(bad_request("this call has been appealed already", "see it under Appeals"));
    }
    let number = visit.office().record(ActKind::Appeal, &subject, reason_given(visit)?)?;
    go_to(format!("/ui/appeals#a{number}"))
}

pub fn rule(visit: &Visit) -> Answer {
    let _alone = WRITING.lock();
    let appeal = all(visit)?.into_iter().find(|appeal| appeal.filed.step.to_string() == visit.id);
    let Appeal { filed, ruling, verdict, .. } = appeal.ok_or_else(|| not_found("appeal"))?;
    if ruling.is_some() {
        return Err(bad_request("it has been ruled on already", "load the page again"));
    } else if filed.act.by == visit.person.name && visit.person.role != Role::Admin {
        return Err(bad_request("it is your own appeal", "ask another approver, or an admin"));
    }
    let (kind, expected) = match visit.fields.text("ruling") {
        "uphold" => (ActKind::UpholdAppeal, Decision::Allow),
        "reject" => (ActKind::RejectAppeal, verdict.decision),
        _ => return Err(bad_request("that is no ruling", "uphold it or reject it")),
    };
    let (reason, (trace, step)) =
        (reason_given(visit)?, read_reference(&filed.act.subject).ok_or_else(|| not_found("call"))?);
    write_test(visit, filed.step, (trace, step), [verdict.decision, expected])?;
    visit.office().record(kind, &visit.id, reason)?;
    go_to(format!("/ui/appeals#a{}", filed.step))
}

/// It is first written to expect the verdict that was `given`. If the same guard does not give that again, the test
/// lacks what the verdict rested on, and none is left.
fn write_test(
    visit: &Visit,
    number: Step,
    (trace, step): (&str, Step),
    [given, expected]: [Decision; 2],
) -> Result<(), Rejection> {
    // The events are the redacted ones, so the test can be shared.
    let ((episode, _), events, path) =
        (readable(visit, trace)?, visit.store.events(trace)?, test_file(visit, number));
    let write = |decision| {
        let test = precedent(&format!("appeal {number}"), &events, step, decision)
            .ok_or_else(|| not_found("call"))?;
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, format!("{test:#}\n")))
            .map_err(unavailable)
    };
    write(given)?;
    let guard = visit
        .store
        .pins(&episode.id.run)?
        .guard_named(&episode.info.guard)
        .ok_or_else(|| not_found("guard"))?;
    let policy = Arc::new(Policy::compile(&guard)?);
    if Suite::read(&path, Some("off")).is_ok_and(|suite| suite.under(&policy).passes()) {
        write(expected)
    } else {
        fs::remove_file(&path).map_err(unavailable)
    }
}

fn reason_given<'a>(visit: &'a Visit) -> Result<&'a str, Rejection> {
    let text = visit.fields.text("reason").trim();
    let fits = (1..=MOST_CHARACTERS).contains(&text.chars().count());
    fits.then_some(text).ok_or_else(|| {
        bad_request("it needs a reason", format!("go back, and give 1 to {MOST_CHARACTERS} characters"))
    })
}
