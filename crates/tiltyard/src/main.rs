//! The command line: arguments, wiring and printing.

mod args;
mod commands;
mod exit;
mod files;
mod policy_args;
mod results;
mod terminal;
mod timeline;

use std::process::ExitCode;

use clap::Parser;

use crate::args::{Cli, Command};
use crate::commands::{audit, check, init, list, policy, proof, replay, run, schema, show};

/// Reading traces makes many small allocations, on which this is markedly faster than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Cli { common, command } = Cli::parse();
    let result = match command {
        Command::Run(args) => run::run(&common, &args),
        Command::Check { targets } => check::check(&common, targets),
        Command::Init { path } => init::init(&common, &path),
        Command::Audit(args) => audit::audit(&common, &args),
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
