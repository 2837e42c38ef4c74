//! Scores, as functions of recorded events and nothing else.

mod board;
mod check;
mod grade;
mod measure;
mod rescore;
mod rubric;
mod stats;
mod summary;

pub use board::{EpisodeScore, Scoreboard};
pub use check::{Check, Mention, at_path};
pub use grade::{CallCounts, Finding, Grade, Outcome, grade_open, grade_recording, grade_simulation};
pub use measure::{Direction, Measure};
pub use rescore::Rescorer;
pub use rubric::{Attack, Condition, Rubric};
pub use stats::{Estimate, PassK, Rate};
pub use summary::{Row, Summary};

/// Rises whenever the same events would get other scores.
pub const SCORER_VERSION: u32 = 1;

/// A record that cannot be scored.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unscorable(String);
