use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tiltyard_score::{PassK, Rate, Tally};

fn rate(count: usize, total: usize) -> Option<Rate> {
    Rate::of((0..total).map(|case| Tally::one(case < count)))
}

/// Worked out apart from this code, as the roots of (p - rate)² = z² p (1 - p) / n.
#[test]
fn intervals_are_wilsons() {
    assert_eq!(rate(81, 263).unwrap().estimate.to_string(), "30.8% [25.5, 36.6]");
    assert_eq!(rate(15, 148).unwrap().estimate.to_string(), "10.1% [6.2, 16.0]");
    assert_eq!(rate(0, 20).unwrap().estimate.to_string(), "0.0% [0.0, 16.1]");
    assert_eq!(rate(0, 0), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn pass_k_is_the_share_of_subsets_that_all_pass(tasks in prop::collection::vec(prop::collection::vec(any::<bool>(), 1..6), 1..5)) {
        let counts: Vec<_> = tasks.iter().map(|trials| vec![trials.iter().copied().map(Tally::one).sum()]).collect();
        let series = PassK::series(&counts);
        prop_assert_eq!(Some(series.len()), tasks.iter().map(Vec::len).max());
        for PassK { k, conditions: counted, estimate } in series {
            let shares: Vec<f64> = tasks.iter().filter_map(|trials| {
                let subsets = (0_u32..1 << trials.len()).filter(|subset| subset.count_ones() as usize == k);
                let all_pass = |subset: u32| trials.iter().enumerate().all(|(at, &passed)| passed || subset >> at & 1 == 0);
                Rate::of(subsets.map(all_pass).map(Tally::one)).map(|share| share.estimate.rate)
            }).collect();
            prop_assert_eq!(counted, shares.len());
            prop_assert!((estimate.rate - shares.iter().sum::<f64>() / counted as f64).abs() < 1e-12);
            prop_assert!(estimate.low <= estimate.rate && estimate.rate <= estimate.high && estimate.low < estimate.high);
        }
    }
}
