//! What live doors share across processes and restarts.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use rusqlite::{Connection, OptionalExtension, Params, Row, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_input::Problem;
use tiltyard_runs::{Key, Store};
use tiltyard_trace::EpisodeId;

use crate::{locked, now_ms};

const FILE: &str = "state.sqlite";
/// Each brings the file to the next format.
const SCHEMAS: [&str; 3] =
    [include_str!("schema.sql"), include_str!("trust.sql"), include_str!("people.sql")];
const FORMAT: i32 = SCHEMAS.len() as i32;
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
/// How long an approval or a token is still listed once it has expired.
const AFTERLIFE_MS: i64 = 24 * 60 * 60 * 1000;

pub struct State {
    db: Mutex<Connection>,
    pub(crate) path: PathBuf,
    pub(crate) key: Key,
}

impl State {
    pub fn open(home: &Path) -> Result<Self, Problem> {
        Self::beside(&Store::open(home)?)
    }

    pub(crate) fn beside(store: &Store) -> Result<Self, Problem> {
        let path = store.private_file(FILE, "")?;
        let (db, format) = connect(&path).map_err(|cause| fault(&path, cause))?;
        if format > FORMAT {
            let cause = format!("its format is {format}, and this version reads up to {FORMAT}");
            return Err(Problem::new(path.display(), cause, "use a newer Tiltyard"));
        }
        let state = Self { db: Mutex::new(db), path, key: store.key()? };
        state.erase_expired().map(|()| state)
    }

    pub(crate) fn erase_expired(&self) -> Result<(), Problem> {
        self.execute("DELETE FROM approvals WHERE expires_ms < ?", [now_ms() - AFTERLIFE_MS])?;
        self.execute("DELETE FROM tokens WHERE expires_ms < ?", [now_ms() - AFTERLIFE_MS])?;
        self.execute("DELETE FROM guests WHERE token NOT IN (SELECT id FROM tokens)", [])?;
        self.execute("DELETE FROM notes WHERE expires_ms < ?", [now_ms()]).map(drop)
    }

