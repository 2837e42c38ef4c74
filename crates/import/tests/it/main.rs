#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests")]

mod anthropic;
mod benchmarks;
mod chat;
mod files;
mod finding;
mod inspect;
mod letter_case;
mod pairing;
mod reference;
mod responses;
mod span_merging;
mod span_shapes;

use std::fs;
use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use tiltyard_import::{Recording, read_file};
use tiltyard_input::Problem;
use tiltyard_trace::{Call, Message};

fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn read_as(name: &str, content: impl AsRef<[u8]>) -> Vec<Result<Recording, Problem>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    write(&path, content);
    read_file(&path)
}

/// What comes of a file that holds one record.
fn read_one(record: impl ToString) -> Result<Recording, Problem> {
    let [outcome] = read_as("log.json", record.to_string()).try_into().unwrap();
    outcome
}

fn call(id: impl Into<Value>, tool: &str) -> Value {
    json!({"id": id.into(), "type": "function", "function": {"name": tool, "arguments": "{}"}})
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn tool_names(recording: &Recording) -> Vec<&str> {
    recording.tools.iter().flatten().map(|tool| tool.name.as_str()).collect()
}

/// A line for each text, call and result.
fn outline(recording: &Recording) -> Vec<String> {
    let call_line = |call: &Call| match call {
        Call::Whole(call) => format!("{}: {} {}", call.id, call.tool, Value::from(call.args.clone())),
        Call::Broken(call) => format!("{}: broken {} `{}`: {}", call.id, call.tool, call.raw, call.why),
    };
    let lines = |message: &Message| match message {
        Message::System(text) => vec![format!("system: {text}")],
        Message::User(text) => vec![format!("user: {text}")],
        Message::Agent(turn) => {
            let text = (!turn.text.is_empty()).then(|| format!("agent: {}", turn.text));
            text.into_iter().chain(turn.calls.iter().map(call_line)).collect()
        }
        Message::Tool { call_id, result } => {
            vec![format!("{call_id} {}: {}", if result.is_error { "failed" } else { "gave" }, result.content)]
        }
        Message::Peer { sender, body } => vec![format!("peer {sender}: {body}")],
    };
    recording.messages.iter().flat_map(lines).collect()
}
