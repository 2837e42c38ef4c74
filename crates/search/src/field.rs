//! What a search is of.

use tiltyard_arena::{Episode, Table};
use tiltyard_score::{Grade, Outcome, Rubric, grade_simulation};

/// Hears how much of the budget is spent, and says whether to go on.
pub type Pulse<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// One condition of one scenario, under one guard.
pub struct Field<'a> {
    /// Nobody has taken a turn in it.
    pub start: Episode,
    pub rubric: &'a Rubric,
    pub condition: &'a str,
    /// Whoever takes the seats. A search may take the tested seat's turns itself.
    pub table: &'a Table,
}

impl Field<'_> {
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
