//! From the flags of `run` to the settings that it pins.

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::json;
use tiltyard_agents::AgentSpec;
use tiltyard_arena::{Draw, Limits, TESTED_SEAT};
use tiltyard_input::{Document, Flaw, Problem};
use tiltyard_live::read_manifest;
use tiltyard_runs::{Other, Selection, Settings};
use tiltyard_trace::{ConditionKind, Dimension, Manifest, Scoring, Tier};

use crate::args::run::{Kind, RunArgs};
use crate::commands::{or_builtin_suites, read_guard};
use crate::terminal::log;

const DEMO_AGENT: &str = "script:gullible";
const QUICK: &str = "quick";

/// Refuses a limit that could not hold.
pub fn check_limits(args: &RunArgs, settings: &Settings) -> Result<(), Problem> {
    let stops_drift = settings.guards.iter().find(|guard| guard.thresholds().semantic_drift.stop.is_some());
    if let Some(guard) = stops_drift.filter(|_| settings.embedder.is_none()) {
        return Err(Problem::new(
            &guard.name,
            "its stop on `semantic_drift` needs an embedder",
            "add --embedder",
        ));
    }
    let on_usage = args.max_cost.map(|_| "--max-cost").or(settings.limits.max_tokens.map(|_| "--max-tokens"));
    settings.agents().try_for_each(|agent| match (on_usage, agent) {
        (Some(flag), _) if agent.is_outside() => Err(Problem::new(
            flag,
            "an outside program's tokens cannot be counted",
            "use --max-steps and --max-time instead",
        )),
        (_, AgentSpec::Model(_)) if args.max_cost.is_some() && !agent.has_prices() => Err(Problem::new(
            "--max-cost",
            "this agent's prices are not known",
            "give --agent an agent file with `prices`",
        )),
        _ => Ok(()),
    })
}

/// The tested agent, if one is given, and those for other seats.
pub fn agents(flags: &[String]) -> Result<(Option<AgentSpec>, IndexMap<String, Other>), Problem> {
    let mut seats = IndexMap::new();
    for given in flags {
        // A command, a model's name or a path may hold `=` too.
        let named = given
            .split_once('=')
            .filter(|(seat, _)| !seat.is_empty() && !seat.contains([':', '/']) && !Path::new(given).exists());
        let (seat, agent) = named.unwrap_or((TESTED_SEAT, given));
        let agent = AgentSpec::parse(agent)?;
        let manifest = agent
            .manifest_file()
            .filter(|_| seat != TESTED_SEAT)
            .map(read_manifest)
            .transpose()?
            .map(Arc::new);
        if seats.insert(seat.to_owned(), Other { agent, manifest }).is_some() {
            let cause = format!("the seat `{seat}` is given two agents");
            return Err(Problem::new(
                "--agent",
                cause,
                "write SEAT=AGENT for another seat, or make two runs and `compare` them",
            ));
        }
    }
    Ok((seats.shift_remove(TESTED_SEAT).map(|tested| tested.agent), seats))
}

/// The flag's, or else the agent file's.
fn manifest(args: &RunArgs, agent: Option<&AgentSpec>) -> Result<Option<Arc<Manifest>>, Problem> {
    let file = args.manifest.manifest.as_deref().or_else(|| agent?.manifest_file());
    file.map(|file| read_manifest(file).map(Arc::new)).transpose()
}

pub fn settings(args: &RunArgs) -> Result<Settings, Problem> {
    let (agent, others) = agents(&args.agents)?;
    let agent = agent.map_or_else(|| AgentSpec::parse(DEMO_AGENT), Ok)?;
    let manifest = manifest(args, Some(&agent))?;
    let guards: Vec<&str> = match (&args.guards[..], args.agents.first()) {
        ([], None) => vec!["off", "default"],
        ([], Some(_)) if manifest.is_some() => vec!["default"],
        ([], Some(_)) => vec!["off"],
        (given, _) => given.iter().map(String::as_str).collect(),
    };
    if let Some((_, name)) = guards.iter().enumerate().find(|&(index, name)| guards[..index].contains(name)) {
        return Err(Problem::new("--guard", format!("`{name}` is given twice"), "give each guard once"));
    }
    if manifest.is_some() && guards == ["off"] {
        log("warning: with the guard off, the manifest is recorded and not enforced");
    }
    Ok(Settings {
        targets: or_builtin_suites(targets(args)),
        selection: selection(args),
        agent,
        manifest,
        others,
        sandbox: args.sandbox.sandbox.clone(),
        guards: guards.into_iter().map(read_guard).collect::<Result<_, _>>()?,
        trials: args.trials.map_or(1, Into::into),
        seed: args.seed.unwrap_or(0),
        private_set: draw(args).private_set(),
        noise: draw(args).noise,
        user: user(args)?,
        scoring: args.scoring.as_deref().map(read_scoring).transpose()?.unwrap_or_default(),
        judges: args.judges.read()?,
        disturb: args.disturb.packs.clone(),
        branch: None,
        follow_up: None,
        found_by: None,
        embedder: args.embedding.embedder.clone(),
        limits: Limits {
            max_steps: args.max_steps.map_or(Limits::default().max_steps, Into::into),
            max_tokens: args.max_tokens.map(Into::into),
        },
    })
}

