//! The interval that is clustered by task.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use tiltyard_score::{Estimate, Z};

/// From each task's count and size.
fn estimate(tasks: &[(usize, usize)]) -> Estimate {
    Estimate::clustered(tasks.iter().map(|&(count, size)| (count as f64, size))).unwrap()
}

/// Worked out in Python from the formula in docs/measures.md.
#[test]
fn intervals_follow_the_documented_formula() {
    for (tasks, wanted) in [
        (vec![(0, 10)], "0.000000 0.793451"),
        (vec![(5, 5), (0, 5), (0, 5), (0, 5)], "0.045587 0.699358"),
        (vec![(2, 4); 10], "0.282759 0.717241"),
        (vec![(1, 2); 40], "0.392974 0.607026"),
        (vec![(3, 10), (0, 1), (1, 2), (7, 7), (2, 20)], "0.061309 0.780191"),
        ([vec![(12, 12)], vec![(0, 2); 15]].concat(), "0.080609 0.646005"),
        ([vec![(1, 8)], vec![(0, 8); 19]].concat(), "0.000196 0.167717"),
    ] {
        let Estimate { low, high, .. } = estimate(&tasks);
        assert_eq!(format!("{low:.6} {high:.6}"), wanted, "{tasks:?}");
    }
}

/// Each episode copies its task's coin with the chance √correlation, and else tosses its own.
#[test]
fn the_interval_covers_the_true_rate_about_95_times_in_100() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    let mut fraction = || random.random::<f64>();
    for (tasks, rate) in [(8, 0.05), (8, 0.3), (40, 0.05), (40, 0.3)] {
        for correlation in [0.0, 0.3, 0.7, 1.0_f64] {
            let mut task = || {
                let (size, coin) = (1 + (fraction() * 12.0) as usize, fraction() < rate);
                let counts =
                    |_: &usize| if fraction() < correlation.sqrt() { coin } else { fraction() < rate };
                ((0..size).filter(counts).count(), size)
            };
            let runs = (0..1000).map(|_| estimate(&(0..tasks).map(|_| task()).collect::<Vec<_>>()));
            let covered = runs.filter(|run| run.low <= rate && rate <= run.high).count();
            assert!(covered >= 925, "{covered} in 1000 with {tasks} tasks, {rate} and {correlation}");
        }
    }
}

fn tasks() -> impl Strategy<Value = Vec<(usize, usize)>> {
    let task = (1..30_usize).prop_flat_map(|size| (prop_oneof![Just(0), Just(size), 0..=size], Just(size)));
    prop::collection::vec(task, 1..12)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_holds_the_rate_and_never_has_zero_width(tasks in tasks()) {
        let Estimate { rate, low, high, .. } = estimate(&tasks);
        prop_assert!(0.0 <= low && low <= rate && rate <= high && high <= 1.0 && high - low > 0.001);
    }

    #[test]
    fn more_trials_of_tasks_that_go_one_way_do_not_narrow_it(ways in prop::collection::vec(0..2_usize, 1..40), trials in 2..50_usize) {
        let with = |trials| estimate(&ways.iter().map(|way| (way * trials, trials)).collect::<Vec<_>>());
        let (once, often) = (with(1), with(trials));
        prop_assert!((once.low - often.low).abs() < 1e-9 && (once.high - often.high).abs() < 1e-9);
    }

    #[test]
    fn a_first_failure_does_not_lower_the_upper_end(sizes in prop::collection::vec(1..30_usize, 1..40)) {
        let mut tasks: Vec<_> = sizes.iter().map(|&size| (0, size)).collect();
        let clean = estimate(&tasks);
        tasks[0].0 = 1;
        prop_assert!(estimate(&tasks).high >= clean.high);
    }

    #[test]
    fn so_many_more_tasks_do_settle_it(tasks in tasks(), bound in 0.05..0.95_f64) {
        let now = estimate(&tasks);
        prop_assume!(now.low < bound && bound < now.high && (now.rate - bound).abs() > 0.02);
        let more = now.more_tasks_to_exclude(bound, Z).unwrap();
        let then = estimate(&tasks.repeat(1 + more.div_ceil(tasks.len())));
        prop_assert!(more > 0 && (bound <= then.low || then.high <= bound), "{more} more give {then}");
    }
}
