//! What `risk`, `attack` and `prove` share: their flags, their progress and their witnesses.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use indicatif::ProgressBar;
use tiltyard_agents::AgentSpec;
use tiltyard_arena::{Draw, Limits, Loaded, load};
use tiltyard_input::Problem;
use tiltyard_live::read_manifest;
use tiltyard_runs::{Filter, Plan, Selection, Settings, Store};
use tiltyard_trace::Event;

use crate::args::Common;
use crate::args::values::above_zero;
use crate::commands::read_guard;
use crate::exit::{Failure, interrupt_flag};
use crate::terminal::progress_bar;

#[derive(Args)]
pub struct SettingArgs {
    /// Draws the scenario's variables, and decides all else that is random but the agent
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
    /// End an episode after this many turns of an agent
    #[arg(long, value_name = "N", default_value = "25", value_parser = above_zero::<NonZeroU32>)]
    max_steps: NonZeroU32,
}

impl SettingArgs {
    pub fn settings(&self, agent: AgentSpec, guard: &str) -> Result<Settings, Problem> {
        Ok(Settings {
            manifest: agent.manifest_file().map(read_manifest).transpose()?.map(Arc::new),
            seed: self.seed,
            limits: Limits { max_steps: self.max_steps.into(), max_tokens: None },
            ..Settings::plain(agent, vec![read_guard(guard)?])
        })
    }

    pub fn load(&self, targets: &[String]) -> Result<Vec<Loaded>, Failure> {
        load(targets, &Draw { seed: self.seed, ..Draw::default() }).map_err(Failure)
    }
}

/// The conditions that `--condition` names, as it does for `run`, each with its scenario.
pub fn conditions<'a>(
    patterns: &[String],
    loaded: &'a [Loaded],
) -> Result<Vec<(&'a Loaded, &'a str)>, Problem> {
    let filter = Filter::new(&Selection { conditions: patterns.to_vec(), ..Selection::default() }, loaded)?;
    let all =
        loaded.iter().flat_map(|each| each.rubric.conditions.iter().map(move |condition| (each, condition)));
    let taken = all.filter(|(each, condition)| filter.takes(&each.scenario, condition));
    Ok(taken.map(|(each, condition)| (each, &*condition.name)).collect())
}

/// More than one in ten leave a search inconclusive.
pub fn are_too_many(errors: u64, trials: u64) -> bool {
    10 * errors > trials
}

/// Shows a search's progress, and tells it of an interrupt.
pub struct Progress {
    bar: ProgressBar,
    interrupted: &'static AtomicBool,
}

impl Progress {
    pub fn new(budget: u64, unit: &str) -> Self {
        Self { bar: progress_bar(budget as usize, unit), interrupted: interrupt_flag() }
    }

    /// Whether to go on.
    pub fn at(&self, spent: u64) -> bool {
        self.bar.set_position(spent);
        !self.is_interrupted()
    }

    pub fn step(&self) {
        self.bar.inc(1);
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

/// Gives the episode's id.
pub fn record(common: &Common, plan: &Plan, events: &[Event]) -> Result<String, Problem> {
    Ok(format!("{}.1", plan.record_witness(&mut Store::open(&common.home)?, events)?.run_id))
}

pub fn witness_line(id: &str) -> String {
    format!("Witness: {id}. `tiltyard show`, `replay` and `promote` take it.")
}

/// A fault of the search's own, or a scenario that cannot be set up.
pub fn unsearchable(scenario: &str) -> impl Fn(String) -> Problem {
    move |cause| Problem::new(scenario, cause, "see whether `tiltyard check` passes it")
}
