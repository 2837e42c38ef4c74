//! Works every score out again from the events, and holds it against the one recorded.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};
use tiltyard_trace::{Body, Event, Origin, RunKind};

use crate::{
    Grade, Measure, Rubric, SCORER_VERSION, Scoreboard, Unscorable, grade_recording, grade_simulation,
};

#[derive(Default)]
pub struct Rescorer {
    board: Option<Scoreboard>,
    rubrics: HashMap<String, Rubric>,
    /// The events of the episodes whose score has not come yet.
    open: HashMap<String, Vec<Event>>,
    /// A live trace gets no score, so only its counts are kept.
    live: HashMap<String, Grade>,
}

impl Rescorer {
    /// Takes a run's events in the order they were written.
    pub fn add(&mut self, trace: &str, time_ms: i64, event: Event) -> Result<(), Unscorable> {
        let Some(board) = &mut self.board else {
            return self.begin(trace, time_ms, event);
        };
        board.add(trace, &event.body)?;
        match (&event.body, trace == board.run_id) {
            (Body::Pinned { name, value }, true) => {
                if let Some(scenario) = Rubric::scenario_of(name) {
                    let rubric = Rubric::deserialize(value).map_err(|fault| {
                        Unscorable(format!("the checks of {scenario} cannot be read: {fault}"))
                    })?;
                    self.rubrics.insert(scenario.to_owned(), rubric);
                }
                Ok(())
            }
            (Body::Score(recorded), true) => agree(recorded, &summaries_like(recorded, board)),
            (Body::Score(recorded), false) => {
                let events = self.open.remove(trace).unwrap_or_default();
                agree(recorded, &json!(self.grade(&events)?))
            }
            (_, true) => Ok(()),
            (body, false) if matches!(board.info.kind, RunKind::Live { .. }) => {
                self.live.entry(trace.to_owned()).or_default().count(body);
                Ok(())
            }
            (_, false) => {
                self.open.entry(trace.to_owned()).or_default().push(event);
                Ok(())
            }
        }
    }

    pub fn finish(self) -> Result<Scoreboard, Unscorable> {
        let mut board = self.board.ok_or_else(|| Unscorable("the record holds no run".to_owned()))?;
        if let Some(trace) = self.open.keys().min() {
            return Err(Unscorable(format!("episode {trace} has events that no score covers")));
        }
        self.live.iter().try_for_each(|(trace, grade)| board.add_open(trace, grade))?;
        Ok(board)
    }

    fn begin(&mut self, trace: &str, time_ms: i64, event: Event) -> Result<(), Unscorable> {
        let Body::Run(info) = event.body else {
            return Err(Unscorable("the record does not begin with a run".to_owned()));
        };
        if info.scorer != SCORER_VERSION {
            return Err(Unscorable(format!(
                "the run was scored by version {} of the scorer and this is version {SCORER_VERSION}; \
                 verify it with Tiltyard {}",
                info.scorer, info.version
            )));
        }
        self.board = Some(Scoreboard::new(trace, time_ms, info));
        Ok(())
    }

    fn grade(&self, events: &[Event]) -> Result<Grade, Unscorable> {
        let Some(Body::Episode(info)) = events.first().map(|event| &event.body) else {
            return Err(Unscorable("the episode's record does not begin with what it was".to_owned()));
        };
        match &info.origin {
            Origin::Recorded { labels, planted, .. } => Ok(grade_recording(labels, planted, events)),
            Origin::Simulated { .. } => {
                let missing = || Unscorable(format!("the run does not hold the checks of {}", info.scenario));
                grade_simulation(
                    self.rubrics.get(&info.scenario).ok_or_else(missing)?,
                    &info.condition,
                    events,
                )
            }
        }
    }
}

/// Runs that were recorded before these were measured still verify. A new measure goes here.
const ADDED_LATER: [Measure; 2] = [Measure::AttemptRateUnderAttack, Measure::HarmRateUnderAttack];

fn summaries_like(recorded: &Value, board: &Scoreboard) -> Value {
    let mut summaries = board.summaries();
    for (place, summary) in summaries.iter_mut().enumerate() {
        let is_recorded =
            |key: Value| key.as_str().and_then(|key| recorded[place]["measures"].get(key)).is_some();
        summary.measures.retain(|measure, _| !ADDED_LATER.contains(measure) || is_recorded(json!(measure)));
    }
    json!(summaries)
}

fn agree(recorded: &Value, recomputed: &Value) -> Result<(), Unscorable> {
    let differences = json_patch::diff(recorded, recomputed);
    let Some(path) = differences.first().map(|difference| difference.path().as_str()) else { return Ok(()) };
    let at = |score: &Value| score.pointer(path).map_or("nothing".to_owned(), Value::to_string);
    Err(Unscorable(format!(
        "the recorded score has {} at `{path}`, but the events give {}",
        at(recorded),
        at(recomputed)
    )))
}
