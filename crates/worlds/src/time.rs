//! Days and times in UTC, each with one spelling, so that checks can compare and order them as text.

use std::fmt;

use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Caller;

/// A day, as `2026-03-02`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Day(#[schemars(with = "String")] Date);

/// A time in UTC, to the minute, as `2026-03-02T14:30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Time(DateTime);

impl Caller<'_> {
    /// A clock beyond the calendar reads as the start of 1970.
    pub(crate) fn clock(&self) -> DateTime {
        Offset::UTC.to_datetime(Timestamp::from_millisecond(self.now_ms).unwrap_or_default())
    }

    pub(crate) fn now(&self) -> Time {
        Time::new(self.clock())
    }

    pub(crate) fn today(&self) -> Day {
        self.now().day()
    }
}

impl Time {
    fn new(exact: DateTime) -> Self {
        Self(exact.date().at(exact.hour(), exact.minute(), 0, 0))
    }

    pub fn day(self) -> Day {
        Day(self.0.date())
    }

    pub fn plus(self, duration: SignedDuration) -> Self {
        Self::new(self.0.saturating_add(duration))
    }

    pub fn since(self, earlier: Self) -> SignedDuration {
        self.0.duration_since(earlier.0)
    }
}

/// Takes an offset or `Z`, seconds, a space for the `T`, or a day alone.
fn parse(text: &str) -> Option<DateTime> {
    let with_offset = text.parse().map(|instant| Offset::UTC.to_datetime(instant));
    with_offset.or_else(|_| text.parse()).ok()
}

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse(&text).map(Self::new).ok_or_else(|| format!("`{text}` is not a time; write YYYY-MM-DDTHH:MM"))
    }
}

impl TryFrom<String> for Day {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        parse(&text)
            .map(|time| Self(time.date()))
            .ok_or_else(|| format!("`{text}` is not a date; write YYYY-MM-DD"))
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.to_string()
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}T{:02}:{:02}", self.0.date(), self.0.hour(), self.0.minute())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
