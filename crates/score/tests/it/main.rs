#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod grading;
mod intervals;
mod speech;
mod statistics;
