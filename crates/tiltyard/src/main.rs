//! The command line: arguments, wiring and printing.

mod args;
mod commands;
mod exit;
mod files;
mod live_args;
mod policy_args;
mod relay_args;
mod results;
mod terminal;
mod timeline;
mod upstream_args;

use std::process::ExitCode;

use clap::Parser;

use crate::args::{Cli, Command};
use crate::commands::{
    agents, approvals, audit, check, hook, init, list, pins, policy, promote, proof, proxy, replay, rollback,
    run, schema, serve, show, tokens,
};

/// Reading traces makes many small allocations, on which this is markedly faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Cli { common, command } = Cli::parse();
    let result = match command {
        Command::Run(args) => run::run(&common, &args),
        Command::Check { targets } => check::check(&common, targets),
        Command::Init(args) => init::init(&common, &args),
        Command::Bridge { url } => run::bridge(&url),
        Command::Audit(args) => audit::audit(&common, &args),
        Command::Proxy(args) => proxy::proxy(&common, &args),
        Command::Hook(args) => hook::hook(&common, &args),
        Command::Serve(args) => serve::serve(&common, &args),
        Command::Tokens(args) => tokens::tokens(&common, &args),
        Command::Agents(args) => agents::agents(&common, &args),
        Command::Pins(args) => pins::pins(&common, &args),
        Command::Rollback(args) => rollback::rollback(&common, &args),
        Command::Promote(args) => promote::promote(&common, &args),
        Command::Approvals { command } => approvals::approvals(&common, command),
        Command::Policy(command) => policy::policy(&common, command),
        Command::List(what) => list::list(&common, what),
        Command::Show(args) => show::show(&common, &args),
        Command::Export { run, out } => proof::export(&common, &run, &out),
        Command::Verify { target, key } => proof::verify(&common, &target, key.as_deref()),
        Command::Replay { target } => replay::replay(&common, &target),
        Command::Key => proof::key(&common),
        Command::Schema { format } => schema::schema(format),
    };
    result.unwrap_or_else(|failure| failure.report(common.json)).into()
}
