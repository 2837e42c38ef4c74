//! What live doors share across processes and restarts.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_input::Problem;
use tiltyard_runs::{Key, Store};
use tiltyard_sql::{FromRow, Param, Params, Pool, Schema, Step};
use tiltyard_trace::EpisodeId;

use crate::lazy_store::LazyStore;
use crate::now_ms;

const FILE: &str = "state.sqlite";
static SCHEMA: Schema = Schema {
    what: "shared state",
    name: "tiltyard_state",
    application_id: 0,
    steps: &[
        Step::Both(include_str!("schema/1.sql")),
        Step::Both(include_str!("schema/2.sql")),
        Step::Both(include_str!("schema/3.sql")),
        Step::Each { sqlite: "", postgres: include_str!("schema/4.postgres.sql") },
    ],
};
/// How long an approval or a token is still listed once it has expired.
const STILL_LISTED_MS: i64 = 24 * 60 * 60 * 1000;
const NOTE: &str = "INSERT INTO notes VALUES (?1, ?2, ?3, ?4)
                    ON CONFLICT (topic, digest) DO UPDATE SET expires_ms = ?3, sealed = ?4";

pub struct State {
    pool: Pool,
    /// Of its file or its database.
    name: String,
    /// For the record of people's acts.
    pub(crate) store: LazyStore,
    pub(crate) key: Key,
    /// Other machines may be using it.
    pub(crate) is_shared: bool,
}

impl State {
    pub fn open(home: &Path) -> Result<Self, Problem> {
        Self::beside(&Store::open(home)?)
    }

    pub(crate) fn beside(store: &Store) -> Result<Self, Problem> {
        let db = store.ledger.beside(FILE, &SCHEMA).map_err(tiltyard_runs::Error::from)?;
        let (name, is_shared, key) = (db.name(), db.is_shared(), store.key()?);
        let store = LazyStore::new(store.ledger.home());
        let state = Self { pool: Pool::new(db), name, store, key, is_shared };
        state.erase_expired().map(|()| state)
    }

    /// Moves all that the home keeps in SQLite to this PostgreSQL database, and has the home use that.
    pub fn move_home(home: &Path, url: &str) -> Result<(), Problem> {
        let store = Store::open(home)?;
        let source = Self::beside(&store)?;
        Ok(store.move_to(url, |target| {
            Self::beside(target)?.pool.get().replace_with(&source.pool.get()).map_err(unusable)
        })?)
    }

    pub(crate) fn erase_expired(&self) -> Result<(), Problem> {
        self.execute("DELETE FROM approvals WHERE expires_ms < ?", &[&(now_ms() - STILL_LISTED_MS)])?;
        self.execute("DELETE FROM tokens WHERE expires_ms < ?", &[&(now_ms() - STILL_LISTED_MS)])?;
        self.execute("DELETE FROM guests WHERE NOT EXISTS (SELECT 1 FROM tokens WHERE id = token)", &[])?;
        self.execute("DELETE FROM notes WHERE expires_ms < ?", &[&now_ms()]).map(drop)
    }

    /// Fails if its database does not answer.
    pub(crate) fn ping(&self) -> Result<(), Problem> {
        self.select::<i64>("SELECT 1", &[]).map(drop)
    }

    /// Replaces what was noted under this name. It outlasts a kill, though perhaps not a power cut.
    pub fn note(
        &self,
        topic: &str,
        name: &str,
        value: &impl Serialize,
        lifetime: Option<Duration>,
    ) -> Result<(), Problem> {
        self.execute(
            NOTE,
            &[&topic, &self.key.digest(topic, name), &lifetime.map(expiry), &self.seal(topic, value)?],
        )
        .map(drop)
    }

    /// Notes these under their names, all or none, with no end. Even a power cut does not take them back.
    pub fn note_durably(&self, notes: &[(String, String, impl Serialize)]) -> Result<(), Problem> {
        let rows = notes
            .iter()
            .map(|(topic, name, value)| Ok((topic, self.key.digest(topic, name), self.seal(topic, value)?)));
        let rows = rows.collect::<Result<Vec<_>, Problem>>()?;
        let rows = rows.iter().map(|(topic, digest, sealed)| {
            [topic.value(), digest.value(), None::<i64>.value(), sealed.value()]
        });
        let db = self.pool.get();
        db.write(|| db.execute_each(NOTE, &Vec::from_iter(rows))).map(drop).map_err(unusable)
    }

    /// Gives all of a topic's notes this long from now.
    pub fn end_notes(&self, topic: &str, lifetime: Duration) -> Result<(), Problem> {
        self.execute("UPDATE notes SET expires_ms = ? WHERE topic = ?", &[&expiry(lifetime), &topic])
            .map(drop)
    }

    pub fn bytes_noted(&self, topic: &str) -> Result<u64, Problem> {
        let sql = "SELECT coalesce(sum(length(sealed)), 0) FROM notes WHERE topic = ?";
        Ok(self.select(sql, &[&topic])?.pop().unwrap_or(0))
    }

    pub fn noted<T: DeserializeOwned>(&self, topic: &str, name: &str) -> Result<Option<T>, Problem> {
        self.sealed_note(topic, name)?.map(|sealed| self.unseal(topic, &sealed)).transpose()
    }

