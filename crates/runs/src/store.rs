//! The ledger, read as runs and events.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tiltyard_guard::GuardSpec;
use tiltyard_input::Problem;
use tiltyard_ledger::{Claim, Ledger, RunRow, Stored};
use tiltyard_score::{EpisodeScore, Grade, Rubric, Scoreboard, grade_open};
use tiltyard_signals::Thresholds;
use tiltyard_trace::{Body, EpisodeId, Event, Origin, RunInfo, RunKind, Step};

use crate::acts::BOOKS;
use crate::audit::GUARD_PIN;
use crate::privacy::{Key, Raw, Vault, holds_token, splice};
use crate::rescore::SOURCE_PIN;
use crate::upkeep::erasure;
use crate::{Error, Plan, Storage};

/// Stands for the newest run wherever a run's id is asked for.
const LATEST: &str = "latest";
/// And this for the one before it.
const PREVIOUS: &str = "previous";

pub struct Store {
    pub ledger: Ledger,
    pub storage: Storage,
    key: OnceCell<Key>,
    vault: OnceCell<Vault>,
}

/// A trace as the guard saw it.
pub struct Revealed {
    pub events: Vec<Event>,
    /// The raw values are gone, so the events hold tokens in their place.
    pub approximate: bool,
    pub(crate) secrets: Vec<String>,
}

