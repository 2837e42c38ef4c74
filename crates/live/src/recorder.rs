//! Getting events to the ledger: at once before a side effect, and otherwise a moment later.

use std::collections::HashSet;
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard};

use tiltyard_input::Problem;
use tiltyard_runs::Journal;
use tiltyard_trace::{EpisodeId, Event};

use crate::locked;

pub struct Recorder {
    /// Has a lock of its own, so that a read never waits for the disk.
    outbox: Mutex<Vec<(EpisodeId, Posted)>>,
    journal: Mutex<Journal>,
    /// The traces whose events can no longer be written.
    lost: Mutex<HashSet<String>>,
    is_failing: AtomicBool,
}

pub enum Posted {
    Events(Vec<Event>),
    /// The trace has left memory.
    Closed,
}

impl Recorder {
    pub fn new(journal: Journal) -> Self {
        let (outbox, lost, is_failing) = Default::default();
        Self { outbox, journal: Mutex::new(journal), lost, is_failing }
    }

    pub fn post(&self, trace: &EpisodeId, posted: Posted) {
        locked(&self.outbox).push((trace.clone(), posted));
    }

    pub fn journal(&self) -> MutexGuard<'_, Journal> {
        locked(&self.journal)
    }

    /// Whether the last commit failed.
    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    pub fn has_lost(&self, trace: &EpisodeId) -> bool {
        let lost = locked(&self.lost);
        !lost.is_empty() && lost.contains(&trace.to_string())
    }

    /// Once this succeeds, all that was posted before it is on disk, except for traces that are lost.
    pub fn commit(&self) -> Result<(), Problem> {
        let mut journal = self.journal();
        let outbox = mem::take(&mut *locked(&self.outbox));
        for (trace, posted) in outbox {
            match posted {
                Posted::Events(_) if self.has_lost(&trace) => {}
                Posted::Events(events) => {
                    if journal.add(&trace, events).is_err() {
                        locked(&self.lost).insert(trace.to_string());
                    }
                }
                Posted::Closed => journal.forget(&trace),
            }
        }
        let committed = journal.commit(|trace| _ = locked(&self.lost).insert(trace.to_owned()));
        self.is_failing.store(committed.is_err(), Ordering::Relaxed);
        Ok(committed?)
    }

    /// Reads a trace back, so that it can go on from what is really on disk.
    pub fn resume(&self, trace: &EpisodeId, first_step: u32) -> Result<Vec<Event>, Problem> {
        self.commit()?;
        locked(&self.lost).remove(&trace.to_string());
        Ok(self.journal().resume(trace, first_step)?)
    }
}
