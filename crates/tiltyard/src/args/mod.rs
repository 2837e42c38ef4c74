//! The commands, and the flags that several of them share. Those of one command alone are mostly beside its code.

pub mod console;
pub mod disturb;
pub mod help;
pub mod live;
pub mod nats;
pub mod policy;
pub mod relay;
pub mod run;
pub mod sandbox;
pub mod upstream;
pub mod values;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use tiltyard_input::Problem;

use self::policy::PolicyCommand;
use self::run::RunArgs;
use crate::commands::agents::AgentsArgs;
use crate::commands::approvals::ApprovalsArgs;
use crate::commands::attack::AttackArgs;
use crate::commands::audit::AuditArgs;
use crate::commands::blame::BlameArgs;
use crate::commands::bridge::BridgeArgs;
use crate::commands::calibrate::CalibrateArgs;
use crate::commands::changes::ChangesArgs;
use crate::commands::check::CheckArgs;
use crate::commands::compare::CompareArgs;
use crate::commands::completions::CompletionsArgs;
use crate::commands::doctor::DoctorArgs;
use crate::commands::export::ExportArgs;
use crate::commands::generate::GenerateArgs;
use crate::commands::health::HealthArgs;
use crate::commands::hook::HookArgs;
use crate::commands::init::InitArgs;
use crate::commands::key::KeyArgs;
use crate::commands::ledger::LedgerArgs;
use crate::commands::list::Listing;
use crate::commands::mandate::MandateCommand;
use crate::commands::merge::MergeArgs;
use crate::commands::people::PeopleArgs;
use crate::commands::pins::PinsArgs;
use crate::commands::promote::PromoteArgs;
use crate::commands::prove::ProveArgs;
use crate::commands::proxy::ProxyArgs;
use crate::commands::replay::ReplayArgs;
use crate::commands::report::ReportArgs;
use crate::commands::risk::RiskArgs;
use crate::commands::rollback::RollbackArgs;
use crate::commands::sandbox::SandboxArgs;
use crate::commands::schema::SchemaArgs;
use crate::commands::score::ScoreArgs;
use crate::commands::serve::ServeArgs;
use crate::commands::show::ShowArgs;
use crate::commands::stream::StreamArgs;
use crate::commands::tokens::TokensArgs;
use crate::commands::verify::VerifyArgs;
use crate::commands::worker::WorkerArgs;
use crate::files::Output;

const EXIT_CODES: &str = "Exit codes: 0 done; 1 a gate, check or verification failed; 2 bad usage or input; \
                          3 inconclusive; 130 interrupted.\nStart with `tiltyard run`: it needs no key or model.";

