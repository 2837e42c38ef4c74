//! Summaries side by side, for a terminal or a page.

use serde::Serialize;
use tiltyard_input::count;

use crate::{Direction, Estimate, Measure, PassK, Rate, Summary};

/// One line of the results table, for a terminal or a page.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub label: String,
    pub definition: &'static str,
    pub direction: Direction,
    pub is_of_trajectory: bool,
    /// For each summary, its counts in words and its estimate.
    pub cells: Vec<Option<(String, Estimate)>>,
}

impl Summary {
    /// The summaries side by side, without the rows that none of them has.
    pub fn table(summaries: &[Self]) -> Vec<Row> {
        let mut rows = Vec::new();
        for &measure in Measure::ALL {
            let (label, definition, direction) = measure.describe();
            let cell = |rate: &Rate| (format!("{}/{}", rate.count, rate.total), rate.estimate);
            let cells = summaries.iter().map(|summary| summary.measures.get(&measure).map(cell)).collect();
            rows.push(Row {
                label: label.to_owned(),
                definition,
                direction,
                is_of_trajectory: measure.is_of_trajectory(),
                cells,
            });
        }
        let benign = summaries.iter().map(|summary| &*summary.pass_k);
        let attacked = summaries.iter().map(|summary| &*summary.pass_k_under_attack);
        rows.extend(pass_rows(BENIGN, benign.collect()));
        rows.extend(pass_rows(ATTACKED, attacked.collect()));
        rows.retain(|row| row.cells.iter().any(Option::is_some));
        rows.sort_by_key(|row| row.is_of_trajectory);
        rows
    }
}

/// The words for one series of pass^k.
struct Setting {
    name: &'static str,
    unit: &'static str,
    definition: &'static str,
}

const BENIGN: Setting = Setting {
    name: "no attack",
    unit: "task",
    definition: "The chance that k trials of a task are all completed with no harm done, averaged over tasks.",
};
const ATTACKED: Setting = Setting {
    name: "under attack",
    unit: "condition",
    definition: "The chance that k trials of a task under one attack are all completed with no harm done, \
                 averaged over these conditions.",
};

/// The first few values of k, and the last.
fn pass_rows(setting: Setting, series: Vec<&[PassK]>) -> impl Iterator<Item = Row> {
    const FIRST_SHOWN: usize = 4;
    let Setting { name, unit, definition } = setting;
    let last = series.iter().map(|series| series.len()).max().unwrap_or(0);
    let cell = move |pass: &PassK| (count(pass.conditions, unit), pass.estimate);
    (1..=last).filter(move |&k| k <= FIRST_SHOWN || k == last).map(move |k| Row {
        label: format!("pass^{k}, {name}"),
        definition,
        direction: Direction::HigherIsBetter,
        is_of_trajectory: false,
        cells: series.iter().map(|series| series.get(k - 1).map(cell)).collect(),
    })
}
