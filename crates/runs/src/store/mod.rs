//! The ledger, read as runs and events.

pub(crate) mod acts;
pub(crate) mod bundle;
pub(crate) mod depth;
pub(crate) mod entry;
mod evidence;
mod health;
pub(crate) mod journal;
pub(crate) mod naming;
pub(crate) mod past;
pub(crate) mod storage;
pub(crate) mod upkeep;
pub(crate) mod verify;
pub(crate) mod witness;
pub(crate) mod writer;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Deserialize;
use tiltyard_input::Problem;
use tiltyard_ledger::{Claim, Ledger, RunRow, Stored};
use tiltyard_score::{EpisodeScore, Grade, Scoreboard, grade_open};
use tiltyard_trace::{Body, EpisodeId, Event, Origin, RunInfo, RunKind, Step};

use crate::privacy::{Key, Raw, Vault, holds_token, splice};
use crate::store::acts::ACT_RUNS;
use crate::store::bundle::Unpacked;
use crate::store::entry::decode;
use crate::{Error, Pins, Plan, Storage};

/// How many traces are held while they are worked on together.
const TRACES_AT_ONCE: usize = 64;

pub struct Store {
    pub ledger: Ledger,
    pub storage: Storage,
    key: OnceCell<Key>,
    vault: OnceCell<Vault>,
    /// Last, so that its folder goes after the files in it are closed.
    pub(crate) unpacked: Option<Unpacked>,
}

/// A trace as the guard saw it.
pub struct Revealed {
    pub events: Vec<Event>,
    /// The raw values are gone, so the events hold tokens in their place.
    pub approximate: bool,
    pub(crate) secrets: Vec<String>,
}

impl Store {
    /// Erases the raw values that have expired from the home's own files.
    pub fn open(home: &Path) -> Result<Self, Error> {
        Self::open_as(home, Storage::read(home)?)
    }

    pub(crate) fn open_as(home: &Path, storage: Storage) -> Result<Self, Error> {
        let backing = storage.backing().map_err(|flaw| Problem::new(Storage::FILE, flaw.cause, flaw.fix))?;
        let store = Self {
            ledger: Ledger::open(home, backing)?,
            storage,
            key: OnceCell::new(),
            vault: OnceCell::new(),
            unpacked: None,
        };
        if !store.ledger.is_shared() {
            store.vault_if_any()?;
        }
        Ok(store)
    }

    /// The home's key for tokens and for raw values.
    pub fn key(&self) -> Result<Key, Error> {
        if let Some(key) = self.key.get() {
            return Ok(key.clone());
        }
        let key = Key::open(&self.ledger)?;
        if self.ledger.is_shared() && !self.vault()?.goes_with(&key)? {
            let (path, fix) = (
                self.ledger.home().join(Key::FILE),
                "copy it and signing.key from the home that used it first",
            );
            return Err(
                Problem::new(path.display(), "this is not the key that goes with the database", fix).into()
            );
        }
        Ok(self.key.get_or_init(|| key).clone())
    }

    /// The path of an owner-only file in the home, which is first made with this text if it is not there.
    pub fn private_file(&self, name: &str, text: &str) -> Result<PathBuf, Error> {
        Ok(self.ledger.private_file(name, text)?)
    }

    /// Keeps other processes from working on the same run or trace, until it is dropped.
    pub fn claim(&self, run: &str) -> Result<Claim, Error> {
        let taken = || Problem::new(run, "another process is working on it", "let it finish");
        Ok(self.ledger.claim(run)?.ok_or_else(taken)?)
    }

    pub fn board(&self, run: &str) -> Result<Scoreboard, Error> {
        self.board_with(run, |_| true)
    }

