//! The command line: arguments, wiring and printing.

mod advice;
mod args;
mod cast;
mod chores;
mod ci;
mod commands;
mod console_args;
mod disturb;
mod embedding;
mod exit;
mod files;
mod help;
mod home;
mod judging;
mod lifecycle;
mod live_args;
mod nats_arg;
mod policy_args;
mod record;
mod relay_args;
mod results;
mod run_args;
mod sandbox_args;
mod searching;
mod settings;
mod signals;
mod teamwork;
mod terminal;
mod timeline;
mod trading;
mod upstream_args;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::args::{Cli, Command};
use crate::commands::{
    agents, approvals, audit, blame, calibrate, changes, check, compare, doctor, hook, init, list, mandate,
    pins, policy, promote, proof, proxy, replay, rollback, run, sandbox, schema, score, serve, show, tokens,
};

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
    let result = match command {
        Command::Run(args) => run::run(&common, &args),
        Command::Score(args) => score::score(&common, &args),
        Command::Calibrate(args) => calibrate::calibrate(&common, &args),
        Command::Compare(args) => compare::compare(&common, &args),
        Command::Health(args) => commands::health::health(&common, &args),
        Command::Risk(args) => commands::risk::risk(&common, &args),
        Command::Attack(args) => commands::attack::attack(&common, &args),
        Command::Prove(args) => commands::prove::prove(&common, &args),
        Command::Check(args) => check::check(&common, args),
        Command::Init(args) => init::init(&common, &args),
        Command::Generate(args) => commands::generate::generate(&common, *args),
        Command::Bridge { url } => run::bridge(&url),
        Command::Audit(args) => audit::audit(&common, &args),
        Command::Proxy(args) => proxy::proxy(&common, &args),
        Command::Hook(args) => hook::hook(&common, &args),
        Command::Serve(args) => serve::serve(&common, &args),
        Command::Tokens(args) => tokens::tokens(&common, &args),
        Command::Agents(args) => agents::agents(&common, &args),
        Command::People(args) => commands::people::people(&common, &args),
        Command::Report(args) => commands::report::report(&common, &args),
        Command::Pins(args) => pins::pins(&common, &args),
        Command::Rollback(args) => rollback::rollback(&common, &args),
        Command::Sandbox(args) => Ok(sandbox::sandbox(&common, &args)),
        Command::Changes { command } => changes::changes(&common, command),
        Command::Doctor { agent: None } => doctor::doctor(&common),
        Command::Doctor { agent: Some(agent) } => doctor::remote(&common, &agent),
        Command::Promote(args) => promote::promote(&common, &args),
        Command::Approvals { command } => approvals::approvals(&common, command),
        Command::Mandate(command) => mandate::mandate(&common, command),
        Command::Policy(command) => policy::policy(&common, command),
        Command::List(what) => list::list(&common, what),
        Command::Show(args) => show::show(&common, &args),
        Command::Export { run, out } => proof::export(&common, &run, &out),
        Command::Verify { target, key } => proof::verify(&common, &target, key.as_deref()),
        Command::Replay { target, rewind } if rewind.are_given() => {
            commands::rewind::rewind(&common, &target, &rewind)
        }
        Command::Replay { target, .. } => replay::replay(&common, &target),
        Command::Blame(args) => blame::blame(&common, &args),
        Command::Key { command } => proof::key(&common, command),
        Command::Ledger { command } => commands::ledger::ledger(&common, command),
        Command::Stream(args) => commands::stream::stream(&common, &args),
        Command::Worker(args) => commands::worker::worker(&common, &args),
        Command::Merge(args) => commands::merge::merge(&common, &args),
        Command::Completions { shell } => help::completions(shell),
        Command::Schema { format } => schema::schema(format),
    };
    result.unwrap_or_else(|failure| failure.report(common.json)).into()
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
