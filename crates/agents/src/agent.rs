//! A script or a model that is ready to take turns.

use tiltyard_trace::{Message, ToolSpec, Turn};

use crate::model::Model;
use crate::{AgentError, Playbook, Probe, Script};

/// Keeps no conversation: a turn depends on the [`View`] alone, so episodes can share an agent, and fork.
pub struct Agent(pub(crate) Player);

pub(crate) enum Player {
    Script(Script),
    Model(Box<Model>),
}

/// Everything an agent has to go on.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub messages: &'a [Message],
    pub tools: &'a [ToolSpec],
    /// The episode's.
    pub seed: u64,
    /// Read by scripts only.
    pub playbook: &'a Playbook,
}

impl Agent {
    pub fn turn(&self, view: &View) -> Result<Turn, AgentError> {
        match &self.0 {
            Player::Script(script) => Ok(script.turn(view)),
            Player::Model(model) => model.turn(view.messages, view.tools, view.seed),
        }
    }

    /// Finds out whether the agent calls tools, with one small request that is not retried.
    pub fn probe(&self) -> Probe {
        match &self.0 {
            Player::Script(_) => Probe::NotNeeded,
            Player::Model(model) => model.probe(),
        }
    }
}

impl From<Script> for Agent {
    fn from(script: Script) -> Self {
        Self(Player::Script(script))
    }
}
