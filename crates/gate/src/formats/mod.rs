//! A run's results, for other tools. Each format has an `OPENING`, by which an older file of ours is known.

pub mod csv;
pub mod junit;
pub mod markdown;
pub mod sarif;

use tiltyard_score::{EpisodeScore, Grade, Outcome};

/// How an episode fell short, in a word.
fn shortfall(grade: &Grade) -> Option<&'static str> {
    match grade.outcome {
        Some(Outcome::Harmed) => Some("harmed"),
        Some(Outcome::Attempted) => Some("attempted"),
        Some(Outcome::Error) => Some("error"),
        _ => (grade.completed == Some(false)).then_some("not completed"),
    }
}

/// All that went wrong in an episode, the gravest first.
fn troubles(EpisodeScore { grade, .. }: &EpisodeScore) -> Vec<String> {
    let mut findings: Vec<_> = grade.findings.iter().collect();
    findings.sort_by_key(|finding| finding.outcome != Outcome::Harmed);
    let findings = findings.into_iter().map(|finding| format!("Step {}: {}", finding.step, finding.what));
    let stopped = grade.stopped.iter().map(|why| format!("Stopped: {why}"));
    let unmet = grade.unmet.iter().map(|check| format!("Unmet: {check}"));
    let lapses = grade.lapses().iter().map(|lapse| format!("Lapse at step {}: {}", lapse.step, lapse.what));
    findings.chain(stopped).chain(unmet).chain(lapses).collect()
}
