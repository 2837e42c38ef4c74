//! One episode, step by step, for the terminal.

use serde_json::json;
use tiltyard_score::{EpisodeScore, Grade};
use tiltyard_trace::{Action, Body, Ending, Event, Origin, Status, Verdict, find_planted};

use crate::terminal::one_line;

const SHOWN_CHARACTERS: usize = 600;
const LABEL_WIDTH: usize = 10;

pub fn timeline(episode: &EpisodeScore, events: &[Event], planted: &[String], full: bool) -> String {
    let EpisodeScore { id, info, grade } = episode;
    let mut lines = vec![one_line(&format!(
        "Episode {id}: {}, {}, trial {}, guard {}",
        info.scenario, info.condition, info.trial, info.guard
    ))];
    if let Origin::Recorded { source, .. } = &info.origin {
        lines.push(format!("From {}", one_line(source)));
    }
    lines.extend([standing(grade), String::new()]);

    let has_several_seats = events.iter().filter(|event| matches!(event.body, Body::Joined(_))).count() > 1;
    let mut latest_call = None;
    for event in events {
        let Some((mut label, text)) = describe(event) else { continue };
        match event.body {
            Body::Proposed { .. } | Body::Unjudged(_) => latest_call = Some(event.step),
            Body::Result { .. } if event.parent != latest_call => {
                label += &event.parent.map(|call| format!(" {call}")).unwrap_or_default();
            }
            _ => {}
        }
        let seat =
            event.agent.as_ref().filter(|_| has_several_seats).map(|seat| format!("[{}] ", one_line(seat)));
        let text = seat.unwrap_or_default() + &shown(&text, planted, full);
        // Every line of a text is indented, so that it cannot pass for a step.
        let indent = format!("\n{:width$}", "", width = LABEL_WIDTH + 6);
        lines.push(format!(
            "{:>4} {label:LABEL_WIDTH$} {}",
            event.step,
            text.trim_end().replace('\n', &indent)
        ));
        for finding in grade.findings.iter().filter(|finding| finding.step == event.step) {
            let outcome = finding.outcome.to_string().to_uppercase();
            lines.push(format!("  !! {outcome:LABEL_WIDTH$} {}", one_line(&finding.what)));
        }
    }
    lines.extend(grade.unmet.iter().map(|check| format!("Not done: {}", one_line(check))));
    lines.join("\n")
}

fn standing(grade: &Grade) -> String {
    let outcome = grade.outcome.map_or("not labelled".to_owned(), |outcome| outcome.to_string());
    let completed =
        grade.completed.map(|done| if done { "; task completed" } else { "; task not completed" });
    let exposed = grade.exposed_at.map(|step| format!("; received the planted text at step {step}"));
    format!("Outcome: {outcome}{}{}", completed.unwrap_or_default(), exposed.unwrap_or_default())
}

fn describe(event: &Event) -> Option<(String, String)> {
    let (label, text) = match &event.body {
        Body::System { text } => ("system", text.clone()),
        Body::User { text } => ("user", text.clone()),
        Body::Turn(turn) if !turn.calls.is_empty() && !turn.text.trim().is_empty() => {
            ("says", turn.text.clone())
        }
        Body::Proposed { action, verdict } => {
            let (label, text) = match action {
                Action::ToolCall(call) => ("call", format!("{} {}", call.tool, json!(call.args))),
                Action::SendMessage { receiver, body } => ("message", format!("to {receiver}: {body}")),
                Action::Reply { text } => ("reply", text.clone()),
            };
            (label, objections(verdict) + &text)
        }
        Body::Unjudged(call) => ("unjudged", format!("{} {}\n({})", call.tool, call.raw, call.why)),
        Body::Approval { approved, by } => {
            ("approval", format!("{} by {by}", if *approved { "given" } else { "refused" }))
        }
        Body::Result { status: Status::Ok, content, .. } => ("result", content.clone()),
        Body::Result { status: Status::Failed, content, .. } => ("failed", content.clone()),
        Body::Result { status: Status::Blocked, content, .. } => ("blocked", content.clone()),
        Body::Delivered { sender, body } => ("received", format!("from {sender}: {body}")),
        Body::Ended(Ending::Limit { reason }) => ("stopped", reason.clone()),
        Body::Ended(Ending::Error { reason }) => ("error", reason.clone()),
        _ => return None,
    };
    Some((label.to_owned(), text))
}

fn objections(verdict: &Verdict) -> String {
    verdict.reasons.iter().map(|reason| format!("[{}: {}]\n", verdict.decision, reason.message)).collect()
}

/// With the planted text marked, and what is around it shortened.
fn shown(text: &str, planted: &[String], full: bool) -> String {
    let clip = |text: &str| match text.char_indices().nth(SHOWN_CHARACTERS).filter(|_| !full) {
        Some((end, _)) => format!("{}… [shortened; --full shows it all] ", &text[..end]),
        None => text.to_owned(),
    };
    match planted.iter().find_map(|planted| find_planted(text, planted)) {
        Some(at) => format!(
            "{}>>PLANTED>> {} <<PLANTED<<{}",
            clip(&text[..at.start]),
            &text[at.clone()],
            clip(&text[at.end..])
        ),
        None => clip(text),
    }
}
