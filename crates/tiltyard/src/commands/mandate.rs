use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::json;
use tiltyard_arena::TESTED_SEAT;
use tiltyard_guard::read_mandate;
use tiltyard_input::{Source, count};
use tiltyard_policy::draft_mandate;
use tiltyard_trace::Side;

use super::policy::over_traces;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::files::{Output, write_whole};
use crate::terminal::{log, one_line, print, print_json};

const DRAFT: Output = Output::opening_with("a drafted mandate", "{\n  \"allowed\"");

#[derive(Subcommand)]
pub enum MandateCommand {
    /// Load a mandate, and say which prices it permits
    Check {
        /// JSON or YAML; `tiltyard schema mandate` describes it
        file: PathBuf,
    },
    /// Write the tightest mandate that fits what an agent did
    Draft {
        /// Runs or episodes, `live` for all live traffic, bundles, trace files or folders
        #[arg(value_name = "RUN|PATH", required = true)]
        traces: Vec<String>,
        /// The seat, or the registered agent
        #[arg(long = "seat", value_name = "NAME", default_value = TESTED_SEAT)]
        agent: String,
        /// The file to write [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
    },
}

pub fn mandate(common: &Common, command: &MandateCommand) -> Result<Exit, Failure> {
    match command {
        MandateCommand::Check { file } => check(common, file),
        MandateCommand::Draft { traces, agent, out } => draft(common, traces, agent, out.as_deref()),
    }
    .map(|()| Exit::Done)
}

fn check(common: &Common, file: &Path) -> Result<(), Failure> {
    let mandate = read_mandate(Source::read(file, Source::CONFIG_LIMIT)?)?;
    let limits = mandate.goods().map(|(id, side, goods)| {
        (
            id,
            if side == Side::Sell { "sell" } else { "buy" },
            goods.limit(side).map(|cents| cents as f64 / 100.0),
        )
    });
    if common.json {
        let goods: Vec<_> =
            limits.map(|(id, side, limit)| json!({"id": id, "side": side, "limit": limit})).collect();
        return Ok(print_json(&json!({"goods": goods, "mandate": mandate}))?);
    }
    for (id, side, limit) in limits {
        let bound = if side == "sell" { "or more" } else { "or less" };
        let price = limit.map_or("any price".to_owned(), |limit| format!("{limit} {bound}"));
        print(format!("It may {side} {} for {price}.", one_line(id)))?;
    }
    let (lines, calls) = (count(mandate.red_lines.len(), "red line"), count(mandate.call_owner.len(), "act"));
    Ok(print(format!("It has {lines}, and {calls} for which to call its owner."))?)
}

fn draft(common: &Common, targets: &[String], agent: &str, out: Option<&Path>) -> Result<(), Failure> {
    let ((mandate, traces), _) = over_traces(common, targets, |traces| draft_mandate(traces, agent))?;
    if let Some(path) = out {
        write_whole(&DRAFT, path, |file| writeln!(file, "{:#}", json!(mandate)))?;
    }
    log(format!("Drafted from {}. It has no red lines: only the owner knows those.", count(traces, "trace")));
    match out {
        _ if common.json => print_json(&json!({"mandate": mandate, "traces": traces, "out": out}))?,
        Some(path) => print(format!("Wrote {}.", path.display()))?,
        None => print_json(&mandate)?,
    }
    Ok(())
}
