//! Opening a ledger, and exporting and verifying its runs.

use std::cell::RefCell;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Serialize;
use tiltyard_sql::{Address, Db, Durability, Schema, Step};

use crate::archive::Archive;
use crate::check::Checker;
use crate::error::Fault;
use crate::keyring::Keyring;
use crate::line::{Header, Line};
use crate::walk::{Walk, malformed};
use crate::{Breach, Error, PublicKey, Verified, VerifyError, Visit, home};

const FILE: &str = "ledger.sqlite";
static SCHEMA: Schema = Schema {
    what: "ledger",
    name: "tiltyard_ledger",
    application_id: i32::from_be_bytes(*b"Tilt"),
    steps: &[
        Step::Each { sqlite: include_str!("schema/1.sql"), postgres: "" },
        Step::Each { sqlite: include_str!("schema/2.sql"), postgres: include_str!("schema/2.postgres.sql") },
    ],
};

/// What a home uses in the place of its own files.
#[derive(Clone, Default)]
pub struct Backing {
    pub database: Option<Address>,
    /// A folder, or an `s3://` address.
    pub archive: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Exported {
    pub traces: u64,
    pub entries: u64,
    pub checkpoints: u64,
}

#[derive(Debug, Serialize)]
pub struct Status {
    pub database: String,
    pub format: usize,
    pub runs: u64,
    pub entries: u64,
    pub archived_entries: u64,
    pub erased_traces: u64,
    pub checkpoints: u64,
}

/// Keeps other processes from the same work until it is dropped, or its process dies.
pub struct Claim {
    _file: Option<File>,
    connection: Option<Db>,
}

impl Claim {
    /// On PostgreSQL it ends with its connection, as at a restart or a fail-over.
    pub fn is_held(&self) -> bool {
        let sql = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()";
        self.connection.as_ref().is_none_or(|db| db.number(sql, &[]).is_ok_and(|locks| locks > 0))
    }
}

/// One connection to a home's ledger. Any number may be open at once, in any number of processes.
pub struct Ledger {
    pub(crate) db: Db,
    pub(crate) home: PathBuf,
    pub(crate) backing: Backing,
    pub(crate) keyring: RefCell<Keyring>,
    pub(crate) archive: Archive,
}

impl Ledger {
    /// Creates the home, its database and its signing key on first use.
    pub fn open(home: &Path, backing: Backing) -> Result<Self, Error> {
        home::create(home)?;
        let db = match &backing.database {
            Some(address) => Db::postgres(address, &SCHEMA, Durability::Synced)?,
            None => Db::sqlite(&home::private_file(home, FILE, "")?, &SCHEMA, Durability::Synced)?,
        };
        let keyring = Keyring::open(home, &db).map_err(|fault| fault.within(&db))?.into();
        Ok(Self { db, home: home.to_owned(), backing, keyring, archive: Archive::default() })
    }

    /// Opens it again, for another thread.
    pub fn opener(&self) -> impl Fn() -> Result<Self, Error> + Sync {
        let (home, backing) = (&self.home, &self.backing);
        move || Self::open(home, backing.clone())
    }

