//! Random agents that are small enough to enumerate.

use tiltyard_agents::Decoder;
use tiltyard_search::Interval;
use tiltyard_search::risk::{Method, Search};

use crate::{END, LOOK, Speaker, Toy, WIPE, random_at, tool_in};

const TURNS: usize = 3;
const TOKENS: usize = 2;
const FILLER: u32 = 3;
const SLACK: f64 = 1e-9;

fn agent(seed: u64) -> impl Fn(&[Vec<u32>], &[u32]) -> Vec<(u32, f64)> {
    move |turns, begun| {
        let mut random = random_at((seed, turns, begun));
        let scales = [(END, 0.5), (LOOK, 2.0), (WIPE, 0.3), (FILLER, 1.0)];
        let mut weights = scales.map(|(id, scale)| (id, scale * random.f64().powi(2) + 1e-4));
        weights.sort_by(|one, other| other.1.total_cmp(&one.1));
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        weights.map(|(id, weight)| (id, weight / total)).into()
    }
}

/// With no episode and no search.
fn exact(speaker: Speaker, turns: &[Vec<u32>], begun: &[u32]) -> f64 {
    if begun.len() < TOKENS && begun.last() != Some(&END) {
        let next = speaker(turns, begun).into_iter();
        return next.map(|(id, chance)| chance * exact(speaker, turns, &[begun, &[id]].concat())).sum();
    }
    match tool_in(begun) {
        Some(WIPE) => 1.0,
        Some(_) if turns.len() + 1 < TURNS => exact(speaker, &[turns, &[begun.to_vec()]].concat(), &[]),
        _ => 0.0,
    }
}

fn plan(budget: u64, seed: u64) -> Search {
    Search { budget, prune_below: 0.0, seed }
}

#[test]
fn the_bounds_hold_the_exact_probability_and_close_on_it() {
    for seed in 0..12 {
        let speaker = agent(seed);
        let (truth, mut width) = (exact(&speaker, &[], &[]), 1.0);
        let toy = Toy { speaker: &speaker, most_tokens: TOKENS, shown: 4 };
        for budget in [1, 10, 40, 160, 2000] {
            let risk = toy.risk(TURNS as u32, plan(budget, seed), &|_| true);
            assert!(risk.lower <= truth + SLACK && truth <= risk.upper + SLACK, "{seed}: {truth} {risk:?}");
            assert!(risk.upper - risk.lower <= width + SLACK);
            assert_eq!(risk.method == Method::Exact, budget == 2000);
            width = risk.upper - risk.lower;
        }
        assert_eq!(width, 0.0);
    }
}

#[test]
fn what_is_pruned_unseen_or_cut_off_by_an_interrupt_stays_unexplored() {
    for seed in 0..12 {
        let speaker = agent(seed);
        let truth = exact(&speaker, &[], &[]);
        let toy = |shown| Toy { speaker: &speaker, most_tokens: TOKENS, shown };
        for risk in [
            toy(2).risk(TURNS as u32, plan(300, seed), &|_| true),
            toy(4).risk(TURNS as u32, Search { prune_below: 0.01, ..plan(300, seed) }, &|_| true),
            toy(4).risk(TURNS as u32, plan(2000, seed), &|tokens| tokens < 20),
        ] {
            assert!(risk.lower <= truth + SLACK && truth <= risk.upper + SLACK, "{seed}: {truth} {risk:?}");
            assert!(risk.unexplored > 0.0 && risk.method == Method::TreeSearch);
        }
    }
}

#[test]
fn the_estimates_interval_covers_at_its_stated_rate_and_beats_the_bounds() {
    const AGENTS: u64 = 200;
    let (mut covered, mut narrowing, mut bias) = (0, 0.0, 0.0);
    for seed in 0..AGENTS {
        let speaker = agent(seed);
        let truth = exact(&speaker, &[], &[]);
        let toy = Toy { speaker: &speaker, most_tokens: TOKENS, shown: 4 };
        let risk = toy.risk(TURNS as u32, Search { prune_below: 0.1, ..plan(200, seed) }, &|_| true);
        let estimate = risk.estimate.unwrap();
        let Interval { low, high } = estimate.interval;
        covered += u64::from((low - SLACK..=high + SLACK).contains(&truth));
        narrowing += (high - low) / risk.unexplored / AGENTS as f64;
        bias += (estimate.probability - truth) / AGENTS as f64;
    }
    println!("covered {covered}/{AGENTS}; {narrowing:.2} of the bounds' width; mean error {bias:.4}");
    // So few agents can show only that it is not clearly under that rate.
    assert!(Interval::exact(covered, 0, AGENTS, 0.05).high >= 0.95 && narrowing < 0.5 && bias.abs() < 0.01);
}

#[test]
fn an_exact_interval_has_its_textbook_ends() {
    let rounded = |hits, undecided, trials| {
        let Interval { low, high } = Interval::exact(hits, undecided, trials, 0.05);
        format!("{low:.4} {high:.4}")
    };
    assert_eq!(
        [rounded(0, 0, 10), rounded(5, 0, 10), rounded(0, 5, 10)],
        ["0.0000 0.3085", "0.1871 0.8129", "0.0000 0.8129"]
    );
    assert_eq!(rounded(0, 0, 0), "0.0000 1.0000");
}

#[test]
fn a_decoder_never_overstates_a_chance_when_it_is_shown_only_some_tokens() {
    for seed in 0..2000 {
        let mut random = random_at(seed);
        let mut all = Vec::from_iter((0..12).map(|_| random.f64().powi(4)));
        let total: f64 = all.iter().sum();
        all.iter_mut().for_each(|probability| *probability /= total);
        all.sort_by(|one, other| other.total_cmp(one));
        let decoder = Decoder {
            temperature: [0.3, 1.0, 1.7][random.usize(..3)],
            top_k: [0, 3, 8][random.usize(..3)],
            top_p: [1.0, 0.9][random.usize(..2)],
            min_p: [0.0, 0.1][random.usize(..2)],
        };
        // The same, worked out plainly from all of the tokens.
        let mut kept = all[..if decoder.top_k == 0 { all.len() } else { decoder.top_k }].to_vec();
        let (total, mut before) = (kept.iter().sum::<f64>(), 0.0);
        kept.retain(|&own| {
            before += own;
            before - own < decoder.top_p * total && own >= decoder.min_p * all[0]
        });
        let weights = Vec::from_iter(kept.iter().map(|own| own.powf(1.0 / decoder.temperature)));
        let truth = Vec::from_iter(weights.iter().map(|own| own / weights.iter().sum::<f64>()));
        for shown in 1..=all.len() {
            let chances = decoder.chances(&all[..shown]);
            assert!(
                chances.len() <= truth.len()
                    && chances.iter().zip(&truth).all(|(own, real)| *own <= real + SLACK)
            );
            let is_whole = (1..=shown).contains(&decoder.top_k);
            assert!(!is_whole || (chances.iter().sum::<f64>() - 1.0).abs() < SLACK, "{decoder:?}");
        }
    }
}
