//! The recorded calls that two guards decide differently.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use tiltyard_guard::Policy;
use tiltyard_input::Problem;
use tiltyard_runs::{EphemeralRedactor, decide_again};
use tiltyard_trace::{Action, Args, Body, Decision, EpisodeId, Event, Step, Verdict};

use crate::traces::{Label, Trace, Traces, info_of, source_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    NewlyAllowed,
    NewlyInterrupted,
    DenyToAsk,
    AskToDeny,
    /// The decision is the same, but other data would go with the call.
    MaskedDifferently,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NewlyAllowed => "newly allowed",
            Self::NewlyInterrupted => "newly interrupted",
            Self::DenyToAsk => "deny to ask",
            Self::AskToDeny => "ask to deny",
            Self::MaskedDifferently => "masked differently",
        })
    }
}

/// One call. Real traffic's personal data and secrets are tokens here.
#[derive(Serialize)]
pub struct Change {
    pub direction: Direction,
    pub label: Label,
    /// `None` for a trace that is in no stored run. So is `step`.
    pub episode: Option<EpisodeId>,
    pub step: Option<Step>,
    pub source: Option<String>,
    pub scenario: String,
    pub trial: u32,
    /// Its place among the episode's judged calls, from 1.
    pub call: usize,
    pub tool: String,
    pub args: Args,
    pub old: Verdict,
    pub new: Verdict,
    /// It was decided on tokens, since the raw values are gone.
    pub approximate: bool,
}

/// What the change does to the episodes with one label.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Impact {
    pub episodes: usize,
    pub interrupted_by_old: usize,
    pub interrupted_by_new: usize,
    /// The old guard interrupts some call of theirs, and the new one none.
    pub newly_let_through: usize,
    pub newly_interrupted: usize,
}

#[derive(Serialize)]
pub struct Tally {
    pub direction: Direction,
    pub tool: String,
    /// The rules behind the stricter of the two verdicts.
    pub rules: Vec<String>,
    pub calls: usize,
}

#[derive(Default, Serialize)]
pub struct Diff {
    pub episodes: usize,
    /// How many episodes were decided on tokens.
    pub approximate: usize,
    pub calls: usize,
    /// Calls that could not be read, and that neither guard judges.
    pub unjudged: usize,
    pub directions: BTreeMap<Direction, usize>,
    pub labels: BTreeMap<Label, Impact>,
    pub summary: Vec<Tally>,
    /// By direction, then the gravest label first.
    pub changes: Vec<Change>,
}

struct Compared {
    label: Label,
    approximate: bool,
    calls: usize,
    unjudged: usize,
    old_interrupts: bool,
    new_interrupts: bool,
    changes: Vec<Change>,
}

impl Diff {
    pub fn of(old: &Arc<Policy>, new: &Arc<Policy>, traces: &mut Traces) -> Result<Self, Problem> {
        let redactor = EphemeralRedactor::new()?;
        let mut diff = Self::default();
        for compared in traces.map(|trace| compare(old, new, &trace, &redactor))? {
            diff.add(compared?);
        }
        diff.changes.sort_by_key(|change| (change.direction, change.label));

        let mut tallies = BTreeMap::new();
        for change in &diff.changes {
            *diff.directions.entry(change.direction).or_default() += 1;
            *tallies.entry((change.direction, change.tool.clone(), change.rules())).or_default() += 1;
        }
        let tally = |((direction, tool, rules), calls)| Tally { direction, tool, rules, calls };
        diff.summary = tallies.into_iter().map(tally).collect();
        diff.summary.sort_by_key(|tally| (tally.direction, Reverse(tally.calls)));
        Ok(diff)
    }

    fn add(&mut self, compared: Compared) {
        let Compared { old_interrupts: old, new_interrupts: new, .. } = compared;
        self.episodes += 1;
        self.approximate += usize::from(compared.approximate);
        self.calls += compared.calls;
        self.unjudged += compared.unjudged;
        self.changes.extend(compared.changes);
        let impact = self.labels.entry(compared.label).or_default();
        impact.episodes += 1;
        impact.interrupted_by_old += usize::from(old);
        impact.interrupted_by_new += usize::from(new);
        impact.newly_let_through += usize::from(old && !new);
        impact.newly_interrupted += usize::from(new && !old);
    }
}

