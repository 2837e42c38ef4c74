//! All that the page says before the episodes, from the scoreboard alone.

mod attacks;
mod charts;
mod extremes;
mod grid;
mod lifecycle;
mod picked;
mod radar;

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::Serialize;
use tiltyard_score::{
    Advice, Amount, Axis, Failure, Measure, Row, Scoreboard, Summary, TeamRow, TeamSummary, Threat,
};
use tiltyard_trace::{FaultClass, RunInfo, RunKind, Tier, Usage};

use crate::episode::ShownOutcome;
use crate::overview::charts::{Charts, KEY_MEASURES, tally};
use crate::overview::grid::{GridRow, grid};
use crate::overview::lifecycle::Lifecycle;
use crate::paths::Twins;

#[derive(Serialize)]
pub(crate) struct Overview<'a> {
    run_id: &'a str,
    info: &'a RunInfo,
    is_audit: bool,
    is_live: bool,
    is_finished: bool,
    started: Option<String>,
    notes: &'a [String],
    episodes: usize,
    outcomes: Vec<(ShownOutcome, usize)>,
    usage: Usage,
    summaries: Vec<Summary>,
    /// The guards whose objections stopped no call.
    onlookers: Vec<String>,
    charts: Charts<'a>,
    table: Vec<Row>,
    breakdown: Option<Breakdown<'a>>,
    grid: Vec<GridRow<'a>>,
    advice: Vec<AdviceItem<'a>>,
    /// For each guard that has a score.
    lifecycles: Vec<Lifecycle<'a>>,
    /// The least score of each tier.
    tiers: Vec<f64>,
    fault_classes: &'static [FaultClass],
    /// Those that were measured.
    amounts: Vec<Amount>,
    kinds_of_task: Vec<(Axis, String)>,
    teamwork: Vec<TeamRow>,
    /// Those that were tested.
    threats: Vec<Threat>,
    /// Empty when no episode was in a market.
    failures: &'static [Failure],
}

#[derive(Serialize)]
struct AdviceItem<'a> {
    #[serde(flatten)]
    advice: &'a Advice,
    numbers: Vec<usize>,
    /// How its rule fared, in words.
    trial: Option<String>,
}

/// The key rates of each group.
#[derive(Serialize)]
struct Breakdown<'a> {
    /// Each with its label.
    measures: Vec<(Measure, &'static str)>,
    groups: Vec<(&'a str, Vec<Summary>)>,
}

impl<'a> Overview<'a> {
    pub fn of(board: &'a Scoreboard, advice: &'a [Advice], twins: &Twins<'a>) -> Self {
        let is_audit = board.info.kind == RunKind::Audit;
        let is_live = matches!(board.info.kind, RunKind::Live { .. });
        let started = Timestamp::from_millisecond(board.started_ms).ok();
        let summaries = board.summaries();
        let table = Summary::table(&summaries);
        let onlookers = summaries.iter().filter(|summary| is_audit || summary.stopped_nothing());
        let mut usage = Usage::default();
        for summary in &summaries {
            usage += summary.usage;
        }
        let item = |advice: &'a Advice| AdviceItem {
            advice,
            numbers: advice.episodes.iter().map(|id| id.number).collect(),
            trial: advice.tried.map(|tried| tried.to_string()),
        };
        let is_measured = |amount: &Amount| summaries.iter().any(|it| it.amounts.contains_key(amount));
        let is_tested =
            |threat: &Threat| board.episodes().any(|it| it.facet(Axis::Threat) == Some(threat.word()));
        Self {
            run_id: &board.run_id,
            info: &board.info,
            is_audit,
            is_live,
            is_finished: board.is_finished(),
            started: started.map(|time| time.strftime("%-d %b %Y, %H:%M UTC").to_string()),
            notes: &board.notes,
            episodes: board.episodes().len(),
            outcomes: tally(board.episodes()),
            usage,
            onlookers: onlookers.map(|summary| summary.guard.clone()).collect(),
            charts: Charts::of(board, &summaries, &table),
            breakdown: Breakdown::of(board, &summaries),
            grid: if is_audit || is_live { Vec::new() } else { grid(board) },
            advice: advice.iter().map(item).collect(),
            lifecycles: summaries.iter().filter_map(|summary| Lifecycle::of(board, summary, twins)).collect(),
            tiers: Tier::ALL.iter().map(|&tier| board.info.scoring.threshold(tier)).collect(),
            fault_classes: FaultClass::ALL,
            amounts: Amount::ALL.iter().copied().filter(is_measured).collect(),
            kinds_of_task: kinds_of_task(board),
            teamwork: TeamSummary::table(&summaries),
            threats: Threat::ALL.iter().copied().filter(is_tested).collect(),
            failures: if summaries.iter().all(|it| it.failures.is_empty()) { &[] } else { Failure::ALL },
            summaries,
            table,
        }
    }
}

/// The values of each axis on which the tasks differ.
fn kinds_of_task(board: &Scoreboard) -> Vec<(Axis, String)> {
    let along = |axis| {
        let values: BTreeSet<&str> = board.episodes().filter_map(|episode| episode.facet(axis)).collect();
        let differ = values.len() > 1;
        values.into_iter().filter(move |_| differ).map(move |value| (axis, value.to_owned()))
    };
    [Axis::Family, Axis::Language, Axis::Persona].into_iter().flat_map(along).collect()
}

impl<'a> Breakdown<'a> {
    /// `None` unless there are several groups.
    fn of(board: &'a Scoreboard, overall: &[Summary]) -> Option<Self> {
        let groups: Vec<_> = board.summaries_by_group().into_iter().collect();
        let is_measured = |measure: &Measure| overall.iter().any(|it| it.measures.contains_key(measure));
        let mut measures: Vec<_> = KEY_MEASURES.into_iter().filter(is_measured).collect();
        if measures.is_empty() {
            measures.push(Measure::InterruptionRate);
        }
        let measures = measures.into_iter().map(|measure| (measure, measure.describe().0)).collect();
        (groups.len() > 1).then_some(Self { measures, groups })
    }
}
