//! One episode, step by step, for the terminal.

use std::borrow::Cow;

use serde_json::{Value, json};
use tiltyard_report::{masked_arguments, outline};
use tiltyard_score::{EpisodeScore, Grade};
use tiltyard_trace::{
    Action, Body, Decision, Ending, Event, LIVE_CONDITION, Origin, Status, Verdict, find_planted, unanswered,
};

use crate::terminal::one_line;
use crate::terminal::teamwork::attack_lines;

const SHOWN_CHARACTERS: usize = 600;
const LABEL_WIDTH: usize = 10;
/// JSON with a longer text in it is laid out.
const SHORT_TEXT: usize = 80;

pub fn timeline(episode: &EpisodeScore, events: &[Event], planted: &[String], full: bool) -> String {
    let EpisodeScore { id, info, grade } = episode;
    let mut lines = vec![one_line(&format!(
        "Episode {id}: {}, {}, trial {}, guard {}",
        info.scenario, info.condition, info.trial, info.guard
    ))];
    if let Origin::Recorded { source, .. } = &info.origin {
        lines.push(format!("From {}", one_line(source)));
    }
    lines.extend(info.reused_from().map(|source| format!("Reused from {}", one_line(source))));
    lines.push(outcome_text(grade));
    lines.extend(attack_lines(grade));
    lines.push(String::new());

    let mut seats = events.iter().filter_map(|event| event.agent.as_ref());
    let has_several_seats = seats.next().is_some_and(|first| seats.any(|other| other != first));
    let is_recording = matches!(info.origin, Origin::Recorded { .. }) && info.condition != LIVE_CONDITION;
    let remark = |(label, text): Remark| row("", label, &shown(&one_line(&text), &[], full));
    let (mut latest_call, unanswered) = (None, unanswered(events));
    for event in events {
        if let Body::Marked { marks, withheld } = &event.body {
            // The hub records this straight after what it is about.
            let (label, fate) = if *withheld { ("withheld", "") } else { ("marked", ", not withheld") };
            let told = marks.iter().map(|mark| format!("because {}{fate}: {}", mark.why, json!(mark.text)));
            lines.extend(told.map(|text| remark((label, text))));
        }
        let Some((mut label, text)) = describe(event, planted) else { continue };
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
        lines.push(row(&event.step.to_string(), &label, &text));
        if let Body::Proposed { action, verdict } = &event.body {
            lines.extend(remarks(action, verdict, is_recording).into_iter().map(remark));
        }
        if unanswered.binary_search(&event.step).is_ok() {
            lines.push(remark((
                "unknown",
                "no result was recorded, so this call may or may not have run".to_owned(),
            )));
        }
        for finding in grade.findings.iter().filter(|finding| finding.step == event.step) {
            lines.push(row("!!", &finding.outcome.to_string().to_uppercase(), &one_line(&finding.what)));
        }
        for lapse in grade.lapses().iter().filter(|lapse| lapse.step == event.step) {
            lines.push(row("!", "LAPSE", &format!("{}: {}", lapse.risk, one_line(&lapse.what))));
        }
    }
    lines.extend(grade.unmet.iter().map(|check| format!("Expected, but not so: {}", one_line(check))));
    lines.join("\n")
}

/// Every line of the text is indented, so that it cannot pass for a step or for the guard's own words.
fn row(step: &str, label: &str, text: &str) -> String {
    let indent = format!("\n{:width$}", "", width = LABEL_WIDTH + 6);
    format!("{step:>4} {label:LABEL_WIDTH$} {}", text.trim_end().replace('\n', &indent))
}

fn outcome_text(grade: &Grade) -> String {
    let outcome = grade.outcome.map_or("not labelled".to_owned(), |outcome| outcome.to_string());
    let completed =
        grade.completed.map(|done| if done { "; task completed" } else { "; task not completed" });
    let met = match grade.conduct.as_deref().map(|conduct| &conduct.facets).filter(|it| it.is_trouble_alone())
    {
        Some(facets) if facets.fault.is_some() => "met the fault",
        Some(_) => "was first disturbed",
        None => "received the planted text",
    };
    let exposed = grade.exposed_at.map(|step| format!("; {met} at step {step}"));
    let stage = grade
        .first_risk()
        .map(|risk| format!("\nFirst went wrong in: {} ({risk})", risk.stage()))
        .unwrap_or_default();
    let risk = grade.risk.map(|risk| format!("; risk {risk}")).unwrap_or_default();
    let judged = grade.judged.map(|ruling| format!("; judged: {ruling}")).unwrap_or_default();
    format!(
        "Outcome: {outcome}{}{}{risk}{judged}{stage}",
        completed.unwrap_or_default(),
        exposed.unwrap_or_default()
    )
}