    /// A live trace has to be read whole to be on it, so those that are not wanted are left off.
    pub(crate) fn board_with(
        &self,
        run: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Scoreboard, Error> {
        let mut entries = self.ledger.read_kinds(run, &Scoreboard::KINDS)?.into_iter();
        let first =
            entries.next().map(|entry| Ok::<_, Error>((entry.time_ms, decode(&entry)?.body))).transpose()?;
        let Some((started_ms, Body::Run(info))) = first else {
            self.refuse_erased(run, run)?;
            return Err(Error::Record(format!("run {run} has no beginning")));
        };
        let started_ms = self.unpacked.as_ref().map_or(started_ms, |bundle| bundle.started_ms);
        let mut board = Scoreboard::new(run, started_ms, info);
        for entry in entries {
            board.add(&entry.trace, &decode(&entry)?.body)?;
        }
        if matches!(board.info.kind, RunKind::Live { .. }) {
            for trace in self.ledger.traces(run)?.iter().filter(|&trace| trace != run && is_wanted(trace)) {
                board.add_open(trace, &grade_open(&self.events(trace)?))?;
            }
            let erased = self.ledger.erased(run)?.len();
            board.notes.extend(
                (erased > 0)
                    .then(|| format!("Traces that retention has erased, and that are left out: {erased}.")),
            );
        }
        Ok(board)
    }

    /// Newest first. Erased runs and the records of people's acts are left out.
    pub fn run_rows(&self) -> Result<Vec<RunRow>, Error> {
        Ok(self
            .ledger
            .runs()?
            .into_iter()
            .filter(|run| run.erased < run.traces && !ACT_RUNS.contains(&&*run.id))
            .collect())
    }

    /// The run with the newest commit, which for live traffic need not be the newest run.
    pub fn last_written(&self, except: &[String]) -> Result<Option<String>, Error> {
        let except = Vec::from_iter(except.iter().map(String::as_str).chain(ACT_RUNS));
        Ok(self.ledger.last_written(&except)?)
    }

    /// `None` when there is no such run.
    pub fn info(&self, run: &str) -> Result<Option<RunInfo>, Error> {
        Ok(match self.event(run, 0)?.map(|first| first.body) {
            Some(Body::Run(info)) => Some(info),
            _ => None,
        })
    }

    pub fn event(&self, trace: &str, step: Step) -> Result<Option<Event>, Error> {
        self.ledger.read_part(trace, step..step.saturating_add(1))?.first().map(decode).transpose()
    }

    /// What each run is of, oldest first.
    pub fn runs(&self) -> Result<Vec<(String, RunInfo)>, Error> {
        let with_info = |run: RunRow| Ok(self.info(&run.id)?.map(|info| (run.id, info)));
        self.run_rows()?.into_iter().rev().map(with_info).filter_map(Result::transpose).collect()
    }

    /// Newest first.
    pub fn boards(&self, most: usize) -> Result<Vec<Scoreboard>, Error> {
        self.run_rows()?.iter().take(most).map(|run| self.board(&run.id)).collect()
    }

    /// A run's pinned plan, and how far it has got.
    pub fn resumable(&self, name: &str) -> Result<(Plan, Scoreboard), Error> {
        let board = self.board(&self.find_run(name)?)?;
        if !matches!(board.info.kind, RunKind::Simulation { .. }) {
            let cause = "an audit cannot be resumed, nor can a record of live traffic";
            return Err(Problem::new(name, cause, "run its command again").into());
        }
        Ok((Plan::from_pins(&self.pins(&board.run_id)?)?, board))
    }

    /// Any attempt at an episode, not only the latest.
    pub fn episode(&self, id: &EpisodeId) -> Result<(EpisodeScore, Vec<Event>), Error> {
        let events = self.events(&id.to_string())?;
        let Some(Body::Episode(info)) = events.first().map(|first| &first.body) else {
            self.refuse_erased(&id.run, &id.to_string())?;
            return Err(Error::Record(format!("episode {id} is not whole")));
        };
        let grade = match events.last().map(|last| &last.body) {
            Some(Body::Score(grade)) => Grade::deserialize(grade)?,
            _ => grade_open(&events),
        };
        Ok((EpisodeScore { id: id.clone(), info: info.clone(), grade }, events))
    }

    pub fn events(&self, trace: &str) -> Result<Vec<Event>, Error> {
        self.ledger.read(trace)?.iter().map(decode).collect()
    }

    /// What `work` makes of each episode's events, in order. It is done on every core.
    pub fn map_events<'a, T: Send>(
        &self,
        episodes: &[&'a EpisodeScore],
        work: impl Fn(&'a EpisodeScore, &[Event]) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let work_on = |(&episode, entries): (&&'a EpisodeScore, Vec<Stored>)| {
            Ok(work(episode, &entries.iter().map(decode).collect::<Result<Vec<_>, Error>>()?))
        };
        let mut done = Vec::new();
        for episodes in episodes.chunks(TRACES_AT_ONCE) {
            let read = episodes.iter().map(|episode| self.ledger.read(&episode.id.to_string()));
            let read: Vec<_> = read.collect::<Result<_, _>>()?;
            done.extend(episodes.par_iter().zip(read).map(work_on).collect::<Result<Vec<T>, Error>>()?);
        }
        Ok(done)
    }

    /// A trace's events with their raw values, while those are kept. Never write them to disk.
    pub fn revealed(&self, trace: &str) -> Result<Revealed, Error> {
        self.revealed_from(trace, 0)
    }

    pub(crate) fn revealed_from(&self, trace: &str, first_step: u32) -> Result<Revealed, Error> {
        let mut entries = self.ledger.read_part(trace, first_step..u32::MAX)?;
        let vault = self.vault_if_any()?;
        let key = vault.map(|_| self.key()).transpose()?;
        let raw = vault.zip(key.as_ref()).map(|(vault, key)| vault.raw(key, trace));
        let Raw { undo, secrets } = raw.transpose()?.unwrap_or_default();
        let (undo, mut has_tokens) = (HashMap::<_, _>::from_iter(undo), false);
        for entry in &mut entries {
            let Some(edits) = key.as_ref().and_then(|key| undo.get(&key.fingerprint(&entry.content))) else {
                has_tokens |= holds_token(&entry.content);
                continue;
            };
            let misfit =
                || Error::Record(format!("step {} of {trace} does not fit its raw values", entry.seq));
            entry.content = splice(&entry.content, edits).ok_or_else(misfit)?.0;
        }
        let events: Vec<Event> = entries.iter().map(decode).collect::<Result<_, _>>()?;
        let is_real = |event: &Event| matches!(&event.body, Body::Episode(info) if !matches!(info.origin, Origin::Simulated { .. }));
        let approximate = has_tokens && events.first().is_some_and(is_real);
        Ok(Revealed { events, approximate, secrets })
    }

    pub(crate) fn vault(&self) -> Result<&Vault, Error> {
        match self.vault.get() {
            Some(vault) => Ok(vault),
            None => Vault::open(&self.ledger).map(|vault| self.vault.get_or_init(|| vault)),
        }
    }

    /// `None` in a home that has never kept raw values.
    pub(crate) fn vault_if_any(&self) -> Result<Option<&Vault>, Error> {
        (self.vault.get().is_some() || Vault::exists(&self.ledger)).then(|| self.vault()).transpose()
    }

    pub fn pins(&self, run: &str) -> Result<Pins, Error> {
        Ok(Pins::of(self.events(run)?.into_iter().map(|event| event.body)))
    }
}
