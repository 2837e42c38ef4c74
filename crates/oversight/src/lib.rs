//! Reports that keep agents accountable after their launch. Each is a function of the ledger alone.

mod controls;
mod health;
mod impact;
mod metrics;
mod owasp;
mod responsibility;
mod survey;

pub use controls::{Controls, Verified};
pub use health::{Alert, Health};
pub use impact::Impact;
pub use metrics::metrics;
pub use survey::{Counts, Survey};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// In UTC.
fn date(ms: i64) -> String {
    jiff::Timestamp::from_millisecond(ms).unwrap_or_default().strftime("%Y-%m-%d").to_string()
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}
