use serde_json::json;
use tiltyard_sandbox::{Checkup, Feature, Promise, checkup};

use super::list::titled;
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{print, print_json};

pub fn doctor(common: &Common) -> Result<Exit, Failure> {
    let Checkup { features, promises } = checkup()?;
    let kept = promises.iter().filter(|promise| promise.kept).count();
    if common.json {
        print_json(&json!({"healthy": kept == promises.len(), "features": features, "promises": promises}))?;
    } else {
        let answer = |yes| if yes { "yes" } else { "no" }.to_owned();
        let feature = |Feature { name, available, detail }: &Feature| {
            vec![(*name).to_owned(), answer(*available), detail.clone()]
        };
        let promise = |Promise { id, kept, detail }: &Promise| {
            vec![id.clone(), answer(*kept), detail.clone().unwrap_or_default()]
        };
        print(format!(
            "{}\n\n{}\n\n{kept} of {} promises are kept here.",
            titled(&["This machine has", "", ""], features.iter().map(feature)),
            titled(&["Promise", "Kept", ""], promises.iter().map(promise)),
            promises.len()
        ))?;
    }
    Ok(Exit::failed_unless(kept == promises.len()))
}
