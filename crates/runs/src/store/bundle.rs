//! An exported bundle, read as if its run were in a home. It is verified and copied into a ledger of its own,
//! which lasts as long as the command.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use tempfile::TempDir;
use tiltyard_input::Problem;
use tiltyard_ledger::{Append, Entry, Ledger, Stored, Verified, verify_bundle};

use crate::store::verify::rescore;
use crate::{Error, Store, is_run_name};

const ENTRIES_IN_A_COMMIT: usize = 4096;
const FIX: &str = "give a run's id, or a bundle that `tiltyard export` wrote";

pub(crate) struct Unpacked {
    record: Verified,
    /// The copy's own times are those of the copying.
    pub started_ms: i64,
    _folder: TempDir,
}

impl Store {
    /// The store that has this run or episode, and what it is called there. The path of a bundle stands for its
    /// run, so `run.jsonl.3` is an episode.
    pub fn holding(home: &Path, name: &str) -> Result<(Self, String), Error> {
        let Some((path, episode)) = bundle_in(name) else { return Ok((Self::open(home)?, name.to_owned())) };
        let store = Self::unpack(path)?;
        let name = store.bundle().map(|record| format!("{}{episode}", record.run)).unwrap_or_default();
        Ok((store, name))
    }

    /// What was verified, if this is a bundle and not a home.
    pub fn bundle(&self) -> Option<&Verified> {
        self.unpacked.as_ref().map(|unpacked| &unpacked.record)
    }

    fn unpack(path: &str) -> Result<Self, Error> {
        let file = File::open(path).map_err(|fault| Problem::new(path, fault.to_string(), FIX))?;
        let folder = TempDir::new().map_err(|fault| {
            Problem::new(
                path,
                format!("cannot be unpacked: {fault}"),
                "set TMPDIR to a folder with room for it",
            )
        })?;
        let mut store = Self::open(folder.path())?;
        let mut copy = Copying { ledger: &mut store.ledger, run: None, batch: Vec::new() };
        let mut unwritten = None;
        let verified = rescore(|visit| {
            verify_bundle(BufReader::new(file), None, &mut |entry| {
                visit(entry)?;
                copy.add(entry).map_err(|fault| unwritten.insert(fault).to_string())
            })
        });
        let verified =
            verified.map_err(|fault| unwritten.unwrap_or_else(|| Error::unverified(path, fault, FIX)))?;
        copy.commit()?;
        let erased =
            || Problem::new(path, "retention has erased its content", "`tiltyard verify` checks the rest");
        let started_ms = verified.board.ok_or_else(erased)?.started_ms;
        store.unpacked = Some(Unpacked { record: verified.record, started_ms, _folder: folder });
        Ok(store)
    }
}

/// By how it begins, in any encoding. A pipe is never one, since looking would use up its start.
pub fn is_bundle(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    start.retain(u8::is_ascii_graphic);
    start.starts_with(br#"{"header":{"format":"#)
}

/// The file that a name begins with, and the episode's number and attempt that may follow it.
fn bundle_in(name: &str) -> Option<(&str, &str)> {
    if is_run_name(name) {
        return None;
    }
    let mut path = name;
    while !Path::new(path).is_file() && !path.to_lowercase().ends_with(".jsonl") {
        path = path.rsplit_once('.').filter(|(_, last)| last.parse::<usize>().is_ok())?.0;
    }
    Some(name.split_at(path.len()))
}

struct Copying<'a> {
    ledger: &'a mut Ledger,
    run: Option<String>,
    batch: Vec<Append>,
}

impl Copying<'_> {
    fn add(&mut self, Stored { trace, seq, kind, content, .. }: &Stored) -> Result<(), Error> {
        // A run begins with its own trace, which has its name.
        let run = self.run.get_or_insert_with(|| trace.clone());
        // A commit groups its entries by trace, and the run's scores must stay after its episodes.
        if run == trace && self.batch.last().is_some_and(|last| last.trace != *trace) {
            self.commit()?;
        }
        let entries = vec![Entry { kind: kind.clone(), content: content.clone() }];
        self.batch.push(Append { trace: trace.clone(), first_seq: *seq, entries });
        if self.batch.len() < ENTRIES_IN_A_COMMIT { Ok(()) } else { self.commit() }
    }

    fn commit(&mut self) -> Result<(), Error> {
        let batch = std::mem::take(&mut self.batch);
        Ok(self.run.iter().try_for_each(|run| self.ledger.append(run, &batch))?)
    }
}
