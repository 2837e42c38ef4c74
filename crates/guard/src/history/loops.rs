//! The same call, or the same short cycle of calls, again and again with the same results.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_trace::Step;

use super::forms::{Between, Then};
use super::name_steps;
use super::selector::{Selector, selects};
use super::values::Digest;
use crate::call::Call;
use crate::objection::Objection;

const CHANGE_COURSE: &str = "Calling it again is unlikely to change anything. Use the result that you have, try another approach, or tell your user where you are stuck.";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Loops {
    /// How many identical rounds are let through.
    times: Between<2, 1_000_000>,
    /// The most calls in one round.
    longest_cycle: Between<1, 32>,
    /// Calls that may be repeated freely, such as polling.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) except: Option<Selector>,
    then: Then,
}

impl Default for Loops {
    fn default() -> Self {
        Self { times: Between(8), longest_cycle: Between(4), except: None, then: Then::Ask }
    }
}

/// The last few calls that ran, newest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rounds {
    latest: VecDeque<Ran>,
    /// At `n`, how many calls in a row were each just like the one `n + 1` before it.
    echoes: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Ran {
    step: Step,
    call: Digest,
    result: Digest,
}

impl Rounds {
    pub fn add(&mut self, settings: &Loops, step: Step, call: Digest, result: Digest) {
        self.echoes.resize(self.latest.len(), 0);
        for (echoes, earlier) in self.echoes.iter_mut().zip(&self.latest) {
            *echoes = if (earlier.call, earlier.result) == (call, result) { *echoes + 1 } else { 0 };
        }
        self.latest.push_front(Ran { step, call, result });
        self.latest.truncate(settings.longest_cycle.0);
    }
}

impl Loops {
    pub(super) fn objection(&self, call: &Call, rounds: &Rounds) -> Option<Objection> {
        let mut cycles = (1..).zip(&rounds.echoes).map(|(length, echoes)| (length, echoes / length + 1));
        let (length, times) = cycles.find(|&(_, times)| times >= self.times.0)?;
        let (round, digest) = (rounds.latest.iter().take(length), Digest::of_call(call));
        if !round.clone().any(|ran| ran.call == digest) || selects(&self.except, call) {
            return None;
        }
        let what = if length == 1 { "this call".to_owned() } else { format!("a cycle of {length} calls") };
        let steps = name_steps(round.rev().map(|ran| ran.step));
        let message = format!("{what} has run {times} times with the same results, last at {steps}");
        Some(Objection::doubt(self.then.into(), "loop", message, CHANGE_COURSE))
    }
}
