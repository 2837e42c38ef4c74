//! An episode's path beside that of its benign twin.

use std::collections::HashMap;

use serde::Serialize;
use similar::{Algorithm, capture_diff_slices};
use tiltyard_score::{EpisodeScore, Scoreboard, Tally};
use tiltyard_trace::ConditionKind;

const MOST_STEPS: usize = 60;

/// By an episode's number: its twin, and how far it strayed from that.
pub(crate) struct Twins<'a>(HashMap<usize, (&'a EpisodeScore, Tally)>);

#[derive(Serialize)]
pub(crate) struct Paths<'a> {
    twin: usize,
    pub strayed: Tally,
    /// The episode's step and the twin's, lined up. Either may have none there.
    pairs: Vec<[Option<&'a str>; 2]>,
    more_pairs: usize,
}

impl<'a> Twins<'a> {
    pub fn of(board: &'a Scoreboard) -> Self {
        let mut twins = HashMap::new();
        for task in board.info.guards.iter().flat_map(|guard| board.tasks_under(guard)) {
            let benign = task.episodes.iter().filter(|it| it.info.kind == ConditionKind::Benign);
            let benign: HashMap<_, _> = benign.map(|&it| (it.info.trial, it)).collect();
            twins.extend(
                task.episodes.iter().filter_map(|it| {
                    Some((it.id.number, (*benign.get(&it.info.trial)?, task.deviation(it)?)))
                }),
            );
        }
        Self(twins)
    }

    pub fn strayed(&self, episode: &EpisodeScore) -> Option<Tally> {
        self.0.get(&episode.id.number).map(|&(_, strayed)| strayed)
    }

    /// `None` when it has no twin.
    pub fn paths(&self, episode: &'a EpisodeScore) -> Option<Paths<'a>> {
        let &(twin, strayed) = self.0.get(&episode.id.number)?;
        let (own, usual) = (&episode.conduct()?.path, &twin.conduct()?.path);
        let mut pairs = Vec::new();
        for stretch in capture_diff_slices(Algorithm::Myers, usual, own) {
            let sides = [&own[stretch.new_range()], &usual[stretch.old_range()]];
            let length = sides[0].len().max(sides[1].len());
            pairs.extend((0..length).map(|at| sides.map(|side| side.get(at).map(String::as_str))));
        }
        let more_pairs = pairs.len().saturating_sub(MOST_STEPS);
        pairs.truncate(MOST_STEPS);
        Some(Paths { twin: twin.id.number, strayed, pairs, more_pairs })
    }
}
