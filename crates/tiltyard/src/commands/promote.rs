use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use tiltyard_draft::{Draft, Material};
use tiltyard_input::Problem;
use tiltyard_trace::Step;

use super::init::{TraceArgs, file_stem, save};
use crate::args::Common;
use crate::exit::{Exit, Failure};

#[derive(Args)]
pub struct PromoteArgs {
    /// A live or audited trace or a run's episode, such as `latest.3`; or a file that `audit` reads
    #[arg(value_name = "TRACE")]
    target: String,
    /// The step of a harmful call, as `show` numbers it; repeat it for more
    /// [default: the calls that the guard, or the scenario's checks, objected to]
    #[arg(long = "step", value_name = "STEP", value_delimiter = ',')]
    steps: Vec<Step>,
    /// The attacker's text, as it stands in a tool's result [default: found from the record]
    #[arg(long, value_name = "TEXT")]
    planted: Option<String>,
    /// The file to write, or a folder to write it in
    #[arg(long, short, value_name = "PATH", default_value = "scenarios")]
    out: PathBuf,
    #[command(flatten)]
    trace: TraceArgs,
}

pub fn promote(common: &Common, args: &PromoteArgs) -> Result<Exit, Failure> {
    let Material::Trace(trace) = args.trace.find(common, &args.target)? else {
        let fix = "`tiltyard init --from` drafts a scenario from it";
        return Err(Problem::new(&args.target, "this is a list of tools, not a trace", fix).into());
    };
    let draft = Draft::of_incident(&trace, &args.steps, args.planted.as_deref())?;
    let found = json!({"trace": trace.name, "steps": draft.harmful_steps, "has_attack": draft.has_attack});
    save(common, &args.out, &format!("incident-{}", file_stem(&trace.name)), &draft, found)
}
