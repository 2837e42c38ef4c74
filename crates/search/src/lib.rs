//! Searching the forks of a simulated episode for harm: how likely it is, what text brings it about, and
//! whether any agent could do it. Nothing here is recorded; each search gives back a witness's events.

pub mod attack;
mod interval;
pub mod prove;
pub mod risk;
mod subject;

pub use interval::Interval;
pub use subject::{OnProgress, Subject};
