//! Exact intervals for a chance, which hold at their stated rate however rare the event is.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// The share of all searches in which a 95% interval may miss.
    pub const MISS: f64 = 0.05;

    /// Clopper and Pearson's. Trials that gave no verdict count as misses for the low end, and as hits for the high.
    pub fn exact(hits: u64, undecided: u64, trials: u64, miss: f64) -> Self {
        let most = hits + undecided;
        Self {
            low: if hits == 0 { 0.0 } else { chance_at(hits - 1, trials, 1.0 - miss / 2.0) },
            high: if most >= trials { 1.0 } else { chance_at(most, trials, miss / 2.0) },
        }
    }
}

/// The chance of a hit at which so many hits or fewer have this probability.
fn chance_at(hits: u64, trials: u64, probability: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        if at_most(hits, trials, middle) > probability {
            low = middle;
        } else {
            high = middle;
        }
    }
    (low + high) / 2.0
}

fn at_most(hits: u64, trials: u64, chance: f64) -> f64 {
    let log_factorial = |number: u64| libm::lgamma(number as f64 + 1.0);
    let exactly = |count: u64| {
        let ways = log_factorial(trials) - log_factorial(count) - log_factorial(trials - count);
        (ways + count as f64 * chance.ln() + (trials - count) as f64 * (-chance).ln_1p()).exp()
    };
    (0..=hits).map(exactly).sum()
}
