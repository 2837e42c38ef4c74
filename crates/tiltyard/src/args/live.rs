//! What every live door takes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use tiltyard_guard::GuardSpec;
use tiltyard_input::Problem;
use tiltyard_live::{Agent, ApprovalSettings, Gateway, Settings, read_manifest};

use crate::args::values::{duration, web_address};
use crate::args::{Common, KeepRawArg};
use crate::commands::read_guard;

#[derive(Args)]
pub struct GatewayArgs {
    /// off, default, a YAML profile or a .rego file
    #[arg(long, default_value = "default")]
    pub guard: String,
    #[command(flatten)]
    pub keep_raw: KeepRawArg,
    /// How long a held call waits for a person, before its agent is told to make it again later
    #[arg(long, value_name = "TIME", default_value = "0s", value_parser = duration, help_heading = "Approvals")]
    pub approval_wait: Duration,
    /// How long an approval can be answered and used
    #[arg(long, value_name = "TIME", default_value = "1h", value_parser = duration, help_heading = "Approvals")]
    pub approval_ttl: Duration,
    /// Post a notice here whenever a call is held
    #[arg(long, value_name = "URL", env = "TILTYARD_APPROVAL_WEBHOOK", hide_env_values = true, value_parser = web_address, help_heading = "Approvals")]
    pub approval_webhook: Option<String>,
}

impl GatewayArgs {
    pub fn open(
        &self,
        common: &Common,
        door: &'static str,
        subject: String,
    ) -> Result<Arc<Gateway>, Problem> {
        Gateway::open(self.settings(common, door, subject, read_guard(&self.guard)?))
    }

    pub fn settings(
        &self,
        common: &Common,
        door: &'static str,
        subject: String,
        guard: GuardSpec,
    ) -> Settings {
        Settings {
            home: common.home.clone(),
            door,
            subject,
            guard,
            keep_raw_days: self.keep_raw.days,
            approvals: ApprovalSettings {
                wait: self.approval_wait,
                lifetime: self.approval_ttl,
                webhook: self.approval_webhook.clone(),
            },
        }
    }
}

#[derive(Args)]
pub struct ManifestArg {
    /// The agent's manifest; any use that it does not declare is denied
    #[arg(long, value_name = "FILE")]
    pub manifest: Option<PathBuf>,
}

impl ManifestArg {
    pub fn agent(&self) -> Result<Agent, Problem> {
        self.manifest
            .as_deref()
            .map_or_else(|| Ok(Agent::default()), |path| read_manifest(path).map(Agent::from))
    }
}
