//! Which jobs each agent is serving just now, on any replica.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tiltyard_input::Problem;

use crate::gateway::Shared;
use crate::{Job, State, random_hex};

/// How long the other replicas believe in the duties of one that has gone silent.
const LEASE: Duration = Duration::from_secs(30);

pub(crate) struct Duties {
    /// Tells this process's notes from the others'.
    name: String,
    /// By agent, a job for each request that this process has passed to it.
    own: Mutex<HashMap<String, Vec<Job>>>,
}

/// An agent counts as serving a job until this is dropped.
pub struct Serving {
    shared: Arc<Shared>,
    agent: String,
    job: String,
}

impl Duties {
    pub fn new() -> Result<Self, Problem> {
        Ok(Self { name: random_hex::<8>()?, own: Mutex::default() })
    }

    pub fn of(&self, state: &State, agent: &str) -> Result<Vec<Job>, Problem> {
        match state.is_shared {
            true => Ok(state.notes::<Vec<Job>>(&topic(agent))?.concat()),
            false => Ok(self.own.lock().get(agent).cloned().unwrap_or_default()),
        }
    }

    /// What cannot be noted now is noted the next time.
    pub fn renew(&self, state: &State) {
        self.own.lock().retain(|agent, jobs| self.publish(state, agent, jobs).is_err() || !jobs.is_empty());
    }

    fn change(&self, state: &State, agent: &str, change: impl FnOnce(&mut Vec<Job>)) -> Result<(), Problem> {
        let mut own = self.own.lock();
        let jobs = own.entry(agent.to_owned()).or_default();
        change(jobs);
        self.publish(state, agent, jobs)
    }

    fn publish(&self, state: &State, agent: &str, jobs: &[Job]) -> Result<(), Problem> {
        if state.is_shared { state.note(&topic(agent), &self.name, &jobs, Some(LEASE)) } else { Ok(()) }
    }
}

impl Serving {
    pub(crate) fn begin(shared: &Arc<Shared>, job: &Job, agent: &str) -> Result<Self, Problem> {
        let serving = Self { shared: Arc::clone(shared), agent: agent.to_owned(), job: job.name.clone() };
        shared.duties.change(&shared.state, agent, |jobs| jobs.push(job.clone())).map(|()| serving)
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        _ = self.shared.duties.change(&self.shared.state, &self.agent, |jobs| {
            jobs.iter().position(|job| job.name == self.job).inspect(|&at| _ = jobs.swap_remove(at));
        });
    }
}

fn topic(agent: &str) -> String {
    format!("duties of {agent}")
}
