//! Moving the oldest entries to Parquet files, and finding them there.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use serde::Serialize;
use tiltyard_archive::{decode, encode};
use tiltyard_sql::{Param, Params};

use crate::ledger::list;
use crate::line::Hex;
use crate::{Error, Ledger, Record, Shelf};

const DEFAULT_FOLDER: &str = "archive";
/// A file is read whole, so it is kept small.
const FILE_ENTRIES: i64 = 50_000;
const FILE_BYTES: u64 = 32 << 20;
const CACHED_FILES: usize = 2;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Archived {
    pub files: u64,
    pub entries: u64,
}

#[derive(Default)]
pub struct Archive {
    /// With the folder of this ledger's files.
    shelf: OnceCell<(Shelf, String)>,
    /// Each with its segment as that stood when it was read.
    cached: RefCell<VecDeque<(Segment, Arc<File>)>>,
}

/// What the database knows of a file.
#[derive(Clone, PartialEq)]
pub struct Segment {
    pub first_place: i64,
    pub last_place: i64,
    kept: Vec<String>,
    pub erased: i64,
}

pub struct File {
    pub records: Vec<Record>,
    by_trace: HashMap<String, Vec<usize>>,
}

impl Segment {
    /// Whether its entries of these kinds are in the database too.
    pub fn keeps_all(&self, kinds: &[&str]) -> bool {
        kinds.iter().all(|kind| self.kept.iter().any(|kept| kept == kind))
    }
}

impl File {
    pub fn part(&self, trace: &str, seqs: Range<u32>) -> impl Iterator<Item = &Record> {
        let rows = self.by_trace.get(trace).map_or(&[][..], Vec::as_slice);
        let start = rows.partition_point(|&row| self.records[row].seq < seqs.start);
        rows[start..].iter().map(|&row| &self.records[row]).take_while(move |record| record.seq < seqs.end)
    }
}

impl Ledger {
    /// Moves the entries from before this time. Those of the `kept` kinds stay in the database too.
    ///
    /// One process at a time may archive or erase. It can be stopped at any point, and begun again.
    pub fn archive(&self, before_ms: i64, kept: &[&str]) -> Result<Archived, Error> {
        let mut archived = Archived::default();
        loop {
            let previous = self.last_archived()?;
            let (first, last) = (previous + 1, self.extent(previous, FILE_ENTRIES, FILE_BYTES, before_ms)?);
            if last < first {
                return Ok(archived);
            }
            let records = self.records_at(first..=last, None)?;
            // An earlier try may have left one. Any other is another history's, as after a restore from a backup.
            let is_ours = |there: &Record| {
                let ours = usize::try_from(there.place - first).ok().and_then(|row| records.get(row));
                ours.is_none_or(|ours| ours.hash == there.hash)
            };
            if self.fetch(first)?.is_some_and(|there| !there.iter().all(is_ours)) {
                return Err(
                    self.file_error(first, "it holds other entries than this ledger has at those places")
                );
            }
            self.shelve(first, &records)?;

            let mut parts = HashMap::<&str, (u32, u32)>::new();
            records
                .iter()
                .for_each(|record| parts.entry(&record.trace).or_insert((record.seq, 0)).1 = record.seq);
            let parts = parts
                .iter()
                .map(|(trace, (from, to))| [trace.value(), first.value(), from.value(), to.value()]);
            self.write(|| {
                self.db.execute("INSERT INTO segments VALUES (?, ?, ?, 0, 0)", &[&first, &last, &list(kept)])?;
                let sql = "INSERT INTO shelved VALUES ((SELECT id FROM traces WHERE name = ?), ?, ?, ?)";
                self.db.execute_each(sql, &Vec::from_iter(parts))?;
                let sql = "DELETE FROM entries WHERE place BETWEEN ? AND ? AND kind NOT IN (SELECT value FROM json_each(?))";
                Ok(self.db.execute(sql, &[&first, &last, &list(kept)])?)
            })?;
            archived =
                Archived { files: archived.files + 1, entries: archived.entries + records.len() as u64 };
        }
    }

    /// The folder that holds this ledger's Parquet files.
    pub fn archive_folder(&self) -> Result<String, Error> {
        self.shelf().map(|(shelf, folder)| shelf.locate(folder))
    }

    pub(crate) fn last_archived(&self) -> Result<i64, Error> {
        Ok(self.db.number("SELECT max(last_place) FROM segments", &[])?)
    }

    /// Reads the file back, since the database is about to let go of what is in it.
    pub(crate) fn shelve(&self, first_place: i64, records: &[Record]) -> Result<(), Error> {
        let bytes = encode(records).map_err(|fault| self.file_error(first_place, &fault.to_string()))?;
        let (shelf, name) = self.file(first_place)?;
        shelf.put(&name, bytes)?;
        match self.fetch(first_place)? {
            Some(there) if there == records => Ok(()),
            _ => Err(self.file_error(first_place, "it does not read back as it was written")),
        }
    }

