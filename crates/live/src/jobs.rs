//! Which trace an agent's action belongs to. All the agents of one job share a trace, and so a guard.
//!
//! An agent that is serving another's request acts in that request's trace, whether it says so or not.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tiltyard_input::Problem;

use crate::{Agent, Caller, Gateway, Grant, Opening, Serving, Session};

/// By agent and the job's name.
const INVITATIONS: &str = "invitations";
/// By a token's own name for a trace.
const PLACINGS: &str = "placings";
/// How long an agent can go back to a job.
pub const JOB_LIFETIME: Duration = Duration::from_hours(30 * 24);

const JOB_PREFIX: &str = "job-";
/// With such a name, an agent's code says that the work is no part of a request that it serves.
const OWN_PREFIX: &str = "own-";
/// The name of a token's trace where it gives none.
const UNNAMED: &str = "a2a";

/// A trace that others may be called into.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    /// What each of its agents may call the trace.
    pub name: String,
    /// Its founder's, less the agent's terms, which are read afresh.
    opening: Opening,
}

pub enum Unplaced {
    /// It could be part of more than one job.
    Ambiguous {
        cause: String,
        fix: String,
    },
    Fault(Problem),
}

impl From<Problem> for Unplaced {
    fn from(problem: Problem) -> Self {
        Self::Fault(problem)
    }
}

impl Gateway {
    /// The job of what the caller is about to do, under this name for its trace.
    pub fn job_for(&self, caller: &Caller, name: Option<&str>) -> Result<Job, Unplaced> {
        let own = self.own_job(caller, name.unwrap_or(UNNAMED));
        let Caller::Agent(grant) = caller else { return Ok(own) };
        if let Some(job) = self.invited(grant, name.unwrap_or_default())? {
            return Ok(job);
        }
        let mut served = self.shared.duties.of(self.state(), &grant.agent.name)?;
        let Some(job) = served.pop().filter(|_| !name.is_some_and(|name| name.starts_with(OWN_PREFIX)))
        else {
            let earlier = name.map(|name| self.job_so_far(caller, name)).transpose()?;
            return Ok(earlier.flatten().unwrap_or(own));
        };
        let ambiguous = |cause| Unplaced::Ambiguous {
            cause: format!("{} {cause}, so it is not known which job this belongs to", grant.agent.name),
            fix: format!(
                "name the trace by the `Tiltyard-Trace` header of the request that is being served; \
                 or, for work that no agent asked for, by a name that starts with `{OWN_PREFIX}`"
            ),
        };
        if served.iter().any(|other| other.name != job.name) {
            return Err(ambiguous("is serving several jobs"));
        }
        if name.is_some() && job.name != own.name {
            // To move it would make the guard forget what the agent has read there.
            if self.state().trace(own.key())?.is_some() {
                return Err(ambiguous("is serving a job, and names a trace that it began by itself"));
            }
            self.state().note(PLACINGS, own.key(), &job, Some(JOB_LIFETIME))?;
        }
        Ok(job)
    }

    /// The job that this name has last stood for, if any: for what follows from an earlier action.
    pub fn job_so_far(&self, caller: &Caller, name: &str) -> Result<Option<Job>, Problem> {
        let own = self.own_job(caller, name);
        if let Caller::Agent(grant) = caller {
            let shared = self.invited(grant, name)?;
            if let Some(job) =
                shared.map_or_else(|| self.state().noted(PLACINGS, own.key()), |job| Ok(Some(job)))?
            {
                return Ok(Some(job));
            }
        }
        Ok(self.state().trace(own.key())?.map(|_| own))
    }

    pub fn own_job(&self, caller: &Caller, name: &str) -> Job {
        let opening = Opening::of(caller, name);
        let digest = self.state().key.digest("job", opening.key.as_deref().unwrap_or_default());
        let (name, agent) =
            (format!("{JOB_PREFIX}{}", hex::encode(&digest[..12])), Agent::named(&opening.agent.name));
        Job { name, opening: Opening { agent, ..opening } }
    }

    /// The caller's part in a job that it has been placed in.
    pub fn enter(&self, job: &Job, caller: &Caller) -> Result<Arc<Session>, Problem> {
        let own = Opening::of(caller, &job.opening.name);
        if own.key == job.opening.key {
            return self.session(&own);
        }
        let session = self.opened(&job.opening)?.with_guest(&own);
        if let Some(token) = &own.token {
            let sql = "INSERT INTO guests VALUES (?, ?) ON CONFLICT DO NOTHING";
            self.state().execute(sql, &[&session.id().to_string(), token])?;
        }
        Ok(Arc::new(session))
    }

    /// The part of an agent that is being written to. It acts there under no token.
    pub fn call_into(&self, job: &Job, agent: &Agent) -> Result<Arc<Session>, Problem> {
        let opening = Opening { agent: agent.clone(), ..Opening::default() };
        Ok(Arc::new(self.opened(&job.opening)?.with_guest(&opening)))
    }

    /// Lets the agent name the job from now on.
    pub fn invite(&self, job: &Job, agent: &str) -> Result<(), Problem> {
        self.state().note(INVITATIONS, &format!("{agent}/{}", job.name), job, Some(JOB_LIFETIME))
    }

    pub fn serve(&self, job: &Job, agent: &str) -> Result<Serving, Problem> {
        Serving::begin(&self.shared, job, agent)
    }

    fn invited(&self, grant: &Grant, name: &str) -> Result<Option<Job>, Problem> {
        match name.starts_with(JOB_PREFIX) {
            true => self.state().noted(INVITATIONS, &format!("{}/{name}", grant.agent.name)),
            false => Ok(None),
        }
    }
}

impl Job {
    /// What its trace was opened under.
    pub fn key(&self) -> &str {
        self.opening.key.as_deref().unwrap_or_default()
    }
}
