#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod failures;
mod markup;
mod playbooks;
mod probe;
mod replies;
mod requests;
mod scripts;
mod specs;
mod support;
