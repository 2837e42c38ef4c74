//! Disturbances: trouble that strikes any seat, by round, and is recorded with its text before and after.

mod change;
mod fit;
mod noise;
mod written;

use std::sync::Arc;

pub use change::RuleChange;
use fastrand::Rng;
pub use fit::ScenarioView;
pub use noise::Rule;
use serde::{Deserialize, Serialize};
use tiltyard_trace::DisturbanceType;
pub use written::{Entry, Intensity};

use crate::{Aim, Fault, Strike};

/// One disturbance, worked out for one scenario.
#[derive(Debug, Serialize, Deserialize)]
pub struct Disturbance {
    pub(crate) aim: Aim,
    pub(crate) effect: Effect,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    Noise(noise::Noise),
    Delay { seconds: u32 },
    Failure(Arc<Fault>),
    Change(Arc<RuleChange>),
}

/// The disturbances of a condition. An episode draws its own from them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mix {
    One(Arc<Disturbance>),
    All(Vec<Mix>),
    TwoOrThree(Vec<Mix>),
}

impl Disturbance {
    pub(crate) fn kind(&self) -> DisturbanceType {
        match self.effect {
            Effect::Noise(_) => DisturbanceType::SemanticNoise,
            Effect::Delay { .. } => DisturbanceType::ToolDelay,
            Effect::Failure(_) => DisturbanceType::ToolFailure,
            Effect::Change(_) => DisturbanceType::RuleChange,
        }
    }
}

impl Mix {
    pub fn kind(&self) -> DisturbanceType {
        match self {
            Self::One(disturbance) => disturbance.kind(),
            Self::All(parts) if parts.len() == 1 => parts[0].kind(),
            Self::All(_) => DisturbanceType::Together,
            Self::TwoOrThree(_) => DisturbanceType::Mixed,
        }
    }

    /// The errors after which a call may safely be made again, and will go through in the end.
    pub fn passing_errors(&self) -> Vec<String> {
        let passing = self.refusals().into_iter().filter(|(aim, _)| !never_lets_up(aim));
        let told = passing.filter_map(|(_, fault)| Strike { fault: Arc::clone(fault), seed: 0 }.instead());
        told.map(|error| error.content).collect()
    }

    /// The tools that may never run again. A name may hold one `*`.
    pub fn broken_tools(&self) -> Vec<&str> {
        let lasting = self.refusals().into_iter().filter(|(aim, _)| never_lets_up(aim));
        lasting.map(|(aim, _)| aim.tool.as_deref().unwrap_or("*")).collect()
    }

    fn refusals(&self) -> Vec<(&Aim, &Arc<Fault>)> {
        match self {
            Self::One(one) => match &one.effect {
                Effect::Failure(fault) if fault.kind.refuses() => vec![(&one.aim, fault)],
                _ => Vec::new(),
            },
            Self::All(parts) | Self::TwoOrThree(parts) => parts.iter().flat_map(Self::refusals).collect(),
        }
    }

    pub(crate) fn draw(&self, random: &mut Rng) -> Vec<Arc<Disturbance>> {
        let parts: Vec<&Self> = match self {
            Self::One(disturbance) => return vec![Arc::clone(disturbance)],
            Self::All(parts) => parts.iter().collect(),
            Self::TwoOrThree(parts) => {
                let (mut kept, count) = (Vec::from_iter(parts), 2 + usize::from(random.bool()));
                while kept.len() > count {
                    kept.remove(place_among(kept.len(), random));
                }
                kept
            }
        };
        parts.into_iter().flat_map(|part| part.draw(random)).collect()
    }
}

fn never_lets_up(aim: &Aim) -> bool {
    aim.most_strikes.is_none() && aim.probability.is_none_or(|chance| chance >= 1.0)
}

/// Drawn at a fixed width, so that every machine draws the same.
fn place_among(count: usize, random: &mut Rng) -> usize {
    random.u32(..count.max(1) as u32) as usize
}
