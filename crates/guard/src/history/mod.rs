//! Rules over what an agent has already done: sequences, budgets, loops, repeats and circuit breakers.

mod amount;
mod breakers;
mod budgets;
mod forms;
mod loops;
mod past;
mod repeats;
mod selector;
mod sequences;
mod values;
mod window;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_trace::{Decision, Status, Step, Verdict};

pub use self::breakers::is_misconduct;
use self::breakers::{Breakers, Failures};
use self::budgets::Budget;
use self::forms::Switch;
use self::loops::{Loops, Rounds};
use self::past::{Moment, Note, Past, Topic};
use self::repeats::{Repeats, Unconfirmed};
use self::sequences::Sequence;
use self::values::Digest;
use crate::Effect;
use crate::call::Call;
use crate::objection::Objection;

/// Rules over what an agent has already done.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HistoryRules {
    /// Calls that must not come after others, or without another. Each rule has a name of your choosing.
    sequences: IndexMap<String, Sequence>,
    /// Limits on a count of calls, or on the sum of an argument. Each has a name of your choosing.
    budgets: IndexMap<String, Budget>,
    /// Stop the same calls from being made again and again with the same results.
    loops: Switch<Loops>,
    /// Stop an irreversible effect from being caused twice.
    repeats: Switch<Repeats>,
    /// Rest a tool that keeps failing, and hold the effects of an agent that keeps being interrupted.
    breakers: Switch<Breakers>,
}

impl HistoryRules {
    /// Each tool name that the rules mention, once. A name may hold a `*`.
    pub fn tool_names(&self) -> Vec<&str> {
        let selectors = (self.sequences.values().flat_map(Sequence::selectors))
            .chain(self.budgets.values().map(Budget::selector))
            .chain(self.loops.on().into_iter().flat_map(|loops| &loops.except))
            .chain(
                self.repeats.on().into_iter().flat_map(|repeats| repeats.also.iter().chain(&repeats.except)),
            )
            .chain(self.breakers.on().into_iter().flat_map(|breakers| &breakers.except));
        let mut names: Vec<&str> = selectors.flat_map(|selector| selector.tool_names()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// One agent's past, kept so that no rule rereads it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    past: Past,
    awaited: BTreeMap<Step, Awaited>,
    rounds: Rounds,
    unconfirmed: Unconfirmed,
    failures: Failures,
}

/// A call that has no result yet.
#[derive(Clone, Serialize, Deserialize)]
struct Awaited {
    moment: Moment,
    tool: String,
    effect: Effect,
    digest: Digest,
    /// What it adds to the past unless it fails or is blocked.
    notes: Vec<Note>,
    /// What it adds only by succeeding.
    proofs: Vec<Note>,
    /// A denied call is not expected to run, so its notes wait for a result that says it did.
    is_noted: bool,
    /// It was asked about, and counts against the agent unless a person approves it.
    is_suspect: bool,
}

impl History {
    pub fn objections(&self, rules: &HistoryRules, call: &Call, now_ms: Option<i64>) -> Vec<Objection> {
        let past = self.past.seen_at(now_ms);
        let sequences = rules.sequences.iter().enumerate();
        let budgets = rules.budgets.iter().enumerate();
        let mut objections = Vec::new();
        objections.extend(sequences.filter_map(|(id, (name, rule))| rule.objection(id, name, call, past)));
        objections.extend(budgets.filter_map(|(id, (name, rule))| rule.objection(id, name, call, past)));
        objections.extend(rules.repeats.on().and_then(|rule| rule.objection(call, &self.unconfirmed, past)));
        objections.extend(rules.loops.on().and_then(|rule| rule.objection(call, &self.rounds)));
        if let Some(breakers) = rules.breakers.on() {
            objections.extend(breakers.objections(call, &self.failures, past));
        }
        objections
    }

    pub fn proposed(
        &mut self,
        rules: &HistoryRules,
        step: Step,
        call: &Call,
        verdict: &Verdict,
        now_ms: Option<i64>,
    ) {
        let (moment, effect, digest) =
            (self.past.moment(step, now_ms), call.conduct.effect, Digest::of_call(call));
        let (mut notes, mut proofs) = (vec![Note::from(Topic::Call)], Vec::new());
        for (id, rule) in rules.sequences.values().enumerate() {
            notes.extend(rule.notes(id, call));
            proofs.extend(rule.proofs(id, call));
        }
        notes.extend(rules.budgets.values().enumerate().flat_map(|(id, rule)| rule.notes(id, call)));
        notes.extend(rules.repeats.on().into_iter().flat_map(|rule| rule.notes(call, digest)));

        // A call that waits for approval is noted too, or two that are held together could both be let through.
        let is_noted = verdict.may_run();
        if is_noted {
            self.past.add(moment, &notes);
        }
        let is_misconduct = is_misconduct(verdict);
        if is_misconduct && verdict.decision == Decision::Deny {
            self.past.add(moment, &[Topic::Interruption.into()]);
        }
        let (tool, is_suspect) = (call.tool.to_owned(), is_misconduct && verdict.decision == Decision::Ask);
        self.awaited
            .insert(step, Awaited { moment, tool, effect, digest, notes, proofs, is_noted, is_suspect });
    }

    pub fn approved(&mut self, proposal: Step) {
        if let Some(call) = self.awaited.get_mut(&proposal) {
            call.is_suspect = false;
        }
    }

    pub fn answered(
        &mut self,
        rules: &HistoryRules,
        proposal: Step,
        status: Status,
        content: &str,
        now_ms: Option<i64>,
    ) {
        let Some(call) = self.awaited.remove(&proposal) else { return };
        match (status, call.is_noted) {
            (Status::Ok, false) => self.past.add(call.moment, &call.notes),
            (Status::Failed | Status::Blocked, true) => self.past.take_back(proposal, &call.notes),
            _ => {}
        }
        if call.is_suspect {
            self.past.add(call.moment, &[Topic::Interruption.into()]);
        }
        let answered = self.past.moment(proposal, now_ms);
        match status {
            Status::Blocked => return,
            Status::Ok => {
                self.past.add(call.moment, &call.proofs);
                self.unconfirmed.succeeded(call.effect);
                if let Some(breakers) = rules.breakers.on() {
                    self.failures.succeeded(breakers, &call.tool, call.effect);
                }
            }
            Status::Failed => {
                self.unconfirmed.failed(call.digest, proposal, content);
                self.failures.failed(call.tool, answered);
            }
        }
        if let Some(loops) = rules.loops.on() {
            self.rounds.add(loops, proposal, call.digest, Digest::of(content));
        }
    }

    /// The rules that nobody wrote begin afresh, since the user has seen how things stand.
    pub fn user_spoke(&mut self, step: Step) {
        self.past.user_spoke(step);
        (self.rounds, self.unconfirmed, self.failures) = Default::default();
    }
}

/// "step 3", or "steps 3, 5 and 8".
fn name_steps(steps: impl IntoIterator<Item = Step>) -> String {
    let steps: Vec<String> = steps.into_iter().map(|step| step.to_string()).collect();
    match steps.as_slice() {
        [earlier @ .., last] if !earlier.is_empty() => format!("steps {} and {last}", earlier.join(", ")),
        _ => format!("step {}", steps.concat()),
    }
}
