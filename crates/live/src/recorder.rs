//! Getting events to the ledger: at once before a side effect, and otherwise a moment later.
//!
//! Those who ask for a commit while one is under way share the next, so many agents cost few waits for the disk.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::{Condvar, MappedMutexGuard, Mutex, MutexGuard};
use tiltyard_input::Problem;
use tiltyard_runs::Journal;
use tiltyard_trace::{EpisodeId, Event, Step};

pub struct Recorder {
    /// Has a lock of its own, so that a read never waits for the disk.
    outbox: Mutex<Outbox>,
    round_ended: Condvar,
    writer: Mutex<Writer>,
}

struct Writer {
    journal: Journal,
    /// Those with events that the journal holds and the ledger does not yet.
    unsaved: Vec<Arc<Feed>>,
}

/// Each commit is a round, counted from 1. One that succeeds has written all that was posted before it began.
#[derive(Default)]
struct Outbox {
    posted: Vec<(Arc<Feed>, Posted)>,
    begun: u64,
    ended: u64,
    succeeded: u64,
    /// Of the last round, if it failed.
    failure: Option<Problem>,
}

/// A trace as this process has it in memory. One that is read back from the ledger gets a new feed.
pub struct Feed {
    pub id: EpisodeId,
    /// Another process has written to the trace, so this one's events can no longer be.
    is_lost: AtomicBool,
    /// The round that takes its latest events.
    round: AtomicU64,
}

pub enum Posted {
    /// With the steps of the results that had no side effect.
    Events(Vec<Event>, Vec<Step>),
    /// The trace has left memory.
    Closed,
}

impl Feed {
    pub fn new(id: EpisodeId) -> Arc<Self> {
        Arc::new(Self { id, is_lost: AtomicBool::new(false), round: AtomicU64::new(0) })
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    fn lose(&self) {
        self.is_lost.store(true, Ordering::Relaxed);
    }
}

impl Recorder {
    pub fn new(journal: Journal) -> Self {
        let writer = Mutex::new(Writer { journal, unsaved: Vec::new() });
        Self { outbox: Mutex::default(), round_ended: Condvar::new(), writer }
    }

    pub fn post(&self, feed: &Arc<Feed>, posted: Posted) {
        let mut outbox = self.outbox.lock();
        feed.round.store(outbox.begun + 1, Ordering::Relaxed);
        outbox.posted.push((Arc::clone(feed), posted));
    }

    pub fn journal(&self) -> MappedMutexGuard<'_, Journal> {
        MutexGuard::map(self.writer.lock(), |writer| &mut writer.journal)
    }

    /// Whether the last commit failed.
    pub fn is_failing(&self) -> bool {
        self.outbox.lock().failure.is_some()
    }

    /// Once this succeeds, all that was posted before it is on disk, except for feeds that are lost.
    pub fn commit(&self) -> Result<(), Problem> {
        self.commit_up_to(u64::MAX)
    }

    /// The same for what this feed has posted.
    pub fn commit_feed(&self, feed: &Feed) -> Result<(), Problem> {
        self.commit_up_to(feed.round.load(Ordering::Relaxed))
    }

    /// Reads a trace back, so that it can go on from what is really on disk.
    pub fn resume(&self, trace: &EpisodeId, first_step: u32) -> Result<Vec<Event>, Problem> {
        self.commit()?;
        Ok(self.journal().resume(trace, first_step)?)
    }

    fn commit_up_to(&self, round: u64) -> Result<(), Problem> {
        let mut outbox = self.outbox.lock();
        let next = outbox.begun + 1;
        while outbox.succeeded < round.min(next) {
            if let Some(failure) = outbox.failure.as_ref().filter(|_| outbox.ended >= next) {
                return Err(failure.clone());
            } else if outbox.begun > outbox.ended {
                self.round_ended.wait(&mut outbox);
                continue;
            }
            outbox.begun += 1;
            let posted = mem::take(&mut outbox.posted);
            drop(outbox);
            // The others would wait for ever for a round that a panic had left open.
            let written = catch_unwind(AssertUnwindSafe(|| self.write(posted)))
                .unwrap_or_else(|_| Err(Problem::new("", "the commit broke down", "see the log")));
            outbox = self.outbox.lock();
            outbox.succeeded = if written.is_ok() { outbox.begun } else { outbox.succeeded };
            (outbox.ended, outbox.failure) = (outbox.begun, written.err());
            self.round_ended.notify_all();
        }
        Ok(())
    }

    fn write(&self, posted: Vec<(Arc<Feed>, Posted)>) -> Result<(), Problem> {
        let Writer { journal, unsaved } = &mut *self.writer.lock();
        for (feed, posted) in posted {
            match posted {
                Posted::Events(..) if feed.is_lost() => {}
                Posted::Events(events, reads) => {
                    let taken = catch_unwind(AssertUnwindSafe(|| journal.add(&feed.id, events, &reads)));
                    if matches!(taken, Ok(Ok(()))) { unsaved.push(feed) } else { feed.lose() }
                }
                Posted::Closed => journal.forget(&feed.id),
            }
        }
        journal.commit(|trace| {
            unsaved.iter().filter(|feed| feed.id.to_string() == trace).for_each(|feed| feed.lose())
        })?;
        unsaved.clear();
        Ok(())
    }
}
