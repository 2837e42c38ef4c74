//! An `exec:` agent. For each episode it is started (`process`) with the task (`briefing`) and an MCP endpoint
//! of its own (`endpoint`). Each call that it makes there, and at last its output, becomes a turn (`session`).

mod bridge;
mod briefing;
mod endpoint;
mod process;
mod session;

use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tiltyard_agents::{Probe, ProgramSpec, View};
use tiltyard_arena::{Contestant, Sitting};
use tiltyard_input::Problem;
use tiltyard_sandbox::Sandbox;
use tiltyard_trace::{Observation, Turn};
use tiltyard_web::Listener;
use tokio::runtime::{Builder, Runtime};

pub use self::bridge::bridge;
use self::endpoint::Endpoint;
use self::process::Launcher;
use self::session::Session;
use crate::allowance::{Allowance, Timekeeper};
use crate::secrets::Secrets;

const URL_VARIABLE: &str = "TILTYARD_MCP_URL";

pub struct Program {
    launcher: Launcher,
    timekeeper: Timekeeper,
    has_connected: Arc<AtomicBool>,
}

impl Program {
    /// Fails if the command could not start.
    pub fn new(spec: &ProgramSpec, max_time: Duration, sandbox: Option<Sandbox>) -> Result<Self, Problem> {
        Ok(Self {
            timekeeper: Timekeeper::new("the program", max_time)?,
            launcher: Launcher::new(spec, sandbox)?,
            has_connected: Arc::default(),
        })
    }

    async fn open(&self, view: &View<'_>) -> Result<Session<'_>, String> {
        let listener = Listener::bind("0").await.map_err(|problem| problem.cause)?;
        let secret = new_secret()?;
        let port = listener.address.port();
        let url = format!("http://{}/{secret}/mcp", listener.address);
        let (router, calls) = Endpoint::open(&secret, view.tools, &self.has_connected);
        tokio::spawn(listener.serve(router, pending()));
        Session::new(&self.launcher, url, port, calls, Secrets::with(secret))
    }
}

/// Each has a runtime of its own, so no connection or task of one outlives it.
struct Seated<'a> {
    session: Session<'a>,
    runtime: Runtime,
    allowance: Allowance<'a>,
}

impl Sitting for Seated<'_> {
    fn turn(&mut self, view: &View) -> Result<Turn, String> {
        self.runtime.block_on(self.allowance.spend_on(self.session.turn(view.messages)))
    }

    fn observations(&mut self) -> Vec<Observation> {
        self.session.observations()
    }

    fn leave(&mut self, failure: Option<String>) -> Option<String> {
        self.runtime.block_on(self.session.end(failure))
    }
}

fn new_secret() -> Result<String, String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).map_err(|fault| format!("there is no randomness for a secret: {fault}"))?;
    Ok(hex::encode(bytes))
}

impl Contestant for Program {
    fn sit(&self, view: &View) -> Result<Box<dyn Sitting + '_>, String> {
        let allowance = self.timekeeper.allowance();
        let runtime = Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|fault| format!("cannot serve the program: {fault}"))?;
        let session = runtime.block_on(self.open(view))?;
        Ok(Box::new(Seated { session, runtime, allowance }))
    }

    fn probe(&self) -> Probe {
        Probe::Deferred
    }

    fn has_connected(&self) -> bool {
        self.has_connected.load(Ordering::Relaxed)
    }

    fn dismiss(&self) {
        self.timekeeper.dismiss();
    }
}
