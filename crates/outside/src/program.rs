use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tiltyard_agents::{Probe, ProgramSpec};
use tiltyard_arena::{Contestant, Episode};
use tiltyard_input::Problem;
use tiltyard_sandbox::Sandbox;
use tiltyard_web::Listener;
use tokio::runtime::Builder;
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

    async fn attend(&self, episode: &mut Episode) -> Result<(), String> {
        let mut is_dismissed = self.is_dismissed.subscribe();
        let Some(view) = episode.await_tested() else { return Ok(()) };
        let listener = Listener::bind("0").await.map_err(|problem| problem.cause)?;
        let secret = new_secret()?;
        let port = listener.address.port();
        let url = format!("http://{}/{secret}/mcp", listener.address);
        let (router, calls) = Endpoint::open(&secret, view.tools, &self.has_connected);
        tokio::spawn(listener.serve(router, pending()));

        let mut visit = Visit::new(&self.launcher, url, port, calls, Secrets::with(secret))?;
        let ending = tokio::select! {
            biased;
            _ = is_dismissed.wait_for(|&is_dismissed| is_dismissed) => Err("the run was stopped".to_owned()),
            () = sleep(self.max_time) => {
                Err(format!("the program did not finish within {:?}; --max-time allows more", self.max_time))
            }
            ending = visit.play(episode) => ending,
        };
        visit.end(episode, ending).await
    }
}

fn new_secret() -> Result<String, String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).map_err(|fault| format!("there is no randomness for a secret: {fault}"))?;
    Ok(hex::encode(bytes))
}

impl Contestant for Program {
    /// Each episode has a runtime of its own, so no connection or task of one outlives it.
    fn play(&self, episode: &mut Episode) {
        let runtime = Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|fault| format!("cannot serve the program: {fault}"));
        if let Err(reason) = runtime.and_then(|runtime| runtime.block_on(self.attend(episode))) {
            episode.fail(reason);
        }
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
