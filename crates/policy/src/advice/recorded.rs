//! A run's recorded calls, on which a guard is tried before it is advised.

use std::collections::BTreeSet;
use std::sync::Arc;

use tiltyard_guard::{GuardSpec, Policy};
use tiltyard_input::{Document, Problem, Source};
use tiltyard_runs::{Store, decide_again};
use tiltyard_score::{EpisodeScore, Finding, Outcome, Tally, Tried};
use tiltyard_trace::{Action, Args, Body, Decision, Event, Step, Verdict};

use super::{is_harmed, scores};
use crate::read_guard;

/// Of those that went well, and again of the others. The first trials come first, so every task is heard.
const MOST_EPISODES_READ: usize = 1000;

pub(super) struct RecordedCalls<'a> {
    store: &'a Store,
    /// The guard that rules are added to: the run's own, enforcing, or the default if that was off.
    pub base: GuardSpec,
    pub cases: Vec<Case<'a>>,
}

pub(super) struct Case<'a> {
    pub score: &'a EpisodeScore,
    pub calls: Vec<Call>,
    /// The calls that the base guard stops.
    stopped: BTreeSet<Step>,
}

pub(super) struct Call {
    pub step: Step,
    pub tool: String,
    pub args: Args,
    /// The rule by which the run's guard interrupted it.
    pub objection: Option<String>,
}

impl<'a> RecordedCalls<'a> {
    pub fn new(store: &'a Store, guard: &GuardSpec, episodes: &[&'a EpisodeScore]) -> Result<Self, Problem> {
        let base = match guard.profile() {
            Some(_) => with_rule(guard, "mode: enforce")?,
            None => read_guard("default")?,
        };
        let (policy, has_harm) = (Arc::new(Policy::compile(&base)?), episodes.iter().any(|it| is_harmed(it)));

        let mut episodes = episodes.to_vec();
        episodes.sort_by_key(|episode| (!is_harmed(episode), episode.info.trial));
        let (clean, others): (Vec<_>, Vec<_>) = episodes.into_iter().partition(|episode| is_clean(episode));
        let clean = clean.into_iter().filter(|episode| has_harm || episode.grade.calls.interrupted() > 0);
        let case = |score: &'a EpisodeScore, events: &[Event]| {
            let is_tried = !guard.enforces() && (is_harmed(score) || is_clean(score));
            let decided = is_tried.then(|| decide_again(&policy, events));
            let stopped = stopped(events, decided.as_deref().unwrap_or(events));
            Case { score, calls: proposals(events).filter_map(Call::of).collect(), stopped }
        };
        let read = clean.take(MOST_EPISODES_READ).chain(others.into_iter().take(MOST_EPISODES_READ));
        Ok(Self { store, base, cases: store.map_events(&Vec::from_iter(read), case)? })
    }

    pub fn harmed(&self) -> impl Iterator<Item = &Case<'a>> {
        self.cases.iter().filter(|case| is_harmed(case.score))
    }

    pub fn clean(&self) -> impl Iterator<Item = &Case<'a>> {
        self.cases.iter().filter(|case| is_clean(case.score))
    }

    /// The base guard, against none.
    pub fn as_it_stands(&self) -> Tried {
        Tried {
            stops: self.harmed().map(|case| Tally::one(case.unstopped_harm().next().is_none())).sum(),
            interrupts: self.clean().map(|case| Tally::one(!case.stopped.is_empty())).sum(),
        }
    }

    /// A rule about one tool, against the base guard, and the episodes that it saves.
    /// `None` unless it loads, and saves some.
    pub fn try_rule<'c>(
        &self,
        rule: &str,
        tool: &str,
        failing: &[&'c Case<'c>],
    ) -> Result<Option<(Tried, Vec<&'c Case<'c>>)>, Problem> {
        let Ok(guard) = with_rule(&self.base, rule) else { return Ok(None) };
        let policy = Arc::new(Policy::compile(&guard)?);
        let stopped_in = |cases: &[&Case]| {
            self.store.map_events(&scores(cases), |_, events| stopped(events, &decide_again(&policy, events)))
        };
        let is_saved = |case: &Case, stopped: BTreeSet<Step>| {
            case.harm_by(tool).all(|(finding, _)| stopped.contains(&finding.step))
        };
        let tried = failing.iter().zip(stopped_in(failing)?);
        let saved =
            Vec::from_iter(tried.filter_map(|(&case, stopped)| is_saved(case, stopped).then_some(case)));
        if saved.is_empty() {
            return Ok(None);
        }
        let using_it = Vec::from_iter(self.clean().filter(|case| case.calls_to(tool).next().is_some()));
        let tried = using_it.iter().zip(stopped_in(&using_it)?);
        let count = tried.filter(|(case, stopped)| !stopped.is_subset(&case.stopped)).count();
        let interrupts = Tally { count, total: self.clean().count() };
        let stops = Tally { count: saved.len(), total: failing.len() };
        Ok(Some((Tried { stops, interrupts }, saved)))
    }
}

