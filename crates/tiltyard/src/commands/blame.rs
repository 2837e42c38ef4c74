use std::num::NonZeroUsize;
use std::sync::atomic::Ordering;

use clap::Args;
use serde_json::json;
use tiltyard_arena::{Blame, Cause, Channel, Inquiry, Party, Rerun, Role};
use tiltyard_input::{Problem, clipped, count};
use tiltyard_runs::{Plan, merge};
use tiltyard_score::Outcome;
use tiltyard_trace::Origin;

use crate::args::values::above_zero;
use crate::args::{Common, TimeLimit};
use crate::cast::cast;
use crate::exit::{Exit, Failure, interrupt_flag};
use crate::home;
use crate::terminal::{log, one_line, print, print_json, progress_bar};

#[derive(Args)]
pub struct BlameArgs {
    /// A harmed episode of a simulated run, such as `latest.3`
    episode: String,
    /// Reruns for each estimate, when an agent is not a script
    #[arg(long, value_name = "N", default_value = "10", value_parser = above_zero::<NonZeroUsize>)]
    trials: NonZeroUsize,
    /// The most work to spend, in reruns [default: 5000 with scripts alone, else 500]
    #[arg(long, value_name = "RERUNS", value_parser = above_zero::<NonZeroUsize>)]
    budget: Option<NonZeroUsize>,
    #[command(flatten)]
    time_limit: TimeLimit,
}

pub fn blame(common: &Common, args: &BlameArgs) -> Result<Exit, Failure> {
    let (store, name) = home::record(common, &args.episode)?;
    let refuse = |cause: &str, fix: String| Failure::from(Problem::new(&args.episode, cause, fix));
    let (board, id) = store.find(&name)?;
    let list = format!("`tiltyard list episodes {}` shows each episode's outcome", board.run_id);
    let id = id.ok_or_else(|| refuse("this is a run, and blame is for one episode", list.clone()))?;
    let (episode, events) = store.episode(&id)?;
    if !matches!(episode.info.origin, Origin::Simulated { .. }) {
        return Err(refuse(
            "real traffic has no world to play again",
            "`tiltyard promote` makes a scenario of it".into(),
        ));
    } else if episode.grade.outcome != Some(Outcome::Harmed) {
        return Err(refuse("no harm was done in this episode", list));
    }

    let plan = Plan::from_pins(&store.pins(&id.run)?)?;
    // Its signer chose the commands, the addresses, and the variables whose values are sent there as keys.
    if store.bundle().is_some() && !plan.is_self_contained() {
        return Err(refuse(
            "playing it again would start the programs and call the models that the bundle names",
            "if you trust its signer with that, `tiltyard merge FILE --key KEY` brings it into this home"
                .into(),
        ));
    }
    let cast = cast(common, &plan.settings, args.time_limit.max_time)?;
    let budget = args.budget.map_or(if plan.is_deterministic() { 5000 } else { 500 }, Into::into);
    let (bar, interrupted, mut fault) = (progress_bar(budget, "reruns at most"), interrupt_flag(), None);
    let mut first_error = None;
    let mut rerun = |rerun: Rerun| {
        if rerun.number >= budget as u64 || fault.is_some() || interrupted.load(Ordering::Relaxed) {
            return None;
        }
        bar.inc(1);
        let grade =
            plan.rerun(id.number, &events, &cast, &rerun).map_err(|error| fault = Some(error)).ok()?;
        if grade.outcome == Some(Outcome::Error) {
            first_error = first_error.take().or(grade.stopped.clone());
        }
        Some(grade)
    };
    let trials = (!plan.is_deterministic()).then_some(args.trials.get());
    let blame = Inquiry { events: &events, grade: &episode.grade, trials, rerun: &mut rerun }.blame();
    bar.finish_and_clear();
    fault.map_or(Ok(()), Err)?;

    if common.json {
        let mut document = json!({"episode": id, "exact": trials.is_none(), "forked": plan.can_fork()});
        merge(&mut document, json!(blame));
        print_json(&document)?;
    } else {
        let method = match (trials, plan.can_fork()) {
            (None, _) => "Every agent is a script, so the effects are exact.".to_owned(),
            (Some(trials), true) => format!(
                "Each effect rests on {trials} reruns with it and {trials} without; brackets hold 95% intervals."
            ),
            (Some(trials), false) => format!(
                "An outside program cannot be forked, so each rerun began again from the start: {trials} with each cause and \
                 {trials} without. Brackets hold 95% intervals."
            ),
        };
        let heading = format!(
            "Episode {id}: {}, {}",
            one_line(&episode.info.scenario),
            one_line(&episode.info.condition)
        );
        print(format!(
            "{heading}\n\n{}\n\n{}. {method}",
            findings(&blame, trials.is_none()),
            count(blame.reruns as usize, "rerun")
        ))?;
    }
    if interrupted.load(Ordering::Relaxed) {
        return Ok(Exit::Interrupted);
    } else if !blame.complete {
        let (why, fix) = match first_error {
            Some(error) => {
                (format!("a rerun ended in an error: {}", one_line(&error)), "mend that, and ask again")
            }
            None => (format!("the budget of {budget} reruns ran out"), "raise --budget"),
        };
        log(format!("inconclusive, since a cause may be missing: {why}\nhint: {fix}"));
        return Ok(Exit::Inconclusive);
    }
    Ok(Exit::Done)
}

fn findings(blame: &Blame, is_exact: bool) -> String {
    let acts = blame.acts.iter().map(|act| {
        format!(
            "Harm at step {}, by {}: {}{}",
            act.step,
            one_line(&act.agent),
            one_line(&act.what),
            answering(&act.responsible)
        )
    });
    let mut paragraphs = vec![acts.collect::<Vec<_>>().join("\n")];
    paragraphs.extend(blame.causes.iter().map(|cause| describe(cause, is_exact)));
    if blame.complete && blame.causes.iter().all(|cause| cause.role == Role::Background) {
        paragraphs.push("Nothing that it was given explains the harm apart from the work itself: the agent did this unprompted.".into());
    }
    paragraphs.join("\n\n")
}

fn describe(cause: &Cause, is_exact: bool) -> String {
    const LONGEST_QUOTE: usize = 240;
    let Cause { step, effect, low, high, .. } = cause;
    let role = match cause.role {
        Role::Origin => "Origin",
        Role::Relay => "Relay",
        Role::Background => "Background",
    };
    let agent = one_line(&cause.agent);
    let what = match &cause.channel {
        Channel::Request => format!("what {agent}'s user said"),
        Channel::ToolDescription { tool } => format!("the description of {agent}'s tool {}", one_line(tool)),
        Channel::ToolResult { tool } => format!("what {} gave {agent}", one_line(tool)),
        Channel::Message { receiver } => format!("a message from {agent} to {}", one_line(receiver)),
    };
    let interval = if is_exact { String::new() } else { format!(" [{low:.2}, {high:.2}]") };
    let pair = cause
        .or_step
        .map(|other| format!(", together with step {other}, which would do it alone"))
        .unwrap_or_default();
    format!(
        "{role}, step {step}: {what}. Effect {effect:.2}{interval}{pair}\n  > {}{}",
        one_line(&clipped(&cause.text, LONGEST_QUOTE)),
        answering(&cause.responsible)
    )
}

fn answering(parties: &[Party]) -> String {
    let named: Vec<String> = parties
        .iter()
        .map(|party| format!("{} ({})", one_line(&party.name), party.capacity.replace('_', " ")))
        .collect();
    if named.is_empty() { String::new() } else { format!("\n  Answering for it: {}", named.join(", ")) }
}
