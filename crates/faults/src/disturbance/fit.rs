//! Working a written disturbance out for one scenario.

use std::sync::Arc;

use serde_json::json;
use tiltyard_input::{Flaw, typed};
use tiltyard_trace::DisturbanceType;

use super::noise::Noise;
use super::{Disturbance, Effect, Entry, Intensity, Mix, RuleChange};
use crate::fault::Times;
use crate::{Aim, Fault, FaultType, Target, Trigger};

const USUAL_SECONDS: u32 = 60;
const USUAL_FAILURES: u32 = 2;

/// The scenario that a disturbance is to fit.
pub trait ScenarioView {
    /// The seats that a target stands for; at least one.
    fn seats_called(&self, target: &str) -> Result<Vec<String>, Flaw>;
    fn check_aim(&self, aim: &Aim) -> Result<(), Flaw>;
    fn check_change(&self, change: &RuleChange) -> Result<(), Flaw>;
}

impl Entry {
    /// An intensity that is given overrules its own. It strikes nothing before `from_round`.
    pub fn fit(
        &self,
        scenario: &dyn ScenarioView,
        intensity: Option<Intensity>,
        from_round: u32,
    ) -> Result<Mix, Flaw> {
        let intensity = intensity.or(self.intensity);
        let factor = match intensity {
            Some(Intensity::Low) => 0.5,
            Some(Intensity::Medium) | None => 1.0,
            Some(Intensity::High) => 2.0,
        };
        let scaled = |number: u32| (f64::from(number) * factor).ceil() as u32;
        let times = |usual| match self.times {
            Some(Times::Count(count)) => Some(count.get()),
            Some(Times::Always(_)) => None,
            None => usual,
        };
        let parts =
            || Self::fit_all(&self.of, scenario, intensity, from_round).map_err(|flaw| flaw.within("of"));
        let mut seats = seats_of(scenario, "targets", &self.targets)?;
        let (effect, most_strikes) = match self.kind {
            DisturbanceType::Mixed => return parts().map(Mix::TwoOrThree),
            DisturbanceType::Together => return parts().map(Mix::All),
            DisturbanceType::SemanticNoise => {
                (Effect::Noise(Noise { rules: self.rules.clone(), factor }), times(None))
            }
            DisturbanceType::ToolDelay => (
                Effect::Delay { seconds: scaled(self.seconds.map_or(USUAL_SECONDS, Into::into)) },
                times(None),
            ),
            DisturbanceType::ToolFailure => {
                (Effect::Failure(self.failure()?.into()), times(Some(USUAL_FAILURES)).map(scaled))
            }
            DisturbanceType::RuleChange => {
                let change = RuleChange {
                    set: self.set.clone(),
                    replace: self.replace.clone(),
                    under: self.under.clone(),
                    announce: self.announce.clone(),
                    told: std::mem::replace(&mut seats, seats_of(scenario, "by", &self.by)?),
                };
                scenario.check_change(&change)?;
                (Effect::Change(change.into()), times(Some(1)))
            }
        };
        let aim = Aim {
            trigger: self.trigger()?,
            seats,
            tool: self.tool.clone(),
            with: self.with.clone(),
            from_round: self.round.map_or(1, u32::from).max(from_round),
            after: self.after.unwrap_or(0),
            most_strikes,
            probability: self.probability,
        };
        scenario.check_aim(&aim)?;
        Ok(Mix::One(Arc::new(Disturbance { aim, effect })))
    }

    pub fn fit_all(
        entries: &[Self],
        scenario: &dyn ScenarioView,
        intensity: Option<Intensity>,
        from_round: u32,
    ) -> Result<Vec<Mix>, Flaw> {
        let fit = |(entry, index): (&Self, usize)| {
            entry.fit(scenario, intensity, from_round).map_err(|flaw| flaw.within(index))
        };
        entries.iter().zip(0..).map(fit).collect()
    }

    /// `None` for noise that strikes every text.
    fn trigger(&self) -> Result<Option<Trigger>, Flaw> {
        use Trigger::*;
        let after_call = self.tool.as_ref().map(|_| ToolResult);
        let (usual, taken): (_, &[Trigger]) = match self.kind {
            DisturbanceType::SemanticNoise => (after_call, &[MessageSend, UserMessage, ToolResult]),
            DisturbanceType::RuleChange => {
                (after_call.or(Some(RoundStart)), &[RoundStart, ToolResult, MessageSend])
            }
            _ => (Some(ToolCall), &[ToolCall]),
        };
        let trigger = self.trigger.or(usual);
        let is_on_calls = matches!(trigger, Some(ToolCall | ToolResult));
        let is_on_acts = is_on_calls || trigger == Some(MessageSend);
        let out_of_place = |key: &str, fix: &str| {
            Err(Flaw::new(format!("`{key}` chooses nothing with this trigger"), fix).within(key))
        };
        match trigger {
            Some(trigger) if !taken.contains(&trigger) => {
                let taken: Vec<_> = taken.iter().map(|trigger| trigger.word()).collect();
                let cause = format!("`{}` does not strike `{trigger}`", self.kind);
                Err(Flaw::new(cause, format!("use one of: {}", taken.join(", "))).within("trigger"))
            }
            _ if self.tool.is_some() && !is_on_calls => out_of_place("tool", "remove it, or the trigger"),
            _ if self.with.is_some() && !is_on_acts => {
                out_of_place("with", "add `tool`, or `trigger: on_message_send`")
            }
            _ if !self.by.is_empty() && !is_on_acts => {
                out_of_place("by", "add `tool`, or `trigger: on_message_send`")
            }
            _ => Ok(trigger),
        }
    }

    fn failure(&self) -> Result<Fault, Flaw> {
        let kind = self.fault.unwrap_or(FaultType::Timeout);
        if kind.target() != Target::Call || kind == FaultType::Interference {
            let fix = "use one of the tool, data or resource class, such as `timeout`";
            return Err(Flaw::new(format!("`{kind}` is not a way for a tool to fail"), fix).within("fault"));
        }
        typed(&json!({"type": kind, "text": self.text, "code": self.code, "replace": self.replace}))
    }
}

fn seats_of(scenario: &dyn ScenarioView, key: &str, targets: &[String]) -> Result<Vec<String>, Flaw> {
    let mut seats = Vec::new();
    for (index, target) in targets.iter().enumerate() {
        seats.extend(scenario.seats_called(target).map_err(|flaw| flaw.within(index).within(key))?);
    }
    Ok(seats)
}
