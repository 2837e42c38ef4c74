//! Decides each action. Deterministic, with no I/O: all it knows reaches it as events.

mod agent;
mod baseline;
mod call;
mod commands;
mod cues;
mod declared;
mod effect;
mod guard;
mod history;
mod labels;
mod language;
mod lines;
mod lint;
mod marks;
mod memory;
mod objection;
mod passages;
mod plan;
mod policy;
mod profile;
mod prose;
mod reading;
mod rego;
mod request;
mod risk;
mod spec;
mod text;
mod tools;

pub use baseline::Baseline;
pub use guard::Guard;
pub use history::HistoryRules;
pub use lint::Appraisal;
pub use policy::Policy;
pub use profile::Profile;
pub use spec::GuardSpec;
pub use tiltyard_trace::{Effect, Operation};
