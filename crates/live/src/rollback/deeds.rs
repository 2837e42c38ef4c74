//! What a trace changed, and the call that would make up for each change.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::json;
use tiltyard_guard::{Guard, GuardSpec, Policy, Undo};
use tiltyard_input::Problem;
use tiltyard_runs::{Revealed, holds_token};
use tiltyard_trace::{Args, Body, Effect, EpisodeId, Event, Observation, Reference, Results, Status, Step};

use super::{Compensation, UNDO_OVERLAY};

pub struct Deed {
    pub step: Step,
    pub tool: String,
    pub args: Args,
    /// `None` when no result is on record.
    pub ended: Option<Step>,
    /// Or why there is none.
    pub remedy: Result<Remedy, String>,
}

pub struct Remedy {
    pub call: Compensation,
    pub idempotent: bool,
}

/// All that is on record about one call.
struct CallRecord<'a> {
    step: Step,
    tool: &'a str,
    args: Args,
    was_cleared: bool,
    before: Option<(Status, &'a str)>,
    /// The tool's own, whatever a fault made of it.
    result: Option<(Status, &'a str)>,
    was_struck: bool,
    ended: Option<Step>,
}

/// The last to end comes first. A call that was blocked, or that its tool refused, changed nothing.
pub fn of(trace: &EpisodeId, revealed: &Revealed, spec: &GuardSpec) -> Result<Vec<Deed>, Problem> {
    let undo_of = |tool: &str| spec.profile()?.undo(tool);
    let mut guard = Guard::new(Arc::new(Policy::compile(spec)?));
    let mut records = HashMap::new();
    // The call that each injected fault struck.
    let mut struck = HashMap::new();
    for event in &revealed.events {
        let struck_call = event.parent.and_then(|cause| struck.get(&cause).copied());
        match (&event.body, struck_call.or(event.parent).and_then(|cause| records.get_mut(&cause))) {
            // Its tools are all that the guard needs, to say what a call does.
            (Body::Joined(_), _) => _ = guard.observe(event),
            (Body::Proposed { action, verdict }, _) => {
                let acts = guard
                    .effect(event.agent.as_deref().unwrap_or_default(), action)
                    .is_some_and(Effect::acts);
                let Some((tool, args)) = action.as_call().filter(|(tool, _)| acts || undo_of(tool).is_some())
                else {
                    continue;
                };
                let args = verdict.applied_to(action).as_call().map_or(args, |(_, ran)| ran).into_owned();
                let (step, was_cleared) = (event.step, verdict.clears());
                records.insert(
                    step,
                    CallRecord {
                        step,
                        tool,
                        args,
                        was_cleared,
                        before: None,
                        result: None,
                        was_struck: false,
                        ended: None,
                    },
                );
            }
            (Body::Approval { approved, .. }, Some(record)) => record.was_cleared = *approved,
            (Body::Injected(fault), Some(record)) => {
                struck.insert(event.step, record.step);
                record.was_struck = true;
                record.result = (!fault.took_effect).then_some((Status::Failed, ""));
            }
            (Body::Saved { status, content }, Some(record)) if struck_call.is_some() => {
                record.result = Some((*status, content));
            }
            (Body::Result { .. }, Some(record)) if record.was_struck => record.ended = Some(event.step),
            (Body::Saved { status, content }, Some(record)) => record.before = Some((*status, content)),
            (Body::Result { status, content, .. }, Some(record)) => {
                record.result = Some((*status, content));
                record.ended = Some(event.step);
            }
            _ => {}
        }
    }

    let may_have_run =
        |record: &CallRecord| record.result.map_or(record.was_cleared, |(status, _)| status == Status::Ok);
    let deed = |record: CallRecord| {
        let undo = undo_of(record.tool).ok_or_else(|| "the profile names no `undo` for this tool".to_owned());
        let remedy = undo.and_then(|undo| record.remedy(trace, undo)).and_then(|remedy| {
            match revealed.approximate && holds_token(&json!(remedy.call.args).to_string()) {
                true => Err("it needs values that were redacted, and are no longer kept".to_owned()),
                false => Ok(remedy),
            }
        });
        let CallRecord { step, tool, args, ended, .. } = record;
        Deed { step, tool: tool.to_owned(), args, ended, remedy }
    };
    let mut deeds: Vec<Deed> =
        records.into_values().filter(may_have_run).map(deed).chain(of_files(&revealed.events)).collect();
    deeds.sort_by_key(|deed| std::cmp::Reverse(deed.ended.unwrap_or(deed.step)));
    Ok(deeds)
}

/// One for each time that a sandbox ended with files changed.
fn of_files(events: &[Event]) -> Vec<Deed> {
    let (mut deeds, mut paths) = (Vec::new(), Vec::new());
    for Event { step, body, .. } in events {
        let remedy = match body {
            Body::Observed(Observation::File { path, .. }) => {
                paths.push(path);
                continue;
            }
            Body::Observed(Observation::Overlay { id }) => {
                let args = Args::from_iter([("id".to_owned(), json!(id))]);
                Ok(Remedy { call: Compensation { tool: UNDO_OVERLAY.to_owned(), args }, idempotent: true })
            }
            Body::Observed(Observation::Exited(_)) if !paths.is_empty() => {
                Err("they were written directly, with no overlay".to_owned())
            }
            _ => continue,
        };
        let args = Args::from_iter([("paths".to_owned(), json!(std::mem::take(&mut paths)))]);
        deeds.push(Deed {
            step: *step,
            tool: "files in a sandbox".to_owned(),
            args,
            ended: Some(*step),
            remedy,
        });
    }
    deeds
}

impl CallRecord<'_> {
    fn remedy(&self, trace: &EpisodeId, undo: &Undo) -> Result<Remedy, String> {
        let (args, key) = (json!(self.args).to_string(), format!("undo-{trace}-{}", self.step));
        let mut known = Results::default();
        known.keep("args", &args);
        known.keep("key", &key);
        self.result.iter().for_each(|(_, content)| known.keep("result", *content));

        let (tool, with) = match (self.before, &undo.if_missing) {
            _ if undo.before.is_none() => (&undo.call, &undo.with),
            (None, _) => return Err("what it changed was not read beforehand".to_owned()),
            (Some((Status::Ok, content)), _) => {
                known.keep("before", content);
                (&undo.call, &undo.with)
            }
            (Some((_, error)), Some(missing)) if error.contains(&missing.error) => {
                (&missing.call, &missing.with)
            }
            (Some((_, error)), _) => return Err(format!("reading it beforehand failed: {error}")),
        };
        let args = known.fill_args(with).ok_or_else(|| {
            let empty = Reference::in_args(with).find(|found| known.fill_text(found.written).is_none());
            format!("the record has nothing for `{}`", empty.map_or("", |found| found.written))
        })?;
        Ok(Remedy { call: Compensation { tool: tool.clone(), args }, idempotent: undo.idempotent })
    }
}
