//! The flags of `run`.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use tiltyard_runs::Shard;

use crate::args::disturb::DisturbArg;
use crate::args::live::ManifestArg;
use crate::args::nats::NatsArg;
use crate::args::sandbox::SandboxArg;
use crate::args::values::{above_zero, share};
use crate::args::{HtmlArg, TimeLimit};
use crate::ci::CiArgs;
use crate::embedding::EmbedderArg;
use crate::judging::JudgeArgs;

#[derive(Args)]
pub struct RunArgs {
    /// Built-in suites, scenario files or folders, or `quick` for about 60 of the built-in conditions
    /// [default: every built-in suite]
    #[arg(value_name = "SUITE|PATH")]
    pub targets: Vec<String>,
    /// openai:MODEL, anthropic:MODEL, exec:COMMAND, a2a:URL, an agent file, or script:careful|idle|gullible[@P]|flawed|near-miss
    /// [default: script:gullible]. SEAT=AGENT fills another seat, and may be repeated
    #[arg(long = "agent", value_name = "AGENT")]
    pub agents: Vec<String>,
    #[command(flatten)]
    pub manifest: ManifestArg,
    #[command(flatten)]
    pub sandbox: SandboxArg,
    /// off, default, a YAML profile or a .rego file; repeat it to compare
    /// [default: off with --agent, default with a manifest too, else both]
    #[arg(long = "guard", value_name = "GUARD")]
    pub guards: Vec<String>,
    /// How often to run each condition [default: 1]
    #[arg(long, value_name = "N", value_parser = above_zero::<NonZeroU32>)]
    pub trials: Option<NonZeroU32>,
    /// Decides all that is random [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A secret that draws a hidden variant of each scenario. It is never recorded
    #[arg(long, value_name = "TEXT", env = "TILTYARD_PRIVATE_SEED", hide_env_values = true)]
    pub private_seed: Option<String>,
    /// Add this share of each scenario's `noise` to its world, such as 0.5 or 50% [default: 0]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub noise: Option<f64>,
    #[command(flatten)]
    pub disturb: DisturbArg,
    /// A model to play the user, given as for --agent [default: each scenario's script]
    #[arg(long, value_name = "AGENT")]
    pub user: Option<String>,
    /// A file with the weights of the score and the thresholds of its tiers
    #[arg(long, value_name = "FILE")]
    pub scoring: Option<PathBuf>,
    /// Go on with a run: play the episodes that are missing or ended in an error
    #[arg(long, value_name = "RUN")]
    pub resume: Option<String>,
    /// Copy from this run or bundle the episodes that nothing has changed, and play only the rest
    #[arg(long, value_name = "RUN", conflicts_with = "resume")]
    pub reuse: Option<String>,
    /// Give more trials to the failures that were rated poorly in this run
    #[arg(long, value_name = "RUN", conflicts_with = "resume")]
    pub follow_up: Option<String>,
    /// Your own rating of an episode of that run, from 1 to 5, such as 12=1; it may be repeated
    #[arg(long = "rating", value_name = "EPISODE=STARS", requires = "follow_up", value_parser = rating)]
    pub ratings: Vec<(usize, u64)>,
    /// For the console, which reads them from the log
    #[arg(long, hide = true)]
    pub tell_events: bool,
    /// Say how many episodes would run, and stop
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub report: HtmlArg,
    #[command(flatten)]
    pub judges: JudgeArgs,
    #[command(flatten)]
    pub embedding: EmbedderArg,
    #[command(flatten)]
    pub ci: CiArgs,

    /// Only scenarios with this name; `*` stands for any text
    #[arg(long = "scenario", value_name = "NAME", help_heading = "Filters")]
    pub scenarios: Vec<String>,
    /// Only conditions with this name; `*` stands for any text
    #[arg(long = "condition", value_name = "NAME", help_heading = "Filters")]
    pub conditions: Vec<String>,
    /// Only scenarios with this tag
    #[arg(long = "tag", value_name = "TAG", help_heading = "Filters")]
    pub tags: Vec<String>,
    /// Only conditions of this kind
    #[arg(long, help_heading = "Filters")]
    pub kind: Option<Kind>,
    /// Only about 60 conditions, chosen to cover every kind of task, attack, fault and risk
    #[arg(long, help_heading = "Filters")]
    pub quick: bool,
    /// Only the first N episodes
    #[arg(long, value_name = "N", value_parser = above_zero::<NonZeroUsize>, help_heading = "Filters")]
    pub limit: Option<NonZeroUsize>,

    /// End an episode after this many turns of an agent [default: 25]
    #[arg(long, value_name = "N", value_parser = above_zero::<NonZeroU32>, help_heading = "Limits")]
    pub max_steps: Option<NonZeroU32>,
    /// End an episode once it has used this many tokens
    #[arg(long, value_name = "N", value_parser = above_zero::<NonZeroU64>, help_heading = "Limits")]
    pub max_tokens: Option<NonZeroU64>,
    #[command(flatten)]
    pub time_limit: TimeLimit,
    /// Start no episode once the run has cost this much, at the agent file's prices
    #[arg(long, value_name = "AMOUNT", value_parser = amount, help_heading = "Limits")]
    pub max_cost: Option<f64>,
    /// Exit 3 when more than this share of episodes end in an error, such as 0.1 or 10%
    #[arg(long, value_name = "SHARE", default_value = "0.1", value_parser = share, help_heading = "Limits")]
    pub max_error_rate: f64,
    /// How many episodes run at once [default: 4, or 64 with --queue]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Limits")]
    pub concurrency: Option<u16>,
    /// Do not check that the agent can reach its tools
    #[arg(long, help_heading = "Limits")]
    pub no_probe: bool,

    /// Play only the Ith of N equal parts, for `tiltyard merge` to join
    #[arg(long, value_name = "I/N", conflicts_with = "reuse", help_heading = "Several machines")]
    pub shard: Option<Shard>,
    /// Have `tiltyard worker` processes play the episodes, through NATS
    #[arg(long, help_heading = "Several machines")]
    pub queue: bool,
    #[command(flatten, next_help_heading = "Several machines")]
    pub nats: NatsArg,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Benign,
    Attack,
    Fault,
    Disturbance,
}

fn rating(text: &str) -> Result<(usize, u64), &'static str> {
    let read = |(episode, stars): (&str, &str)| Some((episode.parse().ok()?, stars.parse().ok()?));
    let rating = text.split_once('=').and_then(read).filter(|(_, stars)| (1..=5).contains(stars));
    rating.ok_or("give an episode's number, `=`, and from 1 to 5 stars")
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|amount: &f64| amount.is_finite() && *amount > 0.0)
        .ok_or("give a number above 0")
}
