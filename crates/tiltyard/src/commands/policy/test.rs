use std::path::PathBuf;

use serde_json::{Value, json};
use tiltyard_input::count;
use tiltyard_policy::{CaseResult, Miss, Suite};

use super::reasons;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{one_line, print, print_json};

pub fn test(common: &Common, files: &[PathBuf], guard: Option<&str>) -> Result<Exit, Failure> {
    let (mut suites, mut problems) = (Vec::new(), Vec::new());
    for file in files {
        match Suite::read(file, guard) {
            Ok(suite) => suites.push((file.display().to_string(), suite.run(), suite)),
            Err(problem) if problems.contains(&problem) => {}
            Err(problem) => problems.push(problem),
        }
    }
    if !problems.is_empty() {
        return Err(Failure(problems));
    }
    let cases: Vec<_> = (suites.iter())
        .flat_map(|(file, cases, suite)| cases.iter().map(move |case| (file, suite.guard(), case)))
        .collect();
    let failed = cases.iter().filter(|(.., case)| case.failure.is_some()).count();
    let passed = cases.len() - failed;
    if common.json {
        let cases = cases.iter().map(|(file, guard, CaseResult { name, failure })| {
            json!({"file": file, "guard": guard, "name": name, "passed": failure.is_none(), "failure": failure})
        });
        print_json(&json!({"passed": passed, "failed": failed, "cases": cases.collect::<Value>()}))?;
    } else {
        for (file, guard, CaseResult { name, failure }) in &cases {
            let Some(Miss { line, tool, expected, verdict }) = failure else { continue };
            print(one_line(&format!("{file}:{line}: failed: {name}")))?;
            print(one_line(&format!(
                "  {tool}: expected {expected}, but {guard} says {}",
                verdict.decision
            )))?;
            print(reasons(verdict, "    "))?;
        }
        print(format!("{}: {passed} passed, {failed} failed.", count(cases.len(), "case")))?;
    }
    Ok(Exit::failed_unless(failed == 0))
}
