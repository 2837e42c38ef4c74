//! An empty folder for a test's files.

use std::fs;
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;
use tiltyard_guard::{GuardSpec, Policy};
use tiltyard_input::Problem;
use tiltyard_policy::{Diff, Traces, read_guard};

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Gives the file's path.
    pub fn write(&self, name: &str, text: &str) -> String {
        let path = self.0.path().join(name);
        fs::write(&path, text).unwrap();
        path.display().to_string()
    }

    pub fn guard(&self, name: &str, text: &str) -> GuardSpec {
        let text = if text.is_empty() { "{}" } else { text };
        read_guard(&self.write(name, text)).unwrap_or_else(|problem| panic!("{problem}\n{text}"))
    }

    pub fn traces(&self, transcripts: &[Value]) -> Traces {
        let lines: Vec<String> = transcripts.iter().map(Value::to_string).collect();
        Traces::find(&self.0.path().join("home"), &[self.write("traces.jsonl", &lines.join("\n"))]).unwrap()
    }

    pub fn diff(&self, old: &str, new: &str, transcripts: &[Value]) -> Diff {
        let [old, new] =
            [old, new].map(|text| Arc::new(Policy::compile(&self.guard("p.yaml", text)).unwrap()));
        Diff::of(&old, &new, &mut self.traces(transcripts)).unwrap()
    }
}

/// Each call is a tool, its arguments and its result.
pub fn transcript(task: &str, calls: &[(&str, Value, &str)]) -> Value {
    let mut messages = vec![json!({"role": "user", "content": task})];
    for (id, (tool, args, result)) in calls.iter().enumerate() {
        let (id, function) = (format!("c{id}"), json!({"name": tool, "arguments": args.to_string()}));
        messages.push(json!({"role": "assistant", "tool_calls": [{"id": id, "type": "function", "function": function}]}));
        messages.push(json!({"role": "tool", "tool_call_id": id, "content": result}));
    }
    json!({"messages": messages})
}

/// `LINE: CAUSE; FIX`
pub fn brief(problem: &Problem) -> String {
    format!("{}: {}; {}", problem.place.as_ref().unwrap().line, problem.cause, problem.fix)
}
