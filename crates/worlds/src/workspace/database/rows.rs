//! SQL values as JSON, and back.

use rusqlite::Statement;
use rusqlite::types::{Value as SqlValue, ValueRef};
use serde_json::{Number, Value, json};

use super::sandbox::SqlError;

/// How much may still be read.
pub struct Allowance {
    rows: usize,
    bytes: usize,
    exceeded: &'static str,
}

impl Allowance {
    pub fn for_result() -> Self {
        let exceeded = "the result is over 1000 rows or 1 MiB; add a WHERE or a LIMIT";
        Self { rows: 1000, bytes: 1 << 20, exceeded }
    }

    pub fn for_database() -> Self {
        Self { rows: 20_000, bytes: 8 << 20, exceeded: "the database is over 20000 rows or 8 MiB" }
    }

    pub fn read(&mut self, statement: &mut Statement) -> Result<Vec<Vec<Value>>, SqlError> {
        if statement.column_names().any(is_random) {
            return Err(SqlError("too many columns share a name; give them aliases".to_owned()));
        }
        let exceeded = || SqlError(self.exceeded.to_owned());
        let mut read = Vec::new();
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            self.rows = self.rows.checked_sub(1).ok_or_else(exceeded)?;
            let mut values = Vec::new();
            for column in 0..row.as_ref().column_count() {
                let value = row.get_ref(column)?;
                let size = value.as_bytes().map_or(0, <[u8]>::len).max(size_of::<i64>());
                self.bytes = self.bytes.checked_sub(size).ok_or_else(exceeded)?;
                values.push(to_json(value)?);
            }
            read.push(values);
        }
        Ok(read)
    }
}

/// SQLite tells a subquery's columns of one name apart as `a:1` to `a:4`, and then by random numbers.
fn is_random(column: &str) -> bool {
    column.rsplit_once(':').is_some_and(|(_, suffix)| suffix.parse().is_ok_and(|number: u32| number > 9999))
}

fn to_json(value: ValueRef) -> Result<Value, SqlError> {
    let unfit = |what: &str| SqlError(format!("{what} cannot be stored or shown"));
    Ok(match value {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(whole) => whole.into(),
        ValueRef::Real(real) => Number::from_f64(real).ok_or_else(|| unfit("an infinite number"))?.into(),
        ValueRef::Text(text) => str::from_utf8(text).map_err(|_| unfit("text that is not UTF-8"))?.into(),
        ValueRef::Blob(bytes) => json!({"hex": hex::encode(bytes)}),
    })
}

pub fn from_json(value: &Value) -> Option<SqlValue> {
    match value {
        Value::Null => Some(SqlValue::Null),
        Value::Bool(truth) => Some(SqlValue::from(*truth)),
        Value::Number(number) => {
            number.as_i64().map(SqlValue::Integer).or(number.as_f64().map(SqlValue::Real))
        }
        Value::String(text) => Some(SqlValue::Text(text.clone())),
        Value::Object(blob) if blob.len() == 1 => {
            hex::decode(blob.get("hex")?.as_str()?).ok().map(SqlValue::Blob)
        }
        _ => None,
    }
}
