use std::path::Path;

use serde_json::json;
use tiltyard_input::count;
use tiltyard_policy::{CallPlan, PlannedStep};

use super::{call_text, compile, decision, reasons};
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{print, print_json};

pub fn plan(common: &Common, file: &Path, guard: &str, task: Option<String>) -> Result<Exit, Failure> {
    let mut plan = CallPlan::read(file)?;
    plan.task = task.or(plan.task);
    let steps = plan.check(compile(guard)?);
    let interrupted = steps.iter().filter(|step| step.verdict.interrupts()).count();
    if common.json {
        print_json(&json!({"guard": guard, "interrupted": interrupted, "steps": steps}))?;
    } else {
        for PlannedStep { step, tool, args, verdict } in &steps {
            let line = format!("{step:>3}  {:5}  {}", decision(verdict), call_text(tool, args, false));
            print(format!("{line}\n{}", reasons(verdict, "            ")).trim_end())?;
        }
        print(format!("{interrupted} of {} would be interrupted.", count(steps.len(), "step")))?;
    }
    Ok(Exit::failed_unless(interrupted == 0))
}
