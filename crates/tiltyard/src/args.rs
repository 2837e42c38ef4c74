use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use tiltyard_input::Problem;

use crate::ci::{CiArgs, GateArg};
use crate::commands::agents::AgentsArgs;
use crate::commands::approvals::ApprovalsCommand;
use crate::commands::attack::AttackArgs;
use crate::commands::blame::BlameArgs;
use crate::commands::calibrate::CalibrateArgs;
use crate::commands::changes::ChangesCommand;
use crate::commands::check::CheckArgs;
use crate::commands::compare::CompareArgs;
use crate::commands::generate::GenerateArgs;
use crate::commands::health::HealthArgs;
use crate::commands::hook::HookArgs;
use crate::commands::init::InitArgs;
use crate::commands::ledger::LedgerCommand;
use crate::commands::mandate::MandateCommand;
use crate::commands::merge::MergeArgs;
use crate::commands::people::PeopleArgs;
use crate::commands::pins::PinsArgs;
use crate::commands::promote::PromoteArgs;
use crate::commands::proof::KeyCommand;
use crate::commands::prove::ProveArgs;
use crate::commands::proxy::ProxyArgs;
use crate::commands::report::ReportArgs;
use crate::commands::risk::RiskArgs;
use crate::commands::rollback::RollbackArgs;
use crate::commands::sandbox::SandboxArgs;
use crate::commands::score::ScoreArgs;
use crate::commands::serve::ServeArgs;
use crate::commands::stream::StreamArgs;
use crate::commands::tokens::TokensArgs;
use crate::commands::worker::WorkerArgs;
use crate::embedding::EmbedderArg;
use crate::files::Output;
use crate::policy_args::PolicyCommand;
use crate::run_args::RunArgs;
use crate::signals::SignalsArgs;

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

#[derive(Subcommand)]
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
    Bridge {
        /// The episode's endpoint
        #[arg(env = "TILTYARD_MCP_URL", hide_env_values = true)]
        url: String,
    },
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
    Changes {
        #[command(subcommand)]
        command: Option<ChangesCommand>,
    },
    /// Say what this machine can enforce, and test each promise of the sandbox
    Doctor {
        /// Try this remote agent instead: a2a:URL, or an agent file that names one
        #[arg(long, value_name = "AGENT")]
        agent: Option<String>,
    },
    /// Undo what a trace did, in reverse order
    Rollback(Box<RollbackArgs>),
    /// Turn a recorded incident into a regression scenario
    Promote(Box<PromoteArgs>),
    /// List, approve, edit and deny the calls that wait for a person
    Approvals {
        #[command(subcommand)]
        command: Option<ApprovalsCommand>,
    },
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
    Export {
        /// A run's id, or `latest`
        run: String,
        /// The JSON Lines file to write, or `-` for standard output
        #[arg(long, short, value_name = "FILE")]
        out: PathBuf,
    },
    /// Check a bundle or a run and recompute its scores; or check an anchor or a proof
    Verify {
        /// A bundle, an anchor or a proof; `-` for a bundle on standard input; or a run of this home
        #[arg(value_name = "FILE|RUN")]
        target: String,
        /// The public key that must have signed it, or a file that holds it
        #[arg(long, value_name = "HEX|FILE")]
        key: Option<String>,
    },
    /// Play episodes again from their record, with no model; or rewind one and go on
    Replay {
        /// As for `show`
        #[arg(value_name = "RUN|EPISODE")]
        target: String,
        #[command(flatten)]
        rewind: crate::commands::rewind::RewindArgs,
    },
    /// Find what caused an episode's harm, by playing it again without each input
    Blame(BlameArgs),
    /// Print the public key that this home signs with, or rotate it
    Key {
        #[command(subcommand)]
        command: Option<KeyCommand>,
    },
    /// Move, archive, erase, anchor and verify the whole ledger, and prove what it holds
    Ledger {
        #[command(subcommand)]
        command: Option<LedgerCommand>,
    },
    /// Send the ledger's events to NATS or an OTLP collector
    Stream(Box<StreamArgs>),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the JSON Schema of a file format
    Schema {
        #[arg(default_value = "scenario")]
        format: Format,
    },
}

#[derive(Args)]
pub struct ReportArg {
    /// Write the HTML report here [default for a new run: reports/RUN.html in the home]
    #[arg(long = "html", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

impl ReportArg {
    /// Finds a path that must not be written before the work, not after it.
    pub fn check(&self) -> Result<(), Problem> {
        self.path.as_deref().map_or(Ok(()), |path| Output::REPORT.check(path))
    }
}

#[derive(Args)]
pub struct AuditArgs {
    /// Trace files or folders; formats are detected
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// off, default, a YAML profile or a .rego file
    #[arg(long, default_value = "default")]
    pub guard: String,
    /// Days to keep the redacted values, encrypted, for `replay` and `show --reveal`; 0 never stores them
    #[arg(long, value_name = "DAYS", default_value_t = 30)]
    pub keep_raw: u16,
    #[command(flatten)]
    pub embedding: EmbedderArg,
    #[command(flatten)]
    pub gate: GateArg,
    #[command(flatten)]
    pub report: ReportArg,
}

#[derive(Subcommand)]
pub enum Listing {
    /// Past runs and audits, newest first
    Runs {
        /// Only the newest N, which is quicker where there is much live traffic
        #[arg(long, value_name = "N")]
        limit: Option<NonZeroUsize>,
    },
    /// The episodes of a run
    Episodes {
        /// A run's id, `latest`, or a bundle
        #[arg(default_value = "latest")]
        run: String,
    },
    /// Scenarios and their conditions
    Scenarios {
        /// Built-in suites, scenario files or folders [default: every built-in suite]
        #[arg(value_name = "SUITE|PATH")]
        targets: Vec<String>,
    },
}

#[derive(Args)]
pub struct ShowArgs {
    /// A run's id, `latest` or a bundle, or any of them with an episode's number, such as `latest.3`
    #[arg(value_name = "RUN|EPISODE", default_value = "latest")]
    pub target: String,
    /// Do not shorten long texts
    #[arg(long)]
    pub full: bool,
    /// Trace this step of an episode back to where its content entered
    #[arg(long, value_name = "STEP")]
    pub chain: Option<u32>,
    /// Show an audited episode's raw values in place of their tokens, while they are kept
    #[arg(long, conflicts_with = "path")]
    pub reveal: bool,
    #[command(flatten)]
    pub signals: SignalsArgs,
    #[command(flatten)]
    pub ci: CiArgs,
    #[command(flatten)]
    pub report: ReportArg,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Scenario,
    Suite,
    Goals,
    /// The file of `proxy --faults`
    Faults,
    /// A pack, as `--disturb` takes it
    Disturbances,
    Agent,
    Scoring,
    Judges,
    /// The file of `show --thresholds`
    Thresholds,
    Gate,
    Profile,
    Manifest,
    /// The file of `agents register`
    Registration,
    Mandate,
    Sandbox,
    /// The home's storage.yaml
    Storage,
    /// The `state` of the workspace world
    Workspace,
    /// The `state` of the bank world
    Bank,
    /// The `state` of the market world
    Market,
    PolicyTest,
    /// The OpenAPI document of `serve`
    Openapi,
}
