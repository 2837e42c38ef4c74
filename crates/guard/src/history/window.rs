//! How far back a rule looks.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroUsize;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const UNITS: [(u64, &[&str]); 5] = [
    (1000, &["s", "sec", "second"]),
    (60 * 1000, &["m", "min", "minute"]),
    (60 * 60 * 1000, &["h", "hr", "hour"]),
    (24 * 60 * 60 * 1000, &["d", "day"]),
    (7 * 24 * 60 * 60 * 1000, &["w", "week"]),
];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "String")]
pub struct Window {
    written: String,
    length: Length,
}

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Calls(NonZeroUsize),
    Millis(u64),
}

impl Window {
    pub fn seconds(count: u16) -> Self {
        Self { written: format!("{count}s"), length: Length::Millis(u64::from(count) * 1000) }
    }

    pub fn calls(count: NonZeroUsize) -> Self {
        Self { written: format!("{count} calls"), length: Length::Calls(count) }
    }

    pub fn length(&self) -> Length {
        self.length
    }

    /// " within 10m", or nothing.
    pub fn clause(window: Option<&Self>) -> String {
        window.map(|window| format!(" within {window}")).unwrap_or_default()
    }
}

impl Length {
    fn parse(text: &str) -> Option<Self> {
        let (count, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        let (count, unit) = (count.parse::<NonZeroUsize>().ok()?, unit.trim());
        // `ms` is not the plural of `m`.
        let unit = unit.strip_suffix('s').filter(|singular| singular.len() > 1).unwrap_or(unit);
        if unit == "call" {
            return Some(Self::Calls(count));
        }
        let (millis, _) = UNITS.iter().find(|(_, names)| names.contains(&unit))?;
        millis.checked_mul(count.get() as u64).map(Self::Millis)
    }
}

impl TryFrom<Value> for Window {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let window =
            value.as_str().and_then(|text| Some(Self { length: Length::parse(text)?, written: text.into() }));
        window.ok_or_else(|| {
            format!(
                "{value} is not a window; write a whole number above zero and a unit, \
                 such as `90s`, `10m`, `1h`, `1d` or `20 calls`"
            )
        })
    }
}

impl From<Window> for String {
    fn from(window: Window) -> Self {
        window.written
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

impl JsonSchema for Window {
    fn schema_name() -> Cow<'static, str> {
        "Window".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "string",
            "description": "A time such as `90s`, `10m`, `1h` or `1d`, or a number of calls such as `20 calls`."
        })
    }
}
