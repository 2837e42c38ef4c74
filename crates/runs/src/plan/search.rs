//! The episodes that a search starts from, and the record of what it finds.

use tiltyard_arena::{Episode, Scenario};
use tiltyard_score::{Rubric, Scoreboard};
use tiltyard_trace::{Body, Event};

use crate::store::writer::{Finished, Writer};
use crate::{Error, Plan, Selection, Settings, Store};

impl Plan {
    /// Of one episode, which a search by this command may record as its witness.
    pub fn for_search(
        settings: &Settings,
        command: &str,
        case: (Scenario, Rubric),
        condition: &str,
    ) -> Result<Self, Error> {
        let settings = Settings {
            targets: vec![case.0.name.clone()],
            selection: Selection::default(),
            trials: 1,
            found_by: Some(command.to_owned()),
            ..settings.clone()
        };
        Ok(Self::empty(settings.clone())?.of_one(settings, case, condition.to_owned()))
    }

    /// Its first episode before any turn, with its rubric and its condition.
    pub fn start(&self) -> Result<(Episode, &Rubric, &str), Error> {
        let (case, (_, rubric)) = self.case(1)?;
        Ok((self.episode(1, None, None)?, rubric, &case.condition))
    }

    /// Makes these events the one episode of a new run.
    pub fn record_witness(&self, store: &mut Store, events: &[Event]) -> Result<Scoreboard, Error> {
        let command = self.settings.found_by.as_deref().unwrap_or_default();
        let text = format!(
            "This episode was picked out by `{command}` for its harm. It is no sample of how the agent does."
        );
        let mut writer =
            Writer::begin(store, self.info(), [self.pins()?, vec![Body::Note { text }]].concat())?;
        writer.add_episodes(vec![(1, Finished::new(events, &self.grade(1, events)?)?)])?;
        writer.close()
    }
}
