#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod cases;
mod diff;
mod folder;
mod learn;
mod lint;
