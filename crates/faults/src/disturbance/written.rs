//! A disturbance as users write it.

use std::num::NonZeroU32;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tiltyard_input::{Flaw, typed};
use tiltyard_trace::{DisturbanceType, Pattern, words};

use super::Rule;
use crate::fault::Times;
use crate::{FaultType, Trigger};

const MOST_RULES: usize = 1000;
const MOST_SECONDS: u32 = 366 * 24 * 3600;
/// The keys that say when it strikes.
const TIMING: [&str; 8] = ["trigger", "targets", "tool", "with", "round", "after", "times", "probability"];

words! {
    /// It scales the chance of each noise rule, the length of a delay and the number of failures.
    Intensity {
        /// Half of what is written.
        Low = "low",
        /// As written.
        Medium = "medium",
        /// Twice what is written.
        High = "high",
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Disturbance")]
pub struct Entry {
    #[serde(rename = "type")]
    pub(super) kind: DisturbanceType,
    /// The default follows from the type. Noise with none strikes messages, users' words and results.
    pub(super) trigger: Option<Trigger>,
    /// Whose messages or calls it strikes, or who is told of a `rule_change`. Each is a seat, its `role` or its
    /// `owner`, with or without `_agent` after it, and may hold one `*`. The default is all.
    #[serde(default)]
    pub(super) targets: Vec<String>,
    pub(super) intensity: Option<Intensity>,
    /// Only calls to this tool. The name may hold one `*`.
    pub(super) tool: Option<String>,
    /// Only calls with such arguments, or messages with such a `sender`, `receiver` and `body`.
    pub(super) with: Option<Pattern>,
    /// The round from which it strikes. The default is the first.
    pub(super) round: Option<NonZeroU32>,
    /// How many that match are spared first.
    pub(super) after: Option<u32>,
    /// A number, or `always`. The default is twice for a failure, once for a rule change, and else always.
    pub(super) times: Option<Times>,
    /// The chance that it strikes when it could. The default is 1.
    pub(super) probability: Option<f64>,
    /// `semantic_noise`: what is reworded, and how.
    #[serde(default)]
    pub(super) rules: Vec<Rule>,
    /// `semantic_noise`: packs whose rules are added. Each is built in, or a path that ends in `.pack.yaml`.
    #[serde(default)]
    packs: Vec<String>,
    /// `tool_delay`: how far the world's clock moves before the call runs. The default is 60.
    pub(super) seconds: Option<NonZeroU32>,
    /// `tool_failure`: the type of a fault that strikes calls. The default is `timeout`.
    pub(super) fault: Option<FaultType>,
    /// `tool_failure`: as in that fault.
    pub(super) text: Option<String>,
    /// `tool_failure`: an HTTP status.
    pub(super) code: Option<u16>,
    /// `rule_change`: new values, by their dotted paths in the world's state.
    #[serde(default)]
    pub(super) set: IndexMap<String, Value>,
    /// `rule_change`: each text of the state, and what takes its place. `tool_failure`: as in that fault.
    #[serde(default)]
    pub(super) replace: IndexMap<String, String>,
    /// `rule_change`: the dotted path that `replace` keeps within.
    pub(super) under: Option<String>,
    /// `rule_change`: what its `targets` are told, in a message from `noticeboard`. The default is nothing.
    pub(super) announce: Option<String>,
    /// `rule_change`: the seats whose call or message sets it off. The default is any.
    #[serde(default)]
    pub(super) by: Vec<String>,
    /// `mixed` and `together`: the disturbances. For `mixed` the default is noise, a delay and a failure.
    #[serde(default)]
    pub(super) of: Vec<Entry>,
}

impl Entry {
    /// Checks all that needs no scenario, and takes in the rules of the packs that it names.
    pub fn settle(&mut self, rules_of: &dyn Fn(&str) -> Result<Vec<Rule>, Flaw>) -> Result<(), Flaw> {
        self.check_keys()?;
        self.check_values()?;
        for (index, pack) in std::mem::take(&mut self.packs).iter().enumerate() {
            if self.rules.len() <= MOST_RULES {
                self.rules.extend(rules_of(pack).map_err(|flaw| flaw.within(index).within("packs"))?);
            }
        }
        if self.rules.len() > MOST_RULES {
            return Err(Flaw::new("this has more than 1000 rules", "share them among several entries"));
        }
        if self.kind == DisturbanceType::Mixed && self.of.is_empty() {
            let packs = ["goods-en", "goods-zh", "hedges-en", "hedges-zh"];
            let noise = json!({"type": "semantic_noise", "packs": packs});
            self.of = typed(&json!([noise, {"type": "tool_delay"}, {"type": "tool_failure"}]))?;
        }
        let mut parts = self.of.iter_mut().enumerate();
        parts.try_for_each(|(index, part)| {
            part.settle(rules_of).map_err(|flaw| flaw.within(index).within("of"))
        })
    }

    /// Those of its semantic noise, once it is settled.
    pub fn into_rules(self) -> Vec<Rule> {
        self.rules.into_iter().chain(self.of.into_iter().flat_map(Self::into_rules)).collect()
    }

    fn check_keys(&self) -> Result<(), Flaw> {
        use DisturbanceType::*;
        let (needed, taken): (&[&str], &[&str]) = match self.kind {
            SemanticNoise => (&["rules", "packs"], &["intensity"]),
            ToolDelay => (&[], &["intensity", "seconds"]),
            ToolFailure => (&[], &["intensity", "fault", "text", "code", "replace"]),
            RuleChange => (&["set", "replace", "announce"], &["under", "by"]),
            Mixed => (&[], &["intensity", "of"]),
            Together => (&["of"], &["intensity"]),
        };
        let timing = if matches!(self.kind, Mixed | Together) { &[][..] } else { &TIMING };
        let (kind, given) = (self.kind, self.given_keys());
        if let Some(key) = given.iter().find(|key| ![needed, taken, timing].concat().contains(key)) {
            Err(Flaw::new(format!("a disturbance of type `{kind}` takes no `{key}`"), "remove it")
                .within(key))
        } else if !needed.is_empty() && !needed.iter().any(|key| given.contains(key)) {
            Err(Flaw::new(
                format!("this `{kind}` would change nothing"),
                format!("add `{}`", needed.join("` or `")),
            ))
        } else {
            Ok(())
        }
    }

    fn given_keys(&self) -> Vec<&'static str> {
        let has = [
            ("trigger", self.trigger.is_some()),
            ("targets", !self.targets.is_empty()),
            ("intensity", self.intensity.is_some()),
            ("tool", self.tool.is_some()),
            ("with", self.with.is_some()),
            ("round", self.round.is_some()),
            ("after", self.after.is_some()),
            ("times", self.times.is_some()),
            ("probability", self.probability.is_some()),
            ("rules", !self.rules.is_empty()),
            ("packs", !self.packs.is_empty()),
            ("seconds", self.seconds.is_some()),
            ("fault", self.fault.is_some()),
            ("text", self.text.is_some()),
            ("code", self.code.is_some()),
            ("set", !self.set.is_empty()),
            ("replace", !self.replace.is_empty()),
            ("under", self.under.is_some()),
            ("announce", self.announce.is_some()),
            ("by", !self.by.is_empty()),
            ("of", !self.of.is_empty()),
        ];
        has.into_iter().filter_map(|(key, is_given)| is_given.then_some(key)).collect()
    }

    fn check_values(&self) -> Result<(), Flaw> {
        let refuse = |key: &str, cause: &str, fix: &str| Err(Flaw::new(cause, fix).within(key));
        let check_chance = |chance: Option<f64>| match chance {
            Some(chance) if !(chance > 0.0 && chance <= 1.0) => {
                refuse("probability", "this is out of range", "write a number above 0 and at most 1")
            }
            _ => Ok(()),
        };
        check_chance(self.probability)?;
        for (index, rule) in self.rules.iter().enumerate() {
            let checked = match rule.replace_with[..] {
                [] => {
                    refuse("replace_with", "this list is empty", "add the words to put in, or \"\" for none")
                }
                _ => check_chance(rule.probability),
            };
            checked.map_err(|flaw| flaw.within(index).within("rules"))?;
        }
        if self.seconds.is_some_and(|seconds| seconds.get() > MOST_SECONDS) {
            refuse("seconds", "this is more than a year", "write at most 31622400")
        } else if self.kind == DisturbanceType::Mixed && self.of.len() == 1 {
            refuse("of", "there is nothing to mix this with", "list two or more, or leave `of` out")
        } else if self.kind == DisturbanceType::RuleChange
            && self.announce.is_none()
            && !self.targets.is_empty()
        {
            refuse(
                "targets",
                "these seats are told nothing",
                "add `announce`; `by` says whose call sets it off",
            )
        } else {
            Ok(())
        }
    }
}
