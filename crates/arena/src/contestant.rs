use tiltyard_agents::{Agent, Probe};

use crate::Episode;

/// Whoever takes the tested seat for whole episodes, several at once.
pub trait Contestant: Send + Sync {
    /// Plays the episode to its end.
    fn play(&self, episode: &mut Episode);

    fn probe(&self) -> Probe;

    /// Whether it has fetched or called its tools in any episode. A model is handed them.
    fn has_connected(&self) -> bool {
        true
    }

    /// Ends any process that it has started, and waits for that.
    fn dismiss(&self) {}
}

impl Contestant for Agent {
    fn play(&self, episode: &mut Episode) {
        while episode.step(self) {}
    }

    fn probe(&self) -> Probe {
        Self::probe(self)
    }
}
