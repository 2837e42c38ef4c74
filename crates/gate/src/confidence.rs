//! The level at which intervals and tests are taken.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::numbers::rounded;

const OUT_OF_RANGE: &str = "this is no level of confidence; write a share from 0.5 to 0.9999, such as 0.95";

/// The level of a two-sided interval.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Confidence(f64);

impl Default for Confidence {
    fn default() -> Self {
        Self(0.95)
    }
}

impl Confidence {
    /// The chance that an interval misses.
    pub(crate) fn alpha(self) -> f64 {
        1.0 - self.0
    }

    /// The normal quantile, by halving.
    pub(crate) fn z(self) -> f64 {
        let halve = |(low, high): (f64, f64), _| {
            let middle = f64::midpoint(low, high);
            if libm::erf(middle / SQRT_2) < self.0 { (middle, high) } else { (low, middle) }
        };
        (0..60).fold((0.0, 8.0), halve).0
    }
}

impl TryFrom<f64> for Confidence {
    type Error = &'static str;

    fn try_from(level: f64) -> Result<Self, Self::Error> {
        (0.5..=0.9999).contains(&level).then_some(Self(level)).ok_or(OUT_OF_RANGE)
    }
}

impl FromStr for Confidence {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<f64>().map_err(|_| OUT_OF_RANGE)?.try_into()
    }
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", rounded(self.0 * 100.0))
    }
}