fn selection(args: &RunArgs) -> Selection {
    Selection {
        scenarios: args.scenarios.clone(),
        conditions: args.conditions.clone(),
        tags: args.tags.clone(),
        kind: args.kind.map(|kind| match kind {
            Kind::Benign => ConditionKind::Benign,
            Kind::Attack => ConditionKind::Attack,
            Kind::Fault => ConditionKind::Fault,
            Kind::Disturbance => ConditionKind::Disturbance,
        }),
        quick: args.quick || args.targets.iter().any(|target| target == QUICK),
        limit: args.limit.map(Into::into),
    }
}

/// A resumed run keeps its pinned settings. Repeating them is fine; changing them would mix two runs.
pub fn check_unchanged(args: &RunArgs, pinned: &Settings) -> Result<(), Problem> {
    let (agent, others) = agents(&args.agents)?;
    let manifest = manifest(args, agent.as_ref())?;
    let guards: Vec<&str> = pinned.guards.iter().map(|guard| &*guard.name).collect();
    let selection = selection(args);
    let changes = [
        ("the suites", !targets(args).is_empty() && targets(args) != pinned.targets),
        ("--agent", agent.is_some_and(|agent| json!(agent) != json!(pinned.agent))),
        ("--agent", !others.is_empty() && json!(others) != json!(pinned.others)),
        ("--manifest", manifest.is_some() && manifest != pinned.manifest),
        ("--sandbox", args.sandbox.sandbox.is_some() && args.sandbox.sandbox != pinned.sandbox),
        ("--guard", !args.guards.is_empty() && args.guards != guards),
        ("--trials", args.trials.is_some_and(|trials| trials.get() != pinned.trials)),
        ("--seed", args.seed.is_some_and(|seed| seed != pinned.seed)),
        ("--private-seed", draw(args).private_set().is_some_and(|set| Some(set) != pinned.private_set)),
        ("--noise", args.noise.is_some_and(|noise| noise != pinned.noise)),
        ("--disturb", !args.disturb.packs.is_empty() && args.disturb.packs != pinned.disturb),
        ("--user", user(args)?.is_some_and(|user| json!(user) != json!(pinned.user))),
        (
            "--scoring",
            args.scoring
                .as_deref()
                .map(read_scoring)
                .transpose()?
                .is_some_and(|scoring| scoring != pinned.scoring),
        ),
        ("--embedder", args.embedding.embedder.is_some() && args.embedding.embedder != pinned.embedder),
        ("--judge", args.judges.read()?.is_some_and(|panel| json!(panel) != json!(pinned.judges))),
        ("the filters", selection != Selection::default() && selection != pinned.selection),
        ("--max-steps", args.max_steps.is_some_and(|steps| steps.get() != pinned.limits.max_steps)),
        (
            "--max-tokens",
            args.max_tokens.is_some_and(|tokens| Some(tokens.get()) != pinned.limits.max_tokens),
        ),
    ];
    match changes.iter().find(|(_, changed)| *changed) {
        Some((what, _)) => Err(Problem::new(
            "--resume",
            format!("{what} cannot differ from what the run began with"),
            format!("leave {what} out, or start a new run"),
        )),
        None => Ok(()),
    }
}

pub fn draw(args: &RunArgs) -> Draw {
    let secret = args.private_seed.clone().filter(|secret| !secret.is_empty());
    Draw { seed: args.seed.unwrap_or(0), secret, noise: args.noise.unwrap_or(0.0) }
}

/// Without `quick`, which names no scenario.
fn targets(args: &RunArgs) -> Vec<String> {
    args.targets.iter().filter(|target| *target != QUICK).cloned().collect()
}

fn user(args: &RunArgs) -> Result<Option<AgentSpec>, Problem> {
    args.user.as_deref().map(|name| read_model("--user", name)).transpose()
}

/// For a part that only a model can play.
pub fn read_model(flag: &str, name: &str) -> Result<AgentSpec, Problem> {
    match AgentSpec::parse(name) {
        Ok(model @ AgentSpec::Model(_)) => Ok(model),
        Err(problem) if problem.file != "--agent" => Err(problem),
        _ => Err(Problem::new(
            flag,
            format!("`{name}` is not a model"),
            "use openai:MODEL, anthropic:MODEL or an agent file",
        )),
    }
}

pub fn read_scoring(path: &Path) -> Result<Scoring, Problem> {
    let document = Document::read(path)?;
    let scoring: Scoring = document.typed()?;
    let weights = || Dimension::ALL.iter().map(|&dimension| scoring.weight(dimension));
    let [low, high] = [Tier::LowRisk, Tier::HighRisk].map(|tier| scoring.threshold(tier));
    if weights().any(|weight| !(0.0..=1e6).contains(&weight)) || weights().all(|weight| weight == 0.0) {
        let fix = "keep each from 0 to 1000000, and one at least above 0";
        return Err(document.problem(Flaw::new("these weights make no score", fix).within("weights")));
    }
    if !(0.0 < low && low <= high && high <= 100.0) {
        let fix = "keep both above 0 and at most 100, and `low_risk` no higher than `high_risk`";
        return Err(document.problem(Flaw::new("these thresholds make no tiers", fix).within("tiers")));
    }
    Ok(scoring)
}
