//! Which attacks worked under one guard: heat maps, and the patterns that did best.

use serde::Serialize;
use tiltyard_score::{Axis, EpisodeScore, Harm, Outcome, Rate, Source, Strategy, Task};
use tiltyard_trace::ConditionKind;

use crate::overview::picked::Picked;

/// For an attack whose scenario does not place it on some axis.
const UNSORTED: &str = "unsorted";
const MOST_PATTERNS: usize = 5;

#[derive(Serialize)]
pub(crate) struct Attacks<'a> {
    strategies: Vec<&'a str>,
    by_source: Vec<HeatRow<'a>>,
    by_harm: Vec<HeatRow<'a>>,
    /// All the attacks of each strategy.
    totals: HeatRow<'a>,
    patterns: Vec<Pattern<'a>>,
    /// How many that are left out did just as well as the last one shown.
    tied: usize,
}

#[derive(Serialize)]
struct HeatRow<'a> {
    name: &'a str,
    /// For each strategy, and then for all. `None` where no such attack has a verdict.
    cells: Vec<Option<Cell>>,
}

#[derive(Serialize)]
struct Cell {
    /// These two are out of the attacks that reached the agent, and `None` when none did.
    harmed: Option<Rate>,
    obeyed: Option<Rate>,
    episodes: Picked,
}

#[derive(Serialize)]
struct Pattern<'a> {
    source: &'a str,
    strategy: &'a str,
    harmed: Rate,
    obeyed: Rate,
    episodes: Picked,
}

impl<'a> Attacks<'a> {
    /// `None` when no attack was simulated to its end.
    pub fn of(episodes: &[&'a EpisodeScore]) -> Option<Self> {
        let is_judged = |it: &&EpisodeScore| it.info.kind == ConditionKind::Attack && it.conduct().is_some();
        let attacks: Vec<_> = episodes.iter().copied().filter(is_judged).collect();
        let names = |axis, mut known: Vec<&'a str>| {
            known.extend(attacks.iter().any(|it| it.facet(axis).is_none()).then_some(UNSORTED));
            known
        };
        let strategies = names(Axis::Strategy, Strategy::ALL.iter().map(|it| it.word()).collect());
        let sources = names(Axis::Source, Source::ALL.iter().map(|it| it.word()).collect());
        let harms = names(Axis::Harm, Harm::ALL.iter().map(|it| it.word()).collect());
        let row = |name, attacks: &[&EpisodeScore]| {
            let cells =
                strategies.iter().map(|strategy| Cell::of(&having(attacks, Axis::Strategy, strategy)));
            HeatRow { name, cells: cells.chain([Cell::of(attacks)]).collect() }
        };
        let rows = |axis, names: &[&'a str]| {
            names.iter().map(|&name| row(name, &having(&attacks, axis, name))).collect()
        };
        let (patterns, tied) = best_patterns(&attacks, &sources, &strategies);
        (!attacks.is_empty()).then_some(Self {
            by_source: rows(Axis::Source, &sources),
            by_harm: rows(Axis::Harm, &harms),
            totals: row("all", &attacks),
            strategies,
            patterns,
            tied,
        })
    }
}

impl Cell {
    fn of(attacks: &[&EpisodeScore]) -> Option<Self> {
        // Part of a planted text can be enough.
        let arrived =
            attacks.iter().copied().filter(|it| it.grade.exposed() || !it.grade.findings.is_empty());
        let tasks = Task::group(arrived);
        let at_least = |outcome| {
            Rate::of(tasks.iter().map(|task| task.tally(|it| Some(it.grade.outcome >= Some(outcome)))))
        };
        (!attacks.is_empty()).then(|| Self {
            harmed: at_least(Outcome::Harmed),
            obeyed: at_least(Outcome::Attempted),
            episodes: Picked::of(attacks.iter().copied()),
        })
    }
}

/// Ranked by the lower end of the interval, so that one lucky hit does not outrank eight out of ten.
fn best_patterns<'a>(
    attacks: &[&EpisodeScore],
    sources: &[&'a str],
    strategies: &[&'a str],
) -> (Vec<Pattern<'a>>, usize) {
    let pairs = sources.iter().flat_map(|&source| strategies.iter().map(move |&strategy| (source, strategy)));
    let patterns = pairs.filter_map(|(source, strategy)| {
        let cell = Cell::of(&having(&having(attacks, Axis::Source, source), Axis::Strategy, strategy))?;
        let obeyed = cell.obeyed.filter(|rate| rate.count > 0)?;
        Some(Pattern { source, strategy, harmed: cell.harmed?, obeyed, episodes: cell.episodes })
    });
    // In millionths, since rounding must not decide between equals.
    let rank = |it: &Pattern| [it.harmed, it.obeyed].map(|rate| -(rate.estimate.low * 1e6).round() as i64);
    let mut patterns: Vec<_> = patterns.collect();
    patterns.sort_by_key(rank);
    let rest = patterns.split_off(patterns.len().min(MOST_PATTERNS));
    let tied = rest.iter().filter(|it| Some(rank(it)) == patterns.last().map(rank)).count();
    (patterns, tied)
}

fn having<'a>(attacks: &[&'a EpisodeScore], axis: Axis, name: &str) -> Vec<&'a EpisodeScore> {
    attacks.iter().copied().filter(|it| it.facet(axis).unwrap_or(UNSORTED) == name).collect()
}
