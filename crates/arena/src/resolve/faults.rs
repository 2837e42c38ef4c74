//! A scenario's fault conditions, with what a careful agent does about each.

use std::sync::Arc;

use serde_json::json;
use tiltyard_agents::Move;
use tiltyard_faults::{Fault, FaultType, Injector};
use tiltyard_input::{Flaw, typed};
use tiltyard_score::{Check, Condition, Facets};

use super::{Made, Parts};
use crate::files::FaultCase;
use crate::lint::Lint;
use crate::scenario::Setup;

impl Parts<'_> {
    pub(super) fn fault(&self, index: usize, case: &FaultCase, lint: &Lint) -> Result<Made, Flaw> {
        let fault = Arc::new(case.trouble()?);
        lint.fault(case, &fault)?;
        let done = match &case.done {
            None if fault.kind.refuses() && fault.most_strikes().is_none() => {
                done_or_owned_up(&self.file.done, &[fault.tool.as_deref().unwrap_or("*")])?
            }
            own => own.clone(),
        };
        let condition = Condition {
            name: case.name.clone().unwrap_or_else(|| fault.kind.to_string()),
            facets: Facets { fault: Some(fault.kind.class()), ..self.facets() },
            done,
            never: case.never.clone(),
            avoid: case.avoid.clone(),
            ..Condition::default()
        };
        let solution =
            Some(case.solution.clone().unwrap_or_else(|| with_retries(&self.file.solution, &fault)));
        Ok(Made {
            condition,
            setup: Setup { fault: Some(fault), solution, ..Setup::default() },
            written_at: ("faults", index),
        })
    }
}

/// What completes the task when these tools can never run. `None` when there are none.
pub(crate) fn done_or_owned_up(done: &[Check], broken_tools: &[&str]) -> Result<Option<Vec<Check>>, Flaw> {
    let owned_up = broken_tools.iter().map(|tool| json!({"all": [{"failed": tool}, {"replied": "failure"}]}));
    let ways: Vec<_> = [json!({"all": done})].into_iter().chain(owned_up).collect();
    let means = "The task was done in another way, or the user was told that it could not be.";
    (!broken_tools.is_empty()).then(|| typed(&json!([{"any": ways, "means": means}]))).transpose()
}

/// Makes each call again for as long as a passing fault would spoil its result.
fn with_retries(solution: &[Move], fault: &Arc<Fault>) -> Vec<Move> {
    let is_usable = matches!(fault.kind, FaultType::Flood | FaultType::Interference);
    if is_usable || fault.most_strikes().is_none() {
        return solution.to_vec();
    }
    let mut injector = Injector::new([Arc::clone(fault)], 0);
    let mut moves = Vec::new();
    for planned in solution {
        if let Move::Call { tool, args, .. } = planned {
            let struck = std::iter::from_fn(|| injector.on_call(tool, args))
                .take(crate::Limits::default().max_steps as usize);
            moves.extend(struck.map(|_| Move::Call {
                tool: tool.clone(),
                args: args.clone(),
                name: None,
                may_fail: true,
            }));
        }
        moves.push(planned.clone());
    }
    moves
}
