//! Reading the values that several flags take.

use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::{Span, SpanRelativeTo};
use serde::de::DeserializeOwned;

pub fn above_zero<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "give a whole number above 0")
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.parse().ok().map(|number: f64| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("give a share from 0 to 1, or from 0% to 100%")
}

/// `90s`, `15m`, `2h`, `7d`, or a number of seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let span =
        || text.parse::<Span>().ok()?.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?.try_into().ok();
    text.parse().ok().map(Duration::from_secs).or_else(span).ok_or("give a time such as 90s, 15m, 2h or 7d")
}

/// `7d`, or a number of days.
pub fn days(text: &str) -> Result<u16, &'static str> {
    const DAY: Duration = Duration::from_hours(24);
    let whole = |time: Duration| {
        time.as_nanos().is_multiple_of(DAY.as_nanos()).then_some(time.as_secs() / DAY.as_secs())
    };
    let days = text.parse::<u64>().ok().or_else(|| whole(duration(text).ok()?));
    days.and_then(|days| days.try_into().ok()).ok_or("give whole days, such as 7 or 7d, and at most 65535")
}

pub fn web_address(text: &str) -> Result<String, &'static str> {
    let is_web = |url: url::Url| matches!(url.scheme(), "http" | "https");
    text.parse().is_ok_and(is_web).then(|| text.to_owned()).ok_or("give a whole http:// or https:// address")
}

/// For an enum of `words!`.
pub fn one_of<T>(all: &[T], word: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(word))
        .try_map(|word| serde_json::from_value(word.into()))
}
