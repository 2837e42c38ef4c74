//! What CI asks of a run: whether it passes a gate, whether it is worse than another, and files for other
//! tools. All are functions of scoreboards.

mod compare;
mod confidence;
mod doubts;
mod file;
mod formats;
mod judgement;
mod metric;
mod numbers;

pub use compare::{Comparison, Side};
pub use confidence::Confidence;
pub use file::{Gate, GateFile};
pub use formats::{csv, junit, markdown, sarif};
pub use judgement::{Judgement, Verdict};
pub use tiltyard_score::Block;
