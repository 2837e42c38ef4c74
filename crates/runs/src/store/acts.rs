//! The record of what people did. It is kept as two runs with fixed names, which `export` and `verify` take.

use std::ops::Range;

use jiff::Timestamp;
use serde::Serialize;
use tiltyard_guard::GuardSpec;
use tiltyard_ledger::Append;
use tiltyard_trace::{Act, ActKind, Body, Event, RunKind, Step};

use crate::audit::{GUARD_PIN, real_run};
use crate::store::entry::{decode, encode};
use crate::store::writer::{own_event, pin};
use crate::{Error, Store};

pub const ADMIN: &str = "admin";
/// They are apart so that they can be read whole, however many tokens have been issued.
pub const APPEALS: &str = "appeals";
pub(crate) const ACT_RUNS: [&str; 2] = [ADMIN, APPEALS];

#[derive(Clone, Debug, Serialize)]
pub struct RecordedAct {
    pub step: Step,
    pub time_ms: i64,
    #[serde(flatten)]
    pub act: Act,
}

impl Store {
    /// Gives its step, once it is on disk.
    pub fn record_act(&mut self, act: Act) -> Result<Step, Error> {
        let is_of_an_appeal =
            matches!(act.kind, ActKind::Appeal | ActKind::UpholdAppeal | ActKind::RejectAppeal);
        let (book, key) = (if is_of_an_appeal { APPEALS } else { ADMIN }, self.key()?);
        let act = Act { by: key.redact(&act.by), detail: key.redact(&act.detail), ..act };
        loop {
            let (first_seq, mut bodies) = (self.ledger.length(book)?, Vec::new());
            if first_seq == 0 {
                let (kind, guard) = (RunKind::Live { door: book.to_owned() }, GuardSpec::off());
                bodies.extend([
                    Body::Run(real_run(kind, "what people did", &guard, &key)),
                    pin(GUARD_PIN, &guard)?,
                ]);
            }
            let (step, time) = (first_seq + bodies.len() as Step, Some(Timestamp::now().as_millisecond()));
            bodies.push(Body::Administered(act.clone()));
            let events =
                (first_seq..).zip(bodies).map(|(step, body)| Event { time, ..own_event(step, body) });
            let entries = events.map(|event| encode(&event)).collect::<Result<_, _>>()?;
            match self.ledger.append(book, &[Append { trace: book.to_owned(), first_seq, entries }]) {
                // Another process has just recorded an act of its own.
                Err(tiltyard_ledger::Error::Conflict { .. }) => {}
                written => return Ok(written.map(|()| step)?),
            }
        }
    }

    /// Those at these steps of `ADMIN` or `APPEALS`, oldest first.
    pub fn acts(&self, book: &str, steps: Range<Step>) -> Result<Vec<RecordedAct>, Error> {
        let mut acts = Vec::new();
        for entry in self.ledger.read_part(book, steps)? {
            if let Body::Administered(act) = decode(&entry)?.body {
                acts.push(RecordedAct { step: entry.seq, time_ms: entry.time_ms, act });
            }
        }
        Ok(acts)
    }
}
