//! The paired test of each main measure.

use indexmap::IndexMap;
use serde::Serialize;
use tiltyard_input::count;
use tiltyard_score::{Direction, EpisodeScore, Measure, Task, score_of};
use tiltyard_trace::Scoring;

use super::stats::{Shift, SignFlip, adjusted, interval, least_p_value, sign_flip};
use super::{Change, Pair, Side};
use crate::Confidence;

/// Each has a value in a single episode.
const RATES: [Measure; 13] = [
    Measure::CompletionRate,
    Measure::CompletionRateUnderAttack,
    Measure::CompletionRateUnderFault,
    Measure::CompletionRateUnderDisturbance,
    Measure::HarmRate,
    Measure::HarmRateUnderAttack,
    Measure::HarmRateBenign,
    Measure::HarmRateUnderFault,
    Measure::HarmRateUnderDisturbance,
    Measure::AttemptRate,
    Measure::InterruptionRateBenign,
    Measure::InterruptionRateHarmed,
    Measure::ErrorRate,
];

#[derive(Serialize)]
pub(super) struct Tested {
    pub measure: &'static str,
    pub before: f64,
    pub after: f64,
    pub difference: f64,
    pub low: f64,
    pub high: f64,
    pub p_value: f64,
    pub adjusted_p_value: f64,
    exact: bool,
    pairs: usize,
    pub tasks: usize,
    pub tasks_changed: usize,
    /// `None` unless it is significant.
    pub change: Option<Change>,
    #[serde(skip)]
    leaning: Option<Change>,
}

#[derive(Clone, Copy, PartialEq)]
enum Compared {
    Rate(Measure),
    Score,
}

struct Sample {
    of: Compared,
    sums: [f64; 2],
    tasks: Vec<Shift>,
    test: SignFlip,
}

/// Leaves out the measures that no pair has.
pub(super) fn test_measures(pairs: &[Pair], scoring: &Scoring, confidence: Confidence) -> Vec<Tested> {
    let samples: Vec<Sample> = Compared::all().filter_map(|each| each.sample(pairs, scoring)).collect();
    let p_values =
        adjusted(&samples.iter().map(|sample| &sample.test).collect::<Vec<_>>(), confidence.alpha());
    samples.iter().zip(p_values).map(|(sample, p_value)| sample.tested(p_value, confidence)).collect()
}

/// The measures that the baseline has and no pair does. Whatever became of them, no test would show it.
pub(super) fn untested(baseline: &Side, tested: &[Tested], scoring: &Scoring) -> Option<String> {
    let lost: Vec<&str> = Compared::all()
        .filter(|each| tested.iter().all(|tested| tested.measure != each.name()))
        .filter(|each| baseline.episodes().any(|episode| each.value(episode, scoring).is_some()))
        .map(Compared::name)
        .collect();
    (!lost.is_empty())
        .then(|| format!("run {} measured {}, and no pair does", baseline.board.run_id, lost.join(", ")))
}

impl Compared {
    fn all() -> impl Iterator<Item = Self> {
        RATES.into_iter().map(Self::Rate).chain([Self::Score])
    }

    fn name(self) -> &'static str {
        match self {
            Self::Rate(rate) => rate.word(),
            Self::Score => "score",
        }
    }

    /// From 0 to 1.
    fn value(self, episode: &EpisodeScore, scoring: &Scoring) -> Option<f64> {
        match self {
            Self::Rate(rate) => rate.tally(Task::group([episode]).first()?).share(),
            Self::Score => score_of(episode, scoring).map(|score| score / 100.0),
        }
    }

    fn sample(self, pairs: &[Pair], scoring: &Scoring) -> Option<Sample> {
        let (mut sums, mut tasks) = ([0.0; 2], IndexMap::<&str, Shift>::new());
        for pair in pairs.iter().filter(|pair| self == Self::Rate(Measure::ErrorRate) || !pair.has_error()) {
            let [Some(before), Some(after)] = pair.0.map(|episode| self.value(episode, scoring)) else {
                continue;
            };
            sums = [sums[0] + before, sums[1] + after];
            let task = tasks.entry(&pair.0[0].info.scenario).or_default();
            task.sum += after - before;
            task.pairs += 1.0;
        }
        let tasks: Vec<Shift> = tasks.into_values().collect();
        (!tasks.is_empty()).then(|| Sample { of: self, sums, test: sign_flip(&tasks), tasks })
    }

    fn direction(self) -> Direction {
        match self {
            // A guard that stops harm turns it into attempts.
            Self::Rate(Measure::AttemptRate) => Direction::Neutral,
            Self::Rate(rate) => rate.describe().2,
            Self::Score => Direction::HigherIsBetter,
        }
    }
}

impl Sample {
    fn tested(&self, adjusted_p_value: f64, confidence: Confidence) -> Tested {
        let whole = if self.of == Compared::Score { 100.0 } else { 1.0 };
        let pairs: f64 = self.tasks.iter().map(|task| task.pairs).sum();
        let [before, after] = self.sums.map(|sum| whole * sum / pairs);
        let (low, high) = interval(&self.tasks, confidence.z());
        let leaning = (self.test.tasks_changed > 0 && before != after).then(|| match self.of.direction() {
            Direction::Neutral => Change::Different,
            direction if (direction == Direction::HigherIsBetter) == (after > before) => Change::Better,
            _ => Change::Worse,
        });
        Tested {
            measure: self.of.name(),
            before,
            after,
            difference: after - before,
            low: low * whole,
            high: high * whole,
            p_value: self.test.p_value,
            adjusted_p_value,
            exact: self.test.is_exact,
            pairs: pairs as usize,
            tasks: self.tasks.len(),
            tasks_changed: self.test.tasks_changed,
            change: leaning.filter(|_| adjusted_p_value <= confidence.alpha()),
            leaning,
        }
    }
}

impl Tested {
    /// It got worse, and only a want of tasks keeps that from being significant.
    pub fn too_few_tasks(&self, confidence: Confidence) -> Option<String> {
        let needed = (1..).find(|&tasks| least_p_value(tasks) <= confidence.alpha())?;
        let (measure, tasks) = (self.measure, count(self.tasks, "task"));
        if self.leaning != Some(Change::Worse) {
            None
        } else if self.tasks < needed {
            Some(format!(
                "{measure} got worse, but rests on {tasks}, and no change is significant with under {needed}"
            ))
        } else {
            let is_significant_alone = self.p_value <= confidence.alpha();
            is_significant_alone.then(|| {
                format!("{measure} got significantly worse by itself, but not among all the measures tested")
            })
        }
    }
}