    /// With no content of erased traces, even if the file still has some.
    pub(crate) fn load(&self, segment: &Segment) -> Result<Arc<File>, Error> {
        let mut cached = self.archive.cached.borrow_mut();
        if let Some((_, file)) = cached.iter().find(|(known, _)| known == segment) {
            return Ok(Arc::clone(file));
        }
        cached.truncate(CACHED_FILES - 1);
        let first = segment.first_place;
        let mut records = self
            .fetch(first)?
            .ok_or_else(|| self.file_error(first, "this file of the archive is missing"))?;
        if !records.iter().map(|record| record.place).eq(first..=segment.last_place) {
            return Err(self.file_error(first, "it does not hold the entries that were moved to it"));
        }
        let sql =
            "SELECT name FROM shelved JOIN traces ON trace = id WHERE segment = ? AND erased_ms IS NOT NULL";
        let erased = HashSet::<String>::from_iter(self.db.select(sql, &[&first])?);
        let mut by_trace = HashMap::<String, Vec<usize>>::new();
        for (row, record) in records.iter_mut().enumerate() {
            by_trace.entry(record.trace.clone()).or_default().push(row);
            if erased.contains(&record.trace) {
                (record.salt, record.content) = (None, None);
            }
        }
        let file = Arc::new(File { records, by_trace });
        cached.push_front((segment.clone(), Arc::clone(&file)));
        Ok(file)
    }

    pub(crate) fn each_shelved(
        &self,
        trace: &str,
        seqs: Range<u32>,
        mut see: impl FnMut(&Record),
    ) -> Result<(), Error> {
        for segment in self.segments_of(trace, seqs.clone())? {
            self.load(&segment)?.part(trace, seqs.clone()).for_each(&mut see);
        }
        Ok(())
    }

    pub(crate) fn segments_of(&self, trace: &str, seqs: Range<u32>) -> Result<Vec<Segment>, Error> {
        let condition = "first_place IN (SELECT segment FROM shelved
                         WHERE trace = (SELECT id FROM traces WHERE name = ?) AND last_seq >= ? AND first_seq < ?)";
        self.segments(condition, &[&trace, &seqs.start, &seqs.end])
    }

    pub(crate) fn segments_of_run(&self, run: &str) -> Result<Vec<Segment>, Error> {
        let condition = "first_place IN (SELECT segment FROM traces JOIN shelved ON trace = id
                         WHERE run = (SELECT id FROM runs WHERE name = ?) AND erased_ms IS NULL)";
        self.segments(condition, &[&run])
    }

    pub(crate) fn segments_at(&self, places: RangeInclusive<i64>) -> Result<Vec<Segment>, Error> {
        self.segments("last_place >= ? AND first_place <= ?", &[places.start(), places.end()])
    }

    pub(crate) fn segments(&self, condition: &str, params: Params) -> Result<Vec<Segment>, Error> {
        let sql = format!(
            "SELECT first_place, last_place, kept, erased FROM segments WHERE {condition} ORDER BY last_place"
        );
        let segment = |(first_place, last_place, kept, erased): (_, _, String, _)| Segment {
            first_place,
            last_place,
            kept: serde_json::from_str(&kept).unwrap_or_default(),
            erased,
        };
        Ok(self.db.select(&sql, params)?.into_iter().map(segment).collect())
    }

    fn fetch(&self, first_place: i64) -> Result<Option<Vec<Record>>, Error> {
        let (shelf, name) = self.file(first_place)?;
        let damaged = |fault| shelf.error(&name, format!("this file of the archive is damaged: {fault}"));
        Ok(shelf.get(&name)?.map(decode).transpose().map_err(damaged)?)
    }

    fn file_error(&self, first_place: i64, cause: &str) -> Error {
        self.file(first_place).map_or_else(|fault| fault, |(shelf, name)| shelf.error(&name, cause).into())
    }

    fn file(&self, first_place: i64) -> Result<(&Shelf, String), Error> {
        self.shelf().map(|(shelf, folder)| (shelf, format!("{folder}/{first_place:016}.parquet")))
    }

    /// The folder is named after the ledger's first key, so that several ledgers can share a bucket.
    fn shelf(&self) -> Result<&(Shelf, String), Error> {
        if let Some(shelf) = self.archive.shelf.get() {
            return Ok(shelf);
        }
        let shelf = Shelf::at(self.backing.archive.as_deref().unwrap_or(DEFAULT_FOLDER), &self.home)?;
        let key = self.db.find::<[u8; 32]>("SELECT public_key FROM keys ORDER BY id LIMIT 1", &[])?;
        Ok(self.archive.shelf.get_or_init(|| (shelf, format!("{:.16}", Hex(key.unwrap_or_default())))))
    }
}
