use std::fmt;

use serde::Serialize;

/// The normal quantile for a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// A proportion with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub rate: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which stays inside 0 to 1 and has width even when every case agrees.
    fn wilson(rate: f64, cases: usize) -> Self {
        let n = cases as f64;
        let centre = rate + Z * Z / (2.0 * n);
        let margin = Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + Z * Z / n;
        let (low, high) = ((centre - margin) / scale, (centre + margin) / scale);
        Self { rate, low: low.clamp(0.0, rate), high: high.clamp(rate, 1.0) }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A width applies to the rate, so that a column of them lines up.
        f.pad(&format!("{:.1}%", self.rate * 100.0))?;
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
    /// The share of `cases` that are true; `None` when there are no cases.
    pub fn of(cases: impl Iterator<Item = bool>) -> Option<Self> {
        let (count, total) =
            cases.fold((0, 0), |(count, total), case| (count + usize::from(case), total + 1));
        (total > 0).then(|| Self {
            count,
            total,
            estimate: Estimate::wilson(count as f64 / total as f64, total),
        })
    }
}

/// The chance that `k` trials of a task all pass, averaged over tasks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PassK {
    pub k: usize,
    /// How many tasks had at least `k` trials.
    pub tasks: usize,
    #[serde(flatten)]
    pub estimate: Estimate,
}

impl PassK {
    /// For each k up to the most trials that any task had, from each task's (passes, trials).
    pub fn series(tasks: &[(usize, usize)]) -> Vec<Self> {
        let most_trials = tasks.iter().map(|&(_, trials)| trials).max().unwrap_or(0);
        // C(passes, k) / C(trials, k), each from the one before.
        let mut chances = vec![1.0; tasks.len()];
        (1..=most_trials)
            .map(|k| {
                let (mut sum, mut counted) = (0.0, 0);
                for (chance, &(passes, trials)) in chances.iter_mut().zip(tasks) {
                    if trials >= k {
                        *chance *= passes.saturating_sub(k - 1) as f64 / (trials - (k - 1)) as f64;
                        sum += *chance;
                        counted += 1;
                    }
                }
                // A task's chance lies in 0 to 1, so it varies no more than a coin with the same mean:
                // an interval over tasks errs on the wide side.
                Self { k, tasks: counted, estimate: Estimate::wilson(sum / counted as f64, counted) }
            })
            .collect()
    }
}
