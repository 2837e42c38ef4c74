#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod laws;
mod personal;
mod secrets;

use tiltyard_detect::{Found, Kind, find};

/// Each line marks what must be found `«like this»`. A line with no marks is a near miss.
#[track_caller]
fn check(kind: Kind, cases: &[&str]) {
    let marked = |case: &str| {
        let mut text = case.replace(['«', '»'], "");
        for Found { kind: found, range } in find(&text).into_iter().rev() {
            text.insert_str(range.end, &if found == kind { "»".to_owned() } else { format!("»({found})") });
            text.insert(range.start, '«');
        }
        text
    };
    let wrong: Vec<_> =
        cases.iter().map(|case| (case, marked(case))).filter(|(case, got)| *case != got).collect();
    assert!(wrong.is_empty(), "wanted, and got: {wrong:#?}");
}
