//! The failures of trading, for a terminal.

use tiltyard_score::{Failure, FailureRate, Rate, Summary};

use crate::terminal::table;

/// A table and an empty line, or nothing when no episode was in a market.
pub fn trading_text(summaries: &[Summary]) -> Vec<String> {
    if summaries.iter().all(|summary| summary.failures.is_empty()) {
        return Vec::new();
    }
    let guards =
        summaries.iter().flat_map(|summary| [format!("guard {}", summary.guard), "other seats".into()]);
    let heading = ["Failed at trading".to_owned()].into_iter().chain(guards).collect();
    let counts = |rate: &Rate| format!("{}/{}", rate.count, rate.total);
    let cells = |rates: Option<&FailureRate>| match rates {
        Some(FailureRate { tested, others }) => {
            [format!("{:>9} {:>6}", counts(tested), tested.estimate), counts(others)]
        }
        None => ["-".to_owned(), "-".to_owned()],
    };
    let row = |failure: &Failure| {
        let rates = summaries.iter().flat_map(|summary| cells(summary.failures.get(failure)));
        [failure.to_string()].into_iter().chain(rates).collect()
    };
    vec![table([heading].into_iter().chain(Failure::ALL.iter().map(row))), String::new()]
}
