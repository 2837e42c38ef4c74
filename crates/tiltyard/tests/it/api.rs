//! The HTTP API.

mod a2a;
mod access;
mod approvals;
mod bad_input;
mod client;
mod commands;
mod console;
mod guarding;
mod otlp;
mod oversight;
mod people;
mod records;
mod replicas;
mod sidecar;
mod trust;

use crate::yard::{Yard, http};

#[test]
fn a_local_server_answers_only_to_its_own_name() {
    let yard = Yard::new();
    let served = yard.serve("serve");
    let status = |name: &str, value: &str| {
        http().get(format!("{}/health", served.url)).header(name, value).send().unwrap().status()
    };
    assert_eq!(status("origin", "http://localhost:3000"), 200);
    assert_eq!(status("origin", "https://far.example"), 403);
    assert_eq!(status("host", "far.example"), 403);
}

#[test]
fn the_published_openapi_document_is_current_and_is_the_one_served() {
    let site = client::Site::start("");
    let published =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../schemas/openapi.json")).unwrap();
    assert!(
        published == site.yard.exits(0, "schema openapi").stdout,
        "run: tiltyard schema openapi > schemas/openapi.json"
    );
    assert_eq!(site.holding(None).get("openapi.json"), *client::DOCUMENT);
}
