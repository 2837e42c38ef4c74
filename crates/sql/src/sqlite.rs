use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, ErrorCode, OpenFlags, ToSql, params_from_iter};

use crate::value::Columns;
use crate::{Db, Durability, Error, Row, Schema, Trouble, Value};

const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
const CACHED_STATEMENTS: usize = 64;

pub struct Sqlite {
    connection: Connection,
    pub path: PathBuf,
    schema: &'static Schema,
    durability: Durability,
}

impl Sqlite {
    pub fn open(path: &Path, schema: &'static Schema, durability: Durability) -> Result<Self, Error> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
            | OpenFlags::SQLITE_OPEN_CREATE
            | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connect = || {
            // SQLite would read a relative path that starts with `file:` as a URI.
            let connection = Connection::open_with_flags(Path::new(".").join(path), flags)?;
            connection.busy_timeout(BUSY_TIMEOUT)?;
            connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
            // `secure_delete` overwrites what is erased, where SQLite would only mark its pages as free.
            // On macOS, only `fullfsync` gets a commit past the drive's cache.
            connection.execute_batch("PRAGMA secure_delete = ON; PRAGMA fullfsync = ON")?;
            connection.execute_batch(pragma(durability)).map(|()| connection)
        };
        let connection = connect().map_err(|fault| error(path, schema, &fault))?;
        Ok(Self { connection, path: path.to_owned(), schema, durability })
    }

    pub fn execute_each<'a>(&self, sql: &str, rows: &[impl AsRef<[Value<'a>]>]) -> Result<u64, Error> {
        self.attempt(|| {
            let mut statement = self.connection.prepare_cached(sql)?;
            rows.iter().map(|row| Ok(statement.execute(params_from_iter(row.as_ref()))? as u64)).sum()
        })
    }

    pub fn each(
        &self,
        sql: &str,
        values: &[Value],
        db: &Db,
        goes_on: &mut dyn FnMut(&Row) -> bool,
    ) -> Result<(), Error> {
        self.attempt(|| {
            let mut statement = self.connection.prepare_cached(sql)?;
            let mut rows = statement.query(params_from_iter(values))?;
            while rows.next()?.is_some_and(|columns| goes_on(&Row { columns, db })) {}
            Ok(())
        })
    }

    pub fn script(&self, sql: &str) -> Result<(), Error> {
        self.attempt(|| self.connection.execute_batch(sql))
    }

    pub fn synced<T, E: From<Error>>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if self.durability == Durability::Synced || !self.connection.is_autocommit() {
            return work();
        }
        self.script(pragma(Durability::Synced))?;
        let done = work();
        self.script(pragma(self.durability))?;
        done
    }

    fn attempt<T>(&self, work: impl FnOnce() -> rusqlite::Result<T>) -> Result<T, Error> {
        work().map_err(|fault| error(&self.path, self.schema, &fault))
    }
}

fn pragma(durability: Durability) -> &'static str {
    match durability {
        Durability::Synced => "PRAGMA synchronous = FULL",
        Durability::Lazy => "PRAGMA synchronous = NORMAL",
    }
}

fn error(path: &Path, schema: &Schema, fault: &rusqlite::Error) -> Error {
    let trouble = match fault.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => Trouble::Busy,
        Some(ErrorCode::DiskFull) => Trouble::Full,
        Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::SystemIoFailure) => Trouble::Unwritable,
        Some(ErrorCode::NotADatabase) => Trouble::Foreign,
        _ => Trouble::Other,
    };
    let cause = match trouble {
        Trouble::Foreign => format!("this is not a Tiltyard {}", schema.what),
        _ => fault.to_string(),
    };
    Error { name: path.display().to_string(), trouble, cause }
}

impl ToSql for Value<'_> {
    fn to_sql(&self, assign: Assign) -> rusqlite::Result<()> {
        match *self {
            Self::Null => assign.assign_null(),
            Self::Integer(number) => assign.assign_int(number),
            Self::Real(number) => assign.assign_real(number),
            Self::Text(text) => assign.assign_transient_text(text),
            Self::Bytes(bytes) => assign.assign_transient_blob(bytes),
        }
    }
}

impl Columns for rusqlite::Row<'_> {
    fn column(&self, index: usize) -> Option<Value<'_>> {
        Some(match self.get_ref(index).ok()? {
            ValueRef::Null => Value::Null,
            ValueRef::Integer(number) => Value::Integer(number),
            ValueRef::Real(number) => Value::Real(number),
            ValueRef::Text(text) => Value::Text(str::from_utf8(text).ok()?),
            ValueRef::Blob(bytes) => Value::Bytes(bytes),
        })
    }
}
