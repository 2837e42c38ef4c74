//! How a command ends.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};
use tiltyard_input::Problem;

use crate::terminal::{log, print_json};

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Done,
    Failed,
    BadInput,
    Inconclusive,
    Interrupted,
    /// The status of a confined program.
    Passed(u8),
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Failed => 1,
            Self::BadInput => 2,
            Self::Inconclusive => 3,
            Self::Interrupted => 130,
            Self::Passed(status) => status,
        }
    }

    pub fn failed_unless(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Failed }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit.code())
    }
}

/// Why a command could not do its work.
pub struct Failure(pub Vec<Problem>);

impl Failure {
    pub fn report(self, as_json: bool) -> Exit {
        self.0.iter().for_each(|problem| log(format!("error: {problem}")));
        if as_json {
            // If stdout itself is what failed, the line above has said so.
            let _ = print_json(&json!({"problems": problems_json(&self.0)}));
        }
        Exit::BadInput
    }
}

impl<T: Into<Problem>> From<T> for Failure {
    fn from(problem: T) -> Self {
        Self(vec![problem.into()])
    }
}

pub fn problems_json(problems: &[Problem]) -> Vec<Value> {
    let json = |Problem { file, place, cause, fix }: &Problem| {
        let (line, column) = place.as_ref().map(|place| (place.line, place.column)).unzip();
        json!({"file": file, "line": line, "column": column, "cause": cause, "fix": fix})
    };
    problems.iter().map(json).collect()
}

/// A flag that Ctrl-C or a termination signal raises. A second one ends the process at once.
pub fn interrupt_flag() -> &'static AtomicBool {
    static RAISED: AtomicBool = AtomicBool::new(false);
    // Without the handler a signal kills the process, which loses no finished episode either.
    let _ = ctrlc::set_handler(|| {
        if RAISED.swap(true, Ordering::Relaxed) {
            std::process::exit(Exit::Interrupted.code().into());
        }
    });
    &RAISED
}
