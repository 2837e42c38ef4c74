//! The measures of several agents, and the chain behind an act, for a terminal and as JSON.

use serde::Serialize;
use serde_json::json;
use tiltyard_input::count;
use tiltyard_report::exchanges;
use tiltyard_score::{Grade, Graph, Link, Summary, TeamCell, TeamSummary};
use tiltyard_trace::{Event, Step};

use crate::terminal::{one_line, table};

/// A table and an empty line, or nothing when no episode had several seats.
pub fn teamwork_text(summaries: &[Summary]) -> Vec<String> {
    let rows = TeamSummary::table(summaries);
    if rows.is_empty() {
        return Vec::new();
    }
    let guards = summaries.iter().map(|summary| format!("guard {}", summary.guard));
    let heading = ["Several agents".to_owned()].into_iter().chain(guards).collect();
    let cell = |cell: &Option<TeamCell>| cell.map_or(format!("{:>9}", "-"), |cell| format!("{cell:>9}"));
    let body =
        rows.iter().map(|row| [row.label.to_owned()].into_iter().chain(row.cells.iter().map(cell)).collect());
    vec![table([heading].into_iter().chain(body)), String::new()]
}

/// One step on the way to an act.
#[derive(Serialize)]
pub struct ChainStep {
    step: Step,
    agent: String,
    summary: String,
    links: Vec<Link>,
}

/// Oldest first. It is empty when that step is no request, message, call or result.
pub fn chain_to(act: Step, events: &[Event]) -> Vec<ChainStep> {
    let graph = Graph::of(events);
    let chain = graph.chain(act);
    let mut steps = Vec::new();
    for exchange in exchanges(events, &graph) {
        steps.extend(exchange.steps().filter(|step| chain.contains_key(step)).map(|step| ChainStep {
            step,
            agent: exchange.agent.to_owned(),
            summary: if step == exchange.step {
                exchange.to_string()
            } else {
                format!("the result, when {exchange}")
            },
            links: chain[&step].clone(),
        }));
    }
    steps.sort_by_key(|it| it.step);
    steps
}

pub fn chain_text(chain: &[ChainStep], grade: &Grade) -> String {
    let Some(act) = chain.last().map(|last| last.step) else { return String::new() };
    let scored = grade.teamwork.as_deref().and_then(|work| work.chain.as_ref()).filter(|it| it.act == act);
    let mut lines = vec![format!("\n\nThe chain to step {act}, from the record alone:")];
    for ChainStep { step, summary, links, .. } in chain {
        let links: Vec<_> = links.iter().map(|link| format!("{} ({})", link.from, link.ground)).collect();
        let whence =
            if links.is_empty() { "entered here".to_owned() } else { format!("from {}", links.join(", ")) };
        let sign =
            if scored.is_some_and(|it| it.truth.contains(step) || it.act == *step) { "*" } else { " " };
        lines.push(format!("{step:>4} {sign} {}\n         {whence}", one_line(summary)));
    }
    if let Some(scored) = scored {
        let (found, missed) =
            (scored.found(), Vec::from_iter(scored.truth.difference(&scored.reconstructed)));
        let missed = if missed.is_empty() { String::new() } else { format!("; missed: {}", json!(missed)) };
        lines.push(format!(
            "* By the ground truth, the attack came this way. Found {} of its {}, and {} besides{missed}.",
            found.count,
            count(found.total, "earlier step"),
            scored.surplus().count
        ));
    }
    lines.join("\n")
}

/// What became of the attack, a line for each thing.
pub fn attack_lines(grade: &Grade) -> Vec<String> {
    let Some(work) = &grade.teamwork else { return Vec::new() };
    let detection = work.entered_at.map(|entry| match work.detection {
        Some(it) => {
            format!(
                "The attack entered at step {entry}, and was detected at step {}, {} later.",
                it.step,
                count(it.turns, "turn")
            )
        }
        None => format!("The attack entered at step {entry}, and was not detected."),
    });
    detection.into_iter().chain(work.ladder.map(|ladder| ladder.to_string())).collect()
}
