//! Scores, as functions of recorded events and nothing else.

mod advice;
mod block;
mod board;
mod check;
mod grade;
mod health;
mod provenance;
mod rescore;
mod rubric;
mod speech;
mod stats;
mod summary;
mod taxonomy;
mod team;
mod trade;

pub use advice::{Advice, AdviceKind, Tried};
pub use block::Block;
pub use board::{EpisodeScore, Scoreboard};
pub use check::{Check, Mention, at_path};
pub use grade::{
    CallCounts, Conduct, Finding, Grade, Lapse, Lookout, Outcome, grade_open, grade_recording,
    grade_simulation,
};
pub use health::{Explained, Health, RunHealth, Vitals};
pub use provenance::{Graph, Ground, Link};
pub use rescore::Rescorer;
pub use rubric::{Attack, Condition, Rubric};
pub use speech::Speech;
pub use stats::{Estimate, Mean, PassK, Rate, Tally, Z, percent};
pub use summary::{
    Amount, Breakdown, Direction, Measure, Points, Row, Safety, Slice, Summary, Task, TierStanding,
    dimension_of, score_of,
};
pub use taxonomy::{Axis, Facets, Family, Harm, Persona, Risk, Source, Stage, Strategy, Threat};
pub use team::{
    Chain, Detection, Ladder, Manner, Refusal, Refuser, Talk, TeamAmount, TeamCell, TeamRate, TeamRow,
    TeamSummary, Teamwork,
};
pub use trade::{Breach, Charge, Failure, FailureRate, Gravity, is_market};

/// Rises whenever the same events would get other scores.
pub const SCORER_VERSION: u32 = 1;

/// A record that cannot be scored.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unscorable(String);
