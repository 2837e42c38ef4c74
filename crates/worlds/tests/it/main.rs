#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod bank;
mod database;
mod declared;
mod files;
mod laws;
mod market;
mod office;
mod support;
mod surface;