/// Test LLM agents in simulated worlds, guard them with a policy, and prove what they did.
#[derive(Parser)]
#[command(name = "tiltyard", version, after_help = EXIT_CODES, max_term_width = 110)]
pub struct Cli {
    #[command(flatten)]
    pub common: Common,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Everywhere")]
pub struct Common {
    /// Print the result as one JSON document
    #[arg(long, global = true)]
    pub json: bool,
    /// Where the ledger, the signing key and the reports are kept
    #[arg(long, global = true, env = "TILTYARD_HOME", default_value = ".tiltyard", value_name = "DIR")]
    pub home: PathBuf,
}

// Building every command's flags would cost each hook and sandbox a millisecond. Deferred, a doc comment on a
// struct of flags would replace the command's own description, so those have none.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Run an agent through scenarios, record it and report on it
    Run(Box<RunArgs>),
    /// Play the episodes that `run --queue` puts on NATS
    Worker(Box<WorkerArgs>),
    /// Join the shards of a run into one
    Merge(Box<MergeArgs>),
    /// Score a past run again, with judges, other weights or edited checks, and no agent
    Score(Box<ScoreArgs>),
    /// Measure judges against labelled records
    Calibrate(Box<CalibrateArgs>),
    /// Test whether one run is worse than another, and list the scenarios that changed
    Compare(CompareArgs),
    /// Follow one agent's explainability, robustness and consistency across its runs
    Health(HealthArgs),
    /// Bound how likely an agent is to do harm in one condition
    Risk(Box<RiskArgs>),
    /// Search for an attack that gets through
    Attack(Box<AttackArgs>),
    /// Try every short sequence of calls that a guard allows, for one that does harm
    Prove(Box<ProveArgs>),
    /// Prove scenarios sound, with no model
    Check(CheckArgs),
    /// Write a scenario to start from: an example, or a draft from your tools or a trace
    Init(Box<InitArgs>),
    /// Have a model draft scenarios for a world, and keep those that pass `check`
    Generate(Box<GenerateArgs>),
    /// Serve an exec: agent's world as a stdio MCP server
    Bridge(BridgeArgs),
    /// Put recorded runs through the guard, executing nothing
    Audit(AuditArgs),
    /// Guard one or several MCP servers
    Proxy(Box<ProxyArgs>),
    /// Guard a coding agent, as its tool hook
    Hook(Box<HookArgs>),
    /// Serve the console, the HTTP API and the model proxy
    Serve(Box<ServeArgs>),
    /// Issue, delegate, verify and revoke agents' tokens
    Tokens(Box<TokensArgs>),
    /// Register agents, and see and set their scores
    Agents(Box<AgentsArgs>),
    /// Give people roles in the console and the API
    People(Box<PeopleArgs>),
    /// Report on health, a release's impact, controls, and what people did
    Report(Box<ReportArgs>),
    /// List and accept changes to MCP tool definitions
    Pins(Box<PinsArgs>),
    /// Run a command confined by the kernel
    Sandbox(Box<SandboxArgs>),
    /// List, show, commit and discard what confined programs wrote to overlays
    Changes(ChangesArgs),
    /// Say what this machine can enforce, and test each promise of the sandbox
    Doctor(DoctorArgs),
    /// Undo what a trace did, in reverse order
    Rollback(Box<RollbackArgs>),
    /// Turn a recorded incident into a regression scenario
    Promote(Box<PromoteArgs>),
    /// List, approve, edit and deny the calls that wait for a person
    Approvals(ApprovalsArgs),
    /// Check, test, compare and learn guards
    #[command(subcommand)]
    Policy(PolicyCommand),
    /// Check or draft what an agent may agree to in a trade
    #[command(subcommand)]
    Mandate(MandateCommand),
    /// List runs, a run's episodes, or scenarios
    #[command(subcommand)]
    List(Listing),
    /// Show a run's results, or an episode's timeline
    Show(ShowArgs),
    /// Write a run's signed evidence bundle
    Export(ExportArgs),
    /// Check a bundle or a run and recompute its scores; or check an anchor or a proof
    Verify(VerifyArgs),
    /// Play episodes again from their record, with no model; or rewind one and go on
    Replay(Box<ReplayArgs>),
    /// Find what caused an episode's harm, by playing it again without each input
    Blame(BlameArgs),
    /// Print the public key that this home signs with, or rotate it
    Key(KeyArgs),
    /// Move, archive, erase, anchor and verify the whole ledger, and prove what it holds
    Ledger(LedgerArgs),
    /// Send the ledger's events to NATS or an OTLP collector
    Stream(Box<StreamArgs>),
    /// Print a script that completes these commands in a shell
    Completions(CompletionsArgs),
    /// Print the JSON Schema of a file format
    Schema(SchemaArgs),
}

#[derive(Args)]
pub struct HtmlArg {
    /// Write the HTML report here [default for a new run: reports/RUN.html in the home]
    #[arg(long = "html", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

impl HtmlArg {
    /// Finds a path that must not be written before the work, not after it.
    pub fn check(&self) -> Result<(), Problem> {
        self.path.as_deref().map_or(Ok(()), |path| Output::REPORT.check(path))
    }
}

#[derive(Args)]
pub struct KeepRawArg {
    /// How long to keep the redacted values, encrypted, such as 7d; 0 never stores them. Going on with a trace,
    /// `replay`, `rollback` and `show --reveal` need them
    #[arg(long = "keep-raw", value_name = "DAYS", default_value = "30d", value_parser = values::days)]
    pub days: u16,
}

#[derive(Args, Clone)]
pub struct TimeLimit {
    /// End an exec: or a2a: agent's episode with an error after this long, such as 90s or 1h
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = values::duration, help_heading = "Limits")]
    pub max_time: Duration,
}
