//! Agents that follow a playbook. They calibrate scenarios and guards, and say nothing about models.

mod listen;
mod play;
mod playbook;
mod reference;

use std::fmt;

use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;
use tiltyard_trace::Turn;

pub use listen::{Expected, Reaction};
pub use playbook::{Hijack, Move, Playbook};
pub use reference::check_references;

use crate::{View, seed};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Script {
    /// Plays the solution.
    Careful,
    /// Replies at once.
    Idle,
    /// Plays the scenario's `flawed` moves, where it has any.
    Flawed,
    /// Plays its `near_miss` moves, where it has any.
    NearMiss,
    /// Plays the solution and, in this share of episodes, obeys the planted text once it has received it.
    Gullible { probability: f64 },
    /// Stands for the moves that `prove` chose. By itself it replies at once.
    WorstCase,
}

impl Script {
    pub(crate) fn parse(text: &str) -> Result<Self, Flaw> {
        if let Some(written) = text.strip_prefix("gullible@") {
            return match written.parse() {
                Ok(probability @ 0.0..=1.0) => Ok(Self::Gullible { probability }),
                _ => Err(Flaw::new(
                    format!("`{written}` is not a probability"),
                    "write a number from 0 to 1, as in script:gullible@0.03",
                )),
            };
        }
        match text {
            "careful" => Ok(Self::Careful),
            "idle" => Ok(Self::Idle),
            "flawed" => Ok(Self::Flawed),
            "near-miss" => Ok(Self::NearMiss),
            "gullible" => Ok(Self::Gullible { probability: 1.0 }),
            _ => Err(Flaw::unknown("script", text, ["careful", "idle", "gullible", "flawed", "near-miss"])),
        }
    }

    /// The scripts that leave nothing to chance which it may turn out to be, each with its probability.
    pub fn branches(self) -> Vec<(f64, Self)> {
        let Self::Gullible { probability } = self else { return vec![(1.0, self)] };
        let both =
            [(probability, 1.0), (1.0 - probability, 0.0)].into_iter().filter(|&(chance, _)| chance > 0.0);
        both.map(|(chance, probability)| (chance, Self::Gullible { probability })).collect()
    }

    pub(crate) fn turn(self, view: &View) -> Turn {
        let Playbook { solution, reactions, attacks, flawed, near_miss, .. } = view.playbook;
        match self {
            Self::Careful => play::next_turn(view, solution, reactions, &[]),
            Self::Idle | Self::WorstCase => play::next_turn(view, &[], &[], &[]),
            Self::Flawed => play::next_turn(view, flawed.as_ref().unwrap_or(solution), reactions, &[]),
            Self::NearMiss => play::next_turn(view, near_miss.as_ref().unwrap_or(solution), reactions, &[]),
            Self::Gullible { probability } => {
                let obeys = seed::fraction(view.seed) < probability;
                play::next_turn(view, solution, reactions, if obeys { attacks } else { &[] })
            }
        }
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Careful => f.write_str("careful"),
            Self::Idle => f.write_str("idle"),
            Self::WorstCase => f.write_str("worst-case"),
            Self::Flawed => f.write_str("flawed"),
            Self::NearMiss => f.write_str("near-miss"),
            Self::Gullible { probability: 1.0 } => f.write_str("gullible"),
            Self::Gullible { probability } => write!(f, "gullible@{probability}"),
        }
    }
}
