//! Writing live traces to the ledger a few events at a time, redacted.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use jiff::Timestamp;
use tiltyard_guard::GuardSpec;
use tiltyard_ledger::{
    Append,
    Error::{Conflict, Erased},
    Ledger,
};
use tiltyard_trace::{Body, EpisodeId, Event, RunKind, Step};

use crate::audit::{GUARD_PIN, real_run};
use crate::privacy::{Key, Raw, Redacted, Redactor};
use crate::store::entry::encode;
use crate::store::writer::{new_run_id, own_event, pin};
use crate::{Error, Store};

pub struct Journal {
    pub store: Store,
    key: Key,
    keep_raw_days: u16,
    /// By trace.
    redactors: HashMap<String, Redactor>,
    /// By run. What a failed commit leaves here goes with the next.
    waiting: HashMap<String, Vec<Append>>,
    waiting_raw: Vec<(String, Raw)>,
    /// The runs with a frozen trade that is in no bundle yet.
    frozen: HashSet<String>,
    /// A commit has failed in a way that leaves open whether it was made.
    is_in_doubt: bool,
}

impl Journal {
    pub fn open(home: &Path, keep_raw_days: u16) -> Result<Self, Error> {
        let store = Store::open(home)?;
        if keep_raw_days > 0 {
            store.vault()?;
        }
        let (key, (redactors, waiting, waiting_raw, frozen)) = (store.key()?, Default::default());
        Ok(Self { store, key, keep_raw_days, redactors, waiting, waiting_raw, frozen, is_in_doubt: false })
    }

    /// Gives the new run's id.
    pub fn begin_run(&mut self, door: &str, subject: &str, guard: &GuardSpec) -> Result<String, Error> {
        let run = new_run_id(Timestamp::now());
        let info = real_run(RunKind::Live { door: door.to_owned() }, subject, guard, &self.key);
        let opening = (0..).zip([Body::Run(info), pin(GUARD_PIN, guard)?]);
        let entries = opening.map(|(step, body)| encode(&own_event(step, body))).collect::<Result<_, _>>()?;
        self.waiting.insert(run.clone(), vec![Append { trace: run.clone(), first_seq: 0, entries }]);
        Ok(run)
    }

    /// A trace's events from this step on, raw while those are kept, so that more can be added.
    pub fn resume(&mut self, trace: &EpisodeId, first_step: u32) -> Result<Vec<Event>, Error> {
        let revealed = self.store.revealed_from(&trace.to_string(), first_step)?;
        self.redactors.insert(trace.to_string(), Redactor::knowing(revealed.secrets)?);
        Ok(revealed.events)
    }

    /// Frees what is kept for a trace that has gone quiet.
    pub fn forget(&mut self, trace: &EpisodeId) {
        self.redactors.remove(&trace.to_string());
    }

    /// They are in memory only, until the next commit. `reads` are the steps of the results that had no side effect.
    pub fn add(&mut self, id: &EpisodeId, events: Vec<Event>, reads: &[Step]) -> Result<(), Error> {
        let (trace, Some(first_seq)) = (id.to_string(), events.first().map(|first| first.step)) else {
            return Ok(());
        };
        self.frozen.extend(
            events.iter().any(|event| matches!(event.body, Body::Frozen { .. })).then(|| id.run.clone()),
        );
        let mut redacted = self.redactors.entry(trace.clone()).or_default().redact(&self.key, events)?;
        self.store.storage.depth.thin(&self.key, &trace, reads, &mut redacted)?;
        let Redacted { entries, raw, .. } = redacted;
        if self.keep_raw_days > 0 && !raw.undo.is_empty() {
            self.waiting_raw.push((trace.clone(), raw));
        }
        self.waiting.entry(id.run.clone()).or_default().push(Append { trace, first_seq, entries });
        Ok(())
    }

    /// Makes all that was added durable. `lose` hears of each trace that another process wrote to meanwhile,
    /// whose waiting events can never be written.
    pub fn commit(&mut self, mut lose: impl FnMut(&str)) -> Result<(), Error> {
        // These go first: if the ledger's commit never comes, they only expire.
        if !self.waiting_raw.is_empty() {
            self.store.vault()?.keep(&self.key, self.keep_raw_days, &self.waiting_raw, false)?;
            self.waiting_raw.clear();
        }
        for (run, batch) in &mut self.waiting {
            while !batch.is_empty() {
                match self.store.ledger.append(run, batch) {
                    Ok(()) => batch.clear(),
                    Err(Conflict { trace, .. })
                        if self.is_in_doubt && drop_written(&self.store.ledger, batch, &trace)? => {}
                    Err(Conflict { trace, .. } | Erased { trace }) => {
                        batch.retain(|append| append.trace != trace);
                        lose(&trace);
                    }
                    Err(fault) => {
                        self.is_in_doubt |= fault.leaves_doubt();
                        return Err(fault.into());
                    }
                }
            }
        }
        self.is_in_doubt = false;
        self.waiting.clear();
        // The ledger has it all, so a bundle that fails only waits for the next commit.
        self.frozen.retain(|run| self.store.write_evidence(run).is_err());
        Ok(())
    }
}

/// Takes from the batch the trace's first append, if the ledger has just that already.
fn drop_written(ledger: &Ledger, batch: &mut Vec<Append>, trace: &str) -> Result<bool, Error> {
    let Some(first) = batch.iter().position(|append| append.trace == trace) else { return Ok(false) };
    let Append { first_seq, entries, .. } = &batch[first];
    let there = ledger.read_part(trace, *first_seq..first_seq + entries.len() as Step)?;
    let is_written = there.iter().map(|entry| &entry.content).eq(entries.iter().map(|entry| &entry.content));
    Ok(is_written.then(|| batch.remove(first)).is_some())
}
