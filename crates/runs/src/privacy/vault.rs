//! The raw values: encrypted, expiring, and in a file of their own, which `export` never opens.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chacha20poly1305::aead::{Aead, Payload};
use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use tiltyard_input::Problem;
use tiltyard_ledger::Ledger;

use super::key::random;
use super::{Edit, Key};
use crate::Error;

const FILE: &str = "raw.sqlite";
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// `secure_delete` overwrites what expires, where SQLite would only mark its pages as free.
const SET_UP: &str = "
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS raw (
        trace TEXT PRIMARY KEY, expires_ms INTEGER NOT NULL, nonce BLOB NOT NULL, sealed BLOB NOT NULL
    );
    CREATE INDEX IF NOT EXISTS raw_by_expiry ON raw (expires_ms);";

/// For each event of a trace, the edits that make it raw again. They go by position and no token is ever
/// looked up, so a text that imitates one reveals nothing.
pub(crate) type Undo = Vec<Vec<Edit>>;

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
            db.execute("DELETE FROM raw WHERE expires_ms <= ?", [now_ms()])?;
            Ok::<_, rusqlite::Error>(db)
        };
        Ok(Self { db: connect().map_err(|cause| fault(&path, cause))?, path })
    }

    /// Keeps all the traces' values or none.
    pub fn keep(&mut self, key: &Key, days: u16, traces: &[(String, Undo)]) -> Result<(), Error> {
        let Self { db, path } = self;
        let (cipher, expires_ms) = (key.cipher(), now_ms() + i64::from(days) * DAY_MS);
        let failed = |cause| fault(path, cause);
        let batch = db.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
        for (trace, undo) in traces {
            let (nonce, plain) = (random::<24>()?, serde_json::to_vec(undo)?);
            let payload = Payload { msg: &plain, aad: &binding(trace, expires_ms) };
            let sealed = cipher.encrypt(&nonce.into(), payload).map_err(|cause| fault(path, cause))?;
            let mut insert = batch.prepare_cached("INSERT INTO raw VALUES (?, ?, ?, ?)").map_err(failed)?;
            insert.execute((trace, expires_ms, nonce, sealed)).map_err(failed)?;
        }
        batch.commit().map_err(failed)
    }

    /// `None` when they were never kept, have expired, or do not open with this key.
    pub fn undo(&self, key: &Key, trace: &str) -> Result<Option<Undo>, Error> {
        let sql = "SELECT expires_ms, nonce, sealed FROM raw WHERE trace = ? AND expires_ms > ?";
        let row = self.db.query_one(sql, (trace, now_ms()), |row| row.try_into()).optional();
        let row: Option<(i64, [u8; 24], Vec<u8>)> = row.map_err(|cause| fault(&self.path, cause))?;
        let plain = row.and_then(|(expires_ms, nonce, sealed)| {
            let payload = Payload { msg: &sealed, aad: &binding(trace, expires_ms) };
            key.cipher().decrypt(&nonce.into(), payload).ok()
        });
        Ok(plain.map(|plain| serde_json::from_slice(&plain)).transpose()?)
    }
}

/// So that a row can be neither moved to another trace nor given longer to live.
fn binding(trace: &str, expires_ms: i64) -> Vec<u8> {
    format!("{expires_ms} {trace}").into_bytes()
}

fn now_ms() -> i64 {
    Timestamp::now().as_millisecond()
}

fn fault(path: &Path, cause: impl Display) -> Error {
    let fix =
        "check that you may write to it and that the disk has room; deleting it loses only the raw values";
    Problem::new(path.display(), format!("the store of raw values cannot be used: {cause}"), fix).into()
}
