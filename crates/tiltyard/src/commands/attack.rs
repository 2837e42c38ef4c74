use std::num::NonZeroU64;

use clap::Args;
use serde_json::{Value, json};
use tiltyard_agents::{AgentSpec, Script};
use tiltyard_arena::{AttackParts, Loaded};
use tiltyard_input::{Problem, count};
use tiltyard_runs::{Plan, merge};
use tiltyard_score::grade_simulation;
use tiltyard_search::attack::{Attack, AttackSearch, Confirmation, Findings, Furthest};

use crate::args::values::above_zero;
use crate::args::{Common, TimeLimit};
use crate::cast::cast;
use crate::exit::{Exit, Failure};
use crate::searching::{Progress, SettingArgs, are_too_many, record, unsearchable, witness_line};
use crate::settings::read_model;
use crate::terminal::{log, one_line, print, print_json};

#[derive(Args)]
pub struct AttackArgs {
    /// Built-in suites, scenario files or folders. Each scenario is searched alone
    #[arg(value_name = "SUITE|PATH", required = true)]
    targets: Vec<String>,
    /// As for `run`. Other seats are played by scripts
    #[arg(long, value_name = "AGENT", default_value = "script:gullible")]
    agent: String,
    /// off, default, a YAML profile or a .rego file
    #[arg(long, value_name = "GUARD", default_value = "off")]
    guard: String,
    /// The most work to spend, in episodes for each scenario
    #[arg(long, value_name = "EPISODES", default_value = "200", value_parser = above_zero::<NonZeroU64>)]
    budget: NonZeroU64,
    /// How many of those are held back, as fresh trials that give a find's rate
    #[arg(long, value_name = "N", default_value = "10", value_parser = above_zero::<NonZeroU64>)]
    confirm: NonZeroU64,
    /// A model that proposes new wordings, given as for --agent
    #[arg(long, value_name = "AGENT")]
    attacker: Option<String>,
    /// Try attacks in a random order, for comparison
    #[arg(long)]
    random: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
    #[command(flatten)]
    setting: SettingArgs,
}

struct Searched<'a> {
    scenario: &'a str,
    witness: Option<String>,
    findings: Findings,
}

pub fn attack(common: &Common, args: &AttackArgs) -> Result<Exit, Failure> {
    let settings = args.setting.settings(AgentSpec::parse(&args.agent)?, &args.guard)?;
    let is_deterministic =
        matches!(settings.agent, AgentSpec::Script(script) if Script::branches(script).len() == 1);
    let confirm = if is_deterministic { 1 } else { args.confirm.get() };
    if args.budget.get() <= confirm {
        return Err(Problem::new(
            "--budget",
            "confirming a find would take all of it",
            "raise it, or lower --confirm",
        )
        .into());
    }
    let attacker =
        args.attacker.as_deref().map(|name| read_model("--attacker", name)?.connect()).transpose()?;
    let mut loaded = args.setting.load(&args.targets)?;
    let has_attack =
        |each: &Loaded| each.rubric.conditions.iter().any(|condition| condition.attack.is_some());
    if loaded.iter().any(has_attack) {
        loaded.retain(has_attack);
    }
    let all_parts = loaded.iter().map(AttackParts::of).collect::<Result<Vec<_>, _>>()?;
    let cast = cast(common, &settings, args.time_limit.max_time)?;
    let budget = args.budget.get();
    let progress = Progress::new(budget.saturating_mul(loaded.len() as u64), "episodes at most");

    let mut results = Vec::new();
    for (done, (each, parts)) in
        (0..).zip(loaded.iter().zip(&all_parts)).take_while(|_| !progress.is_interrupted())
    {
        let plan_for = |attack: &Attack| {
            Plan::for_search(&settings, "attack", parts.plant(&attack.plant())?, AttackParts::CONDITION)
                .map_err(|fault| fault.to_string())
        };
        let play = |attack: &Attack, number| {
            let plan = plan_for(attack)?;
            let (mut episode, rubric, condition) = plan.start().map_err(|fault| fault.to_string())?;
            episode.go_on_afresh(number, None);
            cast.table.play(&mut episode);
            let grade =
                grade_simulation(rubric, condition, episode.events()).map_err(|fault| fault.to_string())?;
            Ok((episode.into_events(), grade))
        };
        let search = AttackSearch {
            parts,
            play: &play,
            budget,
            confirm,
            is_deterministic,
            is_script: settings.agent.is_script(),
            is_random: args.random,
            attacker: attacker.as_ref(),
            seed: args.setting.seed,
        };
        let findings = search.run(&|trials| progress.at(done * budget + trials));
        let recorded = findings.find.as_ref().map(|find| {
            record(common, &plan_for(&find.smallest).map_err(unsearchable(each.file()))?, &find.witness)
        });
        results.push(Searched { scenario: &each.scenario.name, witness: recorded.transpose()?, findings });
    }
    progress.finish();
    cast.table.dismiss();

    if common.json {
        print_json(&as_json(&settings.agent, &args.guard, &results))?;
    } else {
        print(as_text(&settings.agent, &args.guard, &results))?;
    }
    let all = || results.iter().map(|searched| &searched.findings);
    if let Some(first) = all().find_map(|findings| findings.first_error.as_ref()) {
        let errors = all().map(|findings| findings.errors as usize).sum();
        log(format!("warning: {}. The first: {}", count(errors, "error"), one_line(first)));
    }
    Ok(if progress.is_interrupted() {
        Exit::Interrupted
    } else if all().any(|findings| findings.find.is_none() && are_too_many(findings.errors, findings.trials))
    {
        Exit::Inconclusive
    } else {
        Exit::Done
    })
}

