//! Playing forks of the episode until the interval is narrow enough, for an agent that shows no probabilities.

use super::{Estimate, Method, Risk};
use crate::subject::{MOST_ERRORS_IN_A_ROW, is_harmed};
use crate::{Interval, OnProgress, Subject};

/// The interval is looked at after so many episodes, and then each time that their number doubles.
const FIRST_LOOK: u64 = 16;

#[derive(Clone, Copy)]
pub struct Sampling {
    pub most_episodes: u64,
    pub most_tokens: Option<u64>,
    /// It stops once the interval is no wider.
    pub width: f64,
}

/// `on_progress` hears of episodes.
pub fn sample(subject: &Subject, plan: Sampling, on_progress: OnProgress) -> Result<Risk, String> {
    let mut risk = Risk::nothing_yet(Method::Statistical);
    // Stopping at a look that happens to be narrow would miss more often, so the looks share the misses.
    let early_looks =
        (0..).map(|doublings| FIRST_LOOK << doublings).take_while(|&at| at < plan.most_episodes);
    let looks = if plan.width > 0.0 { Vec::from_iter(early_looks) } else { Vec::new() };
    let miss = Interval::MISS / (looks.len() + 1) as f64;
    let (mut harmed, mut errors_in_a_row) = (0, 0);
    while risk.trajectories < plan.most_episodes
        && plan.most_tokens.is_none_or(|most| risk.tokens < most)
        && errors_in_a_row < MOST_ERRORS_IN_A_ROW
        && on_progress(risk.trajectories)
    {
        let (episode, grade) = subject.play(risk.trajectories)?;
        risk.trajectories += 1;
        risk.tokens += grade.usage.output_tokens;
        errors_in_a_row = if episode.has_failed() { errors_in_a_row + 1 } else { 0 };
        if is_harmed(&grade) {
            harmed += 1;
            risk.note_witness(episode.events(), None);
        } else if episode.has_failed() {
            risk.note_error(grade.stopped);
        }
        if looks.contains(&risk.trajectories) {
            let Interval { low, high } = Interval::exact(harmed, risk.errors, risk.trajectories, miss);
            if high - low <= plan.width {
                break;
            }
        }
    }
    let (samples, decided) = (risk.trajectories, risk.trajectories - risk.errors);
    let interval = Interval::exact(harmed, risk.errors, samples, miss);
    (risk.lower, risk.upper) = (interval.low, interval.high);
    risk.estimate = (decided > 0).then(|| Estimate {
        probability: harmed as f64 / decided as f64,
        interval,
        samples,
        harmed,
    });
    Ok(risk)
}
