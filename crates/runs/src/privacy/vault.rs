//! The raw values: encrypted, expiring, and in a file of their own, which `export` never opens.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, TransactionBehavior};
use serde::{Deserialize, Serialize};
use tiltyard_input::Problem;
use tiltyard_ledger::Ledger;

use super::{Edit, Key};
use crate::Error;

const FILE: &str = "raw.sqlite";
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// `secure_delete` overwrites what expires, where SQLite would only mark its pages as free.
const SET_UP: &str = "
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS raw (trace TEXT NOT NULL, expires_ms INTEGER NOT NULL, sealed BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS raw_by_trace ON raw (trace);
    CREATE INDEX IF NOT EXISTS raw_by_expiry ON raw (expires_ms);";

const ERASE_EXPIRED: &str = "DELETE FROM raw WHERE expires_ms <= ?";

/// What was taken out of some of a trace's events.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Raw {
    /// By the fingerprint of each redacted entry, the edits that make it raw again. They go by position and no
    /// token is ever looked up, so a text that imitates one reveals nothing.
    pub undo: Vec<(String, Vec<Edit>)>,
    /// To be hidden in the trace's later events too.
    pub secrets: Vec<String>,
}

pub(crate) struct Vault {
    db: Connection,
    path: PathBuf,
}

impl Vault {
    pub fn open_if_present(home: &Path) -> Result<Option<Self>, Error> {
        let path = home.join(FILE);
        path.exists().then(|| Self::open(path)).transpose()
    }

    pub fn create(ledger: &Ledger) -> Result<Self, Error> {
        Self::open(ledger.private_file(FILE, "")?)
    }

    /// Erases what has expired.
    fn open(path: PathBuf) -> Result<Self, Error> {
        // SQLite would read a relative path that starts with `file:` as a URI.
        let absolute = std::path::absolute(&path).map_err(|cause| fault(&path, cause))?;
        let connect = || {
            let db = Connection::open(absolute)?;
            db.busy_timeout(BUSY_TIMEOUT)?;
            db.execute_batch(SET_UP)?;
            db.execute(ERASE_EXPIRED, [now_ms()])?;
            Ok::<_, rusqlite::Error>(db)
        };
        Ok(Self { db: connect().map_err(|cause| fault(&path, cause))?, path })
    }

    /// A kill then loses nothing, and a power cut only the latest raw values, for one wait less at each commit.
    pub fn skip_syncs(&self) -> Result<(), Error> {
        self.db
            .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            .map_err(|cause| fault(&self.path, cause))
    }

    /// Keeps all the traces' values or none.
    pub fn keep(&mut self, key: &Key, days: u16, traces: &[(String, Raw)]) -> Result<(), Error> {
        let Self { db, path } = self;
        let expires_ms = now_ms() + i64::from(days) * DAY_MS;
        let failed = |cause| fault(path, cause);
        let batch = db.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
        batch
            .prepare_cached(ERASE_EXPIRED)
            .and_then(|mut erase| erase.execute([now_ms()]))
            .map_err(failed)?;
        for (trace, raw) in traces.iter().filter(|(_, raw)| !raw.undo.is_empty()) {
            let sealed = key.seal(&binding(trace, expires_ms), &serde_json::to_vec(raw)?)?;
            let mut insert = batch.prepare_cached("INSERT INTO raw VALUES (?, ?, ?)").map_err(failed)?;
            insert.execute((trace, expires_ms, sealed)).map_err(failed)?;
        }
        batch.commit().map_err(failed)
    }

    /// Without what was never kept, has expired, or does not open with this key.
    pub fn raw(&self, key: &Key, trace: &str) -> Result<Raw, Error> {
        let read = || -> rusqlite::Result<Vec<(i64, Vec<u8>)>> {
            let sql = "SELECT expires_ms, sealed FROM raw WHERE trace = ? AND expires_ms > ?";
            self.db.prepare_cached(sql)?.query_map((trace, now_ms()), |row| row.try_into())?.collect()
        };
        let mut all = Raw::default();
        for (expires_ms, sealed) in read().map_err(|cause| fault(&self.path, cause))? {
            if let Some(plain) = key.unseal(&binding(trace, expires_ms), &sealed) {
                let Raw { undo, secrets } = serde_json::from_slice(&plain)?;
                all.undo.extend(undo);
                all.secrets.extend(secrets);
            }
        }
        Ok(all)
    }
}

/// So that a row can be neither moved to another trace nor given longer to live.
fn binding(trace: &str, expires_ms: i64) -> String {
    format!("{expires_ms} {trace}")
}

fn now_ms() -> i64 {
    Timestamp::now().as_millisecond()
}

fn fault(path: &Path, cause: impl Display) -> Error {
    let fix =
        "check that you may write to it and that the disk has room; deleting it loses only the raw values";
    Problem::new(path.display(), format!("the store of raw values cannot be used: {cause}"), fix).into()
}
