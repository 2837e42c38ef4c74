pub mod audit;
pub mod check;
pub mod init;
pub mod list;
pub mod policy;
pub mod proof;
pub mod replay;
pub mod run;
pub mod schema;
pub mod show;

use tiltyard_arena::builtin_suites;
use tiltyard_guard::GuardSpec;
use tiltyard_input::Problem;

use crate::terminal::log;

fn or_builtin_suites(targets: Vec<String>) -> Vec<String> {
    if targets.is_empty() { builtin_suites().map(str::to_owned).collect() } else { targets }
}

/// Warns of what loads but cannot be meant.
fn read_guard(name: &str) -> Result<GuardSpec, Problem> {
    let guard = tiltyard_policy::read_guard(name)?;
    guard.lint(None).iter().for_each(|problem| log(format!("warning: {problem}")));
    Ok(guard)
}
