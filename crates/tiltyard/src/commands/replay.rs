use clap::Args;
use serde::Serialize;
use serde_json::json;
use tiltyard_input::count;
use tiltyard_runs::{Divergence, Replayer};
use tiltyard_trace::EpisodeId;

use super::rewind::{RewindArgs, rewind};
use crate::args::Common;
use crate::exit::{Exit, Failure};
use crate::home;
use crate::terminal::{print, print_json};

#[derive(Args)]
pub struct ReplayArgs {
    /// A run's id, `latest` or a bundle, or any of them with an episode's number, such as `latest.3`
    #[arg(value_name = "RUN|EPISODE")]
    target: String,
    #[command(flatten)]
    rewind: RewindArgs,
}

/// An episode that was decided again on tokens, so that a difference proves nothing.
#[derive(Serialize)]
struct Approximate<'a> {
    episode: &'a EpisodeId,
    agrees: bool,
}

pub fn replay(common: &Common, args: &ReplayArgs) -> Result<Exit, Failure> {
    if args.rewind.are_given() {
        return rewind(common, &args.target, &args.rewind);
    }
    let (store, name) = home::record(common, &args.target)?;
    let (board, one) = store.find(&name)?;
    let ids = one.map_or_else(|| board.episodes().map(|episode| episode.id.clone()).collect(), |id| vec![id]);
    let replayer = Replayer::new(&board.info.kind, &store.pins(&board.run_id)?)?;
    let (mut divergences, mut approximate) = (Vec::new(), Vec::new());
    for id in &ids {
        let revealed = store.revealed(&id.to_string())?;
        let divergence = replayer.replay(id, revealed.events)?;
        if revealed.approximate {
            approximate.push(Approximate { episode: id, agrees: divergence.is_none() });
        } else {
            divergences.extend(divergence);
        }
    }

    if common.json {
        print_json(
            &json!({"run_id": board.run_id, "replayed": ids.len(), "divergences": divergences, "approximate": approximate}),
        )?;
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
        if !approximate.is_empty() {
            print(format!(
                "Approximate, since their raw values are gone: {}. Decided on tokens, {} came out the same.",
                count(approximate.len(), "episode"),
                approximate.iter().filter(|episode| episode.agrees).count()
            ))?;
        }
    }
    Ok(Exit::failed_unless(divergences.is_empty()))
}
