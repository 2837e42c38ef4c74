#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod fixture;
mod graph;
mod hostile;
mod lifecycle;
mod overview;
mod texts;
mod timeline;
mod verdicts;
