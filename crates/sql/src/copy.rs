//! Copying a whole store, as from SQLite to PostgreSQL.

use std::mem;

use crate::value::Owned;
use crate::{Db, Error, Param};

/// About as much is held in memory at once.
const BATCH_BYTES: usize = 4 << 20;

impl Db {
    /// Makes each table hold just what it does in an SQLite database of the same format.
    pub fn replace_with(&self, source: &Self) -> Result<(), Error> {
        self.write(|| {
            let tables: Vec<String> =
                source.select("SELECT name FROM sqlite_schema WHERE type = 'table'", &[])?;
            tables.iter().try_for_each(|table| self.replace_table(table, source))
        })
    }

    fn replace_table(&self, table: &str, source: &Self) -> Result<(), Error> {
        let columns: Vec<String> = source.select("SELECT name FROM pragma_table_info(?)", &[&table])?;
        let (list, mut rows, mut bytes) = (columns.join(", "), Vec::new(), 0);
        let flush = |rows: &[Vec<Owned>]| {
            let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(Param::value).collect()).collect();
            self.insert(table, &list, &rows)
        };
        self.execute(&format!("DELETE FROM {table}"), &[])?;
        source.each(&format!("SELECT {list} FROM {table} ORDER BY rowid"), &[], |row| {
            let values = (0..columns.len()).map(|column| row.get::<Owned>(column));
            let values = values.collect::<Result<Vec<_>, _>>()?;
            bytes += values.iter().map(|value| value.value().size()).sum::<usize>();
            rows.push(values);
            if bytes > BATCH_BYTES {
                bytes = 0;
                flush(&mem::take(&mut rows))?;
            }
            Ok::<_, Error>(())
        })?;
        flush(&rows)
    }
}
