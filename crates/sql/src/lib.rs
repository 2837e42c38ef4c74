//! One way to use SQLite and PostgreSQL, so that each store is written once.
//!
//! Statements are in the SQL that both know, with SQLite's `?` and `?1` for parameters and its `json_each` for lists.

mod copy;
mod error;
mod pool;
mod postgres;
mod schema;
mod sqlite;
mod value;

use std::cell::Cell;
use std::path::Path;

pub use error::{Error, Trouble};
pub use pool::Pool;
pub use postgres::Address;
pub use schema::{Schema, Step};
pub use value::{FromRow, FromValue, Param, Params, Row, Value};

use crate::postgres::Postgres;
use crate::sqlite::Sqlite;

/// When a commit returns.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    /// Once it is on disk.
    Synced,
    /// Once it would outlast a kill of this process, though perhaps not a power cut.
    Lazy,
}

/// One connection. That to PostgreSQL is made again whenever it has been lost.
pub struct Db {
    engine: Engine,
    in_transaction: Cell<bool>,
}

enum Engine {
    Sqlite(Sqlite),
    Postgres(Box<Postgres>),
}

impl Db {
    /// Brings the file to the schema's latest format.
    pub fn sqlite(path: &Path, schema: &'static Schema, durability: Durability) -> Result<Self, Error> {
        let db = Self::on(Engine::Sqlite(Sqlite::open(path, schema, durability)?));
        db.migrate(schema).map(|()| db)
    }

    /// The same for the schema's own tables in that database.
    pub fn postgres(
        address: &Address,
        schema: &'static Schema,
        durability: Durability,
    ) -> Result<Self, Error> {
        let db = Self::on(Engine::Postgres(Postgres::new(address.clone(), schema, durability).into()));
        db.migrate(schema).map(|()| db)
    }

    fn on(engine: Engine) -> Self {
        Self { engine, in_transaction: Cell::new(false) }
    }

    /// A second connection to the same server. `None` for SQLite.
    pub fn another(&self) -> Option<Self> {
        match &self.engine {
            Engine::Sqlite(_) => None,
            Engine::Postgres(postgres) => Some(Self::on(Engine::Postgres(postgres.another().into()))),
        }
    }

    /// Whether other machines may be using it.
    pub fn is_shared(&self) -> bool {
        matches!(self.engine, Engine::Postgres(_))
    }

    /// The file, or the address less its password.
    pub fn name(&self) -> String {
        match &self.engine {
            Engine::Sqlite(sqlite) => sqlite.path.display().to_string(),
            Engine::Postgres(postgres) => postgres.address.to_string(),
        }
    }

    /// Gives how many rows it changed.
    pub fn execute(&self, sql: &str, params: Params) -> Result<u64, Error> {
        let values: Vec<Value> = params.iter().map(|param| param.value()).collect();
        self.execute_each(sql, &[values])
    }

