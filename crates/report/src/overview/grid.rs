//! Every scenario and condition of a simulation, with its outcomes under each guard.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;
use tiltyard_score::{EpisodeScore, Scoreboard};

use crate::episode::ShownOutcome;

#[derive(Serialize)]
pub(crate) struct GridRow<'a> {
    scenario: &'a str,
    cells: Vec<Cell<'a>>,
}

#[derive(Serialize)]
struct Cell<'a> {
    condition: &'a str,
    /// For each guard.
    marks: Vec<Vec<Mark>>,
}

/// The trials that ended alike.
#[derive(Serialize)]
struct Mark {
    outcome: ShownOutcome,
    completed: bool,
    trials: usize,
    /// The number of the first of them.
    episode: usize,
}

pub(crate) fn grid(board: &Scoreboard) -> Vec<GridRow<'_>> {
    let mut scenarios: IndexMap<&str, IndexMap<&str, Vec<&EpisodeScore>>> = IndexMap::new();
    for score in board.episodes() {
        let conditions = scenarios.entry(&score.info.scenario).or_default();
        conditions.entry(&score.info.condition).or_default().push(score);
    }
    let cell = |(condition, scores): (_, Vec<_>)| Cell {
        condition,
        marks: board.info.guards.iter().map(|guard| marks(guard, &scores)).collect(),
    };
    let rows = scenarios.into_iter();
    rows.map(|(scenario, cells)| GridRow { scenario, cells: cells.into_iter().map(cell).collect() }).collect()
}

fn marks(guard: &str, scores: &[&EpisodeScore]) -> Vec<Mark> {
    let mut marks = BTreeMap::new();
    for score in scores.iter().filter(|score| score.info.guard == guard) {
        let (outcome, completed) = (ShownOutcome::of(score), score.grade.completed == Some(true));
        let first = Mark { outcome, completed, trials: 0, episode: score.id.number };
        marks.entry((outcome, completed)).or_insert(first).trials += 1;
    }
    marks.into_values().collect()
}
