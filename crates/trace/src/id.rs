//! An episode's id.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

/// `RUN.12` for a run's twelfth episode, and `RUN.12.2` for its second attempt after an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EpisodeId {
    pub run: String,
    /// From 1.
    pub number: usize,
    /// From 1.
    pub attempt: u32,
}

impl fmt::Display for EpisodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { run, number, attempt } = self;
        if *attempt == 1 { write!(f, "{run}.{number}") } else { write!(f, "{run}.{number}.{attempt}") }
    }
}

impl FromStr for EpisodeId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (run, rest) = text.split_once('.').unwrap_or((text, ""));
        let (number, attempt) = rest.split_once('.').unwrap_or((rest, "1"));
        Ok(Self { run: run.to_owned(), number: number.parse()?, attempt: attempt.parse()? })
    }
}

impl Serialize for EpisodeId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
