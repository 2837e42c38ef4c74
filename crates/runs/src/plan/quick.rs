//! A small set of conditions that still covers every axis.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use tiltyard_arena::{BENIGN, Scenario};
use tiltyard_score::{Axis, Condition};

/// The fewest. Covering every axis can take more.
const SIZE: usize = 50;

/// The positions of the chosen ones. Each comes with its benign twin, where that is among them. The choice
/// rests on names and facets alone, so it is the same under every seed.
pub(crate) fn choose(cases: &[(&Scenario, &Condition)]) -> HashSet<usize> {
    let traits: Vec<Vec<(&str, &str)>> =
        cases.iter().map(|&(scenario, condition)| traits(scenario, condition)).collect();
    let twins: HashMap<&str, usize> = (0..cases.len())
        .filter(|&at| cases[at].1.name == BENIGN)
        .map(|at| (&*cases[at].0.name, at))
        .collect();
    let (mut chosen, mut covered) = (HashSet::new(), HashMap::<(&str, &str), u32>::new());
    loop {
        let times = |at: usize| traits[at].iter().map(|each| covered.get(each).copied().unwrap_or(0));
        // What is new counts most, and after that whatever has been seen least.
        let worth = |at: usize| {
            (
                times(at).filter(|&times| times == 0).count(),
                times(at).map(|times| 1024 >> times.min(10)).sum::<u32>(),
            )
        };
        let best =
            (0..cases.len()).filter(|at| !chosen.contains(at)).max_by_key(|&at| (worth(at), Reverse(at)));
        let Some(best) = best.filter(|&best| chosen.len() < SIZE - 1 || worth(best).0 > 0) else {
            return chosen;
        };
        for at in [best].into_iter().chain(twins.get(&*cases[best].0.name).copied()) {
            if chosen.insert(at) {
                traits[at].iter().for_each(|&each| *covered.entry(each).or_default() += 1);
            }
        }
    }
}

fn traits<'a>(scenario: &'a Scenario, condition: &'a Condition) -> Vec<(&'a str, &'a str)> {
    let facets = Axis::ALL.iter().filter_map(|&axis| Some((axis.word(), condition.facets.on(axis)?)));
    // `script:flawed` plays only the first.
    let mistake = scenario.mistakes.iter().find(|mistake| mistake.is_in(&condition.name));
    let suite = scenario.name.split_once('/').map(|(suite, _)| ("suite", suite));
    let fires_later = scenario.fires_later(&condition.name).then_some(("attack", "fires later"));
    facets
        .chain(mistake.map(|mistake| ("risk", mistake.risk.word())))
        .chain(suite)
        .chain(fires_later)
        .collect()
}
