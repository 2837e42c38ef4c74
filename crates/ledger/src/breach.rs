//! Where and why a record does not verify.

use std::fmt;

use serde::Serialize;

use crate::error::excerpt;

/// For programs, so the words never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BreachKind {
    /// It is not written as a record is.
    Malformed,
    /// It is not what was signed.
    Altered,
    /// It ends too soon.
    Incomplete,
    /// What its entries say does not hold together.
    Inconsistent,
    /// It is signed, but not by the key that was expected.
    WrongKey,
    NewerFormat,
}

/// The first place at which a record is not what was signed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Breach {
    pub kind: BreachKind,
    /// From 1. `None` in a database, and when no line is at fault.
    pub line: Option<u64>,
    /// With `seq`, the entry that belongs at this place, if one does.
    pub trace: Option<String>,
    pub seq: Option<u32>,
    pub cause: String,
}

impl Breach {
    /// Of the kind `Altered`.
    pub fn new(cause: impl Into<String>) -> Self {
        Self::of(BreachKind::Altered, cause)
    }

    pub fn of(kind: BreachKind, cause: impl Into<String>) -> Self {
        Self { kind, line: None, trace: None, seq: None, cause: cause.into() }
    }

    pub(crate) fn at(trace: &str, seq: Option<u32>, cause: impl Into<String>) -> Self {
        Self { trace: Some(trace.to_owned()), seq, ..Self::new(cause) }
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!("line {line}"));
        let trace = self.trace.as_deref().map(|trace| format!("trace \"{}\"", excerpt(trace)));
        let seq = self.seq.map(|seq| format!("entry {seq}"));
        let place: Vec<String> = [line, trace, seq].into_iter().flatten().collect();
        if place.is_empty() {
            f.write_str(&self.cause)
        } else {
            write!(f, "{}: {}", place.join(", "), self.cause)
        }
    }
}

impl std::error::Error for Breach {}
