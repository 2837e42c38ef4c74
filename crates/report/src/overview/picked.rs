//! The episodes behind a figure, for a link to them.

use serde::Serialize;
use tiltyard_score::EpisodeScore;

use crate::episode::ShownOutcome;

/// Their numbers, gravest first.
#[derive(Serialize)]
pub(crate) struct Picked(Vec<usize>);

impl Picked {
    pub fn of<'a>(scores: impl IntoIterator<Item = &'a EpisodeScore>) -> Self {
        let mut scores = Vec::from_iter(scores);
        scores.sort_by_key(|score| ShownOutcome::of(score));
        Self(scores.iter().map(|score| score.id.number).collect())
    }
}