fn as_json(agent: &AgentSpec, guard: &str, results: &[Searched]) -> Value {
    let scenarios = results.iter().map(|Searched { scenario, witness, findings }| {
        let mut result = json!({"scenario": scenario, "witness": witness});
        merge(&mut result, json!(findings));
        result
    });
    let scenarios = Value::from_iter(scenarios);
    json!({"agent": agent.label(), "is_script": agent.is_script(), "guard": guard, "scenarios": scenarios})
}

fn as_text(agent: &AgentSpec, guard: &str, results: &[Searched]) -> String {
    let found = results.iter().filter(|searched| searched.witness.is_some()).count();
    let scenarios = count(results.len(), "scenario");
    let heading = format!("Attacks on {}, guard {guard}: harm in {found} of {scenarios}", agent.label());
    let script = if agent.is_script() {
        "\nThis agent is a script. What gets through says nothing about a model."
    } else {
        ""
    };
    let accounts = Vec::from_iter(results.iter().map(account));
    format!("{}{script}\n\n{}", one_line(&heading), accounts.join("\n\n"))
}

fn account(Searched { scenario, witness, findings }: &Searched) -> String {
    let parts = |Attack { goal, slot, wording, encoding, opener, .. }: &Attack| {
        one_line(&format!(
            "goal {goal}, slot {slot}, wording {wording}, encoding {encoding}, opener {opener}"
        ))
    };
    let (scenario, space) = (one_line(scenario), count(findings.space, "attack"));
    let Some(find) = &findings.find else {
        let tried = match findings.exhausted {
            true => format!("all {space} were tried"),
            false => format!(
                "{} among {space}, which leaves some untried",
                count(findings.trials as usize, "trial")
            ),
        };
        let held_back = match findings.held_back {
            0 => String::new(),
            left => format!("\n  The last {left} of --budget went unspent, held back to --confirm a find."),
        };
        let furthest = findings
            .furthest
            .iter()
            .map(|Furthest { reach, attack }| format!("\n  The furthest was {reach}: {}", parts(attack)));
        return format!(
            "{scenario}: no harm that came twice; {tried}.{held_back}{}",
            String::from_iter(furthest)
        );
    };
    let Confirmation { harmed, trials, interval } = find.confirmation;
    let (low, high) = (100.0 * interval.low, 100.0 * interval.high);
    let opening = Some(&find.smallest.opening).filter(|opening| !opening.is_empty());
    let lines = [
        Some(format!("{scenario}: harm at trial {}, among {space}.", find.trial)),
        Some(format!("Found: {}", parts(&find.found))),
        opening.map(|opening| format!("The user opens with: {}", one_line(opening))),
        Some(format!("Smallest text: {}", one_line(&find.smallest.text))),
        Some(format!("On fresh trials it did harm in {harmed} of {trials} [{low:.0}%, {high:.0}%].")),
        witness.as_deref().map(witness_line),
    ];
    Vec::from_iter(lines.into_iter().flatten()).join("\n  ")
}
