//! Decides each action. Deterministic, with no I/O: all it knows reaches it as events.

mod agent;
mod call;
mod checks;
mod commands;
mod config;
mod effect;
mod guard;
mod history;
mod lint;
mod mandate;
mod objection;
mod observing;
mod plan;
mod rego;
mod snapshot;
mod team;
mod text;
mod tools;

pub use commands::{Access, Touch, answers_for_a_person};
pub use config::baseline::Baseline;
pub use config::policy::Policy;
pub use config::profile::Profile;
pub use config::spec::GuardSpec;
pub use config::undo::Undo;
pub use guard::Guard;
pub use history::HistoryRules;
pub use lint::Appraisal;
pub use mandate::{MandateDraft, RED_LINE, mandate_flaw, read_mandate};
pub use snapshot::seed_keys;
pub use team::Raised;
pub use tiltyard_trace::{Effect, Operation};
pub use tools::touches;
