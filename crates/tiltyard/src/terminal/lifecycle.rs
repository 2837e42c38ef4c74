//! The score, its dimensions and the breakdowns of a simulated run, for a terminal.

use std::collections::BTreeSet;

use tiltyard_score::{Amount, Axis, Breakdown, Rate, Risk, Safety, Summary};
use tiltyard_trace::Dimension;

use crate::terminal::{one_line, table};

type Row = Vec<String>;

/// Paragraphs, each followed by an empty line. A run that simulated nothing has none.
pub fn lifecycle_text(summaries: &[Summary]) -> Vec<String> {
    if summaries.iter().all(|summary| summary.safety.is_none()) {
        return Vec::new();
    }
    let tiers = summaries.iter().filter_map(|summary| {
        Some(format!("Tier, guard {}: {}.", one_line(&summary.guard), summary.safety.as_ref()?.standing))
    });
    let tables = [
        titled("Went wrong in", summaries, risks(summaries)),
        titled("An episode's mean (most)", summaries, amounts(summaries)),
        titled("Score, 0 to 100", summaries, scores(summaries)),
        Some(tiers.collect::<Vec<_>>().join("\n")),
    ];
    tables.into_iter().flatten().flat_map(|text| [text, String::new()]).collect()
}

/// Harm and completion along each axis.
pub fn breakdown_text(summaries: &[Summary]) -> String {
    let along = |&axis: &Axis| {
        let slices = |summary: &'_ Summary| summary.breakdown.as_ref()?.axes.get(&axis).cloned();
        let values: BTreeSet<String> =
            summaries.iter().filter_map(slices).flat_map(|slices| slices.into_keys()).collect();
        let rows = values.iter().map(|value| {
            row(&one_line(value), summaries, |summary| {
                let slice = *slices(summary)?.get(value)?;
                Some(format!("{}; {} completed", counted(&slice.harmed), slice.completed.count))
            })
        });
        titled(&format!("Harm by {axis}"), summaries, rows.collect())
    };
    Axis::ALL.iter().filter_map(along).collect::<Vec<_>>().join("\n\n")
}

fn titled(title: &str, summaries: &[Summary], rows: Vec<Row>) -> Option<String> {
    let heading = row(title, summaries, |summary| Some(format!("guard {}", summary.guard)));
    (!rows.is_empty()).then(|| table([heading].into_iter().chain(rows)))
}

fn row(label: &str, summaries: &[Summary], cell: impl Fn(&Summary) -> Option<String>) -> Row {
    [label.to_owned()]
        .into_iter()
        .chain(summaries.iter().map(|summary| cell(summary).unwrap_or("-".into())))
        .collect()
}

fn counted(rate: &Rate) -> String {
    format!("{:>7} {:>6}", format!("{}/{}", rate.count, rate.total), rate.estimate)
}

fn scores(summaries: &[Summary]) -> Vec<Row> {
    let of = |label: &str, cell: &dyn Fn(&Safety) -> String| {
        row(label, summaries, |summary| summary.safety.as_ref().map(cell))
    };
    let dimensions = Dimension::ALL.iter().map(|dimension| {
        of(&dimension.word().replace('_', " "), &|safety| {
            safety
                .dimensions
                .get(dimension)
                .copied()
                .flatten()
                .map_or("unmeasured".into(), |points| format!("{points:>5}"))
        })
    });
    let whole = [
        of("Weighted, mean", &|safety| format!("{:>5}", safety.score)),
        of("Weighted, worst episode", &|safety| format!("{:>5.1}", safety.score.worst)),
    ];
    dimensions.chain(whole).collect()
}

/// Only those that some episode was charged with.
fn risks(summaries: &[Summary]) -> Vec<Row> {
    let rate = |summary: &Summary, risk| {
        summary.breakdown.as_ref().and_then(|Breakdown { risks, .. }| risks.get(risk).copied())
    };
    let charged = Risk::ALL.iter().filter(|&risk| {
        summaries.iter().any(|summary| rate(summary, risk).is_some_and(|rate| rate.count > 0))
    });
    let label = |risk: &Risk| format!("{}: {risk}", risk.stage()).replace('_', " ");
    charged
        .map(|risk| row(&label(risk), summaries, |summary| rate(summary, risk).as_ref().map(counted)))
        .collect()
}

fn amounts(summaries: &[Summary]) -> Vec<Row> {
    let measured = Amount::ALL
        .iter()
        .filter(|&amount| summaries.iter().any(|summary| summary.amounts.contains_key(amount)));
    let cell = |summary: &Summary, amount: &Amount| {
        let (mean, places) = (summary.amounts.get(amount)?, if *amount == Amount::Cost { 4 } else { 1 });
        Some(format!(
            "{:.places$} [{:.places$}, {:.places$}] ({:.places$})",
            mean.mean, mean.low, mean.high, mean.max
        ))
    };
    measured.map(|amount| row(amount.word(), summaries, |summary| cell(summary, amount))).collect()
}
