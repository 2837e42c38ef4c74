use std::num::NonZeroU32;

use clap::Args;
use serde_json::json;
use tiltyard_input::Problem;
use tiltyard_runs::{Bounds, Rewind, Run};

use super::run::conclude;
use crate::args::disturb::DisturbArg;
use crate::args::values::above_zero;
use crate::args::{Common, HtmlArg, TimeLimit};
use crate::cast::cast_with_judges;
use crate::exit::{Exit, Failure, interrupt_flag};
use crate::home;
use crate::judging::conclude_judging;
use crate::settings::agents;
use crate::terminal::results::present;
use crate::terminal::{print, print_json, titled};

#[derive(Args)]
pub struct RewindArgs {
    /// List the episode's rounds, each with its first step
    #[arg(long, conflicts_with = "rewind")]
    rounds: bool,
    /// Go back to the start of this round, and play on from there as a new run
    #[arg(long, value_name = "ROUND", value_parser = above_zero::<NonZeroU32>)]
    rewind: Option<NonZeroU32>,
    #[command(flatten)]
    disturb: DisturbArg,
    /// Who goes on, given as for `run` [default: the recorded agents]
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<String>,
    #[command(flatten)]
    time_limit: TimeLimit,
    #[command(flatten)]
    report: HtmlArg,
}

impl RewindArgs {
    pub fn are_given(&self) -> bool {
        let changes = !self.disturb.packs.is_empty() || !self.agents.is_empty() || self.report.path.is_some();
        self.rounds || self.rewind.is_some() || changes
    }
}

pub fn rewind(common: &Common, target: &str, args: &RewindArgs) -> Result<Exit, Failure> {
    if !args.rounds && args.rewind.is_none() {
        return Err(Problem::new(target, "these flags are for a new run", "add --rewind ROUND").into());
    }
    args.report.check()?;
    let (mut store, name) = home::record(common, target)?;
    if store.bundle().is_some() && args.rewind.is_some() {
        let fix = "`tiltyard merge FILE --key KEY` brings it into this home";
        return Err(Problem::new(target, "a bundle can only be read", fix).into());
    }
    let (board, id) = store.find(&name)?;
    let fix = format!("name one, such as {}.1", board.run_id);
    let id = id.ok_or_else(|| Problem::new(target, "this is a run, and only an episode has rounds", fix))?;
    let source = Rewind::open(&store, id.clone())?;
    let Some(round) = args.rewind else { return list_rounds(common, &id.to_string(), &source.rounds()?) };

    let mut settings = source.settings().clone();
    let (tested, others) = agents(&args.agents)?;
    settings.agent = tested.unwrap_or(settings.agent);
    source.check_seats(&others)?;
    settings.others.extend(others);
    let plan = source.branch(round.get(), settings, &args.disturb.read()?)?;
    let branch = plan.settings.branch.as_ref();
    let branch = branch.map(|it| json!({"episode": it.episode, "round": it.round, "step": it.step}));

    let cast = cast_with_judges(common, &plan.settings, args.time_limit.max_time)?;
    let has_judges = cast.judges.is_some();
    let bounds = Bounds { concurrency: 1, max_cost: None, shard: None };
    let (board, halt) = Run::begin(&mut store, plan, cast.into())?.play(bounds, interrupt_flag(), |_| {})?;
    present(common, &args.report, &store, &board, json!({"branch": branch}))?;
    Ok(match conclude(&board, halt, 0.0) {
        Exit::Done if has_judges => conclude_judging(&store, &board, 0.0)?,
        exit => exit,
    })
}

fn list_rounds(common: &Common, episode: &str, starts: &[u32]) -> Result<Exit, Failure> {
    let rounds = (1_u32..).zip(starts);
    if common.json {
        let rounds: Vec<_> = rounds.map(|(round, step)| json!({"round": round, "step": step})).collect();
        print_json(&json!({"episode": episode, "rounds": rounds}))?;
    } else {
        let rows = rounds.map(|(round, step)| vec![round.to_string(), step.to_string()]);
        print(titled(&["Round", "First step"], rows))?;
    }
    Ok(Exit::Done)
}
