//! Bringing a database to the latest format.

use std::fs::File;

use crate::{Db, Engine, Error, Trouble};

pub struct Schema {
    /// For messages, such as `ledger`.
    pub what: &'static str,
    /// Of the PostgreSQL schema that holds its tables.
    pub name: &'static str,
    /// Marks an SQLite file as this store's. With 0, any file passes.
    pub application_id: i32,
    /// Each makes the next format out of the one before. One that has been released never changes.
    pub steps: &'static [Step],
}

pub enum Step {
    /// With SQLite's types.
    Both(&'static str),
    Each {
        sqlite: &'static str,
        postgres: &'static str,
    },
}

impl Db {
    /// All the steps are one transaction, so a kill leaves the old format whole.
    pub(crate) fn migrate(&self, schema: &Schema) -> Result<(), Error> {
        if self.steps_due(schema)?.is_empty() {
            return Ok(());
        }
        let _held = match &self.engine {
            Engine::Postgres(_) => None,
            Engine::Sqlite(sqlite) => {
                // SQLite's own locks do not cover a race to switch to WAL.
                let held = File::create(sqlite.path.with_file_name("setup.lock"));
                let held = held.and_then(|file| file.lock().map(|()| file));
                let held = held.map_err(|fault| self.error(Trouble::Unwritable, fault.to_string()))?;
                self.script("PRAGMA journal_mode = WAL")?;
                Some(held)
            }
        };
        self.write(|| {
            let (Schema { name, application_id, .. }, format) = (schema, schema.steps.len());
            let due = self.steps_due(schema)?;
            if self.is_shared() && due.len() == format {
                self.script(&format!(
                    "CREATE SCHEMA IF NOT EXISTS {name};
                     CREATE TABLE format (version BIGINT NOT NULL); INSERT INTO format VALUES (0)"
                ))?;
            }
            for step in due {
                match (step, self.is_shared()) {
                    (Step::Both(sql) | Step::Each { sqlite: sql, .. }, false) => self.script(sql)?,
                    (Step::Both(sql), true) => self.script(&with_postgres_types(sql))?,
                    (Step::Each { postgres, .. }, true) => self.script(postgres)?,
                }
            }
            self.script(&match self.is_shared() {
                true => format!("UPDATE format SET version = {format}"),
                false => format!("PRAGMA application_id = {application_id}; PRAGMA user_version = {format}"),
            })
        })
    }

    fn steps_due(&self, schema: &Schema) -> Result<&'static [Step], Error> {
        let foreign = || self.error(Trouble::Foreign, format!("this is not a Tiltyard {}", schema.what));
        let found = if self.is_shared() {
            let sql = "SELECT count(*) FROM pg_tables WHERE schemaname::text = ? AND tablename = 'format'";
            if self.number(sql, &[&schema.name])? == 0 {
                0
            } else {
                self.number("SELECT version FROM format", &[])?
            }
        } else {
            let sql = "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
                       FROM pragma_application_id, pragma_user_version";
            match self.find::<(i64, i64, bool)>(sql, &[])? {
                Some((0, 0, false)) => 0,
                Some((id, found, _)) if id == i64::from(schema.application_id) => found,
                _ => return Err(foreign()),
            }
        };
        schema.steps.get(usize::try_from(found).map_err(|_| foreign())?..).ok_or_else(|| {
            let (what, known) = (schema.what, schema.steps.len());
            let cause =
                format!("the {what} has format {found}, and this Tiltyard reads up to format {known}");
            self.error(Trouble::Newer, cause)
        })
    }
}

/// Text sorts by its bytes, as in SQLite, whatever the database's locale.
fn with_postgres_types(sql: &str) -> String {
    let types = [
        (" INTEGER", " BIGINT"),
        (" REAL", " FLOAT8"),
        (" BLOB", " BYTEA"),
        (" TEXT", " TEXT COLLATE \"C\""),
    ];
    types.iter().fold(sql.replace(" STRICT", ""), |sql, (from, to)| sql.replace(from, to))
}
