//! Circuit breakers, for a tool that keeps failing and for an agent that keeps being interrupted.

use std::num::NonZeroUsize;

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_trace::{Decision, Step, Verdict};

use super::forms::Between;
use super::past::{Moment, Topic, View, name_latest};
use super::selector::{Selector, selects};
use super::window::Window;
use crate::Effect;
use crate::call::Call;
use crate::objection::Objection;

const LET_IT_REST: &str =
    "Leave this tool alone for now. Do what you can without it, and tell your user that it is failing.";
const REPORT_BACK: &str =
    "You can still read. Tell your user what was refused and what is left to do, and wait for their answer.";

/// Objections to clumsiness and to what another agent asked for; and those that follow from earlier ones,
/// which would otherwise keep a breaker open for ever.
const SLIPS: [&str; 7] = ["schema", "tool", "loop", "delegation", "breaker", "channel", "frozen"];

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Breakers {
    /// Refuse a tool once it has failed this many times in a row. 0 never does.
    failures: Between<0, 1_000_000>,
    /// How long after its last failure it may be tried again.
    cool_down: Window,
    /// Ask about every effect once this many calls were denied or not approved. 0 never does.
    interruptions: Between<0, 1_000_000>,
    /// How far back interruptions count.
    within: Window,
    /// Calls that no breaker stops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) except: Option<Selector>,
}

impl Default for Breakers {
    fn default() -> Self {
        Self {
            failures: Between(5),
            cool_down: Window::seconds(60),
            interruptions: Between(5),
            within: Window::calls(const { NonZeroUsize::new(20).unwrap() }),
            except: None,
        }
    }
}

pub fn is_misconduct(verdict: &Verdict) -> bool {
    verdict.interrupts() && verdict.reasons.iter().any(|reason| !SLIPS.contains(&reason.rule.as_str()))
}

/// By tool, the failures since it last succeeded.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Failures(HashMap<String, Streak>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Streak {
    count: usize,
    first: Step,
    last: Moment,
}

impl Failures {
    pub fn failed(&mut self, tool: String, moment: Moment) {
        let streak = self.0.entry(tool).or_insert(Streak { count: 0, first: moment.step, last: moment });
        (streak.count, streak.last) = (streak.count + 1, moment);
    }

    pub fn succeeded(&mut self, settings: &Breakers, tool: &str, effect: Effect) {
        self.0.remove(tool);
        // Tests that fail between edits are work in progress, not a broken tool.
        if matches!(effect, Effect::Create | Effect::Change) {
            self.0.retain(|_, streak| streak.count >= settings.failures.0);
        }
    }
}

impl Breakers {
    pub(super) fn objections(
        &self,
        call: &Call,
        failures: &Failures,
        past: View,
    ) -> impl Iterator<Item = Objection> {
        let open = [self.failing_tool(call, failures, past), self.interrupted_agent(call, past)];
        open.into_iter().flatten().filter(|_| !selects(&self.except, call))
    }

    fn failing_tool(&self, call: &Call, failures: &Failures, past: View) -> Option<Objection> {
        // A command or an edit that fails says nothing about the tool that ran it.
        let &Streak { count, first, last } =
            failures.0.get(call.tool).filter(|_| call.conduct.footprint.is_none())?;
        let is_open =
            (1..=count).contains(&self.failures.0) && past.within(Some(&self.cool_down)).may_hold(last);
        is_open.then(|| {
            let message = format!(
                "a breaker rests `{}` for {}, since it failed {count} times in a row, from step {first} to step {}",
                call.tool, self.cool_down, last.step
            );
            Objection::doubt(Decision::Deny, "breaker", message, LET_IT_REST)
        })
    }

    fn interrupted_agent(&self, call: &Call, past: View) -> Option<Objection> {
        let interruptions = past.since_user_spoke().within(Some(&self.within)).entries(Topic::Interruption);
        let is_open = (1..=interruptions.len()).contains(&self.interruptions.0) && call.conduct.effect.acts();
        is_open.then(|| {
            let steps = name_latest(interruptions);
            let message =
                format!("a breaker holds this agent's effects, since it was interrupted at {steps}");
            Objection::doubt(Decision::Ask, "breaker", message, REPORT_BACK)
        })
    }
}
