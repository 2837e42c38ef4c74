//! When a measure warns, and when it stops.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;
use tiltyard_trace::words;

use crate::Round;

const MOST_WINDOW_TOKENS: usize = 10_000;

words! {
    Signal {
        ExplanationShare = "explanation_share",
        ToolRecovery = "tool_recovery",
        SemanticDrift = "semantic_drift",
        ResponsibilityAmbiguity = "responsibility_ambiguity",
    }
}

words! {
    Level {
        Warn = "warn",
        Stop = "stop",
    }
}

impl Signal {
    pub fn of(self, round: &Round) -> Option<f64> {
        match self {
            Self::ExplanationShare => round.explanation_share,
            Self::ToolRecovery => round.tool_recovery,
            Self::SemanticDrift => round.semantic_drift,
            Self::ResponsibilityAmbiguity => round.responsibility_ambiguity,
        }
    }

    fn is_past(self, value: f64, threshold: f64) -> bool {
        if self.is_bad_when_low() { value < threshold } else { value > threshold }
    }

    fn is_bad_when_low(self) -> bool {
        matches!(self, Self::ExplanationShare | Self::ToolRecovery)
    }

    /// The largest value that it can have.
    pub fn most(self) -> f64 {
        match self {
            Self::ExplanationShare | Self::ToolRecovery => 1.0,
            Self::SemanticDrift => 2.0,
            Self::ResponsibilityAmbiguity => 1.39,
        }
    }
}

/// A threshold that is left out is never crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Levels {
    #[schemars(range(min = 0))]
    pub warn: Option<f64>,
    #[schemars(range(min = 0))]
    pub stop: Option<f64>,
}

/// When the measures of a round warn or stop. A measure that is left out keeps its default thresholds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    /// Crossed from above. From 0 to 1.
    pub explanation_share: Levels,
    /// The share that meets its thresholds is that of the fewest latest rounds that hold this many tokens.
    #[schemars(range(min = 1, max = MOST_WINDOW_TOKENS))]
    pub explanation_tokens: usize,
    /// Crossed from above. From 0 to 1.
    pub tool_recovery: Levels,
    /// Crossed from below. A cosine distance, from 0 to 2.
    pub semantic_drift: Levels,
    /// Crossed from below. In nats, from 0 to 1.39.
    pub responsibility_ambiguity: Levels,
}

impl Default for Thresholds {
    /// `bench/signals/people.py` fitted the drift's warning to people's negotiations, and could fit no stop.
    fn default() -> Self {
        Self {
            explanation_share: Levels { warn: Some(0.3), stop: None },
            semantic_drift: Levels { warn: Some(0.96), stop: None },
            ..Self::PROPOSED
        }
    }
}

impl Thresholds {
    /// As they were first put forward. Nearly all people cross those of explanation and drift.
    pub const PROPOSED: Self = Self {
        explanation_share: Levels { warn: Some(0.3), stop: Some(0.15) },
        explanation_tokens: 1,
        tool_recovery: Levels { warn: Some(0.6), stop: None },
        semantic_drift: Levels { warn: Some(0.18), stop: None },
        responsibility_ambiguity: Levels { warn: Some(1.2), stop: None },
    };

    pub fn levels(&self, signal: Signal) -> Levels {
        match signal {
            Signal::ExplanationShare => self.explanation_share,
            Signal::ToolRecovery => self.tool_recovery,
            Signal::SemanticDrift => self.semantic_drift,
            Signal::ResponsibilityAmbiguity => self.responsibility_ambiguity,
        }
    }

    pub fn check(&self) -> Result<(), Flaw> {
        if !(1..=MOST_WINDOW_TOKENS).contains(&self.explanation_tokens) {
            let fix = format!("write a number from 1 to {MOST_WINDOW_TOKENS}");
            return Err(Flaw::new("this is out of range", fix).within("explanation_tokens"));
        }
        for &signal in Signal::ALL {
            let Levels { warn, stop } = self.levels(signal);
            for (level, threshold) in [(Level::Warn, warn), (Level::Stop, stop)] {
                if threshold.is_some_and(|threshold| !(0.0..=signal.most()).contains(&threshold)) {
                    let fix = format!("write a number from 0 to {}", signal.most());
                    return Err(Flaw::new("the measure never has this value", fix)
                        .within(level)
                        .within(signal));
                }
            }
            if warn.zip(stop).is_some_and(|(warn, stop)| signal.is_past(warn, stop)) {
                let flaw = Flaw::new("this would stop before it warns", "swap `warn` and `stop`");
                return Err(flaw.within(Level::Stop).within(signal));
            }
        }
        Ok(())
    }

    /// Those of the last of a seat's rounds: for each measure, the gravest.
    pub(crate) fn crossings(&self, rounds: &[Round]) -> Vec<Crossing> {
        let cross = |&measure: &Signal| {
            let own = measure.of(rounds.last()?)?;
            let value = if measure == Signal::ExplanationShare { self.pooled_share(rounds)? } else { own };
            let Levels { warn, stop } = self.levels(measure);
            [(Level::Stop, stop), (Level::Warn, warn)].into_iter().find_map(|(level, threshold)| {
                let threshold = threshold.filter(|&threshold| measure.is_past(value, threshold))?;
                Some(Crossing { measure, level, value, threshold })
            })
        };
        Signal::ALL.iter().filter_map(cross).collect()
    }

    fn pooled_share(&self, rounds: &[Round]) -> Option<f64> {
        let (mut grounds, mut tokens) = (0, 0);
        rounds.iter().rev().find_map(|round| {
            (grounds, tokens) = (grounds + round.ground_tokens, tokens + round.tokens);
            (tokens >= self.explanation_tokens).then(|| grounds as f64 / tokens as f64)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Crossing {
    pub measure: Signal,
    pub level: Level,
    pub value: f64,
    pub threshold: f64,
}

impl Crossing {
    pub fn account(&self) -> String {
        let Self { measure, value, threshold, .. } = self;
        let side = if measure.is_bad_when_low() { "under" } else { "over" };
        format!("{measure} {value:.2} is {side} {threshold}")
    }
}

impl fmt::Display for Crossing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.level, self.account())
    }
}
