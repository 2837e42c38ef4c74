//! Which trace is undone, and on which server.

use serde_json::{Value, json};

use crate::mcp_fixture::{Agent, Fixture, text, tool};
use crate::yard::{Yard, assert_has, lines};

fn hotel(yard: &Yard, name: &str) -> Fixture {
    Fixture::start(yard, name, vec![tool("book", "room"), tool("cancel", "room")], |_| text("done"))
}

fn book(yard: &Yard, server: &Fixture) {
    yard.write("guard.yaml", r#"tools: {book: {undo: {call: cancel, with: {room: "{{args.room}}"}}}}"#);
    Agent::start(yard, &format!("proxy --guard guard.yaml -- {}", server.command))
        .call("book", json!({"room": "attic"}));
}

#[test]
fn another_server_is_refused_unless_it_is_given_the_recorded_name() {
    let yard = Yard::new();
    let (recorded, other) = (hotel(&yard, "recorded"), hotel(&yard, "other"));
    book(&yard, &recorded);
    let planned = yard.json(0, "rollback latest --dry-run");
    let name = planned["servers"][0].as_str().unwrap();
    assert_has(&yard.exits(0, "rollback latest --dry-run").stdout, name);

    for flags in ["", "--dry-run", "--server-name another"] {
        let said = yard.exits(2, &format!("rollback latest {flags} -- {}", other.command)).stderr;
        assert_has(&said, &format!("--server-name {name}"));
    }
    assert!(other.heard().is_empty());
    yard.exits(0, &format!("rollback latest --server-name {name} -- {}", other.command));
    assert_eq!(other.calls(), [r#"cancel {"room":"attic"}"#]);
}

#[test]
fn latest_passes_over_a_host_that_only_connected() {
    let yard = Yard::new();
    let server = hotel(&yard, "hotel");
    book(&yard, &server);
    for status in ["undone", "already_undone"] {
        Agent::start(&yard, &format!("proxy -- {}", server.command)).ask("tools/list", json!({}));
        let said = yard.exits(0, &format!("rollback latest --json -- {}", server.command)).stdout;
        let rollback: Value = serde_json::from_str(&said).unwrap();
        assert_eq!(lines(&rollback["steps"], "status"), [status]);
    }
}
