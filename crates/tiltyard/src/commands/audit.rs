use std::path::PathBuf;
use std::sync::atomic::Ordering;

use clap::Args;
use serde_json::json;
use tiltyard_input::Problem;
use tiltyard_runs::{Audit, Audited, Store, merge};

use super::read_guard;
use crate::args::{Common, HtmlArg, KeepRawArg};
use crate::ci::GateArg;
use crate::embedding::{self, EmbedderArg};
use crate::exit::{Exit, Failure, interrupt_flag, problems_json};
use crate::terminal::results::present;
use crate::terminal::{log, progress_bar};

#[derive(Args)]
pub struct AuditArgs {
    /// Trace files or folders; formats are detected
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// off, default, a YAML profile or a .rego file
    #[arg(long, default_value = "default")]
    guard: String,
    #[command(flatten)]
    keep_raw: KeepRawArg,
    #[command(flatten)]
    embedding: EmbedderArg,
    #[command(flatten)]
    gate: GateArg,
    #[command(flatten)]
    report: HtmlArg,
}

pub fn audit(common: &Common, args: &AuditArgs) -> Result<Exit, Failure> {
    args.report.check()?;
    let ci = args.gate.prepare()?;
    let mut audit = Audit::new(&args.paths, read_guard(&args.guard)?)?;
    let named = args.embedding.embedder.as_deref();
    audit.embedder = embedding::connect(common, named)?;
    let mut store = Store::open(&common.home)?;
    let (bar, interrupted) = (progress_bar(audit.file_count(), "files"), interrupt_flag());
    let result = audit.run(&mut store, args.keep_raw.days, interrupted, |files| bar.inc(files as u64));
    bar.finish_and_clear();
    let Audited { board, mut unreadable } = result?;

    let Some(board) = board else {
        let fix = "`audit` reads OpenAI and Anthropic messages, OpenTelemetry GenAI and OpenInference spans, \
                   Inspect logs, AgentDojo and tau-bench runs, and CraigslistBargain dialogues";
        unreadable.push(Problem::new("", "no recording could be read", fix));
        return Err(Failure(unreadable));
    };
    unreadable.iter().for_each(|problem| log(format!("warning: {problem}")));
    let gated = ci.settle(&store, &board)?;
    let mut more = json!({"problems": problems_json(&unreadable)});
    merge(&mut more, gated.json());
    present(common, &args.report, &store, &board, more)?;
    embedding::account_for(named, &store, &board)?;
    Ok(gated
        .conclude(common, if interrupted.load(Ordering::Relaxed) { Exit::Interrupted } else { Exit::Done })?)
}
