//! Connecting to, or getting ready to start, whoever a run's settings name.

use std::sync::Arc;
use std::time::Duration;

use tiltyard_agents::AgentSpec;
use tiltyard_arena::{Contestant, Table};
use tiltyard_input::Problem;
use tiltyard_judge::Judges;
use tiltyard_outside::{Program, Remote};
use tiltyard_runs::{Cast, Settings};

use crate::args::Common;
use crate::args::sandbox::read_sandbox;
use crate::embedding;

/// For episodes that go on record. A search or `blame` asks no judge, and takes `cast`.
pub fn cast_with_judges(common: &Common, settings: &Settings, max_time: Duration) -> Result<Cast, Problem> {
    let judges = settings.judges.as_ref().map(|panel| Judges::connect(panel, &common.home)).transpose()?;
    Ok(Cast { judges, ..cast(common, settings, max_time)? })
}

pub fn cast(common: &Common, settings: &Settings, max_time: Duration) -> Result<Cast, Problem> {
    let has_program = settings.agents().any(|agent| matches!(agent, AgentSpec::Program(_)));
    if !has_program && settings.sandbox.as_ref().is_some_and(|name| name != "off") {
        return Err(Problem::new(
            "--sandbox",
            "only an `exec:` agent is a program to confine",
            "leave it out",
        ));
    }
    Remote::check_tokens(settings.agents())?;
    let contestant = |spec: &AgentSpec| -> Result<Box<dyn Contestant>, Problem> {
        Ok(match spec {
            AgentSpec::Program(program) => {
                let sandbox = read_sandbox(settings.sandbox.as_deref(), &settings.guards, &common.home)?;
                Box::new(Program::new(program, max_time, sandbox)?)
            }
            AgentSpec::Remote(remote) => Box::new(Remote::new(remote, max_time)?),
            other => Box::new(other.connect()?),
        })
    };
    let script = match settings.agent {
        AgentSpec::Script(script) => Some(script),
        _ => None,
    };
    let others = settings.others.iter().map(|(seat, other)| Ok((seat.clone(), contestant(&other.agent)?)));
    let mut table = Table::new(contestant(&settings.agent)?, script, others.collect::<Result<_, Problem>>()?);
    table.embedder = embedding::connect(common, settings.embedder.as_deref())?;
    let user = settings.user.as_ref().map(AgentSpec::connect).transpose()?;
    Ok(Cast { table, user: user.map(|model| Arc::new(model) as _), judges: None, onlooker: None })
}
