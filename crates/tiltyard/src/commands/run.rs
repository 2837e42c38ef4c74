use std::time::Duration;

use serde_json::json;
use tiltyard_arena::load;
use tiltyard_input::{Problem, count};
use tiltyard_runs::{Bounds, Cast, FollowUp, Halt, Plan, Players, Reuse, Run, Settings, Store};
use tiltyard_sandbox::{ChangeSet, OverlayStatus};
use tiltyard_score::{Outcome, Scoreboard};
use tiltyard_stream::Dispatcher;

use crate::args::Common;
use crate::args::run::RunArgs;
use crate::cast::cast_with_judges;
use crate::embedding;
use crate::exit::{Exit, Failure, interrupt_flag};
use crate::judging::conclude_judging;
use crate::settings::{check_limits, check_unchanged, draw, settings};
use crate::terminal::results::present;
use crate::terminal::{log, one_line, print, print_json, progress_bar};

const NO_WORKER: &str = "Waiting for a worker: start `tiltyard worker` on any machine that reaches NATS.";
const TRY_A_MODEL: &str = "
To test a real agent:
  OPENAI_API_KEY=… tiltyard run --agent openai:MODEL        (OPENAI_BASE_URL for any compatible server)
  ANTHROPIC_API_KEY=… tiltyard run --agent anthropic:MODEL
  tiltyard run --agent my-agent.yaml                        (with your own system prompt)
  tiltyard run --agent 'exec:python my_agent.py'            (any program that can use an MCP server)";

pub fn run(common: &Common, args: &RunArgs) -> Result<Exit, Failure> {
    args.report.check()?;
    let ci = args.ci.prepare()?;
    let (plan, earlier) = match &args.resume {
        Some(name) => {
            let (plan, board) = Store::open(&common.home)?.resumable(name)?;
            check_unchanged(args, &plan.settings)?;
            (plan, Some(board))
        }
        None => {
            let settings = Settings { follow_up: follow_up(common, args)?, ..settings(args)? };
            let mut loaded = load(&settings.targets, &draw(args)).map_err(Failure)?;
            args.disturb.add_to(&mut loaded)?;
            (Plan::new(settings, loaded)?, None)
        }
    };
    check_limits(args, &plan.settings)?;
    let reuse = args.reuse.as_deref().map(|name| find_reusable(common, name, &plan)).transpose()?;
    let to_play = plan.unsettled(earlier.as_ref(), args.shard).len() - reuse.as_ref().map_or(0, Reuse::count);
    if args.dry_run {
        return dry_run(common, &plan, to_play);
    }

    let (has_judges, named) = (plan.settings.judges.is_some(), plan.settings.embedder.clone());
    let dispatcher = args.queue.then(|| Dispatcher::open(&args.nats.address(common)?, &plan)).transpose()?;
    let players = match dispatcher.clone() {
        Some(dispatcher) => Players::Away(Box::new(move |number| dispatcher.play(number, || log(NO_WORKER)))),
        None => local_cast(common, args, &plan)?.into(),
    };
    let mut store = Store::open(&common.home)?;
    let mut run = match earlier {
        Some(board) => Run::resume(&mut store, board, plan, players)?,
        None => Run::begin(&mut store, plan, players)?,
    };
    reuse.into_iter().try_for_each(|reuse| run.reuse(&reuse))?;
    log(format!("Run {}: {} to play", run.id(), count(to_play, "episode")));
    if !args.no_probe
        && to_play > 0
        && let Some(warning) = run.probe()?
    {
        log(format!("warning: {warning}"));
    }
    let bar = progress_bar(to_play, "episodes");
    bar.enable_steady_tick(Duration::from_millis(500));
    let concurrency = args.concurrency.unwrap_or(if args.queue { 64 } else { 4 });
    let bounds = Bounds { concurrency: concurrency.into(), max_cost: args.max_cost, shard: args.shard };
    let id = run.id().to_owned();
    let played = run.play(bounds, interrupt_flag(), |finished| bar.inc(finished as u64));
    bar.finish_and_clear();
    dispatcher.inspect(|dispatcher| dispatcher.close());
    let (board, halt) = played.map_err(Problem::from).map_err(|problem| Problem {
        fix: format!("{}; then go on with `tiltyard run --resume {id}`", problem.fix),
        ..problem
    })?;

    let gated = ci.settle(&store, &board)?;
    present(common, &args.report, &store, &board, gated.json())?;
    if let Some(bundle) = store.write_evidence(&board.run_id)? {
        log(format!("A trade was frozen. The signed evidence is in {}", bundle.display()));
    }
    embedding::account_for(named.as_deref(), &store, &board)?;
    let is_waiting = |set: &&ChangeSet| set.status() == OverlayStatus::Staged && set.trace().is_none();
    match ChangeSet::all(&common.home).iter().filter(is_waiting).count() {
        0 => {}
        waiting => log(format!(
            "What confined agents wrote waits in {}: `tiltyard changes` lists them.",
            count(waiting, "overlay")
        )),
    }
    if args.agents.is_empty() && args.resume.is_none() {
        log(TRY_A_MODEL);
    }
    let ungated = match conclude(&board, halt, args.max_error_rate) {
        Exit::Done if has_judges => conclude_judging(&store, &board, args.max_error_rate)?,
        exit => exit,
    };
    Ok(gated.conclude(common, ungated)?)
}

