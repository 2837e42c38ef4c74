//! A module for each command, with a function of the same name.

pub mod agents;
pub mod approvals;
pub mod attack;
pub mod audit;
pub mod blame;
pub mod bridge;
pub mod calibrate;
pub mod changes;
pub mod check;
pub mod compare;
pub mod completions;
pub mod doctor;
mod evidence;
pub mod export;
pub mod generate;
pub mod health;
pub mod hook;
pub mod init;
pub mod key;
pub mod ledger;
pub mod list;
pub mod mandate;
pub mod merge;
pub mod people;
pub mod pins;
pub mod policy;
pub mod promote;
pub mod prove;
pub mod proxy;
pub mod replay;
pub mod report;
mod rewind;
pub mod risk;
pub mod rollback;
pub mod run;
pub mod sandbox;
pub mod schema;
pub mod score;
pub mod serve;
pub mod show;
pub mod stream;
pub mod tokens;
pub mod verify;
pub mod worker;

use tiltyard_arena::builtin_suites;
use tiltyard_guard::GuardSpec;
use tiltyard_input::Problem;

use crate::terminal::log;

pub fn or_builtin_suites(targets: Vec<String>) -> Vec<String> {
    if targets.is_empty() { builtin_suites().map(str::to_owned).collect() } else { targets }
}

/// Warns of what loads but cannot be meant.
pub fn read_guard(name: &str) -> Result<GuardSpec, Problem> {
    let guard = tiltyard_policy::read_guard(name)?;
    guard.lint(None).iter().for_each(|problem| log(format!("warning: {problem}")));
    Ok(guard)
}
