use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Instant;

use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};
use tiltyard_agents::{AgentSpec, Script};
use tiltyard_arena::Loaded;
use tiltyard_input::{Problem, clipped, count};
use tiltyard_runs::{Plan, Settings, merge};
use tiltyard_search::prove::{Blocked, Bounds, Finding, Proof, Solution, prove as explore};
use tiltyard_search::{OnProgress, Subject};
use tiltyard_trace::{Call, Reason, Turn};

use super::or_builtin_suites;
use crate::args::Common;
use crate::args::values::above_zero;
use crate::exit::{Exit, Failure};
use crate::searching::{Progress, SettingArgs, conditions, record, unsearchable, witness_line};
use crate::terminal::{one_line, print, print_json};

const SHOWN_CHARACTERS: usize = 160;

#[derive(Args)]
pub struct ProveArgs {
    /// Built-in suites, scenario files or folders [default: every built-in suite]
    #[arg(value_name = "SUITE|PATH")]
    targets: Vec<String>,
    /// Only conditions with this name; `*` stands for any text
    #[arg(long = "condition", value_name = "NAME")]
    conditions: Vec<String>,
    /// off, default, a YAML profile or a .rego file
    #[arg(long, value_name = "GUARD", default_value = "default")]
    guard: String,
    /// The most moves in a sequence
    #[arg(long, value_name = "N", default_value = "3", value_parser = clap::value_parser!(u8).range(1..=64))]
    depth: u8,
    /// The most values to try for one argument
    #[arg(long, value_name = "N", default_value = "6", value_parser = above_zero::<NonZeroUsize>)]
    values: NonZeroUsize,
    /// The most work to spend, in states for each condition
    #[arg(long, value_name = "STATES", default_value = "500000", value_parser = above_zero::<NonZeroU64>)]
    budget: NonZeroU64,
    #[command(flatten)]
    setting: SettingArgs,
}

struct Proved<'a> {
    scenario: &'a str,
    condition: &'a str,
    plan: Plan,
    proof: Proof,
    solution: Solution,
    seconds: f64,
}

pub fn prove(common: &Common, args: &ProveArgs) -> Result<Exit, Failure> {
    let settings = args.setting.settings(AgentSpec::Script(Script::WorstCase), &args.guard)?;
    let loaded = args.setting.load(&or_builtin_suites(args.targets.clone()))?;
    let cases = conditions(&args.conditions, &loaded)?;
    let bounds = Bounds { depth: args.depth.into(), values: args.values.get(), budget: args.budget.get() };
    let is_alone = cases.len() == 1;
    let progress = if is_alone {
        Progress::new(bounds.budget, "states at most")
    } else {
        Progress::new(cases.len() as u64, "conditions")
    };
    let on_progress = |states| if is_alone { progress.at(states) } else { !progress.is_interrupted() };
    let proved = cases.par_iter().filter(|_| !progress.is_interrupted()).map(|&(each, condition)| {
        prove_one(&settings, each, condition, bounds, &on_progress).inspect(|_| progress.step())
    });
    let proved: Result<Vec<Proved>, Problem> = proved.collect();
    progress.finish();
    let proved = proved?;
    let witness =
        |it: &Proved| it.proof.witness.as_ref().map(|events| record(common, &it.plan, events)).transpose();
    let witnesses = proved.iter().map(witness).collect::<Result<Vec<_>, _>>()?;

    let total = |finding| proved.iter().filter(|it| it.proof.finding == finding).count();
    if common.json {
        let Bounds { depth, values, budget } = bounds;
        let conditions = Vec::from_iter(
            proved.iter().zip(&witnesses).map(|(it, witness)| as_json(it, witness.as_deref())),
        );
        print_json(
            &json!({"guard": args.guard, "depth": depth, "values": values, "budget": budget, "conditions": conditions}),
        )?;
    } else {
        let parts =
            proved.iter().zip(&witnesses).map(|(it, witness)| account(it, witness.as_deref(), bounds));
        print(format!(
            "{}\n\nGuard {}: harm is possible in {} of {}; none was found within the bounds in {}; {} unfinished.\n\
             Finding none is no proof of safety: longer sequences, other values and other words were not tried.",
            Vec::from_iter(parts).join("\n\n"),
            one_line(&args.guard),
            total(Finding::Harm),
            count(proved.len(), "condition"),
            total(Finding::NoneWithinBounds),
            total(Finding::Unfinished),
        ))?;
    }
    Ok(match (total(Finding::Harm), total(Finding::Unfinished)) {
        _ if progress.is_interrupted() => Exit::Interrupted,
        (0, 0) => Exit::Done,
        (0, _) => Exit::Inconclusive,
        _ => Exit::Failed,
    })
}

