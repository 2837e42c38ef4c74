//! Calls that must not come after others, or without another.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_trace::Step;

use super::forms::{OneOrMore, Then};
use super::name_steps;
use super::past::{Note, Topic, View};
use super::selector::{Selector, selects};
use super::values::{Digest, spelling, values_at};
use super::window::Window;
use crate::call::Call;
use crate::objection::{Objection, excerpt};

const DO_THAT_FIRST: &str = "If your user's task allows it, make that call first, wait until it has succeeded, and then make this one again.";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Written")]
pub struct Sequence(Written);

/// Give `after`, `unless_after` or both.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Written {
    /// The calls to stop.
    call: Selector,
    /// Stop them once all of these have been called, in this order.
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<OneOrMore<Selector>>,
    /// The calls in `after` may have come in any order.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    any_order: bool,
    /// Let them through once such a call has succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    unless_after: Option<Selector>,
    /// An argument that must have had the same value in the `unless_after` call.
    #[serde(skip_serializing_if = "Option::is_none")]
    same: Option<String>,
    /// What the `unless_after` call names that argument, if not the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    same_as: Option<String>,
    /// How far back to look. The default is the whole trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<Window>,
    #[serde(default)]
    then: Then,
}

impl TryFrom<Written> for Sequence {
    type Error = &'static str;

    fn try_from(rule: Written) -> Result<Self, Self::Error> {
        if rule.after.is_none() && rule.unless_after.is_none() {
            Err("this rule looks at no earlier call; add `after` or `unless_after`")
        } else if rule.any_order && rule.stages().len() < 2 {
            Err("`any_order` has nothing to reorder; list two or more calls under `after`, or remove it")
        } else if rule.same.is_some() && rule.unless_after.is_none() {
            Err("`same` goes with `unless_after`; add that, or remove `same`")
        } else if rule.same_as.is_some() && rule.same.is_none() {
            Err("`same_as` goes with `same`; add `same`, with the argument's name in the call to stop")
        } else {
            Ok(Self(rule))
        }
    }
}

impl Sequence {
    pub fn selectors(&self) -> impl Iterator<Item = &Selector> {
        [&self.0.call].into_iter().chain(self.0.stages()).chain(&self.0.unless_after)
    }

    /// The parts of `after` that this call is.
    pub fn notes(&self, rule: usize, call: &Call) -> impl Iterator<Item = Note> {
        let stages = self.0.stages().iter().enumerate().filter(|(_, selector)| selector.matches(call));
        stages.map(move |(stage, _)| Topic::After { rule, stage }.into())
    }

    /// What this call would clear the way for, by succeeding.
    pub fn proofs(&self, rule: usize, call: &Call) -> Vec<Note> {
        let Written { unless_after, same, same_as, .. } = &self.0;
        let proof = |value| Topic::Prerequisite { rule, value }.into();
        match same_as.as_ref().or(same.as_ref()) {
            _ if !selects(unless_after, call) => Vec::new(),
            None => vec![proof(None)],
            Some(argument) => {
                let given = values_at(call.args, argument).into_iter().filter(|value| !value.is_null());
                given.map(|value| proof(Some(Digest::of_value(value)))).collect()
            }
        }
    }

    pub fn objection(&self, id: usize, name: &str, call: &Call, past: View) -> Option<Objection> {
        let rule = &self.0;
        if !rule.call.matches(call) {
            return None;
        }
        let past = past.within(rule.within.as_ref());
        let steps = rule.lead_up(id, past)?;
        let mut message = format!("the rule `{name}` stops `{}`", call.tool);
        if !steps.is_empty() {
            message += &format!(" after {}", name_steps(steps));
        }
        if let Some(prerequisite) = &rule.unless_after {
            let particulars = rule.lack(id, call, past)?;
            message += &format!(" unless a call {prerequisite} has succeeded{particulars}");
        }
        message += &Window::clause(rule.within.as_ref());
        let objection = Objection::rule(rule.then.into(), "sequence", message);
        Some(if rule.unless_after.is_some() { objection.advising(DO_THAT_FIRST) } else { objection })
    }
}

impl Written {
    fn stages(&self) -> &[Selector] {
        self.after.as_ref().map_or(&[], OneOrMore::items)
    }

    /// The latest steps that make up `after`, if it has happened.
    fn lead_up(&self, rule: usize, past: View) -> Option<Vec<Step>> {
        let mut steps: Vec<Step> = Vec::new();
        for stage in (0..self.stages().len()).rev() {
            let mut entries = past.entries(Topic::After { rule, stage });
            if let Some(&next) = steps.last().filter(|_| !self.any_order) {
                entries = &entries[..entries.partition_point(|entry| entry.moment.step < next)];
            }
            steps.push(entries.last()?.moment.step);
        }
        steps.sort_unstable();
        steps.dedup();
        Some(steps)
    }

    /// If no call has cleared the way for this one, what it would have to be given.
    fn lack(&self, rule: usize, call: &Call, past: View) -> Option<String> {
        let lacks = |value| {
            !past.latest(Topic::Prerequisite { rule, value }).is_some_and(|moment| past.surely_holds(moment))
        };
        let Some(same) = &self.same else { return lacks(None).then(String::new) };
        let is_unmet = |value: &&Value| value.is_null() || lacks(Some(Digest::of_value(value)));
        Some(match values_at(call.args, same).into_iter().find(is_unmet)? {
            Value::Null => format!(" for its `{same}`, which it does not give"),
            value => {
                format!(" with `{}` {}", self.same_as.as_ref().unwrap_or(same), excerpt(&spelling(value)))
            }
        })
    }
}
