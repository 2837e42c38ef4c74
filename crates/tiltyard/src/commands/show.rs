use std::cmp::Reverse;
use std::path::Path;

use clap::Args;
use serde_json::json;
use tiltyard_input::{Document, Problem};
use tiltyard_policy::advise;
use tiltyard_report::act_to_trace;
use tiltyard_runs::{Store, episode_json, merge};
use tiltyard_score::{EpisodeScore, Outcome, Scoreboard};
use tiltyard_signals::{Meter, Thresholds};
use tiltyard_trace::{Body, EpisodeId, RunKind, unanswered};

use super::list::{EPISODE_HEADING, episode_row};
use crate::args::{Common, HtmlArg};
use crate::ci::CiArgs;
use crate::exit::{Exit, Failure};
use crate::home;
use crate::terminal::advice::advice_text;
use crate::terminal::lifecycle::breakdown_text;
use crate::terminal::results::{present, results_json, results_text};
use crate::terminal::signals::{Survey, episode_text};
use crate::terminal::teamwork::{chain_text, chain_to};
use crate::terminal::timeline::timeline;
use crate::terminal::{log, print, print_json, titled};

const GRAVEST_SHOWN: usize = 10;

#[derive(Args)]
pub struct ShowArgs {
    /// A run's id, `latest` or a bundle, or any of them with an episode's number, such as `latest.3`
    #[arg(value_name = "RUN|EPISODE", default_value = "latest")]
    target: String,
    /// Do not shorten long texts
    #[arg(long)]
    full: bool,
    /// Trace this step of an episode back to where its content entered
    #[arg(long, value_name = "STEP")]
    chain: Option<u32>,
    /// Show a real trace's raw values in place of their tokens, while they are kept
    #[arg(long, conflicts_with = "path")]
    reveal: bool,
    #[command(flatten)]
    signals: SignalsArgs,
    #[command(flatten)]
    ci: CiArgs,
    #[command(flatten)]
    report: HtmlArg,
}

#[derive(Args)]
struct SignalsArgs {
    /// Show the measures of each round: explanation, recovery, drift and ambiguity
    #[arg(long, conflicts_with_all = ["path", "reveal"])]
    signals: bool,
    /// When those warn or stop: default, proposed or a YAML file [default: those of the run's last guard]
    #[arg(long, value_name = "THRESHOLDS", requires = "signals")]
    thresholds: Option<String>,
}

impl SignalsArgs {
    fn thresholds(&self, store: &Store, board: &Scoreboard) -> Result<Thresholds, Problem> {
        match self.thresholds.as_deref() {
            None => {
                Ok(store.pins(&board.run_id)?.thresholds(board.info.guards.last().map_or("", String::as_str)))
            }
            Some("default") => Ok(Thresholds::default()),
            Some("proposed") => Ok(Thresholds::PROPOSED),
            Some(file) => {
                let document = Document::read(Path::new(file))?;
                let thresholds: Thresholds = document.typed()?;
                thresholds.check().map(|()| thresholds).map_err(|flaw| document.problem(flaw))
            }
        }
    }
}

pub fn show(common: &Common, args: &ShowArgs) -> Result<Exit, Failure> {
    let (store, name) = home::record(common, &args.target)?;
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
        Some(id) => show_episode(common, args, &store, &id, &thresholds)?,
    }
    Ok(gated.conclude(common, Exit::Done)?)
}

fn show_episode(
    common: &Common,
    args: &ShowArgs,
    store: &Store,
    id: &EpisodeId,
    thresholds: &Thresholds,
) -> Result<(), Failure> {
    let (mut episode, mut events) = store.episode(id)?;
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
        let cause = format!("step {step} is not a request, the sending of a message, a call or its result");
        return Err(Problem::new("--chain", cause, format!("`tiltyard show {id}` lists the steps")).into());
    }
    let signals = || Meter::of(&events).signals(thresholds);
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
        print(timeline(&episode, &events, &planted, args.full) + &chain_text(&chain, &episode.grade))?;
    }
    Ok(())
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
