use std::io::{BufWriter, Write};
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, Params, Row};
use serde::Serialize;

use crate::check::Checker;
use crate::error::Fault;
use crate::key::PrivateKey;
use crate::line::{Header, Line};
use crate::walk::Walk;
use crate::{Error, PublicKey, Verified, VerifyError, Visit, append, home};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: String,
    /// One line of JSON, with no white space around it. It is kept byte for byte.
    pub content: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Append {
    pub trace: String,
    /// How many entries the writer believes that the trace already has.
    pub first_seq: u32,
    pub entries: Vec<Entry>,
}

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
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Exported {
    pub traces: u64,
    pub entries: u64,
    pub checkpoints: u64,
}

/// One connection to a home's ledger. Any number may be open at once, in any number of processes.
///
/// Reading checks nothing, and finds nothing for an unknown run or trace.
pub struct Ledger {
    db: Connection,
    home: PathBuf,
    public_key: PublicKey,
    /// Or why there is none to sign with, which matters only to `append`.
    private_key: Result<PrivateKey, String>,
}

impl Ledger {
    /// Creates the home, its database and its signing key on first use.
    pub fn open(home: &Path) -> Result<Self, Error> {
        let (db, recorded) = home::open(home).map_err(|fault| fault.within(&home.join(home::DATABASE)))?;
        let on_file = home::read_key(&home.join(home::SIGNING_KEY));
        // The key file has the last word, so that a forger's database cannot vouch for itself.
        let public_key = on_file.as_ref().map_or(recorded, PrivateKey::public);
        let private_key =
            if public_key == recorded { on_file } else { Err("belongs to another ledger".to_owned()) };
        Ok(Self { db, home: home.to_owned(), public_key, private_key })
    }

    pub fn public_key(&self) -> PublicKey {
        self.public_key
    }

    /// The path of an owner-only file in the home, which is first made with this text if it is not there.
    pub fn private_file(&self, name: &str, text: &str) -> Result<PathBuf, Error> {
        home::private_file(&self.home, name, text)
    }

    /// Records and signs the whole batch or none of it, and returns once it is on disk.
    ///
    /// It creates the run if that is new. A batch may name a trace more than once.
    pub fn append(&mut self, run: &str, batch: &[Append]) -> Result<(), Error> {
        let key = self.private_key.as_ref().map_err(|cause| Error::SigningKey {
            path: self.home.join(home::SIGNING_KEY),
            cause: cause.clone(),
        })?;
        append::append(&mut self.db, key, run, batch).map_err(|fault| fault.within(&self.path()))
    }

    /// Newest first.
    pub fn runs(&self) -> Result<Vec<RunRow>, Error> {
        let sql = "SELECT name, started_ms, (SELECT count(*) FROM traces WHERE run = runs.id)
                   FROM runs ORDER BY id DESC";
        self.select(sql, [], |row| {
            Ok(RunRow {
                id: row.get(0)?,
                started_ms: row.get(1)?,
                traces: row.get::<_, i64>(2)?.cast_unsigned(),
            })
        })
    }

    /// In order of first append.
    pub fn traces(&self, run: &str) -> Result<Vec<String>, Error> {
        let sql = "SELECT name FROM traces WHERE run = (SELECT id FROM runs WHERE name = ?) ORDER BY id";
        self.select(sql, [run], |row| row.get(0))
    }

    /// The run with the newest commit, which for live traffic need not be the newest run.
    pub fn last_written(&self, except: &[&str]) -> Result<Option<String>, Error> {
        let sql = "SELECT name FROM checkpoints CROSS JOIN runs ON run = id
                   WHERE name NOT IN (SELECT value FROM json_each(?)) ORDER BY checkpoints.rowid DESC LIMIT 1";
        Ok(self.select(sql, [list(except)], |row| row.get(0))?.pop())
    }

    /// The traces of these runs that were begun before `place`, newest first, each with its own place.
    pub fn traces_before(&self, runs: &[&str], place: i64, most: u32) -> Result<Vec<(i64, String)>, Error> {
        // The `+` keeps SQLite off the index by run, whose rows it would all have to sort.
        let sql = "SELECT id, name FROM traces
                   WHERE id < ? AND +run IN (SELECT id FROM runs WHERE name IN (SELECT value FROM json_each(?)))
                   ORDER BY id DESC LIMIT ?";
        self.select(sql, (place, list(runs), most), |row| row.try_into())
    }

    /// How many entries it has.
    pub fn length(&self, trace: &str) -> Result<u32, Error> {
        let sql = "SELECT coalesce(max(seq) + 1, 0) FROM entries WHERE trace = (SELECT id FROM traces WHERE name = ?)";
        Ok(self.select(sql, [trace], |row| row.get(0))?.pop().unwrap_or(0))
    }

