//! Paired statistics, which take tasks, not episodes, as the things that vary.

use crate::numbers::ROUNDING;

/// Up to this many tasks that differ, every way of flipping their signs is counted.
const MOST_EXACT: usize = 16;
const DRAWS: usize = 19_999;

/// One task's pairs.
#[derive(Clone, Copy, Default)]
pub(super) struct Shift {
    /// The sum of their differences, each from -1 to 1.
    pub sum: f64,
    pub pairs: f64,
}

pub(super) struct SignFlip {
    pub p_value: f64,
    pub is_exact: bool,
    pub tasks_changed: usize,
}

/// If the sides were alike, each task would be as likely to have shifted the other way. Two-sided.
pub(super) fn sign_flip(tasks: &[Shift]) -> SignFlip {
    let mut shifts: Vec<f64> = tasks.iter().map(|task| task.sum).filter(|sum| sum.abs() > ROUNDING).collect();
    let observed = shifts.iter().sum::<f64>().abs();
    // So that the draws depend neither on the order of the tasks nor on that of the sides.
    shifts.iter_mut().for_each(|shift| *shift = shift.abs());
    shifts.sort_by(f64::total_cmp);
    let is_as_far = |flips: &mut dyn FnMut(usize) -> bool| {
        let flipped = shifts.iter().enumerate().map(|(at, &shift)| if flips(at) { -shift } else { shift });
        flipped.sum::<f64>().abs() >= observed - ROUNDING
    };
    let is_exact = shifts.len() <= MOST_EXACT;
    let p_value = if is_exact {
        let ways = 1_u32 << shifts.len();
        (0..ways).filter(|way| is_as_far(&mut |at| way >> at & 1 == 1)).count() as f64 / f64::from(ways)
    } else {
        let mut random = fastrand::Rng::with_seed(0);
        // What was observed counts as one more draw, so the result is never zero.
        let as_far = (0..DRAWS).filter(|_| is_as_far(&mut |_| random.bool())).count();
        (as_far + 1) as f64 / (DRAWS + 1) as f64
    };
    SignFlip { p_value, is_exact, tasks_changed: shifts.len() }
}

/// The least p-value that so many tasks can give.
pub(super) fn least_p_value(tasks: usize) -> f64 {
    (1.0 - tasks as f64).exp2().min(1.0)
}

/// A cluster-robust interval for the mean difference. Two made-up tasks of the mean size, one wholly worse and
/// one wholly better, keep agreement among a few from looking certain.
pub(super) fn interval(tasks: &[Shift], z: f64) -> (f64, f64) {
    let (sum, pairs) =
        tasks.iter().fold((0.0, 0.0), |(sum, pairs), task| (sum + task.sum, pairs + task.pairs));
    let size = pairs / tasks.len() as f64;
    let made_up = [Shift { sum: size, pairs: size }, Shift { sum: -size, pairs: size }];
    let total = pairs + 2.0 * size;
    let (observed, centre) = (sum / pairs, sum / total);
    let spread: f64 = tasks.iter().chain(&made_up).map(|task| (task.sum - centre * task.pairs).powi(2)).sum();
    let margin = z * spread.sqrt() / total;
    ((centre - margin).max(-1.0).min(observed), (centre + margin).min(1.0).max(observed))
}

/// Holm's adjustment, so that testing several measures raises no more false alarms than testing one. A test
/// whose changed tasks are too few ever to reach `alpha` cannot raise one, and is not counted.
pub(super) fn adjusted(tests: &[&SignFlip], alpha: f64) -> Vec<f64> {
    let mut adjusted: Vec<f64> = tests.iter().map(|test| test.p_value).collect();
    let mut family: Vec<usize> =
        (0..tests.len()).filter(|&at| least_p_value(tests[at].tasks_changed) <= alpha).collect();
    family.sort_by(|&one, &other| tests[one].p_value.total_cmp(&tests[other].p_value));
    let mut highest: f64 = 0.0;
    for (rank, &at) in family.iter().enumerate() {
        highest = highest.max(tests[at].p_value * (family.len() - rank) as f64).min(1.0);
        adjusted[at] = highest;
    }
    adjusted
}
