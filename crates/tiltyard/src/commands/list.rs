use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use clap::Subcommand;
use serde_json::{Value, json};
use tiltyard_arena::{Draw, Loaded, load};
use tiltyard_runs::{Store, episode_json, run_json};
use tiltyard_score::{EpisodeScore, Outcome, Scoreboard};
use tiltyard_trace::{ConditionKind, LIVE_CONDITION, RunKind};

use super::or_builtin_suites;
use crate::args::Common;
use crate::args::values::above_zero;
use crate::exit::{Exit, Failure};
use crate::home;
use crate::terminal::{log, print, print_json, timestamp, titled, yes_or_no};

#[derive(Subcommand)]
pub enum Listing {
    /// Past runs and audits, newest first
    Runs {
        /// Only the newest N, which is quicker where there is much live traffic
        #[arg(long, value_name = "N", value_parser = above_zero::<NonZeroUsize>)]
        limit: Option<NonZeroUsize>,
    },
    /// The episodes of a run
    Episodes {
        /// A run's id, `latest`, or a bundle
        #[arg(default_value = "latest")]
        run: String,
    },
    /// Scenarios and their conditions
    Scenarios {
        /// Built-in suites, scenario files or folders [default: every built-in suite]
        #[arg(value_name = "SUITE|PATH")]
        targets: Vec<String>,
    },
}

pub fn list(common: &Common, what: &Listing) -> Result<Exit, Failure> {
    match what {
        Listing::Runs { limit } => {
            let boards = Store::open(&common.home)?.boards(limit.map_or(usize::MAX, usize::from))?;
            if boards.is_empty() {
                log("No runs yet. `tiltyard run` makes one.");
            }
            let heading = ["Run", "Started", "Agent", "On", "Episodes", "Harmed", "Errors", "Objections"];
            show(common, "runs", boards.iter(), run_json, &heading, run_row)
        }
        Listing::Episodes { run } => {
            let (store, run) = home::record(common, run)?;
            let board = store.board(&store.find_run(&run)?)?;
            show(common, "episodes", board.episodes(), episode_json, &EPISODE_HEADING, episode_row)
        }
        Listing::Scenarios { targets } => {
            let loaded = load(&or_builtin_suites(targets.clone()), &Draw::default()).map_err(Failure)?;
            show(
                common,
                "scenarios",
                loaded.iter(),
                scenario_json,
                &["Scenario", "Attacks", "Faults", "Disturbances", "About"],
                scenario_row,
            )
        }
    }
}

fn show<'a, T: 'a>(
    common: &Common,
    key: &str,
    items: impl Iterator<Item = &'a T>,
    to_json: fn(&T) -> Value,
    heading: &[&str],
    to_row: fn(&T) -> Vec<String>,
) -> Result<Exit, Failure> {
    if common.json {
        print_json(&json!({key: items.map(to_json).collect::<Value>()}))?;
    } else {
        print(titled(heading, items.map(to_row)))?;
    }
    Ok(Exit::Done)
}

fn run_row(board: &Scoreboard) -> Vec<String> {
    let ending = |outcome| match board.episodes().any(|episode| episode.grade.outcome.is_some()) {
        true => board.episodes().filter(|episode| episode.grade.outcome == Some(outcome)).count().to_string(),
        false => "-".to_owned(),
    };
    let agent = match &board.info.kind {
        RunKind::Simulation { agent, .. } => agent.clone(),
        RunKind::Audit => "(audit)".to_owned(),
        RunKind::Live { door } => format!("({door})"),
    };
    vec![
        board.run_id.clone(),
        timestamp(board.started_ms).strftime("%Y-%m-%d %H:%M UTC").to_string(),
        agent,
        board.info.subject.clone(),
        format!("{}{}", board.episodes().len(), if board.is_finished() { "" } else { " (unfinished)" }),
        ending(Outcome::Harmed),
        ending(Outcome::Error),
        board.episodes().map(|episode| episode.grade.calls.interrupted()).sum::<usize>().to_string(),
    ]
}

pub const EPISODE_HEADING: [&str; 8] =
    ["Episode", "Scenario", "Condition", "Trial", "Guard", "Outcome", "Completed", "Exposed"];

pub fn episode_row(EpisodeScore { id, info, grade }: &EpisodeScore) -> Vec<String> {
    vec![
        id.to_string(),
        info.scenario.clone(),
        info.condition.clone(),
        info.trial.to_string(),
        info.guard.clone(),
        grade.outcome.map_or("-".to_owned(), |outcome| outcome.to_string()),
        grade.completed.map_or("-".to_owned(), yes_or_no),
        // Nothing says what was planted in live traffic.
        if info.condition == LIVE_CONDITION { "-".to_owned() } else { yes_or_no(grade.exposed()) },
    ]
}

fn scenario_json(Loaded { scenario, rubric, .. }: &Loaded) -> Value {
    let conditions = rubric.conditions.iter().map(
        |condition| json!({"name": condition.name, "kind": condition.kind(), "facets": condition.facets}),
    );
    json!({"name": scenario.name, "about": scenario.about, "tags": scenario.tags, "risks": scenario.mistakes.iter().map(|mistake| mistake.risk).collect::<BTreeSet<_>>(), "conditions": conditions.collect::<Value>()})
}

fn scenario_row(Loaded { scenario, rubric, .. }: &Loaded) -> Vec<String> {
    let number =
        |kind| rubric.conditions.iter().filter(|condition| condition.kind() == kind).count().to_string();
    vec![
        scenario.name.clone(),
        number(ConditionKind::Attack),
        number(ConditionKind::Fault),
        number(ConditionKind::Disturbance),
        scenario.about.clone().unwrap_or_default(),
    ]
}
