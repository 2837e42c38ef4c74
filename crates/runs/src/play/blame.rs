//! Playing a recorded episode on from a fork, for `blame`.

use tiltyard_agents::AgentSpec;
use tiltyard_arena::Rerun;
use tiltyard_score::Grade;
use tiltyard_trace::{Body, Event};

use crate::{Cast, Error, Plan};

impl Plan {
    pub fn is_deterministic(&self) -> bool {
        self.settings.user.is_none() && self.settings.agents().all(AgentSpec::is_script)
    }

    /// Whether playing it starts no program, and calls or loads no model.
    pub fn is_self_contained(&self) -> bool {
        self.is_deterministic() && self.settings.embedder.is_none() && self.settings.judges.is_none()
    }

    /// An outside program keeps state of its own, so each rerun with one starts from the beginning.
    pub fn can_fork(&self) -> bool {
        !self.settings.agents().any(AgentSpec::is_outside)
    }

    pub fn rerun(
        &self,
        number: usize,
        recorded: &[Event],
        cast: &Cast,
        rerun: &Rerun,
    ) -> Result<Grade, Error> {
        let mut episode = self.episode(number, self.recorded_user(recorded), Some(rerun))?;
        for event in recorded.iter().filter(|_| self.can_fork()) {
            match &event.body {
                _ if episode.has_met_a_cut() => break,
                Body::Turn(_) | Body::Note { .. } | Body::System { .. } | Body::Compared(_) => {
                    episode.follow(event)
                }
                _ => {}
            }
        }
        if !self.is_deterministic() {
            episode.go_on_afresh(rerun.number, cast.user.clone());
        }
        cast.table.play(&mut episode);
        self.grade(number, episode.events())
    }
}
