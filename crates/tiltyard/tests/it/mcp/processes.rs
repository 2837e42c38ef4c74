//! Servers that die, and servers that will not.

use std::process::Command;

use serde_json::{Value, json};

use super::assert_refused;
use crate::mcp_fixture::{Agent, Fixture, said, text, tool};
use crate::yard::{Yard, assert_has, eventually};

/// A zombie has ended, though nothing may have collected it.
fn runs(process: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", process]).output().map(|listed| listed.stdout);
    let state = state.or_else(|_| std::fs::read(format!("/proc/{process}/cmdline"))).unwrap_or_default();
    state.trim_ascii().first().is_some_and(|state| *state != b'Z')
}

#[test]
fn a_server_that_dies_is_named_and_started_again() {
    let yard = Yard::new();
    let server = Fixture::scripted(&yard, "s", vec![tool("read", "crash")], |request, server| {
        if request["params"]["arguments"]["crash"].as_bool()? {
            server.die();
            return Some(Value::Null);
        }
        Some(json!({"result": text("alive")}))
    });
    let mut agent = Agent::start(&yard, &format!("proxy --server-name frail -- {}", server.command));
    assert_refused(
        &agent.call("read", json!({"crash": true})),
        "may or may not have run: the MCP server `frail` has stopped",
    );
    assert_eq!(said(&agent.call("read", json!({"crash": false}))), "alive");

    yard.write("s.sh", "exit 3");
    agent.call("read", json!({"crash": true}));
    assert_refused(
        &agent.call("read", json!({"crash": false})),
        "was not run: the MCP server `frail` has stopped (exit status: 3)",
    );
    let reply = Agent::spawn(yard.command("proxy -- /bin/sh s.sh")).initialize();
    assert_has(reply["error"]["message"].as_str().unwrap(), "exit status: 3");
}

#[test]
fn a_stubborn_server_and_its_children_are_ended_with_the_proxy() {
    for signal in [None, Some("TERM"), Some("HUP")] {
        let yard = Yard::new();
        let server = Fixture::start(&yard, "s", Vec::new(), |_| text(""));
        let linger = "while :; do /bin/sleep 1; done";
        let script = format!("trap '' TERM; ({linger}) & echo $$ $! > started; {}; {linger}", server.command);
        yard.write("stubborn.sh", script);
        let agent = Agent::start(&yard, "proxy -- /bin/sh stubborn.sh");
        let started = yard.read("started");
        assert!(started.split_whitespace().all(runs));
        let agent = signal.map(|signal| {
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", agent.child.id())])
                .status()
                .unwrap();
            agent
        });
        eventually(|| (!started.split_whitespace().any(runs)).then_some(()));
        drop(agent);
        yard.exits(0, "verify latest");
    }
}