    /// Replaces what was noted under this name. It outlasts a kill, though perhaps not a power cut.
    pub fn note(
        &self,
        topic: &str,
        name: &str,
        value: &impl Serialize,
        lifetime: Option<Duration>,
    ) -> Result<(), Problem> {
        let row = (topic, self.key.digest(topic, name), lifetime.map(expiry), self.seal(topic, value)?);
        self.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?)", row).map(drop)
    }

    /// Notes these under their names, all or none, with no end. Even a power cut does not take them back.
    pub fn note_durably(&self, notes: &[(String, String, impl Serialize)]) -> Result<(), Problem> {
        let rows = notes
            .iter()
            .map(|(topic, name, value)| Ok((topic, self.key.digest(topic, name), self.seal(topic, value)?)));
        let rows = rows.collect::<Result<Vec<_>, Problem>>()?;
        self.durably(|db| {
            let all = db.unchecked_transaction()?;
            for row in rows {
                all.prepare_cached("INSERT OR REPLACE INTO notes VALUES (?, ?, NULL, ?)")?.execute(row)?;
            }
            all.commit()
        })
    }

    /// Gives all of a topic's notes this long from now.
    pub fn end_notes(&self, topic: &str, lifetime: Duration) -> Result<(), Problem> {
        self.execute("UPDATE notes SET expires_ms = ? WHERE topic = ?", (expiry(lifetime), topic)).map(drop)
    }

    pub fn bytes_noted(&self, topic: &str) -> Result<u64, Problem> {
        let sql = "SELECT coalesce(sum(length(sealed)), 0) FROM notes WHERE topic = ?";
        Ok(self.select(sql, [topic], |row| row.get::<_, i64>(0))?.pop().unwrap_or(0).cast_unsigned())
    }

    pub fn noted<T: DeserializeOwned>(&self, topic: &str, name: &str) -> Result<Option<T>, Problem> {
        let sql = "SELECT sealed FROM notes WHERE topic = ? AND digest = ? AND coalesce(expires_ms >= ?, 1)";
        let sealed: Vec<Vec<u8>> =
            self.select(sql, (topic, self.key.digest(topic, name), now_ms()), |row| row.get(0))?;
        sealed.first().map(|sealed| self.unseal(topic, sealed)).transpose()
    }

    /// The same for what is too large to be JSON.
    pub(crate) fn note_bytes(
        &self,
        topic: &str,
        name: &str,
        bytes: &[u8],
        lifetime: Duration,
    ) -> Result<(), Problem> {
        let row = (topic, self.key.digest(topic, name), expiry(lifetime), self.key.seal(name, bytes)?);
        self.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?)", row).map(drop)
    }

    pub(crate) fn noted_bytes(&self, topic: &str, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let sql = "SELECT sealed FROM notes WHERE topic = ? AND digest = ? AND expires_ms >= ?";
        let sealed: Vec<Vec<u8>> =
            self.select(sql, (topic, self.key.digest(topic, name), now_ms()), |row| row.get(0))?;
        Ok(sealed.first().and_then(|sealed| self.key.unseal(name, sealed)))
    }

    /// In no order.
    pub fn notes<T: DeserializeOwned>(&self, topic: &str) -> Result<Vec<T>, Problem> {
        let sql = "SELECT sealed FROM notes WHERE topic = ? AND coalesce(expires_ms >= ?, 1)";
        let sealed: Vec<Vec<u8>> = self.select(sql, (topic, now_ms()), |row| row.get(0))?;
        sealed.iter().map(|sealed| self.unseal(topic, sealed)).collect()
    }

    /// Keyed, so it cannot be checked against a guess.
    pub fn digest(&self, purpose: &str, value: &str) -> [u8; 32] {
        self.key.digest(purpose, value)
    }

    /// Whether the token with this id began the trace, or has acted in it.
    pub fn has_part_in(&self, token: &str, trace: &str) -> Result<bool, Problem> {
        let sql = "SELECT 1 FROM holders WHERE trace = ? AND token = ?";
        Ok(!self.select(sql, [trace, token], |_| Ok(()))?.is_empty())
    }

    /// The trace that was opened under this key.
    pub fn trace(&self, key: &str) -> Result<Option<EpisodeId>, Problem> {
        let (sql, digest) = ("SELECT id FROM traces WHERE digest = ?", self.key.digest("trace", key));
        let id = self.with(|db| {
            db.prepare_cached(sql)?.query_row([digest], |row| row.get::<_, String>(0)).optional()
        })?;
        id.map(|id| id.parse().map_err(|cause| fault(&self.path, cause))).transpose()
    }

    pub(crate) fn name_trace(&self, key: &str, id: &EpisodeId, token: Option<&str>) -> Result<(), Problem> {
        let row = (self.key.digest("trace", key), id.to_string(), token);
        self.execute("INSERT OR REPLACE INTO traces VALUES (?, ?, ?)", row).map(drop)
    }

    /// Gives how many rows it changed.
    pub(crate) fn execute(&self, sql: &str, params: impl Params) -> Result<usize, Problem> {
        self.with(|db| db.prepare_cached(sql)?.execute(params))
    }

    /// The same, for a change that even a power cut must not take back.
    pub(crate) fn execute_durably(&self, sql: &str, params: impl Params) -> Result<usize, Problem> {
        self.durably(|db| db.execute(sql, params))
    }

    fn durably<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Problem> {
        self.with(|db| {
            db.pragma_update(None, "synchronous", "FULL")?;
            let done = work(db);
            db.pragma_update(None, "synchronous", "NORMAL").and(done)
        })
    }

    pub(crate) fn select<T>(
        &self,
        sql: &str,
        params: impl Params,
        convert: fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Problem> {
        self.with(|db| db.prepare_cached(sql)?.query_map(params, convert)?.collect())
    }

    fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Problem> {
        work(&locked(&self.db)).map_err(|cause| fault(&self.path, cause))
    }

    pub(crate) fn seal(&self, binding: &str, value: &impl Serialize) -> Result<Vec<u8>, Problem> {
        let plain = serde_json::to_vec(value).map_err(|cause| fault(&self.path, cause))?;
        Ok(self.key.seal(binding, &plain)?)
    }

    pub(crate) fn unseal<T: DeserializeOwned>(&self, binding: &str, sealed: &[u8]) -> Result<T, Problem> {
        let plain = self.key.unseal(binding, sealed);
        let plain = plain.ok_or_else(|| fault(&self.path, "a row does not open with this home's key"))?;
        serde_json::from_slice(&plain).map_err(|cause| fault(&self.path, cause))
    }

    /// Hexadecimal, from so many random bytes.
    pub(crate) fn random<const BYTES: usize>(&self) -> Result<String, Problem> {
        let mut bytes = [0; BYTES];
        getrandom::fill(&mut bytes).map_err(|cause| fault(&self.path, cause))?;
        Ok(hex::encode(bytes))
    }
}

pub(crate) fn expiry(lifetime: Duration) -> i64 {
    now_ms().saturating_add(lifetime.as_millis().try_into().unwrap_or(i64::MAX))
}

fn connect(path: &Path) -> Result<(Connection, i32), Box<dyn std::error::Error>> {
    // SQLite would read a relative path that starts with `file:` as a URI.
    let mut db = Connection::open(std::path::absolute(path)?)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    db.execute_batch("PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL")?;
    let format = |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0));
    if format(&db)? < FORMAT {
        // SQLite's own locks do not cover a race to switch to WAL.
        let lock = std::fs::File::create(path.with_file_name("setup.lock"))?;
        lock.lock()?;
        db.pragma_update(None, "journal_mode", "WAL")?;
        let setup = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let found = format(&setup)?;
        for (next, schema) in (1..).zip(SCHEMAS).filter(|(next, _)| *next > found) {
            setup.execute_batch(schema)?;
            setup.pragma_update(None, "user_version", next)?;
        }
        setup.commit()?;
    }
    Ok(format(&db).map(|format| (db, format))?)
}

pub(crate) fn fault(path: &Path, cause: impl Display) -> Problem {
    let fix = "check that you may write to it and that the disk has room; \
               deleting it loses the open approvals, agents, people, tokens and pinned tools, and no record";
    Problem::new(path.display(), format!("the shared state cannot be used: {cause}"), fix)
}
