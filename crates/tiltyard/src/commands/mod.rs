pub mod audit;
pub mod check;
pub mod init;
pub mod list;
pub mod proof;
pub mod replay;
pub mod run;
pub mod schema;
pub mod show;

use tiltyard_arena::builtin_suites;
use tiltyard_guard::GuardSpec;
use tiltyard_input::{Problem, Source};

fn or_builtin_suites(targets: Vec<String>) -> Vec<String> {
    if targets.is_empty() { builtin_suites().map(str::to_owned).collect() } else { targets }
}

fn read_guard(name: &str) -> Result<GuardSpec, Problem> {
    GuardSpec::load(name, |path| Source::read(path, Source::CONFIG_LIMIT))
}
