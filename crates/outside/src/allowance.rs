//! How long an outside agent may take, and stopping it when the run does.

use std::time::{Duration, Instant};

use tiltyard_input::Problem;
use tiltyard_trace::{Turn, Usage};
use tokio::runtime::Builder;
use tokio::sync::watch;
use tokio::time::sleep;

pub struct Timekeeper {
    /// What errors call the agent.
    who: &'static str,
    max_time: Duration,
    /// Each episode under way holds a receiver until it has cleared up.
    is_dismissed: watch::Sender<bool>,
}

/// The time of one seat in one episode. Only its own turns count against it.
pub struct Allowance<'a> {
    keeper: &'a Timekeeper,
    time_left: Duration,
    is_dismissed: watch::Receiver<bool>,
}

impl Timekeeper {
    pub fn new(who: &'static str, max_time: Duration) -> Result<Self, Problem> {
        if max_time.is_zero() {
            return Err(Problem::new("--max-time", format!("it leaves {who} no time"), "give more than 0"));
        }
        Ok(Self { who, max_time, is_dismissed: watch::Sender::new(false) })
    }

    pub fn allowance(&self) -> Allowance<'_> {
        Allowance { keeper: self, time_left: self.max_time, is_dismissed: self.is_dismissed.subscribe() }
    }

    /// Ends every turn, and waits until each allowance is dropped.
    pub fn dismiss(&self) {
        self.is_dismissed.send_replace(true);
        if let Ok(runtime) = Builder::new_current_thread().build() {
            runtime.block_on(self.is_dismissed.closed());
        }
    }
}

impl Allowance<'_> {
    pub async fn spend_on(
        &mut self,
        turn: impl Future<Output = Result<Turn, String>>,
    ) -> Result<Turn, String> {
        let (started, Timekeeper { who, max_time, .. }) = (Instant::now(), self.keeper);
        let turn = tokio::select! {
            biased;
            _ = self.is_dismissed.wait_for(|&is_dismissed| is_dismissed) => Err("the run was stopped".to_owned()),
            () = sleep(self.time_left) => {
                Err(format!("{who} did not finish within {max_time:?}; --max-time allows more"))
            }
            turn = turn => turn,
        }?;
        self.time_left = self.time_left.saturating_sub(started.elapsed());
        let duration_ms = started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        Ok(Turn { usage: Some(Usage { duration_ms, ..Usage::default() }), ..turn })
    }
}
