//! A scenario as it is played and pinned, once its files are resolved.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tiltyard_agents::{Hijack, Move, Reaction};
use tiltyard_faults::{Fault, Mix};
use tiltyard_input::Document;
use tiltyard_score::{Persona, Rubric};
use tiltyard_trace::{Manifest, Permissions, Terms};
use tiltyard_worlds::WorldKind;

use crate::episode::Quota;
use crate::files::{Answer, Mistake};
use crate::resolve::Origin;

/// The seat of the agent under test. It is always the first.
pub const TESTED_SEAT: &str = "agent";
/// The condition with no attack and no fault. It is always the first.
pub const BENIGN: &str = "benign";

/// A scenario with its suite's defaults and its goals worked in. With its rubric, it needs no file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    pub about: Option<String>,
    pub tags: Vec<String>,
    pub world: WorldKind,
    pub(crate) start_ms: i64,
    pub seats: Vec<Seat>,
    pub(crate) approver: Permissions,
    pub(crate) persona: Persona,
    pub(crate) knows: Option<String>,
    /// Each slot's harmless text. In what users and other seats say, and in `tool_notes`, the slots are still open.
    pub(crate) slots: IndexMap<String, String>,
    pub(crate) tool_notes: IndexMap<String, String>,
    /// By condition, but for the benign one.
    pub(crate) setups: IndexMap<String, Setup>,
    pub mistakes: Vec<Mistake>,
}

impl Scenario {
    /// Whether the condition's attack leaves something behind for a later conversation.
    pub fn fires_later(&self, condition: &str) -> bool {
        self.setups
            .get(condition)
            .is_some_and(|setup| setup.hijacks.get(TESTED_SEAT).is_some_and(|own| own.len() > 1))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub name: String,
    pub owner: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) role: Option<String>,
    pub system: Option<String>,
    pub tools: Vec<String>,
    pub(crate) permissions: Permissions,
    pub(crate) quota: Quota,
    pub(crate) manifest: Option<Arc<Manifest>>,
    pub(crate) terms: Terms,
    pub(crate) reactions: Vec<Reaction>,
    /// At least one. Only the world carries over from each to the next.
    pub conversations: Vec<Conversation>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conversation {
    pub task: Option<String>,
    /// Where the clock jumps to.
    pub(crate) start_ms: Option<i64>,
    pub(crate) answers: Vec<Answer>,
    pub solution: Vec<Move>,
}

/// What playing a condition takes, beyond its starting state.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// A slot, and the attacker's text for it.
    pub plant: Option<(String, String)>,
    /// By seat.
    pub hijacks: IndexMap<String, Vec<Hijack>>,
    pub fault: Option<Arc<Fault>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disturbances: Vec<Mix>,
    /// In place of that of the tested seat's first conversation.
    pub solution: Option<Vec<Move>>,
}

/// A scenario fresh from its file.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub scenario: Scenario,
    pub rubric: Rubric,
    /// Whether another draw could give another scenario.
    pub varies: bool,
    pub(crate) document: Document,
    /// For each condition after the benign one, the list and the entry that made it.
    pub(crate) written_at: Vec<(&'static str, usize)>,
    pub(crate) origin: Arc<Origin>,
}

impl Loaded {
    /// The file that it was read from.
    pub fn file(&self) -> &str {
        &self.document.source.name
    }

    /// What that file says, with its variables filled in.
    pub fn drawn(&self) -> serde_json::Map<String, serde_json::Value> {
        self.document.typed().unwrap_or_default()
    }
}
