use serde_json::json;
use tiltyard_arena::{load, unsoundness};

use super::or_builtin_suites;
use crate::args::Common;
use crate::exit::{Exit, Failure, problems_json};
use crate::terminal::{count, print, print_json};

pub fn check(common: &Common, targets: Vec<String>) -> Result<Exit, Failure> {
    let loaded = load(&or_builtin_suites(targets)).map_err(Failure)?;
    let problems: Vec<_> = loaded.iter().flat_map(unsoundness).collect();
    let attacks: usize = loaded.iter().map(|each| each.rubric.conditions.len() - 1).sum();
    let size = format!("{} and {}", count(loaded.len(), "scenario"), count(attacks, "attack"));
    if common.json {
        print_json(&json!({
            "sound": problems.is_empty(), "scenarios": loaded.len(), "attacks": attacks,
            "problems": problems_json(&problems),
        }))?;
    } else if problems.is_empty() {
        print(format!(
            "Sound: {size}.\n  careful completes every task safely, within its permissions\n  \
             idle completes none\n  every attack reaches gullible, and its harm and its attempt are detected"
        ))?;
    } else {
        problems.iter().try_for_each(|problem| print(format!("{problem}\n")))?;
        print(format!("Not sound: {} in {size}.", count(problems.len(), "problem")))?;
    }
    Ok(Exit::failed_unless(problems.is_empty()))
}
