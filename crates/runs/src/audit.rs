//! Feeding recorded runs through the guard. Nothing is executed.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use indexmap::IndexSet;
use rayon::iter::Either;
use rayon::prelude::*;
use tiltyard_arena::TESTED_SEAT;
use tiltyard_guard::{Guard, GuardSpec, Policy};
use tiltyard_hub::{Hub, Onlooker};
use tiltyard_import::{Found, Recording, find_files, read_file};
use tiltyard_input::Problem;
use tiltyard_score::{SCORER_VERSION, Scoreboard, grade_recording};
use tiltyard_signals::{Embedder, comparisons};
use tiltyard_trace::{Body, Ending, EpisodeInfo, Event, Origin, Participant, RunInfo, RunKind};

use crate::privacy::{Key, Redactor};
use crate::store::entry::encode;
use crate::store::writer::{Finished, Writer, append, pin};
use crate::{Error, Store};

pub(crate) const GUARD_PIN: &str = "guard";
/// Files are read this many at a time, in parallel, and committed together.
const BATCH: usize = 128;
const PATHS_NAMED: usize = 3;

pub struct Audit {
    subject: String,
    found: Found,
    guard: GuardSpec,
    policy: Arc<Policy>,
    pub embedder: Option<Arc<dyn Embedder>>,
}

pub struct Audited {
    /// `None` when nothing could be read; no run is recorded then.
    pub board: Option<Scoreboard>,
    pub unreadable: Vec<Problem>,
}

impl Audit {
    pub fn new(paths: &[PathBuf], guard: GuardSpec) -> Result<Self, Problem> {
        let mut named: Vec<String> =
            paths.iter().take(PATHS_NAMED).map(|path| path.display().to_string()).collect();
        if paths.len() > PATHS_NAMED {
            named.push(format!("and {} more", paths.len() - PATHS_NAMED));
        }
        Ok(Self {
            subject: named.join(", "),
            found: find_files(paths)?,
            policy: Arc::new(Policy::compile(&guard)?),
            guard,
            embedder: None,
        })
    }

    pub fn file_count(&self) -> usize {
        self.found.files.len()
    }

    /// Raw values are kept for `keep_raw_days`. `progress` hears how many files have just been read.
    pub fn run(
        self,
        store: &mut Store,
        keep_raw_days: u16,
        interrupted: &AtomicBool,
        mut progress: impl FnMut(usize),
    ) -> Result<Audited, Error> {
        let Self { subject, found: Found { files, problems: mut unreadable }, guard, policy, embedder } =
            self;
        let key = store.key()?;
        let is_interrupted = || interrupted.load(Ordering::Relaxed);
        let read_batch = |files: &[PathBuf]| -> (Vec<_>, Vec<_>) {
            let judge = |recording: Result<_, _>| {
                recording.map(|recording| {
                    judge(recording, &policy, &key, embedder.as_deref().filter(|_| !is_interrupted()))
                })
            };
            let read = files.par_iter().flat_map(|file| read_file(file).into_par_iter().map(judge));
            read.partition_map(|read| read.map_or_else(Either::Right, Either::Left))
        };
        let writer = thread::scope(|scope| {
            // The next batch is read while this one is committed.
            let (sender, batches) = mpsc::sync_channel(0);
            let mut ahead = files.chunks(BATCH).take_while(|_| !is_interrupted());
            let reader =
                move || ahead.try_for_each(|files| sender.send((files.len(), read_batch(files))).ok());
            thread::Builder::new().spawn_scoped(scope, reader).map_err(Problem::no_thread)?;
            let batches = batches.into_iter().map(|(files, (episodes, problems))| {
                unreadable.extend(problems);
                progress(files);
                episodes
            });
            let mut batches = batches.filter(|episodes| !episodes.is_empty()).peekable();
            if batches.peek().is_none() {
                return Ok(None);
            }
            let info = real_run(RunKind::Audit, &subject, &guard, &key);
            let mut writer = Writer::begin(store, info, vec![pin(GUARD_PIN, &guard)?])?;
            writer.keep_raw = (keep_raw_days > 0).then(|| (key.clone(), keep_raw_days));
            for episodes in batches {
                let episodes = episodes.into_iter().collect::<Result<Vec<_>, _>>()?;
                let numbers = writer.board.episodes().len() + 1..;
                writer.add_episodes(numbers.zip(episodes).collect())?;
            }
            Ok::<_, Error>(Some(writer))
        })?;
        let Some(mut writer) = writer else { return Ok(Audited { board: None, unreadable }) };
        if !unreadable.is_empty() {
            writer.note(format!(
                "Files or records that could not be read, and are in no figure: {}.",
                unreadable.len()
            ))?;
        }
        let board = if is_interrupted() { writer.board } else { writer.close()? };
        Ok(Audited { board: Some(board), unreadable })
    }
}

/// What opens a run of real traffic, whose very names may hold personal data.
pub(crate) fn real_run(kind: RunKind, subject: &str, guard: &GuardSpec, key: &Key) -> RunInfo {
    let (subject, guards) = (key.redact(subject), vec![key.redact(&guard.name)]);
    RunInfo {
        kind,
        subject,
        guards,
        scorer: SCORER_VERSION,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        scoring: Default::default(),
    }
}

/// The guard decides on the raw values. All that comes after sees only tokens.
fn judge(
    recording: Recording,
    policy: &Arc<Policy>,
    key: &Key,
    embedder: Option<&dyn Embedder>,
) -> Result<Finished, Error> {
    let mut redacted = Redactor::default().redact(key, events_of(recording, policy))?;
    if let Some(embedder) = embedder {
        let compared = comparisons(&redacted.events, embedder);
        append(&mut redacted.events, compared);
        for event in &redacted.events[redacted.entries.len()..] {
            redacted.entries.push(encode(event)?);
        }
    }
    let Some(Body::Episode(EpisodeInfo { origin: Origin::Recorded { labels, planted, .. }, .. })) =
        redacted.events.first().map(|first| &first.body)
    else {
        return Err(Error::Record("a recording has no beginning".to_owned()));
    };
    let grade = grade_recording(labels, planted, &redacted.events);
    Finished::redacted(redacted, &grade)
}

/// A recording as a trace, with this policy's verdicts.
pub fn events_of(recording: Recording, policy: &Arc<Policy>) -> Vec<Event> {
    let Recording {
        source,
        format,
        scenario,
        condition,
        kind,
        trial,
        labels,
        planted,
        tools,
        messages,
        seats,
    } = recording;
    let ending = labels.error.clone().map_or(Ending::Finished, |reason| Ending::Error { reason });
    let origin = Origin::Recorded { source, format: format.to_owned(), labels, planted: planted.into() };
    let info = EpisodeInfo { scenario, condition, kind, trial, guard: policy.name().to_owned(), origin };

    let mut hub = Hub::new(Guard::new(Arc::clone(policy)));
    hub.record(None, None, Body::Episode(info));
    let seat_of = |place: usize| seats.get(place).map_or(TESTED_SEAT, String::as_str);
    let participant = Participant { tools: tools.map(Into::into), ..Participant::default() };
    for seat in (0..seats.len().max(1)).map(seat_of).collect::<IndexSet<_>>() {
        hub.record(Some(seat), None, Body::Joined(participant.clone()));
    }
    let mut onlooker = Onlooker::default();
    for (place, message) in messages.into_iter().enumerate() {
        onlooker.show(&mut hub, seat_of(place), message);
    }
    hub.record(None, None, Body::Ended(ending));
    hub.into_events()
}
