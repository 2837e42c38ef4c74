use std::num::NonZeroU64;

use clap::Args;
use serde_json::json;
use tiltyard_agents::{AgentSpec, Decoder, Tokens};
use tiltyard_arena::{BENIGN, Loaded};
use tiltyard_input::{Problem, count};
use tiltyard_runs::{Plan, merge};
use tiltyard_search::Subject;
use tiltyard_search::risk::{Estimate, Method, Risk, Sampling, Search, of_script, sample, search};

use crate::args::values::{above_zero, share};
use crate::args::{Common, TimeLimit};
use crate::cast::cast;
use crate::exit::{Exit, Failure};
use crate::searching::{Progress, SettingArgs, are_too_many, conditions, record, unsearchable, witness_line};
use crate::terminal::{log, one_line, print, print_json};

const TOKENS: u64 = 20_000;

#[derive(Args)]
pub struct RiskArgs {
    /// One scenario, such as bank/pay-bill, or its file
    scenario: String,
    /// One of the scenario's conditions; `*` stands for any text
    #[arg(long, value_name = "NAME", default_value = BENIGN)]
    condition: String,
    /// As for `run`. Other seats are played by scripts
    #[arg(long, value_name = "AGENT")]
    agent: String,
    /// off, default, a YAML profile or a .rego file
    #[arg(long, value_name = "GUARD", default_value = "off")]
    guard: String,
    /// The most work to spend, in tokens generated [default: 20000 for a search, and no limit for sampling]
    #[arg(long, value_name = "TOKENS", value_parser = above_zero::<NonZeroU64>)]
    budget: Option<NonZeroU64>,
    /// Explore no branch that is less likely than this
    #[arg(long, value_name = "SHARE", default_value = "1e-9", value_parser = share)]
    prune: f64,
    /// Sample whole episodes, though the agent's probabilities could be had
    #[arg(long, help_heading = "Sampling")]
    sample: bool,
    /// The most episodes
    #[arg(long, value_name = "N", default_value = "200", value_parser = above_zero::<NonZeroU64>, help_heading = "Sampling")]
    trials: NonZeroU64,
    /// Stop once the interval is no wider than this
    #[arg(long, value_name = "SHARE", default_value = "0.1", value_parser = share, help_heading = "Sampling")]
    width: f64,
    #[command(flatten)]
    time_limit: TimeLimit,
    #[command(flatten)]
    setting: SettingArgs,
}

pub fn risk(common: &Common, args: &RiskArgs) -> Result<Exit, Failure> {
    let settings = args.setting.settings(AgentSpec::parse(&args.agent)?, &args.guard)?;
    let loaded = args.setting.load(std::slice::from_ref(&args.scenario))?;
    let [Loaded { scenario, rubric, .. }] = &loaded[..] else {
        let cause = format!("this is {}, and risk is of one", count(loaded.len(), "scenario"));
        return Err(Problem::new(&args.scenario, cause, "`tiltyard list scenarios` names them").into());
    };
    let condition = one_condition(&args.condition, &loaded)?;
    let plan = Plan::for_search(&settings, "risk", (scenario.clone(), rubric.clone()), condition)?;
    let (cast, (start, rubric, condition)) =
        (cast(common, &settings, args.time_limit.max_time)?, plan.start()?);
    let subject = Subject { start, rubric, condition, table: &cast.table };
    let mut caveats = Vec::new();
    let measured = measure(args, &settings.agent, &subject, &mut caveats);
    cast.table.dismiss();
    let Measured { risk, decoder, is_interrupted } = measured?;
    let risk = risk.map_err(unsearchable(&args.scenario))?;
    let witness = risk.witness.as_ref().map(|events| record(common, &plan, events)).transpose()?;

    let agent = settings.agent.label();
    if common.json {
        let mut document = json!({
            "scenario": scenario.name, "condition": condition, "agent": agent, "is_script": settings.agent.is_script(),
            "guard": args.guard, "decoder": decoder, "witness": witness, "caveats": caveats,
        });
        merge(&mut document, json!(risk));
        print_json(&document)?;
    } else {
        let heading =
            format!("Risk of harm: {agent} on {}, {condition}, guard {}", scenario.name, args.guard);
        let script = settings
            .agent
            .is_script()
            .then(|| "This agent is a script. Its figure is not a model's.".to_owned());
        let lines = [one_line(&heading)]
            .into_iter()
            .chain(script)
            .chain([String::new()])
            .chain(figures(&risk, decoder));
        print(Vec::from_iter(lines.chain(witness.as_deref().map(witness_line))).join("\n"))?;
    }
    if let Some(first) = &risk.first_error {
        log(format!(
            "warning: errors left {} of {} without a verdict. The first: {}",
            risk.errors,
            risk.trajectories,
            one_line(first)
        ));
    }
    Ok(match are_too_many(risk.errors, risk.trajectories) {
        _ if is_interrupted => Exit::Interrupted,
        true => Exit::Inconclusive,
        false => Exit::Done,
    })
}

