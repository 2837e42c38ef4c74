//! The HTTP API.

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