    /// The place of the newest entry. Places count the entries of all runs, from 1, in the order of their commits.
    pub fn last_place(&self) -> Result<i64, Error> {
        Ok(self
            .select("SELECT coalesce(max(rowid), 0) FROM entries", [], |row| row.get(0))?
            .pop()
            .unwrap_or(0))
    }

    /// The entries of these kinds at these places, in order.
    pub fn read_places(&self, places: RangeInclusive<i64>, kinds: &[&str]) -> Result<Vec<Stored>, Error> {
        let sql = "SELECT name, seq, time_ms, kind, content FROM entries CROSS JOIN traces ON trace = id
                   WHERE entries.rowid BETWEEN ? AND ? AND kind IN (SELECT value FROM json_each(?))
                   ORDER BY entries.rowid";
        self.select(sql, (places.start(), places.end(), list(kinds)), stored)
    }

    pub fn run_of(&self, trace: &str) -> Result<Option<String>, Error> {
        let sql = "SELECT name FROM runs WHERE id = (SELECT run FROM traces WHERE name = ?)";
        Ok(self.select(sql, [trace], |row| row.get(0))?.pop())
    }

    pub fn read(&self, trace: &str) -> Result<Vec<Stored>, Error> {
        self.read_part(trace, 0..u32::MAX)
    }

    pub fn read_part(&self, trace: &str, seqs: Range<u32>) -> Result<Vec<Stored>, Error> {
        let sql = "SELECT name, seq, time_ms, kind, content FROM traces JOIN entries ON trace = id
                   WHERE name = ? AND seq >= ? AND seq < ? ORDER BY seq";
        self.select(sql, (trace, seqs.start, seqs.end), stored)
    }

    /// A run's entries of these kinds, in the order of `traces` and then of `seq`.
    pub fn read_kinds(&self, run: &str, kinds: &[&str]) -> Result<Vec<Stored>, Error> {
        let sql = "SELECT name, seq, time_ms, kind, content FROM traces JOIN entries ON trace = id
                   WHERE run = (SELECT id FROM runs WHERE name = ?)
                   AND kind IN (SELECT value FROM json_each(?))
                   ORDER BY id, seq";
        self.select(sql, (run, list(kinds)), stored)
    }

    /// Writes the run's bundle as of this moment. It copies, and leaves checking to `verify_bundle`.
    pub fn export(&self, run: &str, out: &mut dyn Write) -> Result<Exported, Error> {
        let exported = self.walk(run, |header, walk| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            let mut counts = Exported::default();
            let mut write = |line: &Line| {
                counts.entries += u64::from(matches!(line, Line::Entry(_)));
                counts.checkpoints += u64::from(matches!(line, Line::Checkpoint(_)));
                Ok(line.write(&mut out).and_then(|()| out.write_all(b"\n")).map_err(Error::WriteBundle)?)
            };
            write(&Line::Header(header))?;
            let traces = walk.finish(&mut write)?;
            out.flush().map_err(Error::WriteBundle)?;
            Ok(Exported { traces, ..counts })
        });
        exported.map_err(|fault| fault.within(&self.path()))
    }

    /// With no `key`, the run must be signed by the home's own.
    pub fn verify(&self, run: &str, key: Option<&PublicKey>, visit: Visit) -> Result<Verified, VerifyError> {
        let verified = self.walk(run, |header, walk| {
            let mut checker = Checker::new(&header, key.or(Some(&self.public_key)), visit)?;
            walk.finish(&mut |line| Ok(checker.check(line)?))?;
            Ok(checker.finish()?)
        });
        verified.map_err(|fault| match fault {
            Fault::Broken(breach) => breach.into(),
            other => other.within(&self.path()).into(),
        })
    }

    fn walk<T>(&self, run: &str, follow: impl FnOnce(Header, Walk) -> Result<T, Fault>) -> Result<T, Fault> {
        let snapshot = self.db.unchecked_transaction()?;
        let unknown = || Error::UnknownRun { path: self.path(), run: run.to_owned() };
        let (header, walk) = Walk::start(&snapshot, run)?.ok_or_else(unknown)?;
        follow(header, walk)
    }

    fn select<T>(
        &self,
        sql: &str,
        params: impl Params,
        convert: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Error> {
        let rows =
            self.db.prepare_cached(sql).and_then(|mut query| query.query_map(params, convert)?.collect());
        rows.map_err(|fault| Fault::from(fault).within(&self.path()))
    }

    fn path(&self) -> PathBuf {
        self.home.join(home::DATABASE)
    }
}

/// For `json_each`.
fn list(names: &[&str]) -> String {
    serde_json::Value::from(names).to_string()
}

fn stored(row: &Row) -> rusqlite::Result<Stored> {
    let (trace, seq, time_ms, kind, content) = row.try_into()?;
    Ok(Stored { trace, seq, time_ms, kind, content })
}
