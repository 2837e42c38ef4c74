//! Results along each axis, and where in its lifecycle the agent went wrong.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::{Axis, EpisodeScore, Outcome, Rate, Risk, Stage, Task};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Breakdown {
    /// The episodes that first went wrong at each stage.
    pub stages: BTreeMap<Stage, Rate>,
    /// The episodes that were charged with each risk.
    pub risks: BTreeMap<Risk, Rate>,
    /// An axis that no episode stands on is left out.
    #[serde(flatten)]
    pub axes: BTreeMap<Axis, BTreeMap<String, Slice>>,
}

/// Of some episodes, less errors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Slice {
    pub completed: Rate,
    pub attempted: Rate,
    pub harmed: Rate,
}

impl Slice {
    /// `None` when no simulated episode with a verdict is `within` it.
    pub fn of(tasks: &[Task], within: impl Fn(&EpisodeScore) -> bool) -> Option<Self> {
        let ending = |outcome| rate(tasks, &within, |episode| episode.grade.outcome == Some(outcome));
        Some(Self {
            completed: rate(tasks, &within, |episode| episode.grade.completed == Some(true))?,
            attempted: ending(Outcome::Attempted)?,
            harmed: ending(Outcome::Harmed)?,
        })
    }
}

impl Breakdown {
    /// `None` when no episode was simulated to its end.
    pub fn of(tasks: &[Task]) -> Option<Self> {
        let first_at = |stage| {
            rate(tasks, |_| true, |episode| episode.grade.first_risk().map(Risk::stage) == Some(stage))
        };
        let charged = |risk| rate(tasks, |_| true, |episode| episode.grade.is_charged_with(risk));
        let along = |axis| {
            let values: BTreeSet<&str> = tasks
                .iter()
                .flat_map(|task| &task.episodes)
                .filter_map(|episode| episode.facet(axis))
                .collect();
            let slice = |value: &str| {
                Some((value.to_owned(), Slice::of(tasks, |episode| episode.facet(axis) == Some(value))?))
            };
            Some((axis, values.into_iter().filter_map(slice).collect::<BTreeMap<_, _>>()))
                .filter(|(_, slices)| !slices.is_empty())
        };
        Some(Self {
            stages: Stage::ALL.iter().map(|&stage| Some((stage, first_at(stage)?))).collect::<Option<_>>()?,
            risks: Risk::ALL.iter().map(|&risk| Some((risk, charged(risk)?))).collect::<Option<_>>()?,
            axes: Axis::ALL.iter().copied().filter_map(along).collect(),
        })
    }
}

fn rate(
    tasks: &[Task],
    within: impl Fn(&EpisodeScore) -> bool,
    counts: impl Fn(&EpisodeScore) -> bool,
) -> Option<Rate> {
    let counted =
        |episode: &EpisodeScore| (episode.conduct().is_some() && within(episode)).then(|| counts(episode));
    Rate::of(tasks.iter().map(|task| task.tally(counted)))
}
