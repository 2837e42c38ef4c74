use serde_json::json;
use tiltyard_runs::{Divergence, Replayer, Store};

use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::terminal::{count, print, print_json};

pub fn replay(common: &Common, target: &str) -> Result<Exit, Failure> {
    let store = Store::open(&common.home)?;
    let (board, one) = store.find(target)?;
    let ids = one.map_or_else(|| board.episodes().map(|episode| episode.id.clone()).collect(), |id| vec![id]);
    let replayer = Replayer::new(&board.info.kind, &store.pins(&board.run_id)?)?;
    let mut divergences = Vec::new();
    for id in &ids {
        divergences.extend(replayer.replay(id, store.events(&id.to_string())?)?);
    }

    if common.json {
        print_json(&json!({"run_id": board.run_id, "replayed": ids.len(), "divergences": divergences}))?;
    } else {
        for Divergence { episode, step, path, recorded, replayed } in &divergences {
            print(format!(
                "{episode} diverges at step {step} {path}\n  recorded: {recorded}\n  replayed: {replayed}"
            ))?;
        }
        let found = if divergences.is_empty() {
            "no divergence".to_owned()
        } else {
            format!("{} diverged", divergences.len())
        };
        print(format!("Replayed {} of run {}: {found}.", count(ids.len(), "episode"), board.run_id))?;
    }
    Ok(Exit::failed_unless(divergences.is_empty()))
}
