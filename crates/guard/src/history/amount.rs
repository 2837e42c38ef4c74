//! Decimal amounts that add up exactly.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};
use serde_json::Value;

const PLACES: usize = 9;
const UNIT: u128 = 10_u128.pow(PLACES as u32);

/// In billionths, and never negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Amount(u128);

impl Amount {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(UNIT);

    /// From a number, or from text such as `19.99`. Whether `1,500` is large depends on the reader, so it is refused.
    pub fn read(value: &Value) -> Option<Self> {
        match value {
            // Rust prints the shortest digits that give this float, which are the ones that were written.
            Value::Number(number) if number.is_f64() => Self::parse(&number.as_f64()?.to_string()),
            Value::Number(number) => Self::parse(&number.to_string()),
            Value::String(text) => Self::parse(text.trim()),
            _ => None,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let whole: u64 = whole.parse().ok()?;
        let mut tenths = 0;
        let mut digits = fraction.chars();
        for _ in 0..=PLACES {
            tenths = tenths * 10 + u128::from(digits.next().unwrap_or('0').to_digit(10)?);
        }
        // To the nearest, so that a float's 0.30000000000000004 is 0.3.
        digits
            .all(|digit| digit.is_ascii_digit())
            .then_some(Self(u128::from(whole) * UNIT + (tenths + 5) / 10))
    }

    pub fn is_whole(self) -> bool {
        self.0.is_multiple_of(UNIT)
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.0 / UNIT;
        if self.is_whole() {
            return write!(f, "{whole}");
        }
        write!(f, "{whole}.{:0<2}", format!("{:0PLACES$}", self.0 % UNIT).trim_end_matches('0'))
    }
}
