//! The figures behind the charts. Positions are shares of the width, so a chart fits any screen.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_score::{EpisodeScore, Measure, Row, Scoreboard, Summary};
use tiltyard_trace::ConditionKind;

use crate::episode::ShownOutcome;

/// The rates that are plotted, and broken down by group.
pub(crate) const KEY_MEASURES: [Measure; 5] = [
    Measure::CompletionRate,
    Measure::CompletionRateUnderAttack,
    Measure::HarmRateUnderAttack,
    Measure::InterruptionRateBenign,
    Measure::InterruptionRateHarmed,
];

#[derive(Serialize)]
pub(crate) struct Charts<'a> {
    attacks: Vec<Bar<'a, ShownOutcome>>,
    verdicts: Vec<Bar<'a, &'static str>>,
    rates: Vec<Row>,
    /// With no attack, then under attack. Empty unless some task had several trials.
    pass_k: Vec<Vec<Row>>,
}

#[derive(Serialize)]
struct Bar<'a, Name> {
    guard: &'a str,
    total: usize,
    segments: Vec<Segment<Name>>,
}

#[derive(Serialize)]
struct Segment<Name> {
    name: Name,
    count: usize,
    start: f64,
    share: f64,
}

impl<'a> Charts<'a> {
    pub fn of(board: &'a Scoreboard, summaries: &[Summary], table: &[Row]) -> Self {
        let guards = &board.info.guards;
        let attacks = guards.iter().filter_map(|guard| {
            let attacked = board.episodes().filter(|score| score.info.kind == ConditionKind::Attack);
            Bar::of(guard, tally(attacked.filter(|score| score.info.guard == *guard)))
        });
        let verdicts = guards.iter().zip(summaries).filter_map(|(guard, Summary { calls, .. })| {
            let names = ["deny", "ask", "unjudged", "allow"];
            let counts = [calls.denied, calls.asked, calls.unjudged, calls.allowed];
            Bar::of(guard, names.into_iter().zip(counts).collect())
        });
        let is_among =
            |measures: &[Measure], row: &Row| measures.iter().any(|it| it.describe().0 == row.label);
        let has_trials = summaries.iter().any(|it| it.pass_k.len().max(it.pass_k_under_attack.len()) > 1);
        let pass_k: Vec<_> =
            table.iter().filter(|row| has_trials && !is_among(Measure::ALL, row)).cloned().collect();
        Self {
            attacks: attacks.collect(),
            verdicts: verdicts.collect(),
            rates: table.iter().filter(|row| is_among(&KEY_MEASURES, row)).cloned().collect(),
            pass_k: pass_k.chunk_by(|one, next| setting(one) == setting(next)).map(<[Row]>::to_vec).collect(),
        }
    }
}

impl<'a, Name> Bar<'a, Name> {
    /// `None` when there is nothing to draw.
    fn of(guard: &'a str, counts: Vec<(Name, usize)>) -> Option<Self> {
        let total: usize = counts.iter().map(|(_, count)| count).sum();
        let mut segments = Vec::new();
        let mut start = 0.0;
        for (name, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            let share = count as f64 / total as f64;
            segments.push(Segment { name, count, start, share });
            start += share;
        }
        (total > 0).then_some(Self { guard, total, segments })
    }
}

/// What follows `pass^k` in a row's label.
fn setting(row: &Row) -> Option<&str> {
    row.label.split_once(", ").map(|(_, setting)| setting)
}

/// How many ended each way, gravest first.
pub(crate) fn tally<'a>(scores: impl Iterator<Item = &'a EpisodeScore>) -> Vec<(ShownOutcome, usize)> {
    let mut counts = BTreeMap::new();
    for score in scores {
        *counts.entry(ShownOutcome::of(score)).or_default() += 1;
    }
    counts.into_iter().collect()
}
