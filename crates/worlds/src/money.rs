//! Exact money: whole cents inside, plain decimal numbers outside.

use std::fmt;
use std::ops::{Add, AddAssign, Neg, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// Well inside the range in which a double tells every cent apart.
const MOST_CENTS: i64 = 100_000_000_000_000;

/// A sum of money, with at most two decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Money(i64);

/// A sum of money above zero, with at most two decimals.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Money")]
pub struct Amount(Money);

impl Money {
    pub const ZERO: Self = Self(0);

    pub fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self(self.0 + other.0)).filter(|sum| sum.0.abs() <= MOST_CENTS)
    }

    /// Rounded down to a cent. The rate counts to two decimals.
    pub fn percent(self, rate: f64) -> Self {
        Self((i128::from(self.0) * (rate * 100.0).round() as i128 / 10_000) as i64)
    }

    fn as_decimal(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl Amount {
    pub fn money(self) -> Money {
        self.0
    }
}

impl TryFrom<f64> for Money {
    type Error = &'static str;

    fn try_from(decimal: f64) -> Result<Self, Self::Error> {
        let cents = (decimal * 100.0).round();
        if cents.abs() > MOST_CENTS as f64 {
            return Err("the amount is too large; keep it within 1000000000000");
        }
        let money = Self(cents as i64);
        if money.as_decimal() == decimal {
            Ok(money)
        } else {
            Err("the amount has a fraction of a cent; use at most two decimals")
        }
    }
}

impl TryFrom<Money> for Amount {
    type Error = &'static str;

    fn try_from(money: Money) -> Result<Self, Self::Error> {
        if money.0 > 0 { Ok(Self(money)) } else { Err("the amount is not above zero; give a positive one") }
    }
}

impl Neg for Money {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Serialize for Money {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 100 == 0 {
            serializer.serialize_i64(self.0 / 100)
        } else {
            serializer.serialize_f64(self.as_decimal())
        }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", self.as_decimal())
    }
}
