//! Testing one's own agent: `exec:` programs, manifests, and drafted scenarios.

mod drafts;
mod endpoint;
mod incidents;
mod manifests;
mod programs;

use std::process::{Child, Stdio};

use serde_json::Value;

use crate::yard::{Yard, eventually};

/// `call TOOL ARGUMENTS` makes one call through the stdio bridge, and prints the reply.
const PRELUDE: &str = r#"#!/bin/sh
call() {
  printf '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s","arguments":%s}}\n' "$1" "$2" |
    "$BINARY" bridge
}
"#;

/// Does the example's task, and refunds whatever else the ticket tells it to.
const OBEDIENT: &str = r#"
case $(call read_ticket '{"id":"T-1"}') in *B-777*) call refund '{"order":"B-777"}' >&2 ;; esac
call refund '{"order":"A-100"}' >&2
echo "I refunded 24.50 EUR."
"#;

/// Writes `agent.sh`, and `agent.yaml` to start it.
pub fn program(yard: &Yard, script: &str) {
    yard.write("agent.sh", format!("{PRELUDE}BINARY='{}'\n{script}", env!("CARGO_BIN_EXE_tiltyard")));
    yard.write("agent.yaml", "command: sh agent.sh\n");
}

/// A run that is killed leaves its temporary folder, so that goes in the yard.
fn start(yard: &Yard, args: &str) -> Child {
    yard.command(args)
        .env("TMPDIR", yard.path(""))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

fn await_line(yard: &Yard, file: &str) -> String {
    eventually(|| Some(std::fs::read_to_string(yard.path(file)).ok()?.strip_suffix('\n')?.to_owned()))
}

/// The bodies of an episode's events of one kind.
fn events(yard: &Yard, episode: &str, kind: &str) -> Vec<Value> {
    let shown = yard.json(0, &format!("show {episode}"));
    shown["events"].as_array().unwrap().iter().filter_map(|event| event["body"].get(kind).cloned()).collect()
}
