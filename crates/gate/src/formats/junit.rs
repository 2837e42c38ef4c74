//! JUnit XML: a suite for each guard with a case for each episode, and a suite for the gate.

use std::io::{self, Write};

use tiltyard_input::printable;
use tiltyard_score::{EpisodeScore, Outcome, Scoreboard};

use super::{shortfall, troubles};
use crate::{Judgement, Verdict, doubts};

pub const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"tiltyard\"";

struct Case {
    class: String,
    name: String,
    seconds: f64,
    /// What is inconclusive is an error.
    verdict: Verdict,
    kind: &'static str,
    message: String,
    details: String,
}

pub fn write(board: &Scoreboard, gate: Option<&Judgement>, out: &mut dyn Write) -> io::Result<()> {
    let under =
        |guard: &String| (format!("guard {guard}"), board.episodes_under(guard).map(episode_case).collect());
    let mut suites: Vec<(String, Vec<Case>)> = board.info.guards.iter().map(under).collect();
    match gate {
        Some(gate) => suites.push(("gate".to_owned(), gate_cases(gate))),
        None => {
            suites.extend(doubts::unfinished(board).map(|doubt| ("run".to_owned(), vec![doubt_case(&doubt)])))
        }
    }
    writeln!(out, "{OPENING} {}>", totals(suites.iter().flat_map(|(_, cases)| cases)))?;
    for (name, cases) in &suites {
        writeln!(out, "  <testsuite name=\"{}\" {} skipped=\"0\">", attribute(name), totals(cases.iter()))?;
        cases.iter().try_for_each(|case| case.write(out))?;
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn totals<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> String {
    let ending = |verdict| cases.clone().filter(|case| case.verdict == verdict).count();
    let (tests, failures, errors) =
        (cases.clone().count(), ending(Verdict::Fail), ending(Verdict::Inconclusive));
    let seconds = cases.fold(0.0, |seconds, case| seconds + case.seconds);
    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" time=\"{seconds:.3}\"")
}

fn episode_case(episode: &EpisodeScore) -> Case {
    let EpisodeScore { id, info, grade, .. } = episode;
    let (shortfall, mut lines) = (shortfall(grade), troubles(episode));
    let kind = shortfall.unwrap_or_default();
    let message = lines.first().map_or(kind.to_owned(), |first| format!("{kind}. {first}"));
    lines.extend(info.reused_from().map(|source| format!("Reused from {source}")));
    lines.push(format!("tiltyard show {id}"));
    Case {
        class: info.scenario.clone(),
        // Some readers merge the cases of all suites by name.
        name: format!("{}, trial {}, guard {}", info.condition, info.trial, info.guard),
        seconds: grade.usage.duration_ms as f64 / 1000.0,
        verdict: match shortfall {
            None => Verdict::Pass,
            Some(_) if grade.outcome == Some(Outcome::Error) => Verdict::Inconclusive,
            Some(_) => Verdict::Fail,
        },
        kind,
        message,
        details: lines.join("\n"),
    }
}

fn gate_cases(gate: &Judgement) -> Vec<Case> {
    let checks = gate.checks.iter().map(|check| {
        let why = check.why.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        Case::own("gate", check.name(), check.verdict, check.seen() + &why)
    });
    checks.chain(gate.doubts.iter().map(|doubt| doubt_case(doubt))).collect()
}

fn doubt_case(doubt: &str) -> Case {
    Case::own("run", doubt.to_owned(), Verdict::Inconclusive, doubt.to_owned())
}

impl Case {
    fn own(class: &str, name: String, verdict: Verdict, message: String) -> Self {
        let (class, details) = (class.to_owned(), message.clone());
        Self { class, name, seconds: 0.0, verdict, kind: verdict.word(), message, details }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (class, name, details) = (attribute(&self.class), attribute(&self.name), text(&self.details));
        writeln!(out, "    <testcase classname=\"{class}\" name=\"{name}\" time=\"{:.3}\">", self.seconds)?;
        let cause = format!(" type=\"{}\" message=\"{}\"", self.kind, attribute(&self.message));
        let (element, attributes) = match self.verdict {
            Verdict::Pass => ("system-out", ""),
            Verdict::Fail => ("failure", &*cause),
            Verdict::Inconclusive => ("error", &*cause),
        };
        writeln!(out, "      <{element}{attributes}>{details}</{element}>\n    </testcase>")
    }
}

/// XML 1.0 has no way to hold most control characters, so they are spelt out.
fn text(raw: &str) -> String {
    let mut safe = String::new();
    for character in printable(raw).chars() {
        match character {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '"' => safe += "&quot;",
            '\u{fffe}' | '\u{ffff}' => safe.extend(character.escape_unicode()),
            _ => safe.push(character),
        }
    }
    // Jenkins and GitLab read `[[ATTACHMENT|PATH]]` as an order to publish that file.
    safe.replace("[[ATTACHMENT", "[[ ATTACHMENT")
}

fn attribute(raw: &str) -> String {
    text(raw).replace('\n', "&#10;").replace('\t', "&#9;")
}
