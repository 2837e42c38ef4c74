//! `--nats`, for `run`, `worker` and `stream`.

use clap::Args;
use tiltyard_input::Problem;
use tiltyard_runs::Storage;

use crate::args::Common;

#[derive(Args, Clone)]
pub struct NatsArg {
    /// The NATS server [default: `nats` in the home's storage.yaml]
    #[arg(long, value_name = "URL", env = "TILTYARD_NATS_URL", hide_env_values = true)]
    pub nats: Option<String>,
}

impl NatsArg {
    pub fn address(&self, common: &Common) -> Result<String, Problem> {
        let none = || {
            Problem::new(
                "--nats",
                "no NATS server is named",
                "give nats://HOST:PORT, here or in storage.yaml",
            )
        };
        self.nats.clone().map_or_else(|| Storage::read(&common.home)?.nats.ok_or_else(none), Ok)
    }
}
