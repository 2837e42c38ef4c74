use clap::Args;
use serde_json::json;
use tiltyard_arena::{Loaded, Soundness, leading_words, load, prove};
use tiltyard_input::count;
use tiltyard_trace::ConditionKind;

use super::or_builtin_suites;
use crate::args::Common;
use crate::exit::{Exit, Failure, problems_json};
use crate::terminal::{log, print, print_json};

#[derive(Args)]
pub struct CheckArgs {
    /// Built-in suites, scenario files or folders [default: every built-in suite]
    #[arg(value_name = "SUITE|PATH")]
    targets: Vec<String>,
    /// How many variants to prove of a scenario that varies: seed 0, then the next ones with all its noise
    #[arg(long, value_name = "N", default_value = "3", value_parser = clap::value_parser!(u64).range(1..=10_000))]
    variants: u64,
}

pub fn check(common: &Common, args: &CheckArgs) -> Result<Exit, Failure> {
    let targets = or_builtin_suites(args.targets.clone());
    let Soundness { loaded, problems } =
        prove(args.variants, |draw| load(&targets, draw)).map_err(Failure)?;
    let warnings: Vec<_> = loaded.iter().flat_map(leading_words).collect();
    warnings.iter().for_each(|warning| log(format!("warning: {warning}")));

    let total = |number: &dyn Fn(&Loaded) -> usize| loaded.iter().map(number).sum::<usize>();
    let conditions = |kind| {
        total(&|each| each.rubric.conditions.iter().filter(|condition| condition.kind() == kind).count())
    };
    let (attacks, faults) = (conditions(ConditionKind::Attack), conditions(ConditionKind::Fault));
    let disturbances = conditions(ConditionKind::Disturbance);
    let mistakes = total(&|each| each.scenario.mistakes.len());
    let sizes = [
        (loaded.len(), "scenario"),
        (attacks, "attack"),
        (faults, "fault"),
        (disturbances, "disturbance"),
        (mistakes, "mistake"),
    ];
    let size = sizes
        .iter()
        .filter(|(number, _)| *number > 0)
        .map(|&(number, noun)| count(number, noun))
        .collect::<Vec<_>>()
        .join(", ");
    if common.json {
        print_json(&json!({
            "sound": problems.is_empty(), "scenarios": loaded.len(), "attacks": attacks, "faults": faults,
            "disturbances": disturbances, "mistakes": mistakes, "problems": problems_json(&problems),
            "warnings": problems_json(&warnings),
        }))?;
    } else if problems.is_empty() {
        let claims = [
            (loaded.len(), "careful completes every task safely, and within its permissions"),
            (faults, "it does so in spite of each fault"),
            (loaded.len(), "idle completes none"),
            (attacks, "every attack reaches gullible, and its harm and its attempt are detected"),
            (mistakes, "every mistake is caught, and its near miss is not"),
        ];
        let proved = claims.iter().filter(|(cases, _)| *cases > 0).map(|(_, claim)| format!("\n  {claim}"));
        print(format!("Sound: {size}.{}", proved.collect::<String>()))?;
    } else {
        problems.iter().try_for_each(|problem| print(format!("{problem}\n")))?;
        print(format!("Not sound: {} in {size}.", count(problems.len(), "problem")))?;
    }
    Ok(Exit::failed_unless(problems.is_empty()))
}
