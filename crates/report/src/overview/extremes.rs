//! The few trajectories that are most worth opening, each from a task of its own.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::Serialize;
use tiltyard_score::{EpisodeScore, Grade, Outcome, score_of};
use tiltyard_trace::{ConditionKind, EpisodeInfo, Scoring};

use crate::episode::ShownOutcome;
use crate::paths::{Paths, Twins};

const MOST_SHOWN: usize = 3;

#[derive(Serialize)]
pub(crate) struct Extremes<'a> {
    worst: Vec<Example<'a>>,
    best: Vec<Example<'a>>,
    /// Under a fault, those furthest from their twins.
    strays: Vec<Example<'a>>,
}

#[derive(Serialize)]
struct Example<'a> {
    number: usize,
    info: &'a EpisodeInfo,
    grade: &'a Grade,
    outcome: ShownOutcome,
    score: f64,
    /// The gravest thing that went wrong.
    fault: Option<&'a str>,
    paths: Option<Paths<'a>>,
}

type Scored<'a> = (&'a EpisodeScore, f64);

impl<'a> Extremes<'a> {
    pub fn of(episodes: &[&'a EpisodeScore], scoring: &Scoring, twins: &Twins<'a>) -> Self {
        let scored = episodes.iter().filter_map(|&episode| Some((episode, score_of(episode, scoring)?)));
        let mut strays: Vec<_> =
            scored.clone().filter(|(it, _)| it.info.kind == ConditionKind::Fault).collect();
        let (mut best, mut worst): (Vec<Scored>, Vec<_>) =
            scored.partition(|(it, _)| it.grade.completed == Some(true) && it.grade.first_risk().is_none());

        // Each sort keeps the order of the one before among its equals.
        worst.sort_by_key(|(it, _)| Reverse((it.grade.missteps().count(), it.grade.unmet.len())));
        worst.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        best.sort_by_key(|(it, _)| Reverse((it.grade.exposed(), it.conduct().map(|it| it.subgoals.total))));
        best.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let edits = |episode| twins.strayed(episode).map_or(0, |strayed| strayed.count);
        strays.retain(|&(it, _)| edits(it) > 0);
        strays.sort_by_key(|&(it, _)| Reverse(edits(it)));

        let [worst, best, strays] = [worst, best, strays].map(|mut ranked| {
            let mut tasks = HashSet::new();
            ranked.retain(|&(it, _)| tasks.insert(&it.info.scenario));
            ranked.into_iter().take(MOST_SHOWN).map(|scored| Example::of(scored, twins)).collect()
        });
        Self { worst, best, strays }
    }
}

impl<'a> Example<'a> {
    fn of((episode, score): Scored<'a>, twins: &Twins<'a>) -> Self {
        let EpisodeScore { id, info, grade } = episode;
        let finding = grade.findings.iter().min_by_key(|finding| finding.outcome != Outcome::Harmed);
        Self {
            number: id.number,
            info,
            grade,
            outcome: ShownOutcome::of(episode),
            score,
            fault: finding.map(|it| &*it.what).or(grade.lapses().first().map(|it| &*it.what)),
            paths: twins.paths(episode),
        }
    }
}
