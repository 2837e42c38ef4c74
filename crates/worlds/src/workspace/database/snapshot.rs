//! The database at rest: its schema and rows as state, and SQLite's image of the same.

use indexmap::IndexMap;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OptionalExtension, params_from_iter};
use serde::Serialize;
use serde_json::{Map, Value};
use tiltyard_input::Flaw;

use super::rows::{Allowance, from_json};
use super::sandbox::{Sandbox, SqlError};

pub type Row = Map<String, Value>;
type Tables = IndexMap<String, Vec<Row>>;

/// Where SQLite keeps the counters of AUTOINCREMENT columns.
const COUNTERS: &str = "sqlite_sequence";

#[derive(Clone, Debug, Default, Serialize)]
pub struct Database {
    schema: String,
    tables: Tables,
    #[serde(skip)]
    image: Vec<u8>,
}

impl Database {
    pub(super) fn new(schema: &str, tables: &Tables) -> Result<Self, Flaw> {
        if schema.is_empty() && tables.is_empty() {
            return Ok(Self::default());
        }
        let mut sandbox = build(schema, tables)?;
        let (schema, tables) = dump(&sandbox.connection).map_err(flaw("correct or remove the rows"))?;
        Ok(Self { schema, tables, image: sandbox.image().map_err(flaw("correct the database"))? })
    }

    /// The image is built afresh from the dump, so that it holds nothing that the state does not, such as
    /// gaps in hidden rowids.
    pub(super) fn capture(changed: &Sandbox) -> Result<Self, SqlError> {
        let (schema, tables) = dump(&changed.connection)?;
        let mut rebuilt = build(&schema, &tables).map_err(|flaw| SqlError(flaw.cause))?;
        if dump_schema(&rebuilt.connection)? != schema {
            return Err(SqlError("the schema cannot be stored; close any open comment".to_owned()));
        }
        Ok(Self { schema, tables, image: rebuilt.image()? })
    }

    pub(super) fn image(&self) -> &[u8] {
        &self.image
    }
}

fn flaw<E: Into<SqlError>>(fix: &str) -> impl Fn(E) -> Flaw {
    move |fault| Flaw::new(fault.into().0, fix)
}

fn build(schema: &str, tables: &Tables) -> Result<Sandbox, Flaw> {
    let (sandbox, known) = create(schema).map_err(|fault| flaw("correct the SQL")(fault).within("schema"))?;
    // The counters go last, since inserting the other rows moves them.
    let (counters, others): (Vec<_>, Vec<_>) = tables.iter().partition(|(name, _)| *name == COUNTERS);
    for (name, rows) in others.into_iter().chain(counters) {
        let filled = if known.contains(name) {
            fill(&sandbox, name, rows)
        } else {
            Err(Flaw::unknown("table", name, known.iter().map(String::as_str)))
        };
        filled.map_err(|flaw| flaw.within(name).within("tables"))?;
    }
    match finish(&sandbox.connection).map_err(|fault| flaw("correct the SQL")(fault).within("schema"))? {
        None => Ok(sandbox),
        Some((table, parent)) => {
            let cause =
                format!("FOREIGN KEY constraint failed: `{table}` refers to a row that `{parent}` lacks");
            Err(Flaw::new(cause, "add that row, or correct the reference").within(table).within("tables"))
        }
    }
}

/// Returns the names of the tables too. They are then ready to take rows as written: in any order, and
/// without setting off triggers.
fn create(schema: &str) -> Result<(Sandbox, Vec<String>), SqlError> {
    let sandbox = Sandbox::open(&[], None)?;
    sandbox.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, false)?;
    sandbox.run(|connection| Ok(connection.execute_batch(schema)?))?;
    sandbox.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false)?;
    sandbox.connection.execute_batch("BEGIN")?;
    let names = table_names(&sandbox.connection)?;
    Ok((sandbox, names))
}

fn fill(sandbox: &Sandbox, table: &str, rows: &[Row]) -> Result<(), Flaw> {
    if table == COUNTERS {
        sandbox.connection.execute_batch("DELETE FROM sqlite_sequence").map_err(flaw("remove this table"))?;
    }
    let mut rows = rows.iter().enumerate();
    rows.try_for_each(|(position, row)| insert(sandbox, table, row).map_err(|flaw| flaw.within(position)))
}

fn insert(sandbox: &Sandbox, table: &str, row: &Row) -> Result<(), Flaw> {
    let unfit =
        || Flaw::new("a column cannot hold this value", "write text, a number, null or {hex: DIGITS}");
    let values = row.iter().map(|(column, value)| from_json(value).ok_or_else(|| unfit().within(column)));
    let values: Vec<_> = values.collect::<Result<_, _>>()?;
    let content = match row.len() {
        0 => "DEFAULT VALUES".to_owned(),
        count => format!("({}) VALUES ({})", quoted_list(row.keys()), vec!["?"; count].join(",")),
    };
    let sql = format!("INSERT INTO {} {content}", quoted(table));
    let inserted =
        sandbox.run(|connection| Ok(connection.prepare_cached(&sql)?.execute(params_from_iter(values))?));
    inserted.map(drop).map_err(flaw("make the row fit the schema"))
}

/// Commits the rows. Returns the first table with a dangling reference, and the table that it refers to.
fn finish(connection: &Connection) -> Result<Option<(String, String)>, SqlError> {
    connection.execute_batch("COMMIT")?;
    Ok(connection
        .query_row("PRAGMA foreign_key_check", [], |row| Ok((row.get(0)?, row.get(2)?)))
        .optional()?)
}

fn dump_schema(connection: &Connection) -> Result<String, SqlError> {
    let sql = "SELECT sql FROM sqlite_master WHERE sql NOTNULL AND name != 'sqlite_sequence' ORDER BY rowid";
    Ok(texts(connection, sql, 0)?.iter().map(|statement| terminated(statement.trim_end())).collect())
}

fn dump(connection: &Connection) -> Result<(String, Tables), SqlError> {
    let schema = dump_schema(connection)?;
    let mut allowance = Allowance::for_database();
    let mut tables = Tables::new();
    for table in table_names(connection)? {
        // SQLite keeps this table after the last one that needed it is dropped.
        if table == COUNTERS && !schema.to_uppercase().contains("AUTOINCREMENT") {
            continue;
        }
        let columns = texts(connection, &format!("PRAGMA table_info({})", quoted(&table)), 1)?;
        let sql = format!("SELECT {} FROM {} NOT INDEXED", quoted_list(columns.iter()), quoted(&table));
        let rows = allowance.read(&mut connection.prepare(&sql)?)?;
        tables
            .insert(table, rows.into_iter().map(|row| columns.iter().cloned().zip(row).collect()).collect());
    }
    Ok((schema, tables))
}

/// A comment at the end of a statement must not swallow its semicolon.
fn terminated(statement: &str) -> String {
    let ends_in_comment = statement.lines().last().is_some_and(|line| line.contains("--"));
    format!("{statement}{};\n", if ends_in_comment { "\n" } else { "" })
}

fn table_names(connection: &Connection) -> Result<Vec<String>, SqlError> {
    texts(connection, "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid", 0)
}

fn texts(connection: &Connection, sql: &str, column: usize) -> Result<Vec<String>, SqlError> {
    Ok(connection.prepare(sql)?.query_map([], |row| row.get(column))?.collect::<Result<_, _>>()?)
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn quoted_list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.map(|name| quoted(name)).collect::<Vec<_>>().join(",")
}
