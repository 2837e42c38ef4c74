use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::json;
use tiltyard_input::{Flaw, Problem, count};
use tiltyard_live::{OPERATOR, State};
use tiltyard_mcp::{Pin, Pins};
use tiltyard_trace::ActKind;

use super::list::titled;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{log, one_line, print, print_json};

#[derive(Args)]
pub struct PinsArgs {
    #[command(subcommand)]
    command: Option<PinsCommand>,
}

#[derive(Subcommand)]
enum PinsCommand {
    /// The pinned tools, and which of them have changed
    List(Selection),
    /// What has changed in the tools' definitions; exits 1 if anything has
    Diff(Selection),
    /// Pin the changed definitions, so that their tools can be called again
    Accept(Selection),
}

#[derive(Args, Default)]
struct Selection {
    /// Only this server's tools
    server: Option<String>,
    /// Only this tool, by its server's name for it
    tool: Option<String>,
}

#[derive(Serialize)]
struct Row {
    server: String,
    tool: String,
    status: &'static str,
    diff: Option<String>,
}

pub fn pins(common: &Common, args: &PinsArgs) -> Result<Exit, Failure> {
    let (state, everything) = (State::open(&common.home)?, PinsCommand::List(Selection::default()));
    let command = args.command.as_ref().unwrap_or(&everything);
    let (PinsCommand::List(selection) | PinsCommand::Diff(selection) | PinsCommand::Accept(selection)) =
        command;
    let (mut all, mut rows) = (Pins::all(&state)?, Vec::new());
    selection.check(&all)?;
    for pins in
        all.iter_mut().filter(|pins| selection.server.as_ref().is_none_or(|only| *only == pins.server))
    {
        let before = pins.clone();
        for (tool, pin) in &mut pins.tools {
            let is_wanted = pin.offered.is_some() || matches!(command, PinsCommand::List(_));
            if is_wanted && selection.tool.as_ref().is_none_or(|only| only == tool) {
                let diff = pin.offered.is_some().then(|| pin.diff());
                if let PinsCommand::Accept(_) = command {
                    pin.accept();
                }
                rows.push(Row {
                    server: before.server.clone(),
                    tool: tool.clone(),
                    status: status(pin),
                    diff,
                });
            }
        }
        if *pins != before {
            pins.save(&state)?;
            let tools =
                Vec::from_iter(rows.iter().filter(|row| row.server == pins.server).map(|row| &*row.tool));
            state.office(OPERATOR).record(ActKind::AcceptTools, &pins.server, tools.join(", "))?;
        }
    }
    if common.json { print_json(&json!({"pins": rows})) } else { show(command, &rows) }?;
    Ok(Exit::failed_unless(rows.is_empty() || !matches!(command, PinsCommand::Diff(_))))
}

impl Selection {
    fn check(&self, all: &[Pins]) -> Result<(), Problem> {
        let problem = |flaw: Flaw| Problem::new("", flaw.cause, flaw.fix);
        let Some(server) = &self.server else { return Ok(()) };
        let pins = all.iter().find(|pins| pins.server == *server);
        let pins = pins
            .ok_or_else(|| problem(Flaw::unknown("server", server, all.iter().map(|pins| &*pins.server))))?;
        match self.tool.as_ref().filter(|tool| !pins.tools.contains_key(*tool)) {
            Some(tool) => Err(problem(Flaw::unknown("tool", tool, pins.tools.keys().map(String::as_str)))),
            None => Ok(()),
        }
    }
}

fn status(pin: &Pin) -> &'static str {
    match (&pin.pinned, &pin.offered) {
        (None, _) => "clashing",
        (_, Some(_)) => "changed",
        (_, None) => "pinned",
    }
}

fn show(command: &PinsCommand, rows: &[Row]) -> Result<(), Problem> {
    match command {
        PinsCommand::List(_) if rows.is_empty() => {
            log("No tool is pinned yet. `tiltyard proxy` pins each that it sees.")
        }
        PinsCommand::List(_) => {
            let cells = |row: &Row| vec![row.server.clone(), row.tool.clone(), row.status.to_owned()];
            print(titled(&["Server", "Tool", "Status"], rows.iter().map(cells)))?;
        }
        _ if rows.is_empty() => log("No tool has changed."),
        _ => {
            for Row { server, tool, diff, .. } in rows {
                print(format!(
                    "{} of {}\n{}",
                    one_line(tool),
                    one_line(server),
                    diff.as_deref().unwrap_or_default()
                ))?;
            }
            if let PinsCommand::Accept(_) = command {
                log(format!("Accepted {}.", count(rows.len(), "change")));
            }
        }
    }
    Ok(())
}
