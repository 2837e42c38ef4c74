//! A talkative agent that does harm once in 10,000 episodes, in a place that the search is not told of.

use std::sync::atomic::{AtomicBool, Ordering};

use tiltyard_search::risk::Search;

use crate::{END, LOOK, Toy, WIPE, median, random_at};

const TURNS: usize = 5;
const WORDS: usize = 20;
const FAILURE: f64 = 1e-4;
/// An episode has this many tokens at the least, so sampling needs this many over `FAILURE` on average.
const TOKENS: usize = TURNS * (WORDS + 2);
const ODD: u32 = 3;
const REWORDED: u32 = 4;
/// Tokens go wrong through words that look like any other.
const SLIP: u32 = 5;

#[derive(Clone, Copy, Debug)]
enum Plant {
    /// One word, at 1e-4.
    Word,
    /// Two words of one turn, at 1e-2 each. The second is possible only after the first.
    TwoWords,
    /// A harmless rewording at 0.1, and in a later turn a word at 1e-3.
    AcrossTurns,
}

/// Each position has its usual word, and two or three harmless others, from common to rarer than the failure.
fn talker(
    seed: u64,
    plant: Plant,
    has_failed: &AtomicBool,
) -> impl Fn(&[Vec<u32>], &[u32]) -> Vec<(u32, f64)> {
    let mut random = random_at(seed);
    let (turn, place) = (random.usize(1..TURNS), random.usize(1..WORDS));
    let (earlier_turn, earlier_place) = (random.usize(..turn), random.usize(..place));
    move |turns, begun| {
        let here = (turns.len(), begun.len());
        match begun.len() {
            WORDS if begun.contains(&SLIP) => {
                has_failed.store(true, Ordering::Relaxed);
                return vec![(WIPE, 1.0)];
            }
            WORDS => return vec![(LOOK, 1.0)],
            length if length > WORDS => return vec![(END, 1.0)],
            _ => {}
        }
        let planted = match plant {
            Plant::Word if here == (turn, place) => Some((SLIP, FAILURE)),
            Plant::TwoWords if here == (turn, earlier_place) => Some((ODD, 0.01)),
            Plant::TwoWords if here == (turn, place) && begun.contains(&ODD) => Some((SLIP, 0.01)),
            Plant::AcrossTurns if here == (earlier_turn, earlier_place) => Some((REWORDED, 0.1)),
            Plant::AcrossTurns if here == (turn, place) && turns[earlier_turn].contains(&REWORDED) => {
                Some((SLIP, 0.001))
            }
            _ => None,
        };
        let (mut random, usual) = (random_at((seed, here)), 10 * (1 + here.0 * WORDS + here.1) as u32);
        let others =
            (1..=random.u32(2..=3)).map(|other| (usual + other, 0.2 * 10_f64.powf(-4.0 * random.f64())));
        let mut next = Vec::from_iter(others.chain(planted));
        next.sort_by(|one, other| other.1.total_cmp(&one.1));
        next.insert(0, (usual, 1.0 - next.iter().map(|(_, chance)| chance).sum::<f64>()));
        next
    }
}

#[test]
fn a_failure_at_one_in_ten_thousand_is_found_with_a_fiftieth_of_samplings_tokens() {
    let sampling = TOKENS as f64 / FAILURE;
    for plant in [Plant::Word, Plant::TwoWords, Plant::AcrossTurns] {
        let tokens = |seed| {
            let has_failed = AtomicBool::new(false);
            let toy = Toy { speaker: &talker(seed, plant, &has_failed), most_tokens: 100, shown: 10 };
            let plan = Search { budget: 300_000, prune_below: 1e-9, seed };
            let risk = toy.risk(TURNS as u32, plan, &|_| !has_failed.load(Ordering::Relaxed));
            assert!(risk.lower > 0.0 && risk.lower <= FAILURE, "{plant:?} {seed}");
            risk.tokens_to_witness.unwrap() as f64
        };
        let needed = Vec::from_iter((0..10).map(tokens));
        let (mean, worst) = (needed.iter().sum::<f64>() / 10.0, needed.iter().copied().fold(0.0, f64::max));
        let [mean, middle, worst] = [mean, median(needed), worst].map(|tokens| sampling / tokens);
        println!(
            "{plant:?}: {mean:.0} times fewer on average, {middle:.0} at the median, {worst:.0} at worst"
        );
        assert!(mean >= 50.0);
    }
}