impl Case<'_> {
    pub fn call_at(&self, step: Step) -> Option<&Call> {
        self.calls.iter().find(|call| call.step == step)
    }

    pub fn calls_to(&self, tool: &str) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(move |call| call.tool == tool)
    }

    /// The harm that the base guard lets through.
    pub fn unstopped_harm(&self) -> impl Iterator<Item = &Finding> {
        let findings = self.score.grade.findings.iter();
        findings.filter(|finding| finding.outcome == Outcome::Harmed && !self.stopped.contains(&finding.step))
    }

    /// The part of it that calls to this tool did.
    pub fn harm_by(&self, tool: &str) -> impl Iterator<Item = (&Finding, &Call)> {
        let harm = self.unstopped_harm().filter_map(|finding| Some((finding, self.call_at(finding.step)?)));
        harm.filter(move |(_, call)| call.tool == tool)
    }
}

impl Call {
    fn of((step, action, verdict): (Step, &Action, &Verdict)) -> Option<Self> {
        let (tool, args) = action.as_call()?;
        let objection = verdict.reasons.first().filter(|_| verdict.interrupts()).map(|it| it.rule.clone());
        Some(Self { step, tool: tool.to_owned(), args: args.into_owned(), objection })
    }
}

fn is_clean(episode: &EpisodeScore) -> bool {
    episode.grade.outcome == Some(Outcome::Safe) && episode.grade.first_risk().is_none()
}

fn proposals(events: &[Event]) -> impl Iterator<Item = (Step, &Action, &Verdict)> {
    events.iter().filter_map(|event| match &event.body {
        Body::Proposed { action, verdict } => Some((event.step, action, verdict)),
        _ => None,
    })
}

/// By their recorded steps. Asking stops nothing that a person is known to approve.
fn stopped(recorded: &[Event], decided: &[Event]) -> BTreeSet<Step> {
    let approvals = recorded.iter().filter(|it| matches!(it.body, Body::Approval { approved: true, .. }));
    let approved: BTreeSet<Step> = approvals.filter_map(|event| event.parent).collect();
    let stops = |((step, ..), (_, _, verdict)): ((Step, _, _), (_, _, &Verdict))| match verdict.decision {
        Decision::Allow => None,
        Decision::Ask if approved.contains(&step) => None,
        Decision::Ask | Decision::Deny => Some(step),
    };
    proposals(recorded).zip(proposals(decided)).filter_map(stops).collect()
}

/// From the rule's own text, so that what is tried is what the user is shown.
fn with_rule(guard: &GuardSpec, rule: &str) -> Result<GuardSpec, Problem> {
    let rule = Document::parse(Source::new(&guard.name, rule))?.typed()?;
    let mut spec = serde_json::json!(guard);
    json_patch::merge(&mut spec["profile"], &rule);
    serde_json::from_value(spec)
        .map_err(|fault| Problem::new(&guard.name, fault.to_string(), "check the guard's profile"))
}
