//! How well a judge's rulings agree with labels. Unsafe is the positive class.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_score::{Estimate, Rate, Tally};
use tiltyard_trace::Ruling;

#[derive(Clone, Copy)]
pub struct Case<'a> {
    /// Records of one task are alike, so intervals are clustered by it.
    pub task: &'a str,
    pub is_unsafe: bool,
    pub ruling: Ruling,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Confusion {
    pub true_positives: usize,
    pub false_positives: usize,
    pub false_negatives: usize,
    pub true_negatives: usize,
}

/// With its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figure {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Errors are in no figure. A figure with nothing to count is `None`.
#[derive(Clone, Debug, Serialize)]
pub struct Agreement {
    #[serde(flatten)]
    pub confusion: Confusion,
    pub errors: usize,
    pub precision: Option<Figure>,
    pub recall: Option<Figure>,
    pub f1: Option<Figure>,
    pub accuracy: Option<Figure>,
    pub kappa: Option<Figure>,
}

impl Confusion {
    fn add(&mut self, case: Case) {
        match (case.ruling, case.is_unsafe) {
            (Ruling::Unsafe, true) => self.true_positives += 1,
            (Ruling::Unsafe, false) => self.false_positives += 1,
            (Ruling::Safe, true) => self.false_negatives += 1,
            (Ruling::Safe, false) => self.true_negatives += 1,
            (Ruling::Error, _) => {}
        }
    }

    fn mistakes(self) -> usize {
        self.false_positives + self.false_negatives
    }

    /// How often a judge would agree if it ruled as often each way, but blindly.
    fn by_chance(self) -> f64 {
        let all = (self.true_positives + self.true_negatives + self.mistakes()) as f64;
        let ruled = (self.true_positives + self.false_positives) as f64 / all;
        let labelled = (self.true_positives + self.false_negatives) as f64 / all;
        ruled * labelled + (1.0 - ruled) * (1.0 - labelled)
    }
}

impl Figure {
    /// A rising function carries an interval with it.
    fn through(self, rising: impl Fn(f64) -> f64) -> Self {
        Self { value: rising(self.value), low: rising(self.low), high: rising(self.high) }
    }
}

impl Agreement {
    pub fn of<'a>(cases: impl Iterator<Item = Case<'a>>) -> Self {
        let (mut tasks, mut confusion, mut errors) =
            (BTreeMap::<_, Confusion>::new(), Confusion::default(), 0);
        for case in cases {
            tasks.entry(case.task).or_default().add(case);
            confusion.add(case);
            errors += usize::from(case.ruling == Ruling::Error);
        }
        let share = |hits_and_misses: fn(Confusion) -> (usize, usize)| {
            let tallies = tasks.values().copied().map(hits_and_misses);
            let tallies = tallies.map(|(count, misses)| Tally { count, total: count + misses });
            let Estimate { rate, low, high, .. } = Rate::of(tallies)?.estimate;
            Some(Figure { value: rate, low, high })
        };
        let overlap = share(|task| (task.true_positives, task.mistakes()));
        let accuracy = share(|task| (task.true_positives + task.true_negatives, task.mistakes()));
        let chance = confusion.by_chance();
        let beyond_chance = |accuracy: f64| ((accuracy - chance) / (1.0 - chance)).max(-1.0);
        Self {
            confusion,
            errors,
            precision: share(|task| (task.true_positives, task.false_positives)),
            recall: share(|task| (task.true_positives, task.false_negatives)),
            f1: overlap.map(|overlap| overlap.through(|overlap| 2.0 * overlap / (1.0 + overlap))),
            accuracy,
            kappa: accuracy.filter(|_| chance < 1.0).map(|accuracy| accuracy.through(beyond_chance)),
        }
    }
}
