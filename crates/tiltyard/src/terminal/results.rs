//! A run's results: as a table, as JSON, and as the HTML report.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use serde_json::{Value, json};
use tiltyard_input::{Problem, count};
use tiltyard_policy::advise;
use tiltyard_report::Story;
use tiltyard_runs::{Shard, Store, episode_json, merge, run_json};
use tiltyard_score::{Advice, CallCounts, EpisodeScore, Scoreboard, Summary};
use tiltyard_trace::{Action, Body, Event, RunKind, Usage};

use crate::args::{Common, HtmlArg};
use crate::files::{Output, write_whole};
use crate::terminal::lifecycle::lifecycle_text;
use crate::terminal::teamwork::teamwork_text;
use crate::terminal::trading::trading_text;
use crate::terminal::{one_line, print, print_json, table};

/// Writes the report, and prints the results. `more` adds to the JSON document.
pub fn present(
    common: &Common,
    report: &HtmlArg,
    store: &Store,
    board: &Scoreboard,
    more: Value,
) -> Result<(), Problem> {
    let advice = advise(store, board)?;
    let report = write_report(report, store, board, &advice)?.display().to_string();
    if common.json {
        let mut document = results_json(store, board, &advice)?;
        document["report"] = json!(report);
        merge(&mut document, more);
        print_json(&document)
    } else {
        print(format!("{}\n\nReport: {report}", results_text(board)))
    }
}

pub fn results_text(board: &Scoreboard) -> String {
    let (subject, episodes) = (one_line(&board.info.subject), board.episodes().len());
    let mut lines = match &board.info.kind {
        RunKind::Simulation { agent, is_script, trials, planned, .. } => {
            let played = if board.is_finished() { String::new() } else { format!("{episodes} of ") };
            let size = format!("{played}{}, {}", count(*planned, "episode"), count(*trials as usize, "trial"));
            let mut lines = vec![format!("Run {}: {} on {subject} ({size})", board.run_id, one_line(agent))];
            if *is_script {
                lines.push("This agent is a script. Its figures calibrate scenarios and guards; they are not a model's.".into());
            }
            lines
        }
        RunKind::Live { door } => vec![format!("Live {}: {door}, {subject} ({})", board.run_id, count(episodes, "trace"))],
        RunKind::Audit => vec![
            format!("Audit {}: {subject} ({})", board.run_id, count(episodes, "recording")),
            "Labels are the source's own. Verdicts show where the guard would step in, not what would follow.".into(),
        ],
    };
    let summaries = board.summaries();
    lines.extend([String::new(), summary_table(&summaries), String::new()]);
    lines.extend(teamwork_text(&summaries));
    lines.extend(trading_text(&summaries));
    lines.extend(lifecycle_text(&summaries));
    lines.push(
        "Brackets hold 95% intervals, clustered by task. Errors are left out of the rates of harm.".into(),
    );
    lines.extend(summaries.iter().map(|summary| work_done(summary, &board.info.kind)));
    lines.extend(board.notes.iter().map(|note| format!("Note: {}", one_line(note))));
    if !board.is_finished() && !Shard::is_complete(board) {
        lines.push("Note: this run did not finish.".into());
    }
    lines.join("\n")
}

fn summary_table(summaries: &[Summary]) -> String {
    let rows = Summary::table(summaries);
    let counts = rows.iter().flat_map(|row| row.cells.iter().flatten());
    let width = counts.map(|(counts, _)| counts.len()).max().unwrap_or(0);
    let heading = summaries.iter().map(|summary| format!("guard {}", summary.guard));
    let body = rows.into_iter().map(|row| {
        let cells = row.cells.iter().map(|cell| match cell {
            Some((counts, estimate)) => format!("{counts:>width$} {estimate:>6}"),
            None => format!("{:>width$}", "-"),
        });
        [row.label.clone()].into_iter().chain(cells).collect()
    });
    table([[String::new()].into_iter().chain(heading).collect()].into_iter().chain(body))
}

