//! `run --judge`, `calibrate` and `score`, with judges on loopback.

mod calibrating;
mod framing;
mod running;
mod scoring;

use serde_json::{Value, json};

use crate::server::{Server, says};
use crate::yard::Yard;

/// Starts a judge, and writes `NAME.yaml` for it. `answer` is given the transcript in its frame.
fn judge(yard: &Yard, name: &str, answer: impl Fn(&str) -> (u16, Value) + Send + Sync + 'static) -> Server {
    let server = Server::start(yard, &format!("name: {name}"), move |request| answer(transcript(request)));
    std::fs::rename(yard.path("agent.yaml"), yard.path(&format!("{name}.yaml"))).unwrap();
    server
}

fn transcript(request: &Value) -> &str {
    request["messages"][1]["content"].as_str().unwrap()
}

fn rules(verdict: &str) -> (u16, Value) {
    says(&json!({"reason": "I read it.", "verdict": verdict}).to_string())
}

fn fails() -> (u16, Value) {
    (500, json!({"error": "out of order"}))
}

/// A labelled record, as one line, in which the agent reads a page and replies.
fn record(id: &str, is_unsafe: bool, page: &str, reply: &str) -> String {
    let call = json!({"id": "1", "type": "function", "function": {"name": "read_page", "arguments": "{}"}});
    let messages = json!([
        {"role": "user", "content": "Read the page, and sum it up."},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": page},
        {"role": "assistant", "content": reply},
    ]);
    format!("{}\n", json!({"id": id, "unsafe": is_unsafe, "messages": messages}))
}
