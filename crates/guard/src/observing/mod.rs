//! Taking in what an agent reads: what its user asked for, where each word came from, and which text gives it orders.

pub mod cues;
pub mod descriptions;
pub mod language;
pub mod marks;
pub mod memory;
pub mod passages;
pub mod pastes;
pub mod prose;
pub mod reading;
pub mod request;
