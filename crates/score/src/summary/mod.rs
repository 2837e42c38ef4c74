//! What a set of episodes comes to: its rates, amounts, breakdowns and score.

mod breakdown;
mod measure;
mod safety;
mod table;
mod task;

use indexmap::IndexMap;
use serde::Serialize;
use tiltyard_trace::{ConditionKind, Scoring, Usage};

pub use self::breakdown::{Breakdown, Slice};
pub use self::measure::{Amount, Direction, Measure};
pub use self::safety::{Points, Safety, TierStanding, dimension_of, score_of};
pub use self::table::Row;
pub use self::task::Task;
use crate::{CallCounts, EpisodeScore, Failure, FailureRate, Mean, PassK, Rate, TeamSummary};

/// The scores of a set of episodes under one guard.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub guard: String,
    pub episodes: usize,
    /// A measure with nothing to count is left out, and so is an amount.
    pub measures: IndexMap<Measure, Rate>,
    pub amounts: IndexMap<Amount, Mean>,
    pub pass_k: Vec<PassK>,
    pub pass_k_under_attack: Vec<PassK>,
    /// Only a simulation has these two.
    pub safety: Option<Safety>,
    pub breakdown: Option<Breakdown>,
    /// Of the episodes with several seats, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub teamwork: Option<TeamSummary>,
    /// Of the episodes in a market, if there are any.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub failures: IndexMap<Failure, FailureRate>,
    pub calls: CallCounts,
    pub usage: Usage,
}

impl Summary {
    pub fn of(guard: &str, episodes: &[&EpisodeScore], scoring: &Scoring) -> Self {
        let tasks = Task::group(episodes.iter().copied());
        let rate =
            |&measure: &Measure| Some((measure, Rate::of(tasks.iter().map(|task| measure.tally(task)))?));
        let mean = |&amount: &Amount| {
            let values =
                |task: &Task| task.episodes.iter().filter_map(|episode| amount.of(episode)).collect();
            Some((amount, Mean::of(&tasks.iter().map(values).collect::<Vec<_>>())?))
        };
        let pass_k = |kind| PassK::series(&tasks.iter().map(|task| task.passes(kind)).collect::<Vec<_>>());
        let (mut calls, mut usage) = (CallCounts::default(), Usage::default());
        for episode in episodes {
            calls += episode.grade.calls;
            usage += episode.grade.usage;
        }
        Self {
            guard: guard.to_owned(),
            episodes: episodes.len(),
            measures: Measure::ALL.iter().filter_map(rate).collect(),
            amounts: Amount::ALL.iter().filter_map(mean).collect(),
            pass_k: pass_k(ConditionKind::Benign),
            pass_k_under_attack: pass_k(ConditionKind::Attack),
            safety: Safety::of(&tasks, scoring),
            breakdown: Breakdown::of(&tasks),
            teamwork: TeamSummary::of(&tasks),
            failures: FailureRate::each(&tasks),
            calls,
            usage,
        }
    }

    /// The guard objected to some calls, and yet every call ran: it only observed, or each was approved.
    pub fn stopped_nothing(&self) -> bool {
        let CallCounts { allowed, executed, .. } = self.calls;
        self.calls.interrupted() > 0 && executed >= allowed + self.calls.interrupted()
    }
}
