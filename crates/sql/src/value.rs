//! What goes into a statement, and what comes out of one.

use crate::{Db, Error, Trouble};

#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl Value<'_> {
    pub(crate) fn size(self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            _ => 8,
        }
    }
}

pub type Params<'a> = &'a [&'a dyn Param];

pub trait Param {
    fn value(&self) -> Value<'_>;
}

macro_rules! params {
    ($($type:ty: $it:ident => $value:expr;)*) => {
        $(impl Param for $type {
            fn value(&self) -> Value<'_> {
                let $it = self;
                $value
            }
        })*
    };
}

params! {
    i64: it => Value::Integer(*it);
    u32: it => Value::Integer((*it).into());
    u64: it => Value::Integer(i64::try_from(*it).unwrap_or(i64::MAX));
    f64: it => Value::Real(*it);
    str: it => Value::Text(it);
    String: it => Value::Text(it);
    Vec<u8>: it => Value::Bytes(it);
    Owned: it => match it {
        Owned::Plain(value) => *value,
        Owned::Text(text) => Value::Text(text),
        Owned::Bytes(bytes) => Value::Bytes(bytes),
    };
}

impl<const N: usize> Param for [u8; N] {
    fn value(&self) -> Value<'_> {
        Value::Bytes(self)
    }
}

impl<T: Param + ?Sized> Param for &T {
    fn value(&self) -> Value<'_> {
        T::value(self)
    }
}

impl<T: Param> Param for Option<T> {
    fn value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::Null, T::value)
    }
}

pub(crate) enum Owned {
    Plain(Value<'static>),
    Text(String),
    Bytes(Vec<u8>),
}

pub trait FromValue<'a>: Sized {
    /// `None` if it is of another type, or out of range.
    fn from_value(value: Value<'a>) -> Option<Self>;
}

macro_rules! from_values {
    ($($type:ty: $variant:ident($it:ident) => $made:expr;)*) => {
        $(impl<'a> FromValue<'a> for $type {
            fn from_value(value: Value<'a>) -> Option<Self> {
                if let Value::$variant($it) = value { $made } else { None }
            }
        })*
    };
}

from_values! {
    i64: Integer(it) => Some(it);
    u32: Integer(it) => it.try_into().ok();
    u64: Integer(it) => it.try_into().ok();
    bool: Integer(it) => Some(it != 0);
    f64: Real(it) => Some(it);
    &'a str: Text(it) => Some(it);
    String: Text(it) => Some(it.to_owned());
    Vec<u8>: Bytes(it) => Some(it.to_owned());
}

impl<const N: usize> FromValue<'_> for [u8; N] {
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Bytes(bytes) = value { bytes.try_into().ok() } else { None }
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    fn from_value(value: Value<'a>) -> Option<Self> {
        if let Value::Null = value { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl FromValue<'_> for Owned {
    fn from_value(value: Value) -> Option<Self> {
        Some(match value {
            Value::Null => Self::Plain(Value::Null),
            Value::Integer(number) => Self::Plain(Value::Integer(number)),
            Value::Real(number) => Self::Plain(Value::Real(number)),
            Value::Text(text) => Self::Text(text.to_owned()),
            Value::Bytes(bytes) => Self::Bytes(bytes.to_owned()),
        })
    }
}

pub(crate) trait Columns {
    fn column(&self, index: usize) -> Option<Value<'_>>;
}

pub struct Row<'a> {
    pub(crate) columns: &'a dyn Columns,
    pub(crate) db: &'a Db,
}

impl<'a> Row<'a> {
    pub fn get<T: FromValue<'a>>(&self, index: usize) -> Result<T, Error> {
        let damaged = || self.db.error(Trouble::Other, format!("column {index} of a row is damaged"));
        self.columns.column(index).and_then(T::from_value).ok_or_else(damaged)
    }
}

/// A value, or a tuple of them.
pub trait FromRow: Sized {
    fn from_row(row: &Row) -> Result<Self, Error>;
}

impl<T: for<'a> FromValue<'a>> FromRow for T {
    fn from_row(row: &Row) -> Result<Self, Error> {
        row.get(0)
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt)*))*) => {
        $(impl<$($type: for<'a> FromValue<'a>),*> FromRow for ($($type),*) {
            fn from_row(row: &Row) -> Result<Self, Error> {
                Ok(($(row.get($index)?),*))
            }
        })*
    };
}

tuples! {
    (A 0 B 1)
    (A 0 B 1 C 2)
    (A 0 B 1 C 2 D 3)
    (A 0 B 1 C 2 D 3 E 4)
    (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6)
}