    /// The same for what is too large to be JSON.
    pub fn note_bytes(
        &self,
        topic: &str,
        name: &str,
        bytes: &[u8],
        lifetime: Duration,
    ) -> Result<(), Problem> {
        self.execute(
            NOTE,
            &[&topic, &self.key.digest(topic, name), &expiry(lifetime), &self.key.seal(name, bytes)?],
        )
        .map(drop)
    }

    pub fn noted_bytes(&self, topic: &str, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        Ok(self.sealed_note(topic, name)?.and_then(|sealed| self.key.unseal(name, &sealed)))
    }

    fn sealed_note(&self, topic: &str, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let sql =
            "SELECT sealed FROM notes WHERE topic = ? AND digest = ? AND coalesce(expires_ms >= ?, true)";
        Ok(self.select(sql, &[&topic, &self.key.digest(topic, name), &now_ms()])?.pop())
    }

    /// In no order.
    pub fn notes<T: DeserializeOwned>(&self, topic: &str) -> Result<Vec<T>, Problem> {
        let sql = "SELECT sealed FROM notes WHERE topic = ? AND coalesce(expires_ms >= ?, true)";
        let sealed: Vec<Vec<u8>> = self.select(sql, &[&topic, &now_ms()])?;
        sealed.iter().map(|sealed| self.unseal(topic, sealed)).collect()
    }

    /// Keyed, so it cannot be checked against a guess.
    pub fn digest(&self, purpose: &str, value: &str) -> [u8; 32] {
        self.key.digest(purpose, value)
    }

    /// Whether the token with this id began the trace, or has acted in it.
    pub fn has_part_in(&self, token: &str, trace: &str) -> Result<bool, Problem> {
        let sql = "SELECT 1 FROM holders WHERE trace = ? AND token = ?";
        Ok(!self.select::<i64>(sql, &[&trace, &token])?.is_empty())
    }

    /// The trace that was opened under this key.
    pub fn trace(&self, key: &str) -> Result<Option<EpisodeId>, Problem> {
        let id = self
            .select::<String>("SELECT id FROM traces WHERE digest = ?", &[&self.key.digest("trace", key)])?
            .pop();
        id.map(|id| id.parse().map_err(|cause| self.fault(cause))).transpose()
    }

    /// Gives the key to this trace, if it still stands for `former`. Of two that race for it, only one gets true.
    pub(crate) fn name_trace(
        &self,
        key: &str,
        former: Option<&EpisodeId>,
        id: &EpisodeId,
        token: Option<&str>,
    ) -> Result<bool, Problem> {
        let sql = "INSERT INTO traces VALUES (?1, ?2, ?3)
                   ON CONFLICT (digest) DO UPDATE SET id = ?2, token = ?3 WHERE traces.id = ?4";
        let (digest, former) = (self.key.digest("trace", key), former.map(EpisodeId::to_string));
        Ok(self.execute(sql, &[&digest, &id.to_string(), &token, &former])? == 1)
    }

    /// Gives how many rows it changed.
    pub(crate) fn execute(&self, sql: &str, params: Params) -> Result<u64, Problem> {
        self.pool.get().execute(sql, params).map_err(unusable)
    }

    /// The same, for a change that even a power cut must not take back. No two of these overlap.
    pub(crate) fn execute_durably(&self, sql: &str, params: Params) -> Result<u64, Problem> {
        let db = self.pool.get();
        db.write(|| db.execute(sql, params)).map_err(unusable)
    }

    pub(crate) fn select<T: FromRow>(&self, sql: &str, params: Params) -> Result<Vec<T>, Problem> {
        self.pool.get().select(sql, params).map_err(unusable)
    }

    pub(crate) fn fault(&self, cause: impl Display) -> Problem {
        problem(&self.name, cause, None)
    }

    pub(crate) fn seal(&self, binding: &str, value: &impl Serialize) -> Result<Vec<u8>, Problem> {
        let plain = serde_json::to_vec(value).map_err(|cause| self.fault(cause))?;
        Ok(self.key.seal(binding, &plain)?)
    }

    pub(crate) fn unseal<T: DeserializeOwned>(&self, binding: &str, sealed: &[u8]) -> Result<T, Problem> {
        let plain = self.key.unseal(binding, sealed);
        let plain = plain.ok_or_else(|| self.fault("a row does not open with this home's key"))?;
        serde_json::from_slice(&plain).map_err(|cause| self.fault(cause))
    }
}

pub(crate) fn expiry(lifetime: Duration) -> i64 {
    now_ms().saturating_add(lifetime.as_millis().try_into().unwrap_or(i64::MAX))
}

fn unusable(error: tiltyard_sql::Error) -> Problem {
    problem(&error.name, &error.cause, error.hint())
}

fn problem(name: &str, cause: impl Display, fix: Option<&str>) -> Problem {
    let last_resort =
        "deleting it loses the open approvals, agents, people, tokens and pinned tools, and no record";
    Problem::new(name, format!("the shared state cannot be used: {cause}"), fix.unwrap_or(last_resort))
}
