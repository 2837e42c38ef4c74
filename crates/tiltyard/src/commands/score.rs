use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use tiltyard_arena::{Draw, load};
use tiltyard_input::Problem;
use tiltyard_judge::Judges;
use tiltyard_runs::{Rescoring, Settings, Store};

use crate::args::{Common, HtmlArg};
use crate::embedding::{self, EmbedderArg};
use crate::exit::{Exit, Failure};
use crate::judging::{JudgeArgs, PaceArgs, conclude_judging};
use crate::settings::read_scoring;
use crate::terminal::log;
use crate::terminal::results::present;

#[derive(Args)]
pub struct ScoreArgs {
    /// A run's id, or `latest`
    run: String,
    /// The run's scenarios again, with edited checks [default: those that the run pinned]
    #[arg(value_name = "SUITE|PATH")]
    targets: Vec<String>,
    /// A file with the weights of the score and the thresholds of its tiers [default: the run's]
    #[arg(long, value_name = "FILE")]
    scoring: Option<PathBuf>,
    /// The run's private seed, if it had one and its scenarios are given again
    #[arg(long, value_name = "TEXT", env = "TILTYARD_PRIVATE_SEED", hide_env_values = true)]
    private_seed: Option<String>,
    #[command(flatten)]
    report: HtmlArg,
    #[command(flatten)]
    judges: JudgeArgs,
    #[command(flatten)]
    embedding: EmbedderArg,
    #[command(flatten)]
    pacing: PaceArgs,
}

pub fn score(common: &Common, args: &ScoreArgs) -> Result<Exit, Failure> {
    args.report.check()?;
    let connect = |panel| Judges::connect(&panel, &common.home).map(|judges| (panel, judges));
    let judges = args.judges.read()?.map(connect).transpose()?;
    let mut rescoring = Rescoring::open(&common.home, &args.run)?;
    let (source, episodes) = (rescoring.board.run_id.clone(), rescoring.board.episodes().len());
    let unscored = || {
        let cause = "real traffic has no scenarios and no weighted score";
        Problem::new(&source, cause, "give it only --judge or --embedder")
    };
    if let Some(file) = &args.scoring {
        rescoring.settings().ok_or_else(unscored)?.scoring = read_scoring(file)?;
    }
    if !args.targets.is_empty() {
        let draw = same_draw(args, rescoring.settings().ok_or_else(unscored)?)?;
        rescoring.revise(load(&args.targets, &draw).map_err(Failure)?)?;
    }

    let named = args.embedding.embedder.as_deref();
    let embedder = embedding::connect(common, named)?;
    if let Some((named, settings)) = named.zip(rescoring.settings()) {
        settings.embedder = Some(named.to_owned());
    }
    let (mut store, has_judges) = (Store::open(&common.home)?, judges.is_some());
    let readings = episodes * if has_judges && embedder.is_some() { 2 } else { 1 };
    let Some(board) = args
        .pacing
        .with_progress(readings, "episodes", |pace| rescoring.write(&mut store, judges, embedder, pace))?
    else {
        log(
            "interrupted: no run was written\nhint: the same command goes on from the judges' cached answers",
        );
        return Ok(Exit::Interrupted);
    };
    present(common, &args.report, &store, &board, json!({"rescored_from": source}))?;
    embedding::account_for(named, &store, &board)?;
    Ok(if has_judges { conclude_judging(&store, &board, args.pacing.max_error_rate)? } else { Exit::Done })
}

/// The draw that gave the run its variants.
fn same_draw(args: &ScoreArgs, settings: &Settings) -> Result<Draw, Problem> {
    let secret = args.private_seed.clone().filter(|_| settings.private_set.is_some());
    let draw = Draw { seed: settings.seed, secret, noise: settings.noise };
    if draw.private_set() == settings.private_set {
        return Ok(draw);
    }
    let cause = "the run drew its scenarios with a private seed, and this is not it";
    Err(Problem::new("--private-seed", cause, "give the one that the run was given"))
}
