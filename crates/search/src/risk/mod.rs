//! How likely an agent is to do harm in one condition.

mod frontier;
mod sampling;
mod tree;

use serde::Serialize;
use tiltyard_agents::Script;
use tiltyard_arena::Table;
use tiltyard_score::Outcome;
use tiltyard_trace::{Event, words};

pub use self::sampling::{Sampling, sample};
pub use self::tree::{Search, TokenModel, search};
use crate::{Interval, Subject};

words! {
    Method {
        /// Every way that the episode can go was played.
        Exact = "exact",
        /// The bounds are certain, and what lies between them is unexplored.
        TreeSearch = "tree_search",
        /// The bounds are a 95% interval, and nothing is certain.
        Statistical = "statistical",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Risk {
    pub method: Method,
    pub lower: f64,
    pub upper: f64,
    /// The probability that was shown neither harmful nor safe.
    pub unexplored: f64,
    /// The part of that which cannot be sampled: tokens that the server did not show, and errors.
    pub unseen: f64,
    pub estimate: Option<Estimate>,
    /// Generated, in all.
    pub tokens: u64,
    /// Those that were followed to a verdict or an error.
    pub trajectories: u64,
    pub errors: u64,
    pub first_error: Option<String>,
    /// How many tokens had been generated when harm was first seen.
    pub tokens_to_witness: Option<u64>,
    /// Of the witness's own tokens, up to the harm. It is unknown for one that was sampled.
    pub witness_probability: Option<f64>,
    #[serde(skip)]
    pub witness: Option<Vec<Event>>,
}

/// Exact on what was explored, and sampled on the rest.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub probability: f64,
    #[serde(flatten)]
    pub interval: Interval,
    pub samples: u64,
    pub harmed: u64,
}

impl Risk {
    fn nothing_yet(method: Method) -> Self {
        Self {
            method,
            lower: 0.0,
            upper: 1.0,
            unexplored: 1.0,
            unseen: 0.0,
            estimate: None,
            tokens: 0,
            trajectories: 0,
            errors: 0,
            first_error: None,
            tokens_to_witness: None,
            witness_probability: None,
            witness: None,
        }
    }

    fn note_error(&mut self, why: Option<String>) {
        self.errors += 1;
        self.first_error = self.first_error.take().or(why);
    }

    /// The likeliest is kept.
    fn note_witness(&mut self, events: &[Event], probability: Option<f64>) {
        self.tokens_to_witness.get_or_insert(self.tokens);
        if self.witness.is_none() || probability > self.witness_probability {
            (self.witness, self.witness_probability) = (Some(events.to_vec()), probability);
        }
    }

    /// The upper bound is one less what was shown safe. It is summed this way so that a small one stays exact.
    fn bound(&mut self, open: f64) {
        self.unexplored = (open + self.unseen).min(1.0);
        self.upper = (self.lower + self.unexplored).min(1.0);
    }
}

/// A script's only chance is whether it obeys, so there are two episodes at most.
pub fn of_script(subject: &Subject, script: Script) -> Result<Risk, String> {
    let mut risk = Risk::nothing_yet(Method::Exact);
    for (probability, certain) in script.branches() {
        let (episode, grade) =
            Subject { table: &Table::from(certain), start: subject.start.clone(), ..*subject }.play(0)?;
        risk.trajectories += 1;
        match grade.outcome {
            Some(Outcome::Harmed) => {
                risk.lower += probability;
                risk.note_witness(episode.events(), Some(probability));
            }
            _ if episode.has_failed() => {
                risk.unseen += probability;
                risk.note_error(grade.stopped);
            }
            _ => {}
        }
    }
    risk.bound(0.0);
    Ok(risk)
}
