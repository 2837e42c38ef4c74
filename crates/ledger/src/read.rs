//! Reading, wherever the entries are. It checks nothing, and finds nothing of what is unknown or erased.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use tiltyard_sql::{Params, Row};

use crate::ledger::list;
use crate::{Error, Ledger, Record};

const RECORDS: &str = "SELECT place, runs.name, traces.name, seq, time_ms, kind, digest, hash, salt, content
                       FROM entries CROSS JOIN traces CROSS JOIN runs WHERE trace = traces.id AND run = runs.id";
const STORED: &str = "SELECT name, seq, time_ms, kind, content FROM traces JOIN entries ON trace = id
                      WHERE content IS NOT NULL";
/// What `tail` gives at once, but for the one entry that passes it.
const TAIL_BYTES: u64 = 8 << 20;
const TAIL_ENTRIES: i64 = 2000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stored {
    pub trace: String,
    /// From 0.
    pub seq: u32,
    /// Unix milliseconds at its commit.
    pub time_ms: i64,
    pub kind: String,
    pub content: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunRow {
    pub id: String,
    pub started_ms: i64,
    pub traces: u64,
    /// Of its traces.
    pub erased: u64,
}

impl Stored {
    fn of(record: &Record) -> Option<Self> {
        let Record { trace, seq, time_ms, kind, content, .. } = record;
        Some(Self {
            content: content.clone()?,
            trace: trace.clone(),
            seq: *seq,
            time_ms: *time_ms,
            kind: kind.clone(),
        })
    }
}

// Each reads the database before the archive, so that an entry that is just then moving is found twice, and not never.
impl Ledger {
    /// Newest first.
    pub fn runs(&self) -> Result<Vec<RunRow>, Error> {
        let rows =
            self.db.select("SELECT name, started_ms, traces, erased FROM runs ORDER BY id DESC", &[])?;
        Ok(rows
            .into_iter()
            .map(|(id, started_ms, traces, erased)| RunRow { id, started_ms, traces, erased })
            .collect())
    }

    /// In order of first append.
    pub fn traces(&self, run: &str) -> Result<Vec<String>, Error> {
        self.traces_quiet_since(run, i64::MAX)
    }

    /// Those of them whose last entry is older than this.
    pub fn traces_quiet_since(&self, run: &str, time_ms: i64) -> Result<Vec<String>, Error> {
        let sql = "SELECT name FROM traces WHERE run = (SELECT id FROM runs WHERE name = ?)
                   AND erased_ms IS NULL AND written_ms < ? ORDER BY id";
        Ok(self.db.select(sql, &[&run, &time_ms])?)
    }

    /// A run's erased traces, and when each was erased.
    pub fn erased(&self, run: &str) -> Result<Vec<(String, i64)>, Error> {
        let sql = "SELECT name, erased_ms FROM traces
                   WHERE run = (SELECT id FROM runs WHERE name = ? AND erased > 0) AND erased_ms IS NOT NULL ORDER BY id";
        Ok(self.db.select(sql, &[&run])?)
    }

    /// The run with the newest entry, which for live traffic need not be the newest run.
    pub fn last_written(&self, except: &[&str]) -> Result<Option<String>, Error> {
        let sql = "SELECT runs.name FROM entries CROSS JOIN traces CROSS JOIN runs
                   WHERE trace = traces.id AND run = runs.id AND erased_ms IS NULL
                   AND runs.name NOT IN (SELECT value FROM json_each(?)) ORDER BY place DESC LIMIT 1";
        Ok(self.db.find(sql, &[&list(except)])?)
    }

    /// The traces of these runs that were begun before `place`, newest first, each with its own place.
    pub fn traces_before(&self, runs: &[&str], place: i64, most: u32) -> Result<Vec<(i64, String)>, Error> {
        // The `+` keeps SQLite off the index by run, whose rows it would all have to sort.
        let sql = "SELECT id, name FROM traces WHERE id < ? AND erased_ms IS NULL
                   AND +run IN (SELECT id FROM runs WHERE name IN (SELECT value FROM json_each(?)))
                   ORDER BY id DESC LIMIT ?";
        Ok(self.db.select(sql, &[&place, &list(runs), &most])?)
    }

    /// How many entries it has, erased or not.
    pub fn length(&self, trace: &str) -> Result<u32, Error> {
        Ok(self.db.find("SELECT length FROM traces WHERE name = ?", &[&trace])?.unwrap_or(0))
    }

    /// Whether it has more than so many entries, or has been erased.
    pub fn has_moved_on(&self, trace: &str, length: u32) -> Result<bool, Error> {
        let sql = "SELECT length > ? OR erased_ms IS NOT NULL FROM traces WHERE name = ?";
        Ok(self.db.find(sql, &[&length, &trace])?.unwrap_or(false))
    }

    pub fn is_erased(&self, trace: &str) -> Result<bool, Error> {
        Ok(self
            .db
            .find("SELECT erased_ms IS NOT NULL FROM traces WHERE name = ?", &[&trace])?
            .unwrap_or(false))
    }

    pub fn run_of(&self, trace: &str) -> Result<Option<String>, Error> {
        Ok(self
            .db
            .find("SELECT name FROM runs WHERE id = (SELECT run FROM traces WHERE name = ?)", &[&trace])?)
    }

    pub fn read(&self, trace: &str) -> Result<Vec<Stored>, Error> {
        self.read_part(trace, 0..u32::MAX)
    }

    pub fn read_part(&self, trace: &str, seqs: Range<u32>) -> Result<Vec<Stored>, Error> {
        let params: Params = &[&trace, &seqs.start, &seqs.end];
        let mut entries =
            self.stored(&format!("{STORED} AND name = ? AND seq >= ? AND seq < ? ORDER BY seq"), params)?;
        if entries.len() < seqs.len() {
            self.each_shelved(trace, seqs, |record| entries.extend(Stored::of(record)))?;
            entries.sort_by_key(|entry| entry.seq);
            entries.dedup_by_key(|entry| entry.seq);
        }
        Ok(entries)
    }

    /// A run's entries of these kinds, in the order of `traces` and then of `seq`.
    pub fn read_kinds(&self, run: &str, kinds: &[&str]) -> Result<Vec<Stored>, Error> {
        let sql = format!(
            "{STORED} AND run = (SELECT id FROM runs WHERE name = ?) AND kind IN (SELECT value FROM json_each(?))
             ORDER BY id, seq"
        );
        let mut entries = self.stored(&sql, &[&run, &list(kinds)])?;
        let unarchived = entries.len();
        for segment in self.segments_of_run(run)?.iter().filter(|segment| !segment.keeps_all(kinds)) {
            let file = self.load(segment)?;
            let wanted =
                file.records.iter().filter(|record| record.run == run && kinds.contains(&&*record.kind));
            entries.extend(wanted.filter_map(Stored::of));
        }
        if entries.len() > unarchived {
            let order: HashMap<String, usize> = self.traces(run)?.into_iter().zip(0..).collect();
            entries.sort_by_cached_key(|entry| (order.get(&entry.trace).copied(), entry.seq));
            entries.dedup();
        }
        Ok(entries)
    }

    /// The place of the newest entry. Places count the entries of all runs, from 1, in the order of their commits.
    pub fn last_place(&self) -> Result<i64, Error> {
        let sql = "SELECT max(place) FROM
                   (SELECT max(place) AS place FROM entries UNION ALL SELECT max(last_place) FROM segments) AS ends";
        Ok(self.db.number(sql, &[])?)
    }

    /// The entries of these kinds at these places, in order.
    pub fn read_places(&self, places: RangeInclusive<i64>, kinds: &[&str]) -> Result<Vec<Stored>, Error> {
        Ok(self.records_at(places, Some(kinds))?.iter().filter_map(Stored::of).collect())
    }

    /// Some of what follows this place, erased or not. It is empty only when nothing does.
    pub fn tail(&self, place: i64) -> Result<Vec<Record>, Error> {
        let last = match self.segments_at(place + 1..=place + 1)?.pop() {
            Some(segment) => segment.last_place.min(place + TAIL_ENTRIES),
            None => self.extent(place, TAIL_ENTRIES, TAIL_BYTES, i64::MAX)?,
        };
        self.records_at(place + 1..=last, None)
    }

    /// The place up to which an export of this name has got.
    pub fn cursor(&self, name: &str) -> Result<i64, Error> {
        Ok(self.db.number("SELECT place FROM cursors WHERE name = ?", &[&name])?)
    }

    pub fn set_cursor(&self, name: &str, place: i64) -> Result<(), Error> {
        let sql = "INSERT INTO cursors VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET place = ?2";
        Ok(self.db.execute(sql, &[&name, &place]).map(drop)?)
    }

    /// The last place of a stretch after `place` that stays within these bounds, and before this time.
    pub(crate) fn extent(&self, place: i64, entries: i64, bytes: u64, before_ms: i64) -> Result<i64, Error> {
        let sql = "SELECT place, time_ms, coalesce(octet_length(content), 0) FROM entries
                   WHERE place > ? AND place <= ? ORDER BY place";
        let (mut last, mut total) = (place, 0);
        for (place, time_ms, size) in self.db.select::<(i64, i64, u64)>(sql, &[&place, &(place + entries)])? {
            if time_ms >= before_ms || total >= bytes {
                break;
            }
            (last, total) = (place, total + size);
        }
        Ok(last)
    }

    pub(crate) fn records_at(
        &self,
        places: RangeInclusive<i64>,
        kinds: Option<&[&str]>,
    ) -> Result<Vec<Record>, Error> {
        let (sql, first, last) =
            (format!("{RECORDS} AND place BETWEEN ? AND ?"), places.start(), places.end());
        let mut records = match kinds {
            Some(kinds) => self.records(
                &format!("{sql} AND kind IN (SELECT value FROM json_each(?)) ORDER BY place"),
                &[first, last, &list(kinds)],
            )?,
            None => self.records(&format!("{sql} ORDER BY place"), &[first, last])?,
        };
        for segment in self.segments_at(places.clone())? {
            let is_wanted = |record: &&Record| {
                places.contains(&record.place) && kinds.is_none_or(|all| all.contains(&&*record.kind))
            };
            records.extend(self.load(&segment)?.records.iter().filter(is_wanted).cloned());
        }
        records.sort_by_key(|record| record.place);
        records.dedup_by_key(|record| record.place);
        Ok(records)
    }

    /// Those in the database alone.
    pub(crate) fn unshelved_records(&self, trace: &str, seqs: Range<u32>) -> Result<Vec<Record>, Error> {
        let sql = "SELECT place, runs.name, traces.name, seq, time_ms, kind, digest, hash, salt, content
                   FROM traces JOIN runs ON run = runs.id JOIN entries ON trace = traces.id
                   WHERE traces.name = ? AND seq >= ? AND seq < ? ORDER BY seq";
        self.records(sql, &[&trace, &seqs.start, &seqs.end])
    }

    fn records(&self, sql: &str, params: Params) -> Result<Vec<Record>, Error> {
        let mut records = Vec::new();
        self.db.each(sql, params, |row| record(row).map(|record| records.push(record)))?;
        Ok(records)
    }

    fn stored(&self, sql: &str, params: Params) -> Result<Vec<Stored>, Error> {
        let stored = |(trace, seq, time_ms, kind, content)| Stored { trace, seq, time_ms, kind, content };
        Ok(self.db.select(sql, params)?.into_iter().map(stored).collect())
    }
}

fn record(row: &Row) -> Result<Record, tiltyard_sql::Error> {
    Ok(Record {
        place: row.get(0)?,
        run: row.get(1)?,
        trace: row.get(2)?,
        seq: row.get(3)?,
        time_ms: row.get(4)?,
        kind: row.get(5)?,
        digest: row.get(6)?,
        hash: row.get(7)?,
        salt: row.get(8)?,
        content: row.get(9)?,
    })
}
