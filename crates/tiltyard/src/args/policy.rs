//! The commands under `policy`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

#[derive(Subcommand)]
pub enum PolicyCommand {
    /// Load a guard, and find what it cannot mean
    Check {
        /// default, a YAML profile or a .rego file
        guard: String,
        /// A run, `live`, or a file of MCP, OpenAI or Anthropic definitions: check names against its tools, and
        /// show what the guard takes each to do
        #[arg(long, value_name = "RUN|FILE")]
        tools: Option<String>,
    },
    /// Check a guard's verdicts on short, written histories
    Test {
        /// YAML files of cases; `tiltyard schema policy-test` describes them
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Test this guard in place of the one that each file names
        #[arg(long)]
        guard: Option<String>,
    },
    /// Show which recorded calls a change of guard would decide differently
    Diff(DiffArgs),
    /// Write a least-privilege profile and a baseline from honest traces
    Learn {
        /// Runs or episodes, `live` for all live traffic, bundles, trace files or folders
        #[arg(value_name = "RUN|PATH", required = true)]
        traces: Vec<String>,
        /// The profile to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Judge a proposed list of calls whole, before any of it runs
    Plan {
        /// The calls, as JSON or YAML
        file: PathBuf,
        /// off, default, a YAML profile or a .rego file
        #[arg(long, default_value = "default")]
        guard: String,
        /// What the user asked for, in place of the file's `task`
        #[arg(long, value_name = "TEXT")]
        task: Option<String>,
    },
}

#[derive(Args)]
pub struct DiffArgs {
    /// The guard as it is: off, default, a YAML profile or a .rego file
    pub old: String,
    /// The guard as it would be
    pub new: String,
    /// Runs or episodes, `live` for all live traffic, bundles, trace files or folders
    #[arg(value_name = "RUN|PATH", required = true)]
    pub traces: Vec<String>,
    /// Exit 1 if any call is decided differently, or else 3 if some traces could not be read
    #[arg(long)]
    pub fail_on_change: bool,
    /// List every call, and do not shorten arguments
    #[arg(long)]
    pub full: bool,
}
