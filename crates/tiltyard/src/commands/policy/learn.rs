use std::path::Path;

use serde_json::json;
use tiltyard_input::{Problem, count};
use tiltyard_runs::merge;

use super::over_traces;
use crate::args::Common;
use crate::exit::{Exit, Failure, problems_json};
use crate::files::{Output, write_whole};
use crate::terminal::{print, print_json};

pub fn learn(common: &Common, targets: &[String], out: Option<&Path>) -> Result<Exit, Failure> {
    // A learned profile is there to be edited, so it is never replaced.
    if let Some(path) = out.filter(|path| path.is_file()) {
        let cause = "it exists, and may have been edited, so it was left as it is";
        return Err(Problem::new(path.display(), cause, "give another path, or delete it first").into());
    }
    let (learned, unreadable) = over_traces(common, targets, tiltyard_policy::learn)?;
    let profile = learned.profile();
    if let Some(path) = out {
        write_whole(&Output::PROFILE, path, |file| writeln!(file, "{profile}"))?;
    }
    if common.json {
        let extra = json!({"out": out.map(Path::to_string_lossy), "profile": profile, "problems": problems_json(&unreadable)});
        let mut document = json!(learned);
        merge(&mut document, extra);
        print_json(&document)?;
    } else if let Some(path) = out {
        let limits = count(learned.tools.values().map(|usage| usage.limits.len()).sum(), "argument limit");
        print(learned.evidence().join("\n"))?;
        print(format!("Wrote {}: {} and {limits}.", path.display(), count(learned.tools.len(), "tool")))?;
    } else {
        print(profile)?;
    }
    Ok(Exit::Done)
}
