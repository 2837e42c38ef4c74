//! A connection that cannot reach the host, does the same on every run, and stops in time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use jiff::civil::DateTime;
use rusqlite::config::DbConfig;
use rusqlite::functions::FunctionFlags;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, Error, ErrorCode, MAIN_DB};

use super::clock;

const MOST_STEPS: i32 = 2_000_000;
const STEPS_PER_LOOK: i32 = 1000;
const MOST_ROW_BYTES: i32 = 256 << 10;

/// Sorting in memory has no limit of its own, so the heap limit stands behind the others. SQLite applies it
/// to the whole process.
const SETTINGS: &str =
    "PRAGMA temp_store = MEMORY; PRAGMA max_page_count = 4096; PRAGMA hard_heap_limit = 536870912";

const HARMLESS_PRAGMAS: [&str; 7] = [
    "table_info",
    "table_xinfo",
    "table_list",
    "index_list",
    "index_info",
    "foreign_key_list",
    "foreign_key_check",
];

pub struct SqlError(pub String);

impl From<Error> for SqlError {
    fn from(fault: Error) -> Self {
        Self(match fault {
            _ if fault.sqlite_error_code() == Some(ErrorCode::OperationInterrupted) => {
                format!("interrupted after {MOST_STEPS} steps")
            }
            Error::SqlInputError { msg, .. } => msg,
            other => other.to_string(),
        })
    }
}

pub struct Sandbox {
    pub connection: Connection,
    /// Once a table holds the largest rowid, SQLite picks its next ones at random.
    saw_last_rowid: Arc<AtomicBool>,
}

impl Sandbox {
    /// An empty image is an empty database. There is no `now` while a state loads.
    pub fn open(image: &[u8], now: Option<DateTime>) -> Result<Self, SqlError> {
        let mut connection = Connection::open_in_memory()?;
        if !image.is_empty() {
            connection.deserialize_read_exact(MAIN_DB, image, image.len(), false)?;
        }
        connection.execute_batch(SETTINGS)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
        connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MOST_ROW_BYTES)?;
        connection.authorizer(Some(authorize))?;

        let mut looks = 0..MOST_STEPS / STEPS_PER_LOOK;
        connection.progress_handler(STEPS_PER_LOOK, Some(move || looks.next().is_none()))?;

        clock::install(&connection, now)?;
        for name in ["random", "randomblob"] {
            connection.create_scalar_function(name, -1, FunctionFlags::SQLITE_UTF8, move |_| {
                Err::<i64, _>(Error::UserFunctionError(format!("{name}() is not available").into()))
            })?;
        }
        let saw_last_rowid = Arc::new(AtomicBool::new(false));
        let seen = Arc::clone(&saw_last_rowid);
        connection.update_hook(Some(move |_, _: &str, _: &str, rowid| {
            seen.fetch_or(rowid == i64::MAX, Ordering::Relaxed);
        }))?;
        Ok(Self { connection, saw_last_rowid })
    }

    pub fn read_only(mut self) -> Result<Self, SqlError> {
        self.unguarded(|connection| connection.execute_batch("PRAGMA query_only = ON"))?;
        Ok(self)
    }

    pub fn image(&mut self) -> Result<Vec<u8>, SqlError> {
        self.unguarded(|connection| Ok(connection.serialize(MAIN_DB)?.to_vec()))
    }

    /// For our own work that needs a pragma.
    fn unguarded<T>(&mut self, work: fn(&mut Connection) -> Result<T, Error>) -> Result<T, SqlError> {
        self.connection.authorizer(None::<fn(AuthContext) -> Authorization>)?;
        let outcome = work(&mut self.connection);
        self.connection.authorizer(Some(authorize))?;
        Ok(outcome?)
    }

    /// Runs an agent's or an author's SQL.
    pub fn run<T>(&self, work: impl FnOnce(&Connection) -> Result<T, SqlError>) -> Result<T, SqlError> {
        let was_in_transaction = !self.connection.is_autocommit();
        let outcome = work(&self.connection);
        if self.saw_last_rowid.load(Ordering::Relaxed) {
            return Err(SqlError(format!("the rowid {} is reserved", i64::MAX)));
        }
        if outcome.is_ok() && !was_in_transaction && !self.connection.is_autocommit() {
            return Err(SqlError("a transaction must be committed in the call that begins it".to_owned()));
        }
        outcome
    }
}

/// Lists what is allowed. That leaves out ATTACH, which VACUUM needs too, and all that a dump would lose:
/// temporary objects, virtual tables and statistics.
fn authorize(context: AuthContext) -> Authorization {
    use AuthAction::*;
    let is_allowed = match context.action {
        Pragma { pragma_name, .. } => {
            HARMLESS_PRAGMAS.iter().any(|name| name.eq_ignore_ascii_case(pragma_name))
        }
        Function { function_name } => !matches!(function_name, "load_extension" | "fts3_tokenizer"),
        CreateTable { table_name } if table_name.starts_with("sqlite_stat") => false,
        CreateTable { .. } | CreateIndex { .. } | CreateView { .. } | CreateTrigger { .. } => {
            context.database_name == Some("main")
        }
        DropTable { .. } | DropIndex { .. } | DropView { .. } | DropTrigger { .. } => true,
        AlterTable { .. } | Reindex { .. } | Transaction { .. } | Savepoint { .. } => true,
        Select | Recursive | Read { .. } | Insert { .. } | Update { .. } | Delete { .. } => true,
        _ => false,
    };
    if is_allowed { Authorization::Allow } else { Authorization::Deny }
}
