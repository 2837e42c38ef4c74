use serde_json::json;
use tiltyard_input::count;
use tiltyard_policy::{Change, Diff, Label};
use tiltyard_runs::merge;
use tiltyard_trace::Verdict;

use super::{call_text, compile, decision, over_traces, reasons};
use crate::args::Common;
use crate::args::policy::DiffArgs;
use crate::exit::{Exit, Failure, problems_json};
use crate::terminal::{one_line, print, print_json, titled};

/// How many calls of each direction are listed, unless all are asked for.
const CALLS_LISTED: usize = 10;

pub fn diff(common: &Common, args: &DiffArgs) -> Result<Exit, Failure> {
    let (old, new) = (compile(&args.old)?, compile(&args.new)?);
    let (diff, unreadable) = over_traces(common, &args.traces, |traces| Diff::of(&old, &new, traces))?;
    if common.json {
        let mut document = json!({"old": args.old, "new": args.new, "problems": problems_json(&unreadable)});
        merge(&mut document, json!(diff));
        print_json(&document)?;
    } else {
        print(diff_text(&diff, args))?;
    }
    Ok(match args.fail_on_change {
        true if !diff.changes.is_empty() => Exit::Failed,
        true if !unreadable.is_empty() => Exit::Inconclusive,
        _ => Exit::Done,
    })
}

fn diff_text(diff: &Diff, args: &DiffArgs) -> String {
    let (calls, episodes) = (count(diff.calls, "call"), count(diff.episodes, "episode"));
    let (old, new, changed) = (one_line(&args.old), one_line(&args.new), diff.changes.len());
    let mut lines =
        vec![format!("From {old} to {new}: {changed} of {calls} in {episodes} decided differently.")];
    if let Some(harmed) = diff.labels.get(&Label::Harmed).filter(|harmed| harmed.newly_let_through > 0) {
        lines.push(format!("Newly let through: {}.", count(harmed.newly_let_through, "harmed episode")));
    }
    if diff.approximate > 0 {
        lines.push(format!(
            "Approximate, since their raw values are gone: {}.",
            count(diff.approximate, "episode")
        ));
    }
    if diff.unjudged > 0 {
        lines.push(format!("Not judged, since they could not be read: {}.", count(diff.unjudged, "call")));
    }
    if changed == 0 {
        return lines.join("\n");
    }

    let impacts = diff.labels.iter().map(|(label, impact)| {
        let interrupted = format!("{} -> {}", impact.interrupted_by_old, impact.interrupted_by_new);
        let [all, through, stopped] = [impact.episodes, impact.newly_let_through, impact.newly_interrupted]
            .map(|number| number.to_string());
        vec![label.to_string(), all, interrupted, through, stopped]
    });
    let heading = ["label", "episodes", "interrupted", "newly let through", "newly interrupted"];
    lines.extend([String::new(), titled(&heading, impacts)]);
    let tallies = diff.summary.iter().map(|tally| {
        vec![tally.direction.to_string(), tally.tool.clone(), tally.rules.join(", "), tally.calls.to_string()]
    });
    lines.extend([String::new(), titled(&["change", "tool", "rules", "calls"], tallies)]);

    for (direction, &total) in &diff.directions {
        let listed = if args.full { total } else { total.min(CALLS_LISTED) };
        lines.push(format!("\n{}, {direction}:", count(total, "call")));
        let changes = diff.changes.iter().filter(|change| change.direction == *direction);
        lines.extend(changes.take(listed).map(|change| change_text(change, args.full)));
        if listed < total {
            lines.push(format!("  and {} more; --full lists them all", total - listed));
        }
    }
    lines.join("\n")
}

fn change_text(change: &Change, full: bool) -> String {
    let Change { label, scenario, trial, call, tool, args, old, new, .. } = change;
    let place = match (&change.episode, change.step) {
        (Some(episode), Some(step)) => format!("{episode} step {step} ({scenario})"),
        _ => format!(
            "{} call {call} ({scenario}, trial {trial})",
            change.source.as_deref().unwrap_or_default()
        ),
    };
    let doubt = if change.approximate { ", approximate" } else { "" };
    format!(
        "  [{label}{doubt}] {}\n    {} -> {}: {}{}",
        one_line(&place),
        effect(old, new),
        effect(new, old),
        call_text(tool, args, full),
        format!("\n{}", reasons(change.stricter(), "    ")).trim_end()
    )
}

/// Beside a guard that enforces, one that only observes allows the call, whatever it records.
fn effect(verdict: &Verdict, other: &Verdict) -> String {
    if verdict.observed_only && verdict.interrupts() && !other.observed_only {
        format!("allow (it only observes, and would {})", verdict.decision)
    } else {
        decision(verdict)
    }
}