    /// The same for many rows of parameters, with no wait between them.
    pub fn execute_each<'a>(&self, sql: &str, rows: &[impl AsRef<[Value<'a>]>]) -> Result<u64, Error> {
        match &self.engine {
            Engine::Sqlite(sqlite) => sqlite.execute_each(sql, rows),
            Engine::Postgres(postgres) => postgres.execute_each(sql, rows, self.may_reconnect()),
        }
    }

    /// The fastest way to add rows.
    pub fn insert<'a>(
        &self,
        table: &str,
        columns: &str,
        rows: &[impl AsRef<[Value<'a>]>],
    ) -> Result<(), Error> {
        match &self.engine {
            Engine::Postgres(postgres) if rows.len() > 16 => {
                postgres.copy(table, columns, rows, self.may_reconnect())
            }
            _ => {
                let marks = vec!["?"; columns.split(',').count()].join(", ");
                self.execute_each(&format!("INSERT INTO {table} ({columns}) VALUES ({marks})"), rows)
                    .map(drop)
            }
        }
    }

    /// `see` must not use this connection: PostgreSQL is still sending on it.
    pub fn each<E: From<Error>>(
        &self,
        sql: &str,
        params: Params,
        mut see: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<(), E> {
        let values: Vec<Value> = params.iter().map(|param| param.value()).collect();
        let mut seen = Ok(());
        let mut goes_on = |row: &Row| {
            seen = see(row);
            seen.is_ok()
        };
        match &self.engine {
            Engine::Sqlite(sqlite) => sqlite.each(sql, &values, self, &mut goes_on)?,
            Engine::Postgres(postgres) => postgres.each(sql, &values, self, &mut goes_on)?,
        }
        seen
    }

    pub fn select<T: FromRow>(&self, sql: &str, params: Params) -> Result<Vec<T>, Error> {
        let mut rows = Vec::new();
        self.each(sql, params, |row| T::from_row(row).map(|row| rows.push(row)))?;
        Ok(rows)
    }

    /// For a query that gives one row at most.
    pub fn find<T: FromRow>(&self, sql: &str, params: Params) -> Result<Option<T>, Error> {
        Ok(self.select(sql, params)?.pop())
    }

    /// For a query that gives one number. Null counts as 0, and so does no row.
    pub fn number(&self, sql: &str, params: Params) -> Result<i64, Error> {
        Ok(self.find::<Option<i64>>(sql, params)?.flatten().unwrap_or(0))
    }

    /// Statements with no parameters, exactly as the engine is to get them.
    pub fn script(&self, sql: &str) -> Result<(), Error> {
        match &self.engine {
            Engine::Sqlite(sqlite) => sqlite.script(sql),
            Engine::Postgres(postgres) => postgres.script(sql, self.may_reconnect()),
        }
    }

    /// A transaction that no other `write` to the same schema overlaps, and that is on disk when it returns.
    pub fn write<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        match &self.engine {
            Engine::Sqlite(sqlite) => sqlite.synced(|| self.transaction("BEGIN IMMEDIATE", work)),
            Engine::Postgres(postgres) => self.transaction(&postgres.begin_alone(), work),
        }
    }

    /// A transaction that is as durable as the connection's other statements.
    pub fn together<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.transaction(if self.is_shared() { "BEGIN" } else { "BEGIN IMMEDIATE" }, work)
    }

    /// Every query in it sees the same moment.
    pub fn snapshot<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.transaction(
            if self.is_shared() { "BEGIN ISOLATION LEVEL REPEATABLE READ" } else { "BEGIN" },
            work,
        )
    }

    /// Takes a lock that lasts as long as this connection to PostgreSQL. False if another has it.
    pub fn try_hold(&self, name: &str) -> Result<bool, Error> {
        Ok(self.number("SELECT pg_try_advisory_lock(hashtextextended(?, 0))", &[&name])? == 1)
    }

    /// Leaves no copy of what was deleted in SQLite's write-ahead log, unless a reader still needs that.
    pub fn scrub(&self) -> Result<(), Error> {
        if self.is_shared() { Ok(()) } else { self.script("PRAGMA wal_checkpoint(TRUNCATE)") }
    }

    /// One inside another is part of it.
    fn transaction<T, E: From<Error>>(
        &self,
        begin: &str,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if self.in_transaction.get() {
            return work();
        }
        let begun = self.script(begin);
        self.in_transaction.set(true);
        let _open = Open(self);
        begun?;
        let done = work()?;
        self.script("COMMIT")?;
        self.in_transaction.set(false);
        Ok(done)
    }

    /// On a new connection, the rest of a transaction would be committed without its beginning.
    fn may_reconnect(&self) -> bool {
        !self.in_transaction.get()
    }

    fn error(&self, trouble: Trouble, cause: impl Into<String>) -> Error {
        Error { name: self.name(), trouble, cause: cause.into() }
    }
}

/// Rolls back a transaction that was not committed, even in a panic.
struct Open<'a>(&'a Db);

impl Drop for Open<'_> {
    fn drop(&mut self) {
        if self.0.in_transaction.get() {
            // It fails when the engine has rolled back already, or is gone.
            _ = self.0.script("ROLLBACK");
            self.0.in_transaction.set(false);
        }
    }
}
