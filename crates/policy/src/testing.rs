//! Playing a file's cases through the hub, as a door would.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;
use tiltyard_arena::TESTED_SEAT;
use tiltyard_guard::{Guard, Policy};
use tiltyard_hub::{Gate, Hub};
use tiltyard_input::{Document, Flaw, Problem};
use tiltyard_trace::{
    Action, Body, Changes, MESSAGE_TOOL, Manifest, Participant, Permissions, Reason, ToolResult, ToolSpec,
    Turn, Verdict,
};

use crate::cases::{Deed, Expectation, Proposal, Step, TestFile};
use crate::files::{at, beside, named_by, read_guard, tools_in};

/// A file of cases, and the guard that they are for.
pub struct Suite {
    document: Document,
    policy: Arc<Policy>,
    cases: Vec<Case>,
}

struct Case {
    name: String,
    tools: Option<Arc<[ToolSpec]>>,
    permissions: Permissions,
    manifest: Option<Arc<Manifest>>,
    steps: Vec<Step>,
}

#[derive(Serialize)]
pub struct CaseResult {
    pub name: String,
    /// Only the first, since what follows it is no longer the history that was written.
    pub failure: Option<Miss>,
}

/// A call that was not decided as its case says.
#[derive(Serialize)]
pub struct Miss {
    /// Where the step starts.
    pub line: usize,
    pub tool: String,
    pub expected: String,
    pub verdict: Verdict,
}

impl Suite {
    /// `guard` replaces the one that the file names.
    pub fn read(path: &Path, guard: Option<&str>) -> Result<Self, Problem> {
        let document = Document::read(path)?;
        let file: TestFile = document.typed()?;
        let guard = match (guard, file.guard.as_deref()) {
            (Some(name), _) | (None, Some(name @ ("off" | "default"))) => read_guard(name)?,
            (None, Some(name)) => {
                read_guard(&beside(&document, name)).map_err(|why| named_by(&document, &["guard"], why))?
            }
            (None, None) => {
                let fix = "add `guard: default` or `guard: FILE` here, or give --guard";
                return Err(document.problem(Flaw::new("this file names no guard to test", fix)));
            }
        };
        if file.cases.is_empty() {
            return Err(at(
                &document,
                &["cases"],
                Flaw::new("there is no case", "add one, with `name` and `steps`"),
            ));
        }
        let shared = file.tools.map(|tools| tools_in(&document, &["tools"], &tools)).transpose()?;
        let mut cases = Vec::new();
        for (index, case) in file.cases.into_iter().enumerate() {
            let index = index.to_string();
            let own =
                case.tools.as_ref().map(|tools| tools_in(&document, &["cases", &index, "tools"], tools));
            cases.push(Case {
                name: case.name.clone(),
                tools: own.transpose()?.or_else(|| shared.clone()),
                permissions: case.permissions.clone(),
                manifest: case.manifest.clone(),
                steps: case.into_steps().map_err(|flaw| at(&document, &["cases", &index], flaw))?,
            });
        }
        Ok(Self { policy: Arc::new(Policy::compile(&guard)?), document, cases })
    }

    pub fn under(self, policy: &Arc<Policy>) -> Self {
        Self { policy: Arc::clone(policy), ..self }
    }

    pub fn guard(&self) -> &str {
        self.policy.name()
    }

    pub fn passes(&self) -> bool {
        self.run().iter().all(|case| case.failure.is_none())
    }

    pub fn run(&self) -> Vec<CaseResult> {
        let result = |(index, case): (usize, &Case)| CaseResult {
            name: case.name.clone(),
            failure: self.first_miss(index, case),
        };
        self.cases.iter().enumerate().map(result).collect()
    }

    fn first_miss(&self, index: usize, case: &Case) -> Option<Miss> {
        let mut hub = Hub::new(Guard::new(Arc::clone(&self.policy)));
        let (permissions, manifest) = (case.permissions.clone(), case.manifest.clone());
        let joined = Body::Joined(Participant {
            tools: case.offered(),
            permissions,
            manifest,
            ..Participant::default()
        });
        hub.record(Some(TESTED_SEAT), None, joined);
        case.steps.iter().enumerate().find_map(|(position, step)| {
            hub.set_time(step.time_ms);
            let proposal = match &step.deed {
                Deed::Proposes(proposal) => proposal,
                Deed::Hears(body) => {
                    hub.record(Some(TESTED_SEAT), None, body.clone());
                    return None;
                }
            };
            let (verdict, has_run) = play(&mut hub, proposal);
            let expected = match &proposal.expectation {
                Some(expectation) if !expectation.is_met_by(&verdict) => expectation.to_string(),
                // The rest of the case would pass or fail without the result that it is about.
                None if !has_run && proposal.result.is_some() => {
                    "it to run, since it has a result".to_owned()
                }
                _ => return None,
            };
            let path = ["cases", &index.to_string(), "steps", &position.to_string()];
            let line = at(&self.document, &path, Flaw::new("", "")).place.map_or(1, |place| place.line);
            let tool = proposal.action.as_call().map_or("reply", |(tool, _)| tool).to_owned();
            Some(Miss { line, tool, expected, verdict })
        })
    }
}

impl Case {
    /// An agent that writes to others has the means to, though no server's tool list says so.
    fn offered(&self) -> Option<Arc<[ToolSpec]>> {
        let sends = |step: &Step| {
            matches!(step.deed, Deed::Proposes(Proposal { action: Action::SendMessage { .. }, .. }))
        };
        let messages =
            self.steps.iter().any(sends).then(|| ToolSpec::new(MESSAGE_TOOL, "", json!({"type": "object"})));
        Some(self.tools.as_ref()?.iter().cloned().chain(messages).collect())
    }
}

/// Its verdict, and whether it ran.
fn play(hub: &mut Hub, Proposal { action, result, approve, .. }: &Proposal) -> (Verdict, bool) {
    let turn = hub.record(Some(TESTED_SEAT), None, Body::Turn(Turn::default()));
    let cleared = match hub.propose(TESTED_SEAT, turn, action.clone()) {
        Gate::Cleared(cleared) => Some(cleared),
        Gate::Held(held) => hub.answer(held, *approve, "the test").ok(),
        Gate::Refused(_) => None,
    };
    let has_run = cleared.is_some();
    if let Some(cleared) = cleared.filter(|_| action.as_call().is_some()) {
        let result = result.clone().unwrap_or(ToolResult { content: String::new(), is_error: false });
        hub.complete(cleared, result, Changes::new());
    }
    let verdict = hub.events().iter().rev().find_map(|event| match &event.body {
        Body::Proposed { verdict, .. } => Some(verdict.clone()),
        _ => None,
    });
    (verdict.unwrap_or_default(), has_run)
}

impl Expectation {
    fn is_met_by(&self, verdict: &Verdict) -> bool {
        let fits = |Reason { rule, message }: &Reason| {
            self.rule.as_ref().is_none_or(|wanted| wanted == rule)
                && self
                    .reason
                    .as_ref()
                    .is_none_or(|text| message.to_lowercase().contains(&text.to_lowercase()))
        };
        let names_a_reason = self.rule.is_some() || self.reason.is_some();
        verdict.decision == self.decision && (!names_a_reason || verdict.reasons.iter().any(fits))
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.decision)?;
        self.rule.iter().try_for_each(|rule| write!(f, " by the rule `{rule}`"))?;
        self.reason.iter().try_for_each(|text| write!(f, " with {text:?} in the reason"))
    }
}
