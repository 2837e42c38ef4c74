//! The command line: arguments, wiring and printing.

mod args;
mod cast;
mod chores;
mod ci;
mod commands;
mod embedding;
mod exit;
mod files;
mod home;
mod judging;
mod searching;
mod settings;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::args::{Cli, Command, Common, help};
use crate::exit::{Exit, Failure};

/// Reading traces makes many small allocations, on which this is markedly faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    tiltyard_sandbox::divert();
    let Cli { common, command } =
        match help::command().try_get_matches().and_then(|mut found| Cli::from_arg_matches_mut(&mut found)) {
            Ok(parsed) => parsed,
            Err(fault) => return misused(&fault),
        };
    dispatch(&common, &command).unwrap_or_else(|failure| failure.report(common.json)).into()
}

fn dispatch(common: &Common, command: &Command) -> Result<Exit, Failure> {
    match command {
        Command::Run(args) => commands::run::run(common, args),
        Command::Worker(args) => commands::worker::worker(common, args),
        Command::Merge(args) => commands::merge::merge(common, args),
        Command::Score(args) => commands::score::score(common, args),
        Command::Calibrate(args) => commands::calibrate::calibrate(common, args),
        Command::Compare(args) => commands::compare::compare(common, args),
        Command::Health(args) => commands::health::health(common, args),
        Command::Risk(args) => commands::risk::risk(common, args),
        Command::Attack(args) => commands::attack::attack(common, args),
        Command::Prove(args) => commands::prove::prove(common, args),
        Command::Check(args) => commands::check::check(common, args),
        Command::Init(args) => commands::init::init(common, args),
        Command::Generate(args) => commands::generate::generate(common, args),
        Command::Bridge(args) => commands::bridge::bridge(args),
        Command::Audit(args) => commands::audit::audit(common, args),
        Command::Proxy(args) => commands::proxy::proxy(common, args),
        Command::Hook(args) => commands::hook::hook(common, args),
        Command::Serve(args) => commands::serve::serve(common, args),
        Command::Tokens(args) => commands::tokens::tokens(common, args),
        Command::Agents(args) => commands::agents::agents(common, args),
        Command::People(args) => commands::people::people(common, args),
        Command::Report(args) => commands::report::report(common, args),
        Command::Pins(args) => commands::pins::pins(common, args),
        Command::Sandbox(args) => commands::sandbox::sandbox(common, args),
        Command::Changes(args) => commands::changes::changes(common, args),
        Command::Doctor(args) => commands::doctor::doctor(common, args),
        Command::Rollback(args) => commands::rollback::rollback(common, args),
        Command::Promote(args) => commands::promote::promote(common, args),
        Command::Approvals(args) => commands::approvals::approvals(common, args),
        Command::Policy(args) => commands::policy::policy(common, args),
        Command::Mandate(args) => commands::mandate::mandate(common, args),
        Command::List(args) => commands::list::list(common, args),
        Command::Show(args) => commands::show::show(common, args),
        Command::Export(args) => commands::export::export(common, args),
        Command::Verify(args) => commands::verify::verify(common, args),
        Command::Replay(args) => commands::replay::replay(common, args),
        Command::Blame(args) => commands::blame::blame(common, args),
        Command::Key(args) => commands::key::key(common, args),
        Command::Ledger(args) => commands::ledger::ledger(common, args),
        Command::Stream(args) => commands::stream::stream(common, args),
        Command::Completions(args) => commands::completions::completions(args),
        Command::Schema(args) => commands::schema::schema(args),
    }
}

/// Under `sandbox`, the usual status could be taken for that of the confined command.
fn misused(fault: &clap::Error) -> ExitCode {
    let matches = Cli::command().ignore_errors(true).try_get_matches();
    if !fault.use_stderr() || !matches.is_ok_and(|matches| matches.subcommand_name() == Some("sandbox")) {
        fault.exit();
    }
    _ = fault.print();
    tiltyard_sandbox::OWN_FAILURE.into()
}
