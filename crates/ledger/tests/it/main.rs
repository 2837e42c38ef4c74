#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod append;
mod archive;
mod bundle;
mod database;
mod evidence;
mod forgery;
mod home;
mod rotation;
mod sharing;
mod support;
