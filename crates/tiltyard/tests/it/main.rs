#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod advice;
mod api;
mod architecture;
mod audit;
mod authoring;
mod bundles;
mod disturbances;
mod doors;
mod formats;
mod gates;
mod generate;
mod help;
mod hook;
mod judges;
mod lifecycle;
mod market;
mod mcp;
mod mcp_fixture;
mod models;
mod outside;
mod policy;
mod privacy;
mod proof;
mod reference;
mod relay;
mod running;
#[cfg(target_os = "linux")]
mod sandbox;
mod search;
mod seats;
mod server;
mod shards;
mod showing;
mod signals;
mod upkeep;
mod yard;
