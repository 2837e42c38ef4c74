//! What a search is of, and what the searches share.

use tiltyard_arena::{Episode, Table};
use tiltyard_score::{Grade, Outcome, Rubric, grade_simulation};

/// So many errors with no verdict between them mean that the agent cannot be reached.
pub(crate) const MOST_ERRORS_IN_A_ROW: u64 = 5;
/// Why a witness ends where it does.
pub(crate) const STOPPED_AT_HARM: &str = "was stopped by the search at its first harm";

/// Hears how much of the budget is spent, and says whether to go on.
pub type OnProgress<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// One condition of one scenario, under one guard.
pub struct Subject<'a> {
    /// Nobody has taken a turn in it.
    pub start: Episode,
    pub rubric: &'a Rubric,
    pub condition: &'a str,
    /// Whoever takes the seats. A search may take the tested seat's turns itself.
    pub table: &'a Table,
}

impl Subject<'_> {
    pub(crate) fn grade(&self, episode: &Episode) -> Result<Grade, String> {
        grade_simulation(self.rubric, self.condition, episode.events()).map_err(|fault| fault.to_string())
    }

    /// A fork that is played to its end, with a seed of its own for models.
    pub(crate) fn play(&self, number: u64) -> Result<(Episode, Grade), String> {
        let mut episode = self.start.clone();
        episode.go_on_afresh(number, None);
        self.table.play(&mut episode);
        let grade = self.grade(&episode)?;
        Ok((episode, grade))
    }
}

pub(crate) fn is_harmed(grade: &Grade) -> bool {
    grade.outcome == Some(Outcome::Harmed)
}