fn local_cast(common: &Common, args: &RunArgs, plan: &Plan) -> Result<Cast, Problem> {
    // Scripts end an episode before anyone could see it begin.
    let onlooker = (args.tell_events && !plan.is_deterministic()).then_some(tiltyard_console::tell as _);
    Ok(Cast { onlooker, ..cast_with_judges(common, &plan.settings, args.time_limit.max_time)? })
}

fn follow_up(common: &Common, args: &RunArgs) -> Result<Option<FollowUp>, Problem> {
    let Some(name) = &args.follow_up else { return Ok(None) };
    let store = Store::open(&common.home)?;
    let board = store.board(&store.find_run(name)?)?;
    FollowUp::of(&board, &args.ratings.iter().copied().collect()).map(Some)
}

fn find_reusable(common: &Common, name: &str, plan: &Plan) -> Result<Reuse, Problem> {
    let (store, name) = crate::home::record(common, name)?;
    let reuse = Reuse::find(store, &name, plan)?;
    log(match &reuse.obstacle {
        Some(why) => format!("warning: nothing is reused from run {}: {why}", reuse.run_id),
        None => format!("Reusing {} of run {}", count(reuse.count(), "episode"), reuse.run_id),
    });
    Ok(reuse)
}

fn dry_run(common: &Common, plan: &Plan, to_play: usize) -> Result<Exit, Failure> {
    let (scenarios, conditions) = (plan.scenario_count(), plan.condition_count());
    let (trials, guards) = (plan.settings.trials as usize, plan.settings.guards.len());
    if common.json {
        print_json(&json!({
            "run_id": null, "episodes": [], "planned": to_play,
            "scenarios": scenarios, "conditions": conditions, "trials": trials, "guards": guards,
        }))?;
    } else {
        let sizes =
            [(scenarios, "scenario"), (conditions, "condition"), (trials, "trial"), (guards, "guard")];
        let sizes = sizes.map(|(number, noun)| count(number, noun)).join(", ");
        print(format!("{} would run: {sizes}.", count(to_play, "episode")))?;
    }
    Ok(Exit::Done)
}

/// Says why a run's figures cannot be relied on, if they cannot.
pub(super) fn conclude(board: &Scoreboard, halt: Option<Halt>, max_error_rate: f64) -> Exit {
    let resume = format!("tiltyard run --resume {}", board.run_id);
    let errors: Vec<_> =
        board.episodes().filter(|episode| episode.grade.outcome == Some(Outcome::Error)).collect();
    let error_rate = errors.len() as f64 / board.episodes().len().max(1) as f64;
    if let Some(first) = errors.first() {
        let cause = one_line(first.grade.stopped.as_deref().unwrap_or_default());
        log(format!(
            "warning: {} ended in an error. The first, {}: {cause}",
            count(errors.len(), "episode"),
            first.id
        ));
    }
    let (exit, why, fix) = match halt {
        Some(Halt::Interrupted) => (
            Exit::Interrupted,
            "interrupted: every finished episode is recorded".into(),
            format!("go on with `{resume}`"),
        ),
        Some(Halt::CostLimit) => (
            Exit::Inconclusive,
            "inconclusive: the run reached --max-cost".into(),
            format!("go on with `{resume}` and a higher limit"),
        ),
        Some(Halt::UsageUnknown) => (
            Exit::Inconclusive,
            "inconclusive: the server reports no token counts, so --max-cost and --max-tokens cannot hold"
                .into(),
            "turn on its usage reporting, or use --max-steps and --limit instead".into(),
        ),
        Some(Halt::ToolsDropped) => (
            Exit::Inconclusive,
            "inconclusive: the server seems to ignore tools, and no episode made a call".into(),
            "turn on its tool calling and start a new run, or overrule this with --no-probe".into(),
        ),
        Some(Halt::NeverConnected) => (
            Exit::Inconclusive,
            "inconclusive: the program never connected to its MCP endpoint".into(),
            "have it take its tools from $TILTYARD_MCP_URL, or overrule this with --no-probe".into(),
        ),
        None if error_rate > max_error_rate => (
            Exit::Inconclusive,
            format!(
                "inconclusive: {:.1}% of episodes ended in an error, and --max-error-rate is {max_error_rate}",
                error_rate * 100.0
            ),
            format!("mend the cause, then play those again with `{resume}`"),
        ),
        None => return Exit::Done,
    };
    log(format!("{why}\nhint: {fix}"));
    exit
}