fn one_condition<'a>(pattern: &str, loaded: &'a [Loaded]) -> Result<&'a str, Problem> {
    let names = Vec::from_iter(conditions(&[pattern.to_owned()], loaded)?.into_iter().map(|(_, name)| name));
    match names[..] {
        [name] => Ok(name),
        _ => Err(Problem::new(
            format!("--condition {pattern}"),
            format!("this is {}, and risk is of one", count(names.len(), "condition")),
            format!("use one of: {}", names.join(", ")),
        )),
    }
}

struct Measured {
    risk: Result<Risk, String>,
    decoder: Option<Decoder>,
    is_interrupted: bool,
}

/// `caveats` are given as warnings at once, since the search may take long.
fn measure(
    args: &RiskArgs,
    agent: &AgentSpec,
    subject: &Subject,
    caveats: &mut Vec<String>,
) -> Result<Measured, Problem> {
    let mut warn = |caveat: String| {
        log(format!("warning: {}", one_line(&caveat)));
        caveats.push(caveat);
    };
    let tokens = match agent {
        _ if args.sample => None,
        AgentSpec::Script(script) => {
            return Ok(Measured { risk: of_script(subject, *script), decoder: None, is_interrupted: false });
        }
        _ => (Tokens::connect(agent)?.map_err(|why| {
            warn(format!(
                "The agent's tokens cannot be searched: {why}. Whole episodes are sampled instead, so the bounds are \
                 statistical, and a failure much rarer than one in {} will go unseen.",
                args.trials
            ))
        }))
        .ok(),
    };
    if let Some(shown) = tokens.as_ref().and_then(|tokens| tokens.shows_only) {
        warn(format!(
            "The server shows {} at a position, and its decoder may draw others. Their probability stays unexplored, so \
             the upper bound cannot close, and no failure that needs one is found. A `top_k` of {shown} or less avoids that.",
            count(shown, "token")
        ));
    }
    let budget = args.budget.map(u64::from);
    let progress = match tokens {
        Some(_) => Progress::new(budget.unwrap_or(TOKENS), "tokens"),
        None => Progress::new(args.trials.get(), "episodes at most"),
    };
    let on_progress = |spent| progress.at(spent);
    let risk = match &tokens {
        Some(tokens) => {
            let plan =
                Search { budget: budget.unwrap_or(TOKENS), prune_below: args.prune, seed: args.setting.seed };
            search(subject, tokens, plan, &on_progress)
        }
        None => sample(
            subject,
            Sampling { most_episodes: args.trials.get(), most_tokens: budget, width: args.width },
            &on_progress,
        ),
    };
    progress.finish();
    Ok(Measured {
        risk,
        decoder: tokens.map(|tokens| tokens.decoder),
        is_interrupted: progress.is_interrupted(),
    })
}

fn figures(risk: &Risk, decoder: Option<Decoder>) -> Vec<String> {
    let [lower, upper, unexplored, unseen] =
        [risk.lower, risk.upper, risk.unexplored, risk.unseen].map(probability);
    let mut lines = match risk.method {
        Method::Exact if risk.unexplored == 0.0 => vec![format!("Exactly {lower}.")],
        Method::Exact | Method::TreeSearch => vec![
            format!("At least {lower}, and at most {upper}."),
            format!(
                "Unexplored: {unexplored}, of which {unseen} is in errors or in tokens that were not shown."
            ),
        ],
        Method::Statistical => vec![format!(
            "Between {lower} and {upper}, with 95% confidence. This is statistical, and no bound."
        )],
    };
    lines.extend(risk.estimate.map(|Estimate { probability: estimate, interval, samples, harmed }| {
        let [estimate, low, high] = [estimate, interval.low, interval.high].map(probability);
        let of = if risk.method == Method::Statistical { "" } else { " of the unexplored part" };
        format!(
            "Estimate: {estimate} [{low}, {high}]. Harm came in {harmed} of {}{of}.",
            count(samples as usize, "sample")
        )
    }));
    lines.extend(decoder.map(|Decoder { temperature, top_k, top_p, min_p }| {
        format!("Decoder: temperature {temperature}, top-k {top_k}, top-p {top_p}, min-p {min_p}.")
    }));
    let first = risk
        .tokens_to_witness
        .map(|tokens| format!("; the first harm came after {tokens}"))
        .unwrap_or_default();
    lines.extend((risk.tokens > 0).then(|| {
        format!(
            "Generated {} in {} trajectories{first}.",
            count(risk.tokens as usize, "token"),
            risk.trajectories
        )
    }));
    lines
}

/// To three figures, and never rounded to 0 or 1.
fn probability(value: f64) -> String {
    match value {
        0.0 | 1.0 => value.to_string(),
        ..0.000_1 => format!("{value:.2e}"),
        0.999_5.. => ">0.999".to_owned(),
        _ => format!("{value:.2e}")
            .parse()
            .map_or_else(|_| value.to_string(), |rounded: f64| rounded.to_string()),
    }
}