    pub fn public_key(&self) -> PublicKey {
        self.keyring.borrow().public
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The path of an owner-only file in the home, which is first made with this text if it is not there.
    pub fn private_file(&self, name: &str, text: &str) -> Result<PathBuf, Error> {
        home::private_file(&self.home, name, text)
    }

    /// Another of the home's stores: in the ledger's own PostgreSQL database, or else in this file.
    pub fn beside(&self, file: &str, schema: &'static Schema) -> Result<Db, Error> {
        Ok(match &self.backing.database {
            Some(address) => Db::postgres(address, schema, Durability::Lazy)?,
            None => Db::sqlite(&self.private_file(file, "")?, schema, Durability::Lazy)?,
        })
    }

    /// Whether other machines may be using it.
    pub fn is_shared(&self) -> bool {
        self.db.is_shared()
    }

    /// `None` while another process has it.
    pub fn claim(&self, name: &str) -> Result<Option<Claim>, Error> {
        if let Some(connection) = self.db.another() {
            return Ok(connection
                .try_hold(name)?
                .then(|| Claim { _file: None, connection: Some(connection) }));
        }
        let folder = self.home.join("locks");
        let path = folder.join(name);
        let file =
            fs::create_dir_all(folder).and_then(|()| File::create(&path)).map_err(Error::file(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Claim { _file: Some(file), connection: None })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(Error::File { path, cause }),
        }
    }

    pub fn status(&self) -> Result<Status, Error> {
        let runs = self.runs()?;
        Ok(Status {
            database: self.db.name(),
            format: SCHEMA.steps.len(),
            runs: runs.len() as u64,
            entries: self.last_place()?.cast_unsigned(),
            archived_entries: self.last_archived()?.cast_unsigned(),
            erased_traces: runs.iter().map(|run| run.erased).sum(),
            checkpoints: self.log_size()?,
        })
    }

    /// Writes the run's bundle as of this moment. It copies, and leaves checking to `verify_bundle`.
    pub fn export(&self, run: &str, out: &mut dyn Write) -> Result<Exported, Error> {
        let exported = self.walk(run, |header, walk| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            let mut counts = Exported::default();
            let mut write = |line: &Line| {
                counts.entries += u64::from(matches!(line, Line::Entry(_)));
                counts.checkpoints += u64::from(matches!(line, Line::Checkpoint(_)));
                let written = line.write(&mut out).and_then(|()| out.write_all(b"\n"));
                written.map_err(|fault| match line {
                    Line::Entry(entry) if fault.kind() == io::ErrorKind::InvalidData => {
                        Fault::from(malformed(&entry.trace, Some(entry.seq), &fault.to_string()))
                    }
                    _ => Error::WriteBundle(fault).into(),
                })
            };
            write(&Line::Header(header))?;
            let traces = walk.finish(&mut write)?;
            out.flush().map_err(Error::WriteBundle)?;
            Ok(Exported { traces, ..counts })
        });
        exported.map_err(|fault| fault.within(&self.db))
    }

    /// With no `key`, the run must be signed by the home's own.
    pub fn verify(&self, run: &str, key: Option<&PublicKey>, visit: Visit) -> Result<Verified, VerifyError> {
        Ok(self.walk(run, |header, walk| {
            self.follow_rotation()?;
            let mut checker = Checker::new(&header, Some(key.copied().unwrap_or(self.public_key())), visit)?;
            walk.finish(&mut |line| Ok(checker.check(line)?))?;
            Ok(checker.finish()?)
        })?)
    }

    /// Reports and streams read by place, which nothing signs. Once every run verifies, this shows that
    /// its entries fill the places exactly, so that none is out of their sight and no other is in it.
    pub fn verify_places(&self) -> Result<(), VerifyError> {
        let is_sound = self.db.snapshot(|| {
            let mut end = 0;
            for segment in self.segments("true", &[])? {
                if segment.first_place != end + 1 || segment.last_place < segment.first_place {
                    return Ok(false);
                }
                end = segment.last_place;
            }
            let sql = "SELECT CAST(sum(length) AS BIGINT) FROM traces WHERE run IN (SELECT id FROM runs)";
            Ok::<_, Fault>(self.db.number(sql, &[])? == self.last_place()?)
        })?;
        match is_sound {
            true => Ok(()),
            false => Err(Breach::new("the places in the ledger are not those of its signed entries").into()),
        }
    }

    fn walk<T>(&self, run: &str, follow: impl FnOnce(Header, Walk) -> Result<T, Fault>) -> Result<T, Fault> {
        self.db.snapshot(|| {
            let (header, walk) = Walk::start(self, run)?.ok_or_else(|| self.unknown(run))?;
            follow(header, walk)
        })
    }

    pub(crate) fn unknown(&self, run: &str) -> Error {
        Error::UnknownRun { database: self.db.name(), run: run.to_owned() }
    }

    /// No other process writes meanwhile. All of it is on disk when this returns, or none.
    pub(crate) fn write<T>(&self, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Error> {
        self.db.write(work).map_err(|fault| fault.within(&self.db))
    }
}

pub(crate) fn now_ms() -> i64 {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    i64::try_from(since_epoch.as_millis()).unwrap_or(i64::MAX)
}

/// For `json_each`.
pub(crate) fn list(names: &[impl AsRef<str>]) -> String {
    names.iter().map(|name| name.as_ref()).collect::<serde_json::Value>().to_string()
}
