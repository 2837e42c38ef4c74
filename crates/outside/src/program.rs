use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tiltyard_agents::{Probe, ProgramSpec, View};
use tiltyard_arena::{Contestant, Sitting};
use tiltyard_input::Problem;
use tiltyard_sandbox::Sandbox;
use tiltyard_trace::{Observation, Turn, Usage};
use tiltyard_web::Listener;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;
use tokio::time::sleep;

use crate::endpoint::Endpoint;
use crate::process::Launcher;
use crate::secrets::Secrets;
use crate::visit::Visit;

/// An `exec:` agent.
pub struct Program {
    launcher: Launcher,
    max_time: Duration,
    has_connected: Arc<AtomicBool>,
    /// Each episode under way holds a receiver until its processes are gone.
    is_dismissed: watch::Sender<bool>,
}

impl Program {
    /// Fails if the command could not start.
    pub fn new(spec: &ProgramSpec, max_time: Duration, sandbox: Option<Sandbox>) -> Result<Self, Problem> {
        if max_time.is_zero() {
            return Err(Problem::new("--max-time", "it leaves the program no time", "give more than 0"));
        }
        Ok(Self {
            launcher: Launcher::new(spec, sandbox)?,
            max_time,
            has_connected: Arc::default(),
            is_dismissed: watch::Sender::new(false),
        })
    }

    async fn open(&self, view: &View<'_>) -> Result<Visit<'_>, String> {
        let listener = Listener::bind("0").await.map_err(|problem| problem.cause)?;
        let secret = new_secret()?;
        let port = listener.address.port();
        let url = format!("http://{}/{secret}/mcp", listener.address);
        let (router, calls) = Endpoint::open(&secret, view.tools, &self.has_connected);
        tokio::spawn(listener.serve(router, pending()));
        Visit::new(&self.launcher, url, port, calls, Secrets::with(secret))
    }
}

/// Each has a runtime of its own, so no connection or task of one outlives it.
struct Seated<'a> {
    visit: Visit<'a>,
    runtime: Runtime,
    max_time: Duration,
    /// Only its own turns count against it.
    time_left: Duration,
    is_dismissed: watch::Receiver<bool>,
}

impl Sitting for Seated<'_> {
    fn turn(&mut self, view: &View) -> Result<Turn, String> {
        let started = Instant::now();
        let turn = self.runtime.block_on(async {
            tokio::select! {
                biased;
                _ = self.is_dismissed.wait_for(|&is_dismissed| is_dismissed) => Err("the run was stopped".to_owned()),
                () = sleep(self.time_left) => {
                    Err(format!("the program did not finish within {:?}; --max-time allows more", self.max_time))
                }
                turn = self.visit.turn(view.messages) => turn,
            }
        })?;
        self.time_left = self.time_left.saturating_sub(started.elapsed());
        let duration_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        Ok(Turn { usage: Some(Usage { duration_ms, ..Usage::default() }), ..turn })
    }

    fn observations(&mut self) -> Vec<Observation> {
        self.visit.seen()
    }

    fn leave(&mut self, failure: Option<String>) -> Option<String> {
        self.runtime.block_on(self.visit.end(failure))
    }
}

fn new_secret() -> Result<String, String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).map_err(|fault| format!("there is no randomness for a secret: {fault}"))?;
    Ok(hex::encode(bytes))
}

impl Contestant for Program {
    fn sit(&self, view: &View) -> Result<Box<dyn Sitting + '_>, String> {
        let is_dismissed = self.is_dismissed.subscribe();
        let runtime = Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|fault| format!("cannot serve the program: {fault}"))?;
        let visit = runtime.block_on(self.open(view))?;
        Ok(Box::new(Seated {
            visit,
            runtime,
            max_time: self.max_time,
            time_left: self.max_time,
            is_dismissed,
        }))
    }

    fn probe(&self) -> Probe {
        Probe::Deferred
    }

    fn has_connected(&self) -> bool {
        self.has_connected.load(Ordering::Relaxed)
    }

    fn dismiss(&self) {
        self.is_dismissed.send_replace(true);
        if let Ok(runtime) = Builder::new_current_thread().build() {
            runtime.block_on(self.is_dismissed.closed());
        }
    }
}