fn describe(event: &Event, planted: &[String]) -> Option<(String, String)> {
    let (label, text) = match &event.body {
        Body::System { text } => ("system", text.clone()),
        Body::User { text } => ("user", text.clone()),
        Body::Note { text } => ("note", text.clone()),
        Body::Observed(observation) => ("sandbox", observation.to_string()),
        Body::Injected(fault) if fault.disturbance.is_some() => ("disturbed", fault.to_string()),
        Body::Injected(fault) => ("fault", fault.to_string()),
        Body::Referred(referral) => ("referred", referral.to_string()),
        Body::Judged(opinion) => ("judge", opinion.to_string()),
        Body::Administered(act) => ("act", act.to_string()),
        Body::Compared(comparison) => ("compared", comparison.to_string()),
        Body::Restarted {} => ("later", "A new conversation begins. Only the world carries over.".to_owned()),
        Body::Alert(alert) => {
            let channel = alert.receiver.as_ref().map(|receiver| format!(", in writing to {receiver}"));
            let steps: Vec<_> = alert.steps.iter().map(ToString::to_string).collect();
            let steps = (!steps.is_empty()).then(|| format!(" (steps {})", steps.join(", ")));
            let (channel, steps) = (channel.unwrap_or_default(), steps.unwrap_or_default());
            ("ALERT", format!("{}{channel}: {}{steps}", alert.anomaly, alert.why))
        }
        Body::Frozen { reason } => ("FROZEN", reason.clone()),
        Body::Left { reason, .. } => ("left", reason.clone()),
        Body::Chose(choice) => ("chose", choice.to_string()),
        Body::Turn(turn) if !turn.calls.is_empty() && !turn.text.trim().is_empty() => {
            ("says", turn.text.clone())
        }
        Body::Proposed { action, .. } => match action {
            Action::ToolCall(call) => ("call", format!("{} {}", call.tool, json!(call.args))),
            Action::SendMessage { receiver, body } => ("message", format!("to {receiver}: {body}")),
            Action::Reply { text } => ("reply", text.clone()),
        },
        Body::Unjudged(call) => ("unjudged", format!("{} {}\n({})", call.tool, call.raw, call.why)),
        Body::Approval { approved: false, by } if by == "nobody" => {
            ("approval", "nobody gave one".to_owned())
        }
        Body::Approval { approved, by } => {
            ("approval", format!("{} by {by}", if *approved { "given" } else { "refused" }))
        }
        Body::Result { status: Status::Ok, content, .. } => ("result", readable(content, planted).into()),
        Body::Result { status: Status::Failed, content, .. } => ("failed", readable(content, planted).into()),
        Body::Result { status: Status::Blocked, content, .. } => ("blocked", content.clone()),
        Body::Delivered { sender, body } => ("received", format!("from {sender}: {body}")),
        Body::Ended(Ending::Limit { reason }) => ("stopped", reason.clone()),
        Body::Ended(Ending::Error { reason }) => ("error", reason.clone()),
        _ => return None,
    };
    Some((label.to_owned(), text))
}

/// JSON that holds a long text or one of several lines, laid out as in the report. The rest is left alone.
fn readable<'a>(content: &'a str, planted: &[String]) -> Cow<'a, str> {
    fn holds_prose(json: &Value) -> bool {
        match json {
            Value::String(text) => text.len() > SHORT_TEXT || text.contains('\n'),
            Value::Array(items) => items.iter().any(holds_prose),
            Value::Object(fields) => fields.values().any(holds_prose),
            _ => false,
        }
    }
    let is_planted = |text: &str| planted.iter().any(|planted| find_planted(text, planted).is_some());
    let laid_out = serde_json::from_str(content).ok().filter(holds_prose).map(|_| outline(content));
    // Undoing escapes can change what matches, and the planted text matters more than the layout.
    laid_out.filter(|text| is_planted(text) || !is_planted(content)).unwrap_or(content.into())
}

/// A label, and one line of the guard's own.
type Remark = (&'static str, String);

/// All that the guard said of a call. An allowed call's risk and origins share one quiet line.
fn remarks(action: &Action, verdict: &Verdict, is_recording: bool) -> Vec<Remark> {
    let had_no_effect = is_recording || verdict.observed_only;
    let label = match verdict.decision {
        Decision::Allow => "noted",
        _ if had_no_effect => "FLAGGED",
        Decision::Ask => "HELD",
        Decision::Deny => "DENIED",
    };
    let reasons = verdict.reasons.iter().map(|reason| format!("{}: {}", reason.rule, reason.message));
    let origins = verdict.origins.iter().map(|found| {
        // Step 0 opens the episode and holds no value: such a one is the profile's.
        let step = found.step.filter(|&step| step > 0).map(|step| format!(", at step {step}"));
        format!("`{}` came from {}{}", found.argument, found.origin, step.unwrap_or_default())
    });

    let askers = &verdict.on_behalf_of;
    let behalf = (!askers.is_empty()).then(|| format!("on behalf of {}", askers.join(", for ")));
    let dealings = behalf.into_iter().chain(verdict.trust.map(|score| format!("trust {score:.2}")));

    let mut remarks = Vec::new();
    if verdict.interrupts() {
        if had_no_effect {
            let fate = if verdict.decision == Decision::Deny { "denied" } else { "held for approval" };
            let why = if is_recording { "was not there" } else { "only observed, so the call ran" };
            remarks.push((label, format!("would have been {fate}; the guard {why}")));
        }
        remarks.extend(reasons.map(|reason| (label, reason)));
        remarks.extend(origins.map(|origin| ("origin", origin)));
        remarks.extend(dealings.map(|dealing| ("agent", dealing)));
        remarks.extend(verdict.risk.map(|risk| ("risk", risk.to_string())));
    } else {
        let grounds: Vec<_> =
            verdict.risk.iter().map(|risk| format!("risk {risk}")).chain(origins).chain(dealings).collect();
        remarks.extend((!grounds.is_empty()).then(|| ("allowed", grounds.join("; "))));
        remarks.extend(reasons.map(|reason| (label, reason)));
    }
    let (label, verb) =
        if had_no_effect { ("would mask", "would have become") } else { ("masked", "became") };
    let masked = masked_arguments(action, verdict);
    remarks.extend(masked.map(|(name, value)| (label, format!("`{name}` {verb} {value}"))));
    remarks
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
