//! Rates and means, with intervals that take tasks, not episodes, as the things that vary.

use std::fmt;
use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// The normal quantile for a two-sided 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;
/// How many tasks' worth of doubt it takes to overcome "all of a task's episodes go the same way". With
/// this much, a first failure never narrows an interval.
const DOUBT: f64 = Z * Z;

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub count: usize,
    pub total: usize,
}

impl Tally {
    pub fn one(counts: bool) -> Self {
        Self { count: counts.into(), total: 1 }
    }

    /// `None` when there was nothing to count.
    pub fn share(self) -> Option<f64> {
        (self.total > 0).then(|| self.count as f64 / self.total as f64)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.total += other.total;
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |mut sum, tally| {
            sum += tally;
            sum
        })
    }
}

/// A proportion with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
    /// How many tasks it rests on.
    pub tasks: usize,
    #[serde(skip)]
    evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Evidence {
    cases: f64,
    /// Tasks of unequal size are worth fewer of equal size (Kish).
    equal_tasks: f64,
    /// How much the tasks are seen to differ.
    spread: f64,
}

impl Evidence {
    /// How many independent cases it is worth, if it were had so many times over.
    fn worth(self, rate: f64, times: f64) -> f64 {
        let tasks = self.equal_tasks * times;
        // The less tasks are seen to vary as coins do, the more each is worth.
        let like_coins = (self.spread * times + DOUBT) / (tasks * rate * (1.0 - rate) + DOUBT);
        (tasks / like_coins).min(self.cases * times)
    }
}

impl Estimate {
    /// From each task's (sum of values from 0 to 1, number of values). `None` when there are none.
    pub fn clustered(tasks: impl Iterator<Item = (f64, usize)>) -> Option<Self> {
        let tasks: Vec<(f64, f64)> =
            tasks.filter(|&(_, size)| size > 0).map(|(sum, size)| (sum, size as f64)).collect();
        if tasks.is_empty() {
            return None;
        }
        let over =
            |term: &dyn Fn(f64, f64) -> f64| tasks.iter().map(|&(sum, size)| term(sum, size)).sum::<f64>();
        let total = over(&|_, size| size);
        let rate = (over(&|sum, _| sum) / total).clamp(0.0, 1.0);
        let equal_tasks = total * total / over(&|_, size| size * size);
        let spread = over(&|sum, size| (sum - rate * size).powi(2)) * (equal_tasks / total).powi(2);
        Some(Self::wilson(rate, tasks.len(), Evidence { cases: total, equal_tasks, spread }, Z))
    }

    /// Wilson's interval, which stays inside 0 to 1 and has width even when every case agrees.
    fn wilson(rate: f64, tasks: usize, evidence: Evidence, z: f64) -> Self {
        let worth = evidence.worth(rate, 1.0);
        let centre = rate + z * z / (2.0 * worth);
        let margin = z * (rate * (1.0 - rate) / worth + z * z / (4.0 * worth * worth)).sqrt();
        let scale = 1.0 + z * z / worth;
        let (low, high) = ((centre - margin) / scale, (centre + margin) / scale);
        Self { rate, low: low.clamp(0.0, rate), high: high.clamp(rate, 1.0), tasks, evidence }
    }

    /// The same evidence, with the interval of another normal quantile.
    #[must_use]
    pub fn at(self, z: f64) -> Self {
        Self::wilson(self.rate, self.tasks, self.evidence, z)
    }

    /// How many more tasks like these would put `bound` outside the interval. `None` when it is the rate itself.
    pub fn more_tasks_to_exclude(&self, bound: f64, z: f64) -> Option<usize> {
        let needed = z * z * bound * (1.0 - bound) / (self.rate - bound).powi(2);
        let lacking = |times: f64| needed / self.evidence.worth(self.rate, times);
        // When the large tasks are the odd ones, each is worth less as more of them bear that out.
        let times = (0..20).fold(lacking(1.0), |times, _| times * lacking(times).max(1.0));
        let tasks = self.tasks as f64 * times;
        tasks.is_finite().then(|| (tasks.ceil() as usize).saturating_sub(self.tasks))
    }
}

/// A share from 0 to 1, as in "12.5%".
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A width applies to the rate, so that a column of them lines up.
        f.pad(&percent(self.rate))?;
        write!(f, " [{:.1}, {:.1}]", self.low * 100.0, self.high * 100.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rate {
    pub count: usize,
    pub total: usize,
    #[serde(flatten)]
    pub estimate: Estimate,
}

impl Rate {
    /// From each task's tally; `None` when nothing was counted.
    pub fn of(tasks: impl Iterator<Item = Tally>) -> Option<Self> {
        let mut all = Tally::default();
        let estimate = Estimate::clustered(
            tasks.inspect(|&task| all += task).map(|task| (task.count as f64, task.total)),
        )?;
        Some(Self { count: all.count, total: all.total, estimate })
    }
}

/// The mean, over episodes, of something with no upper bound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Mean {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    /// The largest in any episode.
    pub max: f64,
    pub tasks: usize,
}

impl Mean {
    /// From each task's values, none below zero. `None` when there are none.
    pub fn of(tasks: &[Vec<f64>]) -> Option<Self> {
        let tasks: Vec<&Vec<f64>> = tasks.iter().filter(|values| !values.is_empty()).collect();
        let values = || tasks.iter().copied().flatten().copied();
        let (max, total) = (values().reduce(f64::max)?, values().count() as f64);
        let (mean, count) = (values().sum::<f64>() / total, tasks.len() as f64);
        let strays = tasks.iter().map(|values| values.iter().map(|value| value - mean).sum::<f64>().powi(2));
        // One more task, as far off as the mean is from zero, keeps agreement among a few from looking certain.
        let doubt = (if mean > 0.0 { mean } else { 1.0 } / count).powi(2);
        let margin =
            Z * (strays.sum::<f64>() / (total * total) * count / (count - 1.0).max(1.0) + doubt).sqrt();
        Some(Self { mean, low: (mean - margin).max(0.0), high: mean + margin, max, tasks: tasks.len() })
    }
}

/// The chance that `k` trials of a task all pass, averaged over the tasks that had so many.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PassK {
    pub k: usize,
    /// How many conditions had at least `k` trials.
    pub conditions: usize,
    #[serde(flatten)]
    pub estimate: Estimate,
}

impl PassK {
    /// For each k up to the most trials, from the passes and trials of each condition of each task.
    pub fn series(tasks: &[Vec<Tally>]) -> Vec<Self> {
        // C(passes, k) / C(trials, k), each from the one before.
        let mut chances: Vec<Vec<(Tally, f64)>> =
            tasks.iter().map(|conditions| conditions.iter().map(|&passes| (passes, 1.0)).collect()).collect();
        let next = |k: usize| {
            for conditions in &mut chances {
                conditions.retain(|(passes, _)| passes.total >= k);
                for (passes, chance) in conditions {
                    *chance *= passes.count.saturating_sub(k - 1) as f64 / (passes.total - (k - 1)) as f64;
                }
            }
            let sums = chances.iter().map(|task| (task.iter().map(|(_, chance)| chance).sum(), task.len()));
            Some(Self {
                k,
                conditions: chances.iter().map(Vec::len).sum(),
                estimate: Estimate::clustered(sums)?,
            })
        };
        (1..).map_while(next).collect()
    }
}
