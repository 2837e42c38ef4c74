//! The raw values: encrypted, expiring, and in a store of their own, which `export` never opens.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tiltyard_input::Problem;
use tiltyard_ledger::Ledger;
use tiltyard_sql::{Db, Param, Schema, Step};

use super::{Edit, Key};
use crate::Error;

const FILE: &str = "raw.sqlite";
const DAY_MS: i64 = 24 * 60 * 60 * 1000;
static SCHEMA: Schema = Schema {
    what: "store of raw values",
    name: "tiltyard_raw",
    application_id: 0,
    // `marks` holds a digest of the key, so that a replica with another is refused.
    steps: &[Step::Both(
        "CREATE TABLE IF NOT EXISTS raw (trace TEXT NOT NULL, expires_ms INTEGER NOT NULL, sealed BLOB NOT NULL);
         CREATE INDEX IF NOT EXISTS raw_by_trace ON raw (trace);
         CREATE INDEX IF NOT EXISTS raw_by_expiry ON raw (expires_ms);
         CREATE TABLE marks (name TEXT PRIMARY KEY, digest BLOB NOT NULL);",
    )],
};

/// What was taken out of some of a trace's events.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Raw {
    /// By the fingerprint of each redacted entry, the edits that make it raw again. They go by position and no
    /// token is ever looked up, so a text that imitates one reveals nothing.
    pub undo: Vec<(String, Vec<Edit>)>,
    /// To be hidden in the trace's later events too.
    pub secrets: Vec<String>,
}

pub(crate) struct Vault(Db);

impl Vault {
    pub fn exists(ledger: &Ledger) -> bool {
        ledger.is_shared() || ledger.home().join(FILE).exists()
    }

    /// Erases what has expired.
    pub fn open(ledger: &Ledger) -> Result<Self, Error> {
        let vault = Self(ledger.beside(FILE, &SCHEMA).map_err(|error| match error {
            tiltyard_ledger::Error::Database(cause) => fault(cause),
            other => other.into(),
        })?);
        vault.erase_expired().map(|()| vault)
    }

    pub fn erase_expired(&self) -> Result<(), Error> {
        match self.0.execute("DELETE FROM raw WHERE expires_ms <= ?", &[&now_ms()]).map_err(fault)? {
            0 => Ok(()),
            _ => self.0.scrub().map_err(fault),
        }
    }

    pub fn erase(&self, traces: &[String]) -> Result<(), Error> {
        let rows = Vec::from_iter(traces.iter().map(|trace| [trace.value()]));
        let erased = self.0.write(|| self.0.execute_each("DELETE FROM raw WHERE trace = ?", &rows));
        erased.and_then(|_| self.0.scrub()).map_err(fault)
    }

    /// Whether this is the first key that it was shown.
    pub fn goes_with(&self, key: &Key) -> Result<bool, Error> {
        let mark = key.digest("mark", "");
        self.0
            .execute("INSERT INTO marks VALUES ('key', ?) ON CONFLICT DO NOTHING", &[&mark])
            .map_err(fault)?;
        Ok(self.0.find("SELECT digest FROM marks WHERE name = 'key'", &[]).map_err(fault)? == Some(mark))
    }

    pub fn replace_with(&self, source: &Self) -> Result<(), Error> {
        self.0.replace_with(&source.0).map_err(fault)
    }

    /// Keeps all the traces' values or none. Unless `is_synced`, a power cut may take the latest back.
    pub fn keep(&self, key: &Key, days: u16, traces: &[(String, Raw)], is_synced: bool) -> Result<(), Error> {
        let (expires_ms, mut sealed) = (now_ms() + i64::from(days) * DAY_MS, Vec::new());
        for (trace, raw) in traces.iter().filter(|(_, raw)| !raw.undo.is_empty()) {
            sealed.push((trace, key.seal(&binding(trace, expires_ms), &serde_json::to_vec(raw)?)?));
        }
        let rows = Vec::from_iter(
            sealed.iter().map(|(trace, sealed)| [trace.value(), expires_ms.value(), sealed.value()]),
        );
        let insert = || self.0.insert("raw", "trace, expires_ms, sealed", &rows);
        if is_synced { self.0.write(insert) } else { self.0.together(insert) }.map_err(fault)
    }

    /// Without what was never kept, has expired, or does not open with this key.
    pub fn raw(&self, key: &Key, trace: &str) -> Result<Raw, Error> {
        let (sql, mut all) =
            ("SELECT expires_ms, sealed FROM raw WHERE trace = ? AND expires_ms > ?", Raw::default());
        for (expires_ms, sealed) in
            self.0.select::<(i64, Vec<u8>)>(sql, &[&trace, &now_ms()]).map_err(fault)?
        {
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

fn fault(error: tiltyard_sql::Error) -> Error {
    let fix = error.hint().unwrap_or("deleting it loses only the raw values");
    Problem::new(error.name, format!("the store of raw values cannot be used: {}", error.cause), fix).into()
}