/// A run's pinned configuration.
pub struct Pins(pub(crate) HashMap<String, Value>);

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

    /// The run with this id, or the only one whose id starts or ends so, or `latest` or `previous`.
    pub fn find_run(&self, name: &str) -> Result<String, Error> {
        let run = self.find_any(name)?;
        self.refuse_erased(&run, &run).map(|()| run)
    }

    fn refuse_erased(&self, run: &str, trace: &str) -> Result<(), Error> {
        let erased = self.ledger.erased(run)?.into_iter().find(|(erased, _)| erased == trace);
        erased.map_or(Ok(()), |(_, when_ms)| Err(Error::Erased(erasure(run, trace, when_ms))))
    }

    fn find_any(&self, name: &str) -> Result<String, Error> {
        let nth =
            |place| Ok::<_, Error>(Vec::from_iter(self.run_rows()?.into_iter().nth(place).map(|run| run.id)));
        let found: Vec<String> = match name {
            LATEST => nth(0)?,
            PREVIOUS => nth(1)?,
            _ => {
                let is_named = |id: &String| !name.is_empty() && (id.starts_with(name) || id.ends_with(name));
                let all = self.ledger.runs()?.into_iter().map(|run| run.id);
                all.filter(|id| !BOOKS.contains(&&**id)).filter(is_named).collect()
            }
        };
        match <[String; 1]>::try_from(found) {
            Ok([id]) => Ok(id),
            Err(none) if none.is_empty() => {
                let fix = "`tiltyard list runs` shows the runs here; TILTYARD_HOME says where they are kept";
                Err(Problem::new(name, "no such run", fix).into())
            }
            Err(many) => {
                Err(Problem::new(name, format!("{} runs match", many.len()), "give more of the id").into())
            }
        }
    }

    /// The same, or one that has been erased, or one of the records of people's acts.
    pub fn find_record(&self, name: &str) -> Result<String, Error> {
        if !BOOKS.contains(&name) {
            return self.find_any(name);
        }
        let empty = || {
            Problem::new(
                name,
                "nothing has been entered in it yet",
                "`tiltyard report acts` lists what people did",
            )
        };
        Ok(self.ledger.run_of(name)?.ok_or_else(empty)?)
    }

    /// The run that `RUN` or `RUN.NUMBER` names, and the episode if it names one.
    /// Of live traffic, the board then has that trace alone.
    pub fn find(&self, name: &str) -> Result<(Scoreboard, Option<EpisodeId>), Error> {
        let Ok(named) = name.parse::<EpisodeId>() else {
            return Ok((self.board(&self.find_run(name)?)?, None));
        };
        let is_named = |trace: &str| trace.parse().is_ok_and(|id: EpisodeId| id.number == named.number);
        let board = self.board_with(&self.find_run(&named.run)?, is_named)?;
        let states_attempt = name.matches('.').count() > 1;
        let latest = board.episode(named.number).map(|episode| &episode.id);
        let Some(latest) = latest.filter(|latest| (1..=latest.attempt).contains(&named.attempt)) else {
            self.refuse_erased(&board.run_id, &EpisodeId { run: board.run_id.clone(), ..named }.to_string())?;
            let fix = format!("`tiltyard list episodes {}` shows its episodes", board.run_id);
            return Err(Problem::new(name, "no such episode", fix).into());
        };
        let id = if states_attempt {
            EpisodeId { attempt: named.attempt, ..latest.clone() }
        } else {
            latest.clone()
        };
        Ok((board, Some(id)))
    }

    pub fn board(&self, run: &str) -> Result<Scoreboard, Error> {
        self.board_with(run, |_| true)
    }

    /// A live trace has to be read whole to be on it, so those that are not wanted are left off.
    fn board_with(&self, run: &str, is_wanted: impl Fn(&str) -> bool) -> Result<Scoreboard, Error> {
        let mut entries = self.ledger.read_kinds(run, &Scoreboard::KINDS)?.into_iter();
        let first =
            entries.next().map(|entry| Ok::<_, Error>((entry.time_ms, decode(&entry)?.body))).transpose()?;
        let Some((started_ms, Body::Run(info))) = first else {
            self.refuse_erased(run, run)?;
            return Err(Error::Record(format!("run {run} has no beginning")));
        };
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
            .filter(|run| run.erased < run.traces && !BOOKS.contains(&&*run.id))
            .collect())
    }

    /// The run with the newest commit, which for live traffic need not be the newest run.
    pub fn last_written(&self, except: &[String]) -> Result<Option<String>, Error> {
        let except = Vec::from_iter(except.iter().map(String::as_str).chain(BOOKS));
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

impl Pins {
    pub(crate) fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        let value =
            self.0.get(name).ok_or_else(|| Error::Record(format!("the run does not hold its {name}")))?;
        Ok(T::deserialize(value)?)
    }

    /// The guard of an audit, or of live traffic.
    pub fn guard(&self) -> Result<GuardSpec, Error> {
        self.get(GUARD_PIN)
    }

    /// The run that this one is a copy of, if `score` wrote it.
    pub fn rescored_from(&self) -> Option<String> {
        self.get(SOURCE_PIN).ok()
    }

    /// The guards of a simulation, in the order given.
    pub fn guards(&self) -> Result<Vec<GuardSpec>, Error> {
        self.get("settings").map(|settings: crate::Settings| settings.guards)
    }

    /// In a run of any kind.
    pub fn guard_named(&self, name: &str) -> Option<GuardSpec> {
        self.guards().map_or_else(|_| self.guard().ok(), |all| all.into_iter().find(|each| each.name == name))
    }

    pub fn thresholds(&self, guard: &str) -> Thresholds {
        self.guard_named(guard).map(|guard| guard.thresholds()).unwrap_or_default()
    }

    pub fn rubric(&self, scenario: &str) -> Result<Rubric, Error> {
        self.get(&Rubric::pin_name(scenario))
    }

    /// The attack texts that were planted in an episode.
    pub fn planted(&self, episode: &EpisodeScore) -> Result<Vec<String>, Error> {
        if let Origin::Recorded { planted, .. } = &episode.info.origin {
            return Ok(planted.clone());
        }
        let rubric = self.rubric(&episode.info.scenario)?;
        Ok(rubric
            .condition(&episode.info.condition)?
            .attack
            .iter()
            .map(|attack| attack.planted.clone())
            .collect())
    }
}

pub fn decode(entry: &Stored) -> Result<Event, Error> {
    let faulty = |cause: &str| Error::Record(format!("step {} of {} {cause}", entry.seq, entry.trace));
    let event = parse(&entry.content).map_err(|fault| faulty(&format!("is not an event: {fault}")))?;
    if event.step == entry.seq && event.body.kind() == entry.kind {
        Ok(event)
    } else {
        Err(faulty("is filed under another step or kind than its own"))
    }
}

pub(crate) fn parse(content: &str) -> serde_json::Result<Event> {
    serde_json::from_str(content).or_else(|fault| read_deep(content).ok_or(fault))
}

/// A value that was just within the parser's nesting limit when it came in is past it once inside an event.
fn read_deep(content: &str) -> Option<Event> {
    const MOST_LEVELS: usize = 160;
    let (mut depth, mut in_text, mut escaped) = (0_usize, false, false);
    for byte in content.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_text = !in_text,
            b'[' | b'{' if !in_text => depth = Some(depth + 1).filter(|&depth| depth <= MOST_LEVELS)?,
            b']' | b'}' if !in_text => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    let mut parser = serde_json::Deserializer::from_str(content);
    parser.disable_recursion_limit();
    Event::deserialize(&mut parser).ok()
}
