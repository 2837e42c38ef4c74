#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod append;
mod bundle;
mod database;
mod forgery;
mod home;
mod sharing;
mod support;
