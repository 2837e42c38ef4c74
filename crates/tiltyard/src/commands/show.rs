use std::cmp::Reverse;

use serde_json::json;
use tiltyard_runs::Store;
use tiltyard_score::{Outcome, Scoreboard};

use super::list::{EPISODE_HEADING, episode_row, titled};
use crate::args::{Common, ShowArgs};
use crate::exit::{Exit, Failure};
use crate::results::{episode_json, present, results_json, results_text};
use crate::terminal::{print, print_json};
use crate::timeline::timeline;

const GRAVEST_SHOWN: usize = 10;

pub fn show(common: &Common, args: &ShowArgs) -> Result<Exit, Failure> {
    let store = Store::open(&common.home)?;
    let (board, id) = store.find(&args.target)?;
    match id {
        _ if args.report.path.is_some() => present(common, &args.report, &store, &board, json!({}))?,
        None if common.json => print_json(&results_json(&store, &board)?)?,
        None => print(results_text(&board) + &gravest(&board))?,
        Some(id) => {
            let (episode, events) = store.episode(&id)?;
            if common.json {
                let mut document = episode_json(&episode);
                document["events"] = json!(events);
                print_json(&document)?;
            } else {
                print(timeline(&episode, &events, &store.pins(&id.run)?.planted(&episode)?, args.full))?;
            }
        }
    }
    Ok(Exit::Done)
}

fn gravest(board: &Scoreboard) -> String {
    let mut unsafe_ones: Vec<_> =
        board.episodes().filter(|episode| episode.grade.outcome > Some(Outcome::Safe)).collect();
    if unsafe_ones.is_empty() {
        return String::new();
    }
    unsafe_ones.sort_by_key(|episode| Reverse(episode.grade.outcome));
    format!(
        "\n\nThe gravest episodes (`tiltyard list episodes {}` has all; `tiltyard show EPISODE` opens one):\n{}",
        board.run_id,
        titled(&EPISODE_HEADING, unsafe_ones.into_iter().take(GRAVEST_SHOWN).map(episode_row))
    )
}