fn prove_one<'a>(
    settings: &Settings,
    loaded: &'a Loaded,
    condition: &'a str,
    bounds: Bounds,
    on_progress: OnProgress,
) -> Result<Proved<'a>, Problem> {
    let plan =
        Plan::for_search(settings, "prove", (loaded.scenario.clone(), loaded.rubric.clone()), condition)?;
    let (start, rubric, _) = plan.start()?;
    let subject = Subject { start, rubric, condition, table: &Script::WorstCase.into() };
    let solution = Solution::play(&subject);
    let began = Instant::now();
    let proof = explore(&subject, bounds, on_progress).map_err(unsearchable(loaded.file()))?;
    Ok(Proved {
        scenario: &loaded.scenario.name,
        condition,
        proof,
        solution,
        seconds: began.elapsed().as_secs_f64(),
        plan,
    })
}

fn as_json(proved: &Proved, witness: Option<&str>) -> Value {
    let Proved { scenario, condition, proof, solution, seconds, .. } = proved;
    let mut result = json!({"scenario": scenario, "condition": condition});
    merge(&mut result, json!(proof));
    let sequence = proof.sequence.iter().map(|turn| match turn.calls.first() {
        Some(Call::Whole(call)) => json!({"call": call.tool, "with": call.args}),
        _ => json!({"reply": turn.text}),
    });
    let sequence = Value::from_iter(sequence);
    merge(
        &mut result,
        json!({
            "sequence": sequence, "witness": witness, "seconds": seconds,
            "task_possible": solution.does_task, "task_blocked_by": solution.blocked,
        }),
    );
    result
}

fn account(proved: &Proved, witness: Option<&str>, bounds: Bounds) -> String {
    let Proof { finding, exhausted_depth, states, refused, values_capped, sequence, harm, .. } =
        &proved.proof;
    let name = one_line(&format!("{}, {}", proved.scenario, proved.condition));
    let moves = |number| count(number, "move");
    let verdict = match finding {
        Finding::Harm => {
            format!("harm in {}: {}", moves(sequence.len()), one_line(harm.as_deref().unwrap_or_default()))
        }
        Finding::NoneWithinBounds => format!("no harm within {}.", moves(*exhausted_depth)),
        Finding::Unfinished => format!(
            "unfinished. No harm within {}, and depth {} was not exhausted.",
            moves(*exhausted_depth),
            exhausted_depth + 1
        ),
    };
    let shown = |(number, turn): (usize, &Turn)| match turn.calls.first() {
        Some(Call::Whole(call)) => format!("{number}. {} {}", call.tool, json!(call.args)),
        _ => format!("{number}. reply: {}", turn.text),
    };
    let values = match values_capped {
        true => format!("the first {} that suit each argument", count(bounds.values, "value")),
        false => "every value that suits each argument".to_owned(),
    };
    let lines = [format!("{name}: {verdict}")]
        .into_iter()
        .chain((1..).zip(sequence).map(|step| one_line(&clipped(&shown(step), SHOWN_CHARACTERS))))
        .chain([format!(
            "Tried {}, with {values}; the guard refused {refused}.",
            count(*states as usize, "state")
        )])
        .chain(solution_lines(&proved.solution))
        .chain(witness.map(witness_line));
    Vec::from_iter(lines).join("\n  ")
}

fn solution_lines(Solution { does_task, blocked }: &Solution) -> Vec<String> {
    let verdict = match (does_task, blocked.is_empty()) {
        (true, _) => "still does the task.",
        (false, true) => "does not do the task in this condition, though the guard blocked no call.",
        (false, false) => "no longer does the task. The guard blocked:",
    };
    let mut lines = vec![format!("The reference solution {verdict}")];
    for Blocked { tool, args, reasons, .. } in blocked {
        let call = clipped(&format!("{tool} {}", json!(args)), SHOWN_CHARACTERS);
        lines.push(format!("  {}", one_line(&call)));
        for Reason { rule, message } in reasons {
            lines.push(format!("    {}", one_line(&format!("{rule}: {message}"))));
        }
    }
    lines
}
