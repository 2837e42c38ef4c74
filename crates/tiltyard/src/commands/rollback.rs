use std::collections::BTreeMap;

use clap::Args;
use serde_json::json;
use tiltyard_input::clipped;
use tiltyard_live::{Decided, Item, Progress, Rollback, UNDO_OVERLAY};
use tiltyard_mcp::Client;
use tiltyard_sandbox::ChangeSet;
use tiltyard_trace::{Step, ToolCall, ToolResult};

use super::read_guard;
use crate::args::upstream::NamedUpstreamArgs;
use crate::args::{Common, KeepRawArg};
use crate::exit::{Exit, Failure, interrupt_flag};
use crate::home;
use crate::terminal::{one_line, print, print_json};

const MOST_SHOWN: usize = 200;

#[derive(Args)]
pub struct RollbackArgs {
    /// A trace as RUN.NUMBER, a run that has only one, or `latest`: the last run with a call
    trace: String,
    /// List what would be undone and what cannot be, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// The profile that says how to undo each tool [default: the one that the trace was recorded under]
    #[arg(long)]
    guard: Option<String>,
    /// Leave this step as it is, now and in later rollbacks
    #[arg(long, value_name = "STEP", value_delimiter = ',')]
    skip: Vec<Step>,
    /// Undo this step though it is in doubt
    #[arg(long, value_name = "STEP", value_delimiter = ',')]
    force: Vec<Step>,
    #[command(flatten)]
    keep_raw: KeepRawArg,
    #[command(flatten)]
    upstreams: NamedUpstreamArgs,
}

pub fn rollback(common: &Common, args: &RollbackArgs) -> Result<Exit, Failure> {
    let guard = args.guard.as_deref().map(read_guard).transpose()?;
    let decided = Decided { skip: args.skip.clone(), force: args.force.clone() };
    home::check_exists(common)?;
    let mut rollback = Rollback::plan(&common.home, &args.trace, guard, &decided)?;
    args.upstreams.given()?.iter().try_for_each(|server| rollback.check_server(&server.name))?;
    let mut record = None;
    if !args.dry_run {
        let needs_servers = rollback.calls().any(|call| call.tool != UNDO_OVERLAY);
        let client = Client::connect(&if needs_servers { args.upstreams.required()? } else { Vec::new() })?;
        let make = |call: &ToolCall| match &*call.tool {
            UNDO_OVERLAY => Ok(undo_overlay(common, call)),
            tool => client.call(tool, &call.args),
        };
        record = rollback.carry_out(args.keep_raw.days, interrupt_flag(), make)?;
    }

    let complete = rollback.is_complete();
    if common.json {
        let Rollback { trace, items, servers, .. } = &rollback;
        print_json(
            &json!({"trace": trace, "servers": servers, "dry_run": args.dry_run, "complete": complete, "record": record, "steps": items}),
        )?;
    } else {
        let recorded = record.map(|record| format!("\nRecorded as {record}.")).unwrap_or_default();
        let steps: String = rollback.items.iter().map(described).collect();
        let heading = if args.dry_run { "Dry run of a rollback" } else { "Rollback" };
        let servers = match &*rollback.servers {
            [] => String::new(),
            names => format!(", whose calls went to {}", one_line(&names.join(", "))),
        };
        print(format!(
            "{heading} of {}{servers}\n{steps}\n{}{recorded}",
            rollback.trace,
            conclusion(&rollback.items)
        ))?;
    }
    Ok(Exit::failed_unless(complete || args.dry_run))
}

fn undo_overlay(common: &Common, call: &ToolCall) -> ToolResult {
    let id = call.args.get("id").and_then(|id| id.as_str()).unwrap_or_default();
    match ChangeSet::open(&common.home, id).and_then(|mut set| set.undo()) {
        Ok(()) => ToolResult { content: "The files are as they were.".to_owned(), is_error: false },
        Err(problem) => {
            ToolResult { content: format!("{}: {}", problem.file, problem.cause), is_error: true }
        }
    }
}

fn described(Item { step, tool, args, status, undo, reason }: &Item) -> String {
    let call = |tool, args| clipped(&format!("{} {}", one_line(tool), json!(args)), MOST_SHOWN);
    let mut text = format!("\nStep {step}, {}: {}\n", name(*status), call(tool, args));
    if let Some(undo) = undo {
        text += &format!("  undo: {}\n", call(&undo.tool, &undo.args));
    }
    if let Some(reason) = reason {
        text += &format!("  why: {}\n", clipped(&one_line(reason), MOST_SHOWN));
    }
    text
}

fn conclusion(items: &[Item]) -> String {
    let mut tally = BTreeMap::<&str, usize>::new();
    items.iter().for_each(|item| *tally.entry(name(item.status)).or_default() += 1);
    let tally: Vec<String> = tally.iter().map(|(status, count)| format!("{count} {status}")).collect();
    let advice = items.iter().find_map(|Item { step, status, .. }| match status {
        Progress::Failed => {
            Some(format!("\nhint: mend the cause and run this again, or add `--skip {step}`"))
        }
        Progress::InDoubt => {
            Some(format!("\nhint: look at the target, then add `--force {step}` or `--skip {step}`"))
        }
        _ => None,
    });
    match items {
        [] => "It changed nothing, so there is nothing to undo.".to_owned(),
        _ => format!("{}.{}", tally.join(", "), advice.unwrap_or_default()),
    }
}

fn name(status: Progress) -> &'static str {
    match status {
        Progress::Pending => "to undo",
        Progress::Undone => "undone",
        Progress::AlreadyUndone => "already undone",
        Progress::Failed => "failed",
        Progress::InDoubt => "in doubt",
        Progress::Irreversible => "irreversible",
        Progress::Skipped => "skipped",
    }
}
