use clap::{Args, Subcommand};
use serde::Serialize;
use serde_json::json;
use tiltyard_input::{Flaw, Problem, count};
use tiltyard_live::{OPERATOR, State};
use tiltyard_mcp::{Pin, Pins};
use tiltyard_trace::ActKind;

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::home;
use crate::terminal::{log, one_line, print, print_json, titled};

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
    let everything = PinsCommand::List(Selection::default());
    let command = args.command.as_ref().unwrap_or(&everything);
    let rows = match command {
        PinsCommand::List(selection) => home::list(common, |state| selection.rows(&Pins::all(state)?))?,
        PinsCommand::Diff(selection) => selection.changes(&Pins::all(&home::state(common)?)?)?,
        PinsCommand::Accept(selection) => accept(&home::state(common)?, selection)?,
    };
    if common.json { print_json(&json!({"pins": rows})) } else { show(command, &rows) }?;
    Ok(Exit::failed_unless(rows.is_empty() || !matches!(command, PinsCommand::Diff(_))))
}

fn accept(state: &State, selection: &Selection) -> Result<Vec<Row>, Problem> {
    let all = Pins::all(state)?;
    let mut rows = selection.changes(&all)?;
    for mut pins in all {
        let mut accepted = Vec::new();
        for row in rows.iter_mut().filter(|row| row.server == pins.server) {
            let pin = &mut pins.tools[&row.tool];
            pin.accept();
            row.status = status(pin);
            accepted.push(row.tool.clone());
        }
        if !accepted.is_empty() {
            pins.save(state)?;
            state.office(OPERATOR).record(ActKind::AcceptTools, &pins.server, accepted.join(", "))?;
        }
    }
    Ok(rows)
}

impl Selection {
    fn rows(&self, all: &[Pins]) -> Result<Vec<Row>, Problem> {
        self.check(all)?;
        let admits = |only: &Option<String>, name: &String| only.as_ref().is_none_or(|only| only == name);
        let mut rows = Vec::new();
        for Pins { server, tools } in all.iter().filter(|pins| admits(&self.server, &pins.server)) {
            for (tool, pin) in tools.iter().filter(|(tool, _)| admits(&self.tool, tool)) {
                let diff = pin.offered.is_some().then(|| pin.diff());
                rows.push(Row { server: server.clone(), tool: tool.clone(), status: status(pin), diff });
            }
        }
        Ok(rows)
    }

    fn changes(&self, all: &[Pins]) -> Result<Vec<Row>, Problem> {
        Ok(self.rows(all)?.into_iter().filter(|row| row.diff.is_some()).collect())
    }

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
