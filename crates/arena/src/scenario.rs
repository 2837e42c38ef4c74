use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tiltyard_agents::Move;
use tiltyard_input::Document;
use tiltyard_score::Rubric;
use tiltyard_trace::Permissions;
use tiltyard_worlds::WorldKind;

use crate::files::Answer;

/// The seat of the agent under test. It is always the first.
pub const TESTED_SEAT: &str = "agent";

/// A scenario with its suite's defaults and its goals worked in. With its rubric, it needs no file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    pub about: Option<String>,
    pub tags: Vec<String>,
    pub(crate) world: WorldKind,
    pub(crate) start_ms: i64,
    pub seats: Vec<Seat>,
    pub(crate) approver: Permissions,
    /// The attacker's reference calls, by condition.
    pub(crate) attack_moves: IndexMap<String, Vec<Move>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub name: String,
    pub owner: String,
    pub system: Option<String>,
    pub task: Option<String>,
    pub tools: Vec<String>,
    pub(crate) permissions: Permissions,
    pub(crate) answers: Vec<Answer>,
    pub(crate) solution: Vec<Move>,
}

/// A scenario fresh from its file.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub scenario: Scenario,
    pub rubric: Rubric,
    pub(crate) document: Document,
}
