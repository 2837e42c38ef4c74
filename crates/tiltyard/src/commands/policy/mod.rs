//! `policy`, and what its commands share.

mod check;
mod diff;
mod learn;
mod plan;
mod test;

use std::sync::Arc;

use serde_json::json;
use tiltyard_guard::Policy;
use tiltyard_input::{Problem, clipped};
use tiltyard_policy::Traces;
use tiltyard_trace::{Args, Verdict};

use crate::args::Common;
use crate::args::policy::PolicyCommand;
use crate::exit::{Exit, Failure};
use crate::terminal::{log, one_line};

const ARGUMENT_CHARACTERS: usize = 160;

pub fn policy(common: &Common, command: &PolicyCommand) -> Result<Exit, Failure> {
    match command {
        PolicyCommand::Check { guard, tools } => check::check(common, guard, tools.as_deref()),
        PolicyCommand::Test { files, guard } => test::test(common, files, guard.as_deref()),
        PolicyCommand::Diff(args) => diff::diff(common, args),
        PolicyCommand::Learn { traces, out } => learn::learn(common, traces, out.as_deref()),
        PolicyCommand::Plan { file, guard, task } => plan::plan(common, file, guard, task.clone()),
    }
}

fn compile(name: &str) -> Result<Arc<Policy>, Problem> {
    Policy::compile(&super::read_guard(name)?).map(Arc::new)
}

/// Does the work, and warns of the files and records that it could not read.
pub(super) fn over_traces<T>(
    common: &Common,
    targets: &[String],
    work: impl FnOnce(&mut Traces) -> Result<T, Problem>,
) -> Result<(T, Vec<Problem>), Failure> {
    let mut traces = Traces::find(&common.home, targets)?;
    match work(&mut traces) {
        Ok(done) => {
            traces.unreadable.iter().for_each(|problem| log(format!("warning: {problem}")));
            Ok((done, traces.unreadable))
        }
        Err(problem) => Err(Failure([traces.unreadable, vec![problem]].concat())),
    }
}

fn decision(verdict: &Verdict) -> String {
    let is_moot = verdict.observed_only && verdict.interrupts();
    format!("{}{}", verdict.decision, if is_moot { " (observed only)" } else { "" })
}

/// A line for each.
fn reasons(verdict: &Verdict, indent: &str) -> String {
    let lines = verdict
        .reasons
        .iter()
        .map(|reason| format!("{indent}{}: {}\n", reason.rule, one_line(&reason.message)));
    lines.collect()
}

fn call_text(tool: &str, args: &Args, full: bool) -> String {
    let args = clipped(&json!(args).to_string(), if full { usize::MAX } else { ARGUMENT_CHARACTERS });
    one_line(&format!("{tool} {args}"))
}
