//! A run that is played in shards, which are merged afterwards.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;
use tiltyard_input::Problem;
use tiltyard_ledger::{Breach, BreachKind, PublicKey, Stored, Verified, VerifyError, Visit, verify_bundle};
use tiltyard_score::{Grade, Outcome, Scoreboard};
use tiltyard_trace::{Body, EpisodeId, Event, RunKind};

use crate::plan::FILES_PIN;
use crate::store::entry::decode;
use crate::store::verify::rescore;
use crate::store::writer::{Finished, Writer};
use crate::{Error, Past, Plan, Store};

/// How the note begins by which a run says that it is a shard.
const NOTE_OPENING: &str = "Only shard ";
const BATCH: usize = 64;
const EXPORT_AGAIN: &str = "export that shard again, and check any --key";
const FIX: &str = "give the bundles or ids of runs that differ only in --shard";

/// One of several equal parts of a plan.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    index: usize,
    count: usize,
}

impl Shard {
    /// Episodes that differ only in their guard stay together, so that a shard's own comparison is of pairs.
    pub(crate) fn holds(self, number: usize, guards: usize) -> bool {
        (number - 1) / guards.max(1) % self.count == self.index - 1
    }

    pub(crate) fn note(self) -> String {
        format!("{NOTE_OPENING}{self} was played. `tiltyard merge` joins the shards into one run.")
    }

    /// Whether the run has just the episodes of the shard that it was last played as.
    pub fn is_complete(board: &Scoreboard) -> bool {
        let RunKind::Simulation { planned, .. } = board.info.kind else { return false };
        let named = |note: &String| note.strip_prefix(NOTE_OPENING)?.split(' ').next()?.parse::<Self>().ok();
        let Some(shard) = board.notes.iter().rev().find_map(named) else { return false };
        let guards = board.info.guards.len();
        (1..=planned).all(|number| shard.holds(number, guards) == board.episode(number).is_some())
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(index, count): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, count: count.parse().ok()? })
        };
        let shard =
            text.split_once('/').and_then(read).filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.ok_or("write I/N, with I from 1 to N, such as 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

pub enum Part {
    Bundle(PathBuf),
    /// Of this home.
    Run(String),
}

impl Part {
    fn name(&self) -> String {
        match self {
            Self::Bundle(path) => path.display().to_string(),
            Self::Run(id) => id.clone(),
        }
    }

    fn check(&self, store: &Store, keys: &[PublicKey], visit: Visit) -> Result<Verified, VerifyError> {
        let path = match self {
            Self::Run(id) => return store.ledger.verify(id, None, visit),
            Self::Bundle(path) => path,
        };
        let file =
            File::open(path).map_err(|cause| tiltyard_ledger::Error::File { path: path.clone(), cause })?;
        let verified = verify_bundle(BufReader::new(file), None, visit)?;
        if !keys.is_empty() && !keys.contains(&verified.key) && !keys.contains(&verified.first_key) {
            let cause = format!("it is signed by key {}, which was not given", verified.key);
            return Err(Breach::of(BreachKind::WrongKey, cause).into());
        }
        Ok(verified)
    }
}

impl Store {
    /// Writes a new run with the episodes of all the parts, each of which must verify, under one of these keys if any.
    /// An episode that several have is taken from the first in which it has a verdict.
    pub fn merge(&mut self, parts: &[Part], keys: &[PublicKey]) -> Result<Scoreboard, Error> {
        let source = Self::open(self.ledger.home())?;
        let (mut first, mut chosen, mut checked) = (None::<Past>, HashMap::new(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            let (mut past, verified) = Past::checked(|visit| part.check(&source, keys, visit))
                .map_err(|fault| Error::unverified(&part.name(), fault, EXPORT_AGAIN))?;
            if !matches!(past.board.info.kind, RunKind::Simulation { .. }) {
                return Err(Problem::new(part.name(), "it is a record of real traffic", FIX).into());
            }
            for episode in past.board.episodes() {
                let offer = (episode.grade.outcome == Some(Outcome::Error), index, episode.id.to_string());
                chosen
                    .entry(episode.id.number)
                    .and_modify(|best| *best = offer.clone().min(std::mem::take(best)))
                    .or_insert(offer);
            }
            checked.push(verified);
            if let Some(first) = &first {
                // The same scenario may lie elsewhere on another machine.
                past.pins
                    .0
                    .extend(first.pins.0.get(FILES_PIN).map(|files| (FILES_PIN.to_owned(), files.clone())));
                if past.pins.0 != first.pins.0 || past.board.info != first.board.info {
                    let cause = format!(
                        "its settings, scenarios or version differ from those of {}",
                        parts[0].name()
                    );
                    return Err(Problem::new(part.name(), cause, FIX).into());
                }
            }
            first.get_or_insert(past);
        }
        let Past { board, pins } = first.ok_or_else(|| Problem::new("", "there is nothing to merge", FIX))?;
        let mut writer = Writer::begin(self, board.info, Plan::from_pins(&pins)?.pins()?)?;
        let _claim = writer.claim()?;
        for (index, (part, verified)) in parts.iter().zip(checked).enumerate() {
            let is_chosen = |trace: &str| {
                let number = trace.parse::<EpisodeId>().ok()?.number;
                chosen.get(&number).filter(|(_, from, id)| *from == index && id == trace).map(|_| number)
            };
            copy(&mut writer, &part.name(), &is_chosen, |visit| part.check(&source, &[verified.key], visit))?;
            writer.note(format!("Merged from run {}, signed by {}.", verified.run, verified.key))?;
        }
        writer.close()
    }
}

fn copy(
    writer: &mut Writer,
    name: &str,
    is_chosen: &dyn Fn(&str) -> Option<usize>,
    check: impl FnOnce(Visit) -> Result<Verified, VerifyError>,
) -> Result<(), Error> {
    let (mut events, mut batch, mut unwritten) = (Vec::new(), Vec::new(), None);
    // An episode is committed whole, so its entries come together.
    let mut take = |entry: &Stored| {
        let Some(number) = is_chosen(&entry.trace) else { return Ok(()) };
        match decode(entry)? {
            Event { body: Body::Score(grade), .. } => {
                batch.push((
                    number,
                    Finished::new(&std::mem::take(&mut events), &Grade::deserialize(grade)?)?,
                ));
            }
            event => events.push(event),
        }
        if batch.len() >= BATCH { writer.add_episodes(std::mem::take(&mut batch)) } else { Ok(()) }
    };
    // It is checked again as it is copied, since a file can change between two readings.
    let read = rescore(|visit| {
        check(&mut |entry| {
            visit(entry).and_then(|()| take(entry).map_err(|fault| unwritten.insert(fault).to_string()))
        })
    });
    read.map_err(|fault| unwritten.unwrap_or_else(|| Error::unverified(name, fault, EXPORT_AGAIN)))?;
    writer.add_episodes(batch)
}
