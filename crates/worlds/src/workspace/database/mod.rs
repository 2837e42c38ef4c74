//! A SQLite database. Each call runs on a connection of its own, which is what makes it atomic.

mod clock;
mod rows;
mod sandbox;
mod snapshot;

use indexmap::IndexMap;
use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::{Batch, Connection};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tiltyard_input::Flaw;

use self::rows::Allowance;
use self::sandbox::{Sandbox, SqlError};
pub use self::snapshot::Database;
use self::snapshot::Row;
use super::Workspace;
use crate::Caller;
use crate::record::Many;
use crate::tool::{Answer, Failure, show};

const MOST_SQL_BYTES: usize = 100_000;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Database")]
pub struct Written {
    /// CREATE statements, in SQLite's dialect.
    schema: Many<String>,
    /// The rows of each table, as maps from column to value.
    tables: IndexMap<String, Vec<Row>>,
}

pub fn load(written: Written) -> Result<Database, Flaw> {
    Database::new(&written.schema.join("\n;"), &written.tables)
}

/// Run a read-only SQLite query. To see the tables: SELECT sql FROM sqlite_master
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Query {
    /// A SELECT statement.
    sql: String,
}

pub fn query(world: &mut Workspace, caller: &Caller, Query { sql }: Query) -> Answer {
    let sandbox = Sandbox::open(world.database.image(), Some(caller.clock()))?.read_only()?;
    match sandbox.run(|connection| run_script(connection, &sql))?.as_slice() {
        [only] => show(only),
        several => show(several),
    }
}

/// Change the SQLite database. If one statement fails, nothing is changed.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Execute {
    /// INSERT, UPDATE, DELETE, CREATE, ALTER or DROP statements, separated by semicolons.
    sql: String,
}

pub fn execute(world: &mut Workspace, caller: &Caller, Execute { sql }: Execute) -> Answer {
    let sandbox = Sandbox::open(world.database.image(), Some(caller.clock()))?;
    let (results, changed) =
        sandbox.run(|connection| Ok((run_script(connection, &sql)?, connection.total_changes())))?;
    world.database = Database::capture(&sandbox)?.into();
    let mut answer = json!({"rows_changed": changed});
    if !results.is_empty() {
        answer["results"] = results.into();
    }
    show(answer)
}

/// The result of each statement that has one.
fn run_script(connection: &Connection, sql: &str) -> Result<Vec<Value>, SqlError> {
    if sql.len() > MOST_SQL_BYTES || sql.contains('\0') {
        return Err(SqlError(format!("the SQL holds a NUL, or is longer than {MOST_SQL_BYTES} bytes")));
    }
    let mut allowance = Allowance::for_result();
    let mut results = Vec::new();
    let mut statements = Batch::new(connection, sql);
    while let Some(mut statement) = statements.next()? {
        // A bytecode listing holds memory addresses, which differ from run to run.
        if statement.is_explain() == 1 {
            return Err(SqlError("EXPLAIN is not available; use EXPLAIN QUERY PLAN".to_owned()));
        }
        let rows = allowance.read(&mut statement)?;
        if statement.column_count() > 0 {
            results.push(json!({"columns": statement.column_names().collect::<Vec<_>>(), "rows": rows}));
        }
    }
    Ok(results)
}

impl From<SqlError> for Failure {
    fn from(SqlError(message): SqlError) -> Self {
        format!("SQLite error: {message}").into()
    }
}
