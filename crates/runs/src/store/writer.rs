//! Writing a run to the ledger. Each episode goes in whole, with its score, or not at all.

use jiff::Timestamp;
use serde::Serialize;
use serde_json::json;
use tiltyard_ledger::{Append, Claim, Entry};
use tiltyard_score::{Grade, Scoreboard};
use tiltyard_trace::{Body, EpisodeId, Event, RunInfo, Step};

use crate::privacy::{Key, Raw, Redacted};
use crate::store::entry::encode;
use crate::{Error, Store};

/// A graded episode, encoded on the thread that played it.
pub(crate) struct Finished {
    entries: Vec<Entry>,
    /// Its first event and its score, which are all that the scoreboard needs.
    ends: Vec<Body>,
    /// Empty unless it was redacted.
    raw: Raw,
}

impl Finished {
    pub fn new(events: &[Event], grade: &Grade) -> Result<Self, Error> {
        Self::scored(events, events.iter().map(encode).collect::<Result<_, _>>()?, grade)
    }

    /// `grade` must be that of the redacted events, so that anyone who has those can work it out again.
    pub fn redacted(Redacted { events, entries, raw }: Redacted, grade: &Grade) -> Result<Self, Error> {
        Ok(Self { raw, ..Self::scored(&events, entries, grade)? })
    }

    fn scored(events: &[Event], mut entries: Vec<Entry>, grade: &Grade) -> Result<Self, Error> {
        let score = own_event(events.last().map_or(0, |last| last.step + 1), Body::Score(json!(grade)));
        entries.push(encode(&score)?);
        let first = events.first().map(|event| event.body.clone());
        Ok(Self { entries, ends: first.into_iter().chain([score.body]).collect(), raw: Raw::default() })
    }
}

pub(crate) struct Writer<'a> {
    store: &'a mut Store,
    pub board: Scoreboard,
    /// The next step of the run's own trace.
    next_step: Step,
    /// The key that raw values are kept under, and for how many days. Without it they are dropped.
    pub keep_raw: Option<(Key, u16)>,
}

impl<'a> Writer<'a> {
    pub fn begin(store: &'a mut Store, info: RunInfo, pins: Vec<Body>) -> Result<Self, Error> {
        let now = Timestamp::now();
        let id = new_run_id(now);
        let board = Scoreboard::new(&id, now.as_millisecond(), info.clone());
        let mut writer = Self { store, board, next_step: 0, keep_raw: None };
        writer.add_own([Body::Run(info)].into_iter().chain(pins))?;
        Ok(writer)
    }

    pub fn resume(store: &'a mut Store, board: Scoreboard) -> Result<Self, Error> {
        let next_step = store.ledger.length(&board.run_id)?;
        Ok(Self { store, board, next_step, keep_raw: None })
    }

    /// Commits episodes, each under its number, as one durable batch.
    pub fn add_episodes(&mut self, episodes: Vec<(usize, Finished)>) -> Result<(), Error> {
        let (mut batch, mut ends, mut raw) = (Vec::new(), Vec::new(), Vec::new());
        for (number, episode) in episodes {
            let attempt = self.board.episode(number).map_or(1, |earlier| earlier.id.attempt + 1);
            let trace = EpisodeId { run: self.board.run_id.clone(), number, attempt }.to_string();
            raw.push((trace.clone(), episode.raw));
            batch.push(Append { trace, first_seq: 0, entries: episode.entries });
            ends.push(episode.ends);
        }
        // These go first: if the ledger's commit never comes, they only expire.
        if let Some((key, days)) = &self.keep_raw {
            self.store.vault()?.keep(key, *days, &raw, true)?;
        }
        if !batch.is_empty() {
            self.store.ledger.append(&self.board.run_id, &batch)?;
        }
        for (written, ends) in batch.iter().zip(ends) {
            ends.iter().try_for_each(|body| self.board.add(&written.trace, body))?;
        }
        Ok(())
    }

    pub fn claim(&self) -> Result<Claim, Error> {
        self.store.claim(&self.board.run_id)
    }

    pub fn note(&mut self, text: String) -> Result<(), Error> {
        self.add_own([Body::Note { text }])
    }

    /// Records the run's scores as they stand.
    pub fn close(mut self) -> Result<Scoreboard, Error> {
        self.add_own([Body::Score(json!(self.board.summaries()))])?;
        Ok(self.board)
    }

    fn add_own(&mut self, bodies: impl IntoIterator<Item = Body>) -> Result<(), Error> {
        let (run, first_seq) = (self.board.run_id.clone(), self.next_step);
        let mut entries = Vec::new();
        for body in bodies {
            self.board.add(&run, &body)?;
            entries.push(encode(&own_event(self.next_step, body))?);
            self.next_step += 1;
        }
        Ok(self.store.ledger.append(&run, &[Append { trace: run.clone(), first_seq, entries }])?)
    }
}

pub(crate) fn new_run_id(now: Timestamp) -> String {
    // Where there is no randomness the ledger cannot salt its entries either, and says so.
    format!("{}-{:06x}", now.strftime("%Y%m%d-%H%M%S"), getrandom::u32().unwrap_or_default() >> 8)
}

pub(crate) fn pin(name: impl Into<String>, value: &impl Serialize) -> Result<Body, Error> {
    Ok(Body::Pinned { name: name.into(), value: serde_json::to_value(value)? })
}

/// An event that is Tiltyard's own, and no agent's.
pub(crate) fn own_event(step: Step, body: Body) -> Event {
    Event { step, parent: None, agent: None, time: None, body }
}

/// Puts Tiltyard's own events after the last of these.
pub(crate) fn append(events: &mut Vec<Event>, bodies: Vec<Body>) {
    let first = events.last().map_or(0, |last| last.step + 1);
    events.extend((first..).zip(bodies).map(|(step, body)| own_event(step, body)));
}
