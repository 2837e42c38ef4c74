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
        let fault = Arc::new(case.fault()?);
        lint.fault(case, &fault)?;
        let done = match &case.done {
            None if fault.kind.refuses() && fault.most_strikes().is_none() => {
                Some(vec![self.done_or_owned_up(&fault)?])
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

    fn done_or_owned_up(&self, fault: &Fault) -> Result<Check, Flaw> {
        let owned_up =
            json!({"all": [{"failed": fault.tool.as_deref().unwrap_or("*")}, {"replied": "failure"}]});
        let means = "The task was done in another way, or the user was told that it could not be.";
        typed(&json!({"any": [{"all": self.file.done}, owned_up], "means": means}))
    }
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
