#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod audit;
mod authoring;
mod models;
mod policy;
mod privacy;
mod proof;
mod reference;
mod running;
mod server;
mod showing;
mod yard;