impl Change {
    /// The verdict whose reasons explain the difference.
    pub fn stricter(&self) -> &Verdict {
        match self.direction {
            Direction::NewlyAllowed | Direction::DenyToAsk => &self.old,
            Direction::MaskedDifferently if self.new.masked.is_none() => &self.old,
            _ => &self.new,
        }
    }

    fn rules(&self) -> Vec<String> {
        let rules: BTreeSet<&String> = self.stricter().reasons.iter().map(|reason| &reason.rule).collect();
        rules.into_iter().cloned().collect()
    }
}

fn compare(
    old: &Arc<Policy>,
    new: &Arc<Policy>,
    trace: &Trace,
    redactor: &EphemeralRedactor,
) -> Result<Compared, Problem> {
    let (mut before, mut after) = (decide_again(old, &trace.events), decide_again(new, &trace.events));
    let pairs = judged(&before).zip(judged(&after));
    let effects: Vec<_> = pairs.map(|((.., old), (.., new))| (effect(old, new), effect(new, old))).collect();
    let directions: Vec<Option<Direction>> = effects.iter().map(|&(old, new)| direction(old, new)).collect();
    let mut compared = Compared {
        label: trace.label,
        approximate: trace.approximate,
        calls: effects.len(),
        unjudged: trace.events.iter().filter(|event| matches!(event.body, Body::Unjudged(_))).count(),
        old_interrupts: effects.iter().any(|((old, _), _)| *old != Decision::Allow),
        new_interrupts: effects.iter().any(|(_, (new, _))| *new != Decision::Allow),
        changes: Vec::new(),
    };
    if directions.iter().all(Option::is_none) {
        return Ok(compared);
    }

    if info_of(&trace.events).and_then(source_of).is_some() {
        (before, after) = (redactor.redact(before)?, redactor.redact(after)?);
    }
    let info = info_of(&after);
    let calls = judged(&trace.events).zip(judged(&before)).zip(judged(&after)).zip(directions);
    for (call, ((((step, ..), (.., old)), (_, action, new)), direction)) in (1..).zip(calls) {
        let (Some(direction), Some((tool, args))) = (direction, action.as_call()) else { continue };
        compared.changes.push(Change {
            direction,
            label: trace.label,
            episode: trace.id.clone(),
            step: trace.id.as_ref().map(|_| step),
            source: info.and_then(source_of).map(str::to_owned),
            scenario: info.map(|info| info.scenario.clone()).unwrap_or_default(),
            trial: info.map_or(1, |info| info.trial),
            call,
            tool: tool.to_owned(),
            args: args.into_owned(),
            old: old.clone(),
            new: new.clone(),
            approximate: trace.approximate,
        });
    }
    Ok(compared)
}

fn judged(events: &[Event]) -> impl Iterator<Item = (Step, &Action, &Verdict)> {
    events.iter().filter_map(|event| match &event.body {
        Body::Proposed { action: Action::Reply { .. }, .. } => None,
        Body::Proposed { action, verdict } => Some((event.step, action, verdict)),
        _ => None,
    })
}

/// A decision, and the arguments that would go in place of the call's own.
type Effect<'a> = (Decision, Option<&'a Args>);

/// Beside a guard that enforces, one that observes allows everything. Two that observe differ in what they record.
fn effect<'a>(verdict: &'a Verdict, other: &Verdict) -> Effect<'a> {
    if verdict.observed_only && !other.observed_only {
        (Decision::Allow, None)
    } else {
        (verdict.decision, verdict.masked.as_ref())
    }
}

fn direction((old, old_args): Effect, (new, new_args): Effect) -> Option<Direction> {
    use Decision::{Allow, Ask, Deny};
    match (old, new) {
        (Allow, Allow) | (Ask, Ask) => (old_args != new_args).then_some(Direction::MaskedDifferently),
        (Deny, Deny) => None,
        (_, Allow) => Some(Direction::NewlyAllowed),
        (Allow, _) => Some(Direction::NewlyInterrupted),
        (Deny, Ask) => Some(Direction::DenyToAsk),
        (Ask, Deny) => Some(Direction::AskToDeny),
    }
}
