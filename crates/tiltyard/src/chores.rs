//! What a server does in the background. Of several replicas, one at a time does each.

use std::path::Path;
use std::thread;
use std::time::Duration;

use tiltyard_input::Problem;
use tiltyard_ledger::Log;
use tiltyard_runs::{Error, Storage, Store, UPKEEP, Witness};
use tiltyard_stream::{Sink, Tail};

use crate::terminal::log;

pub const STREAM_POLL: Duration = Duration::from_millis(100);
const ANCHOR_EVERY: Duration = Duration::from_secs(60);
const UPKEEP_EVERY: Duration = Duration::from_secs(60 * 60);
/// After a failure the pause doubles, from the first to the second.
const PAUSES: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(30));
const OTHERS_TURN: Duration = Duration::from_secs(2);

pub fn sinks(nats: &Option<String>, otlp: &Option<String>) -> Vec<Sink> {
    nats.clone().map(Sink::Nats).into_iter().chain(otlp.clone().map(Sink::Otlp)).collect()
}

pub fn start(home: &Path, storage: &Storage) -> Result<(), Problem> {
    sinks(&storage.nats, &storage.otlp).into_iter().try_for_each(|sink| stream(home, sink))?;
    if let Some(place) = storage.witness.clone() {
        let mut known = Log::default();
        repeat(home, "the ledger is not being anchored", move |store| {
            let Some(_claim) = store.ledger.claim("anchor").map_err(Error::from)? else {
                return Ok(ANCHOR_EVERY);
            };
            let fix = "`tiltyard ledger verify` says more";
            Witness::at(&place, store.ledger.home())?
                .anchor(store, &mut known)
                .map_err(|fault| Error::unverified("the ledger", fault, fix))?;
            Ok(ANCHOR_EVERY)
        })?;
    }
    repeat(home, "old events are not being archived or erased", |store| {
        let Some(_claim) = store.ledger.claim(UPKEEP).map_err(Error::from)? else { return Ok(UPKEEP_EVERY) };
        let expired = store.storage.retention().map(|age| store.expire(age, "retention"));
        store.storage.archive.as_ref().map(|_| store.archive(store.storage.archive_after())).transpose()?;
        // A run that does not verify will not by the next minute either.
        if let Some(Err(fault)) = expired {
            log(format!("warning: not all old events were erased: {}", Problem::from(fault)));
        }
        Ok(UPKEEP_EVERY)
    })
}

pub fn stream(home: &Path, sink: Sink) -> Result<(), Problem> {
    let mut open = None;
    repeat(home, "events wait in the ledger to be sent", move |store| {
        let Some(tail) =
            open.take().map_or_else(|| Tail::open(&store.ledger, &sink), |tail| Ok(Some(tail)))?
        else {
            return Ok(OTHERS_TURN);
        };
        let sent = tail.step(&store.ledger)?;
        open = Some(tail);
        Ok(if sent.is_some() { Duration::ZERO } else { STREAM_POLL })
    })
}

/// Until the process ends. The chore says how long to pause, and only the first of a row of failures is logged.
fn repeat(
    home: &Path,
    trouble: &'static str,
    mut chore: impl FnMut(&mut Store) -> Result<Duration, Problem> + Send + 'static,
) -> Result<(), Problem> {
    let (home, mut open, mut pause) = (home.to_owned(), None::<Store>, None::<Duration>);
    let work = move || {
        loop {
            let store = open.take().map_or_else(|| Store::open(&home), Ok);
            let done = store.map_err(Problem::from).and_then(|store| chore(open.insert(store)));
            match (&done, pause) {
                (Err(problem), None) => log(format!("warning: {trouble}: {problem}")),
                (Ok(_), Some(_)) => log(format!("No longer so: {trouble}.")),
                _ => {}
            }
            pause = done.is_err().then(|| pause.map_or(PAUSES.0, |last| (last * 2).min(PAUSES.1)));
            thread::sleep(pause.or(done.ok()).unwrap_or_default());
        }
    };
    let started = thread::Builder::new().spawn(work).map(drop::<thread::JoinHandle<()>>);
    started.map_err(Problem::no_thread)
}
