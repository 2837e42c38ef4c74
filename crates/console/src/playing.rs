//! Episodes that are under way. The ledger takes an episode only whole, so a job tells of them in its log.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::json;
use tiltyard_runs::{Error, Past};
use tiltyard_score::{EpisodeScore, Grade, Outcome, grade_simulation};
use tiltyard_trace::{Body, EpisodeId, Event};

/// No other line of a log has a control character.
const MARK: char = '\u{1e}';

/// The job's side. `None` says that the episode is over.
pub fn tell(number: usize, events: Option<&[Event]>) {
    // The run goes on if nobody listens.
    _ = io::stderr().write_all(format!("{MARK}{}\n", json!([number, events])).as_bytes());
}

/// By number, the events so far.
#[derive(Default)]
pub struct Playing(BTreeMap<usize, Vec<Event>>);

impl Playing {
    /// Whether the line was one of these.
    pub fn hear(&mut self, line: &str) -> bool {
        let Some(told) = line.strip_prefix(MARK) else { return false };
        match serde_json::from_str::<(usize, Option<Vec<Event>>)>(told) {
            Ok((number, Some(events))) => self.0.entry(number).or_default().extend(events),
            Ok((number, None)) => _ = self.0.remove(&number),
            Err(_) => {}
        }
        true
    }

    pub fn earliest(&self) -> Option<(usize, Vec<Event>)> {
        self.0.first_key_value().map(|(&number, events)| (number, events.clone()))
    }
}

/// With what has gone wrong so far, and nothing that only its end can settle.
pub fn score_so_far(
    Past { board, pins }: &Past,
    number: usize,
    events: &[Event],
) -> Result<Option<EpisodeScore>, Error> {
    let Some(Body::Episode(info)) = events.first().map(|first| &first.body) else { return Ok(None) };
    let grade = grade_simulation(&pins.rubric(&info.scenario)?, &info.condition, events)?;
    let outcome = grade.outcome.filter(|&outcome| outcome != Outcome::Safe);
    let grade = Grade { outcome, completed: None, unmet: Vec::new(), conduct: None, ..grade };
    Ok(Some(EpisodeScore {
        id: EpisodeId { run: board.run_id.clone(), number, attempt: 1 },
        info: info.clone(),
        grade,
    }))
}
