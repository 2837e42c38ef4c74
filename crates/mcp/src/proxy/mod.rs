//! The proxy: a server to its client, and a client to the real servers.
//!
//! A transport (`stdio`, `http`) reads a request and hands it, as a `RequestJob`, to the client's `Connection`.
//! The work blocks on the thread that brought it, so a call on stdio crosses threads only once, on its way back.

mod calls;
mod catalog;
mod connection;
mod exchange;
mod faults;
mod greeting;
mod http;
mod job;
mod library;
mod notices;
mod peer;
mod reading;
mod stdio;
mod tasks;

use std::sync::{Arc, Once};

pub use faults::Faults;
pub use http::HttpDoor;
pub use stdio::StdioDoor;
use tiltyard_input::Problem;
use tiltyard_live::{Agent, Caller, Gateway, Opening, Session};
use tiltyard_sandbox::Sandbox;
use tiltyard_trace::{Body, ToolSpec};

use crate::log;
use crate::pins::OnChange;
use crate::servers::Server;
use crate::upstream::Loss;
use crate::wire::Fault;

pub struct Proxy {
    pub gateway: Arc<Gateway>,
    pub servers: Vec<Server>,
    /// For each server that is a program.
    pub sandbox: Option<Sandbox>,
    pub on_change: OnChange,
    /// For a caller whose token names none, as are `task` and the agent's manifest.
    pub trace: Option<String>,
    pub task: Option<String>,
    pub agent: Agent,
    pub faults: Option<Faults>,
}

impl Proxy {
    /// `unnamed` names the operator's trace where nothing else does. A token has one trace unless told
    /// otherwise, so that connecting again does not make the guard forget.
    fn opening(&self, caller: &Caller, trace: Option<&str>, unnamed: &str) -> Opening {
        let name = trace.or(self.trace.as_deref());
        if let Caller::Agent(_) = caller {
            let mut opening = Opening::of(caller, name.unwrap_or("mcp"));
            opening.task = opening.task.or_else(|| self.task.clone());
            opening.agent.manifest = opening.agent.manifest.or_else(|| self.agent.manifest.clone());
            return opening;
        }
        // The same command line in the same folder finds its approvals again after a restart.
        let servers: Vec<String> = self.servers.iter().map(|server| server.address.spelt()).collect();
        let folder = std::env::current_dir().unwrap_or_default();
        let scope = serde_json::json!(["proxy", folder.to_string_lossy(), servers, self.task, name]);
        Opening {
            agent: self.agent.clone(),
            task: self.task.clone(),
            approval_scope: Some(scope.to_string()),
            ..Opening::of(caller, name.unwrap_or(unnamed))
        }
    }

    /// A misspelt name leaves its rule or its fault with no effect. This is said once, and not for each client.
    fn warn_of_unknown_names(&self, tools: &[ToolSpec]) {
        static WARNED: Once = Once::new();
        WARNED.call_once(|| {
            let guard = &self.gateway.settings().guard;
            let said_at_start = Vec::from_iter(guard.lint(None).iter().map(Problem::to_string));
            for problem in guard.lint(Some(tools)).iter().map(Problem::to_string) {
                if !said_at_start.contains(&problem) {
                    log(format!("warning: {problem}"));
                }
            }
            self.faults.iter().for_each(|faults| faults.warn_of_misses(tools));
        });
    }

    /// A trace of the operator's may go on under a further request.
    fn restate_task(&self, session: &Session) -> Result<(), Problem> {
        let Some(task) = &self.task else { return Ok(()) };
        let events = session.events()?;
        let latest = events.iter().rev().find_map(|event| match &event.body {
            Body::User { text } => Some(text),
            _ => None,
        });
        if latest != Some(task) {
            session.tell(Body::User { text: task.clone() });
        }
        Ok(())
    }
}

impl From<Loss> for Fault {
    fn from(loss: Loss) -> Self {
        Self::internal(loss.why)
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self::internal(format!("{}; {}", problem.cause, problem.fix))
    }
}