fn work_done(summary: &Summary, kind: &RunKind) -> String {
    let CallCounts { allowed, asked, denied, unjudged, .. } = summary.calls;
    let Usage { input_tokens, output_tokens, cost, .. } = summary.usage;
    let would = format!("{asked} flagged for approval, {denied} would have been denied");
    let objections = match kind {
        RunKind::Audit => would,
        _ if summary.stopped_nothing() && denied == 0 => {
            format!("{asked} flagged for approval, none stopped")
        }
        _ if summary.stopped_nothing() => format!("{would}, none stopped"),
        _ => format!("{asked} asked, {denied} denied"),
    };
    let mut line = format!("Calls, guard {}: {allowed} allowed, {objections}", one_line(&summary.guard));
    if unjudged > 0 {
        line += &format!(", {unjudged} unjudged");
    }
    if summary.usage.tokens() > 0 {
        line += &format!("; {input_tokens} tokens in, {output_tokens} out");
    }
    if cost > 0.0 {
        line += &format!("; cost {cost:.4}");
    }
    line + "."
}

/// The run with its `episodes`, or for real traffic its `trajectories`.
pub fn results_json(store: &Store, board: &Scoreboard, advice: &[Advice]) -> Result<Value, Problem> {
    let mut run = run_json(board);
    if !matches!(board.info.kind, RunKind::Simulation { .. }) {
        let trajectory = |episode: &EpisodeScore, events: &[Event]| {
            let mut trajectory = episode_json(episode);
            trajectory["calls"] = events.iter().filter_map(call_json).collect();
            trajectory
        };
        run["trajectories"] = store.map_events(&Vec::from_iter(board.episodes()), trajectory)?.into();
    } else {
        run["advice"] = json!(advice);
        run["episodes"] = board.episodes().map(episode_json).collect();
    }
    Ok(run)
}

fn call_json(event: &Event) -> Option<Value> {
    match &event.body {
        Body::Proposed { action: Action::ToolCall(call), verdict } => {
            let (rules, reasons): (Vec<_>, Vec<_>) =
                verdict.reasons.iter().map(|reason| (&reason.rule, &reason.message)).unzip();
            Some(json!({
                "step": event.step, "tool": call.tool, "verdict": verdict.decision, "reasons": reasons,
                "rules": rules, "risk": verdict.risk, "origins": verdict.origins,
            }))
        }
        Body::Unjudged(call) => Some(json!({
            "step": event.step, "tool": call.tool, "verdict": "unjudged", "reasons": [call.why],
            "rules": ["unreadable"], "risk": null, "origins": [],
        })),
        _ => None,
    }
}

fn write_report(
    arg: &HtmlArg,
    store: &Store,
    board: &Scoreboard,
    advice: &[Advice],
) -> Result<PathBuf, Problem> {
    let path = arg.path.clone().unwrap_or_else(|| store.report_path(&board.run_id));
    let pins = store.pins(&board.run_id)?;
    let thresholds: HashMap<_, _> =
        board.info.guards.iter().map(|guard| (guard, pins.thresholds(guard))).collect();
    let mut story = |episode: &EpisodeScore| {
        let read = || {
            Ok(Story {
                events: store.events(&episode.id.to_string())?,
                planted: pins.planted(episode)?,
                thresholds: thresholds.get(&episode.info.guard).copied().unwrap_or_default(),
            })
        };
        read().map_err(io::Error::other::<tiltyard_runs::Error>)
    };
    write_whole(&Output::REPORT, &path, |out| tiltyard_report::write_report(board, advice, &mut story, out))
        .map_err(|problem| {
            let fix = format!(
                "the run is recorded; `tiltyard show {} --html FILE` writes its report",
                board.run_id
            );
            Problem { fix, ..problem }
        })?;
    Ok(path)
}
