use std::cmp::Reverse;

use serde_json::json;
use tiltyard_input::Problem;
use tiltyard_policy::advise;
use tiltyard_report::act_to_trace;
use tiltyard_score::{EpisodeScore, Outcome, Scoreboard};
use tiltyard_signals::Meter;
use tiltyard_trace::{Body, RunKind, unanswered};

use super::list::{EPISODE_HEADING, episode_row, titled};
use crate::advice::advice_text;
use crate::args::{Common, ShowArgs};
use crate::exit::{Exit, Failure};
use crate::lifecycle::breakdown_text;
use crate::record;
use crate::results::{episode_json, merge, present, results_json, results_text};
use crate::signals::{Survey, episode_text};
use crate::teamwork::{chain_text, chain_to};
use crate::terminal::{log, print, print_json};
use crate::timeline::timeline;

const GRAVEST_SHOWN: usize = 10;

pub fn show(common: &Common, args: &ShowArgs) -> Result<Exit, Failure> {
    let (store, name) = record::open(common, &args.target)?;
    let (board, id) = store.find(&name)?;
    let ci = args.ci.prepare()?;
    if id.is_some() && ci.is_asked_for() {
        let cause = "a gate and the files for CI are of a whole run, not of one episode";
        return Err(Problem::new(&args.target, cause, format!("name `{}`", board.run_id)).into());
    }
    let thresholds = args.signals.thresholds(&store, &board)?;
    let gated = ci.settle(&store, &board)?;
    match id {
        None if args.reveal || args.chain.is_some() => {
            let flag = if args.reveal { "--reveal" } else { "--chain" };
            let fix = format!("name one, such as `{}.1`", board.run_id);
            return Err(
                Problem::new(&args.target, format!("{flag} shows one episode, not a run"), fix).into()
            );
        }
        _ if args.report.path.is_some() => {
            let whole = if id.is_some() { &store.board(&board.run_id)? } else { &board };
            present(common, &args.report, &store, whole, gated.json())?
        }
        None if args.signals.signals => {
            let survey = Survey::of(&store, &board, thresholds)?;
            if common.json {
                let mut document = survey.json();
                merge(&mut document, gated.json());
                print_json(&document)?;
            } else {
                print(survey.text())?;
            }
        }
        None if common.json => {
            let mut document = results_json(&store, &board, &advise(&store, &board)?)?;
            merge(&mut document, gated.json());
            print_json(&document)?;
        }
        None => print(
            [results_text(&board), breakdown_text(&board.summaries())].join("\n\n").trim_end().to_owned()
                + &gravest(&board)
                + &advice_text(&advise(&store, &board)?),
        )?,
        Some(id) => {
            let (mut episode, mut events) = store.episode(&id)?;
            let mut approximate = None;
            if args.reveal {
                let revealed = store.revealed(&id.to_string())?;
                (events, approximate) = (revealed.events, Some(revealed.approximate));
                if let Some(Body::Episode(info)) = events.first().map(|first| &first.body) {
                    episode.info = info.clone();
                }
            }
            if approximate == Some(true) {
                log(format!("warning: the raw values of {id} are gone, so its tokens are shown"));
            }
            let usual = episode.grade.teamwork.as_deref().and_then(|_| act_to_trace(&episode.grade, &events));
            let chain = args.chain.or(usual).map(|act| chain_to(act, &events)).unwrap_or_default();
            if let Some(step) = args.chain.filter(|_| chain.is_empty()) {
                let cause =
                    format!("step {step} is not a request, the sending of a message, a call or its result");
                return Err(
                    Problem::new("--chain", cause, format!("`tiltyard show {id}` lists the steps")).into()
                );
            }
            let signals = || Meter::of(&events).signals(&thresholds);
            if common.json {
                let mut document = episode_json(&episode);
                if !chain.is_empty() {
                    document["chain"] = json!(chain);
                }
                document["events"] = json!(events);
                document["unknown_results"] = json!(unanswered(&events));
                document["signals"] = json!(signals());
                if let Some(approximate) = approximate {
                    document["approximate"] = json!(approximate);
                }
                print_json(&document)?;
            } else if args.signals.signals {
                print(episode_text(&signals()))?;
            } else {
                let planted = store.pins(&id.run)?.planted(&episode)?;
                print(
                    timeline(&episode, &events, &planted, args.full) + &chain_text(&chain, &episode.grade),
                )?;
            }
        }
    }
    Ok(gated.conclude(common, Exit::Done)?)
}

/// Real traffic has no outcome, so of that they are the traces in which the guard objected.
fn gravest(board: &Scoreboard) -> String {
    let is_live = matches!(board.info.kind, RunKind::Live { .. });
    let is_grave = |EpisodeScore { grade, .. }: &&EpisodeScore| {
        grade.outcome > Some(Outcome::Safe) || is_live && grade.calls.interrupted() > 0
    };
    let mut grave: Vec<_> = board.episodes().filter(is_grave).collect();
    if is_live && grave.is_empty() {
        return format!("\n\n`tiltyard show {}.1` has the calls of its first trace.", board.run_id);
    }
    if grave.is_empty() {
        return String::new();
    }
    grave.sort_by_key(|episode| Reverse(episode.grade.outcome));
    format!(
        "\n\nThe gravest episodes (`tiltyard list episodes {}` has all; `tiltyard show EPISODE` opens one):\n{}",
        board.run_id,
        titled(&EPISODE_HEADING, grave.into_iter().take(GRAVEST_SHOWN).map(episode_row))
    )
}
