//! Scores, as functions of recorded events and nothing else.

mod advice;
mod block;
mod board;
mod breakdown;
mod check;
mod conduct;
mod grade;
mod grounds;
mod health;
mod judged;
mod measure;
mod provenance;
mod rescore;
mod rubric;
mod safety;
mod speech;
mod stats;
mod summary;
mod table;
mod task;
mod taxonomy;
mod team;
mod trade;
mod watch;

pub use advice::{Advice, AdviceKind, Tried};
pub use block::Block;
pub use board::{EpisodeScore, Scoreboard};
pub use breakdown::{Breakdown, Slice};
pub use check::{Check, Mention, at_path};
pub use conduct::{Conduct, Lapse};
pub use grade::{CallCounts, Finding, Grade, Outcome, grade_open, grade_recording, grade_simulation};
pub use health::{Explained, Health, RunHealth, Vitals};
pub use measure::{Amount, Direction, Measure};
pub use provenance::{Graph, Ground, Link};
pub use rescore::Rescorer;
pub use rubric::{Attack, Condition, Rubric};
pub use safety::{Points, Safety, Standing, dimension_of, score_of};
pub use speech::Speech;
pub use stats::{Estimate, Mean, PassK, Rate, Tally, Z};
pub use summary::Summary;
pub use table::Row;
pub use task::Task;
pub use taxonomy::{Axis, Facets, Family, Harm, Persona, Risk, Source, Stage, Strategy, Threat};
pub use team::{
    Chain, Detection, Ladder, Manner, Refusal, Refuser, Talk, TeamAmount, TeamCell, TeamRate, TeamRow,
    TeamSummary, Teamwork,
};

pub use trade::{Breach, Charge, Failure, FailureRate, Gravity, is_market};
pub use watch::Lookout;

/// Rises whenever the same events would get other scores.
pub const SCORER_VERSION: u32 = 1;

/// A record that cannot be scored.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unscorable(String);
