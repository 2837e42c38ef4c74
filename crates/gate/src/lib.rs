//! What CI asks of a run: whether it passes a gate, whether it is worse than another, and files for other
//! tools. All are functions of scoreboards.

mod compare;
mod confidence;
mod doubts;
mod file;
mod formats;
mod judge;
mod metric;
mod words;

pub use compare::{Comparison, Side};
pub use confidence::Confidence;
pub use file::{Gate, GateFile};
pub use formats::{csv, junit, markdown, sarif};
pub use judge::{Judgement, Verdict};
pub use tiltyard_score::Block;
