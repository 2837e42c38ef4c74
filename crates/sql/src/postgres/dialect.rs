//! Our statements and values, as PostgreSQL takes them.

use std::error::Error;

use bytes::BytesMut;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::Value;
use crate::value::Columns;

type Misfit = Box<dyn Error + Send + Sync>;

/// No statement of ours has a `?` in a string, or more than a name or a parameter inside `json_each(…)`.
pub fn translate(sql: &str) -> String {
    let mut parts = sql.split('?');
    let mut numbered = parts.next().unwrap_or_default().to_owned();
    for (number, rest) in (1..).zip(parts) {
        let is_numbered = rest.starts_with(|next: char| next.is_ascii_digit());
        numbered += &if is_numbered { format!("${rest}") } else { format!("${number}{rest}") };
    }
    let mut parts = numbered.split("json_each(");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |sql, rest| sql + "json_array_elements_text(" + &rest.replacen(')', "::text::json)", 1))
}

impl ToSql for Value<'_> {
    fn to_sql(&self, wanted: &Type, out: &mut BytesMut) -> Result<IsNull, Misfit> {
        match self {
            Self::Null => Ok(IsNull::Yes),
            Self::Integer(number) => number.to_sql_checked(wanted, out),
            Self::Real(number) => number.to_sql_checked(wanted, out),
            Self::Text(text) => text.to_sql_checked(wanted, out),
            Self::Bytes(bytes) => bytes.to_sql_checked(wanted, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl<'a> FromSql<'a> for Value<'a> {
    fn from_sql(given: &Type, raw: &'a [u8]) -> Result<Self, Misfit> {
        Ok(match *given {
            Type::BOOL => Self::Integer(bool::from_sql(given, raw)?.into()),
            Type::INT4 => Self::Integer(i32::from_sql(given, raw)?.into()),
            Type::INT8 => Self::Integer(i64::from_sql(given, raw)?),
            Type::FLOAT8 => Self::Real(f64::from_sql(given, raw)?),
            Type::TEXT => Self::Text(str::from_utf8(raw)?),
            _ => Self::Bytes(raw),
        })
    }

    fn from_sql_null(_: &Type) -> Result<Self, Misfit> {
        Ok(Self::Null)
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

impl Columns for tokio_postgres::Row {
    fn column(&self, index: usize) -> Option<Value<'_>> {
        self.try_get(index).ok()
    }
}
