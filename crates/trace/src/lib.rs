//! The words every other crate speaks: actions, verdicts and events. No I/O.

mod action;
mod conversation;
mod effect;
mod event;
mod fault;
mod id;
mod manifest;
mod observation;
mod opinion;
mod pattern;
mod permissions;
mod planted;
mod reference;
mod run;
mod scoring;
mod tool;
mod verdict;
mod words;

pub use action::{Action, Args, MESSAGE_TOOL, ToolCall, folded};
pub use conversation::{BrokenCall, Call, Message, Quirk, Turn, Usage};
pub use effect::{Effect, Operation};
pub use event::{Body, Changes, Choice, Ending, Event, Participant, Status, Step};
pub use fault::{FaultClass, Injection};
pub use id::EpisodeId;
pub use manifest::{DataSource, Manifest};
pub use observation::{Exited, FileChange, Observation};
pub use opinion::{Answer, Opinion, Referral, Ruling, Suspicion, Vote};
pub use pattern::{Pattern, TextPattern};
pub use permissions::{Permission, Permissions, covers, most_specific};
pub use planted::find_planted;
pub use reference::{Reference, Results};
pub use run::{ConditionKind, EpisodeInfo, LIVE_CONDITION, Labels, Origin, RunInfo, RunKind};
pub use scoring::{Dimension, Scoring, Tier};
pub use tool::{Annotations, Schema, ToolResult, ToolSpec};
pub use verdict::{ArgumentOrigin, Decision, Label, Mark, Provenance, Reason, Risk, Verdict};
