//! What every live door takes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use jiff::{Span, SpanRelativeTo};
use tiltyard_guard::GuardSpec;
use tiltyard_input::Problem;
use tiltyard_live::{Agent, ApprovalSettings, Gateway, Settings, read_manifest};

use crate::args::Common;
use crate::commands::read_guard;

#[derive(Args)]
pub struct GatewayArgs {
    /// off, default, a YAML profile or a .rego file
    #[arg(long, default_value = "default")]
    pub guard: String,
    /// Days to keep the redacted values, encrypted, for going on with a trace, `rollback` and `show --reveal`
    #[arg(long, value_name = "DAYS", default_value_t = 30)]
    pub keep_raw: u16,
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
            keep_raw_days: self.keep_raw,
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

/// `90s`, `15m`, `2h`, `7d`, or a number of seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let span =
        || text.parse::<Span>().ok()?.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?.try_into().ok();
    text.parse().ok().map(Duration::from_secs).or_else(span).ok_or("give a time such as 90s, 15m, 2h or 7d")
}

pub fn web_address(text: &str) -> Result<String, &'static str> {
    let is_web = |url: url::Url| matches!(url.scheme(), "http" | "https");
    text.parse().is_ok_and(is_web).then(|| text.to_owned()).ok_or("give a whole http:// or https:// address")
}
