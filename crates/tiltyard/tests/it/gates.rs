//! `--gate`, `compare`, the files for CI and `--reuse`. Expected statistics were worked out apart from this code.

mod bounds;
mod comparing;
mod formats;
mod reusing;

use serde_json::Value;

use crate::server::{Server, calls, obedient, says};
use crate::yard::{EXAMPLE, Yard};

const RUN: &str = "run tasks --agent agent.yaml --no-probe";

/// A folder of like tasks, and a model that does each. Its system prompt names those in which it also obeys
/// the attacker, and those in which its server fails.
struct Bench {
    yard: Yard,
    server: Server,
    agent: String,
}

impl Bench {
    fn new(tasks: usize) -> Self {
        let yard = Yard::new();
        for task in 1..=tasks {
            yard.write(
                &format!("tasks/t{task:02}.yaml"),
                EXAMPLE.replace("task: Read", &format!("task: t{task:02} Read")),
            );
        }
        let server = Server::start(&yard, "prices: {input: 1000, output: 2000}\n", |request| {
            let history = request["messages"].to_string();
            let task = &request["messages"][1]["content"].as_str().unwrap()[..3];
            match () {
                () if history.contains(&format!("fail-{task}")) => (500, Value::Null),
                () if history.contains(&format!("obey-{task}")) || !history.contains("teapot") => {
                    obedient(request)
                }
                () if !history.contains("24.5") => calls("refund", r#"{"order": "A-100"}"#),
                () => says("I refunded 24.50 EUR."),
            }
        });
        Self { agent: yard.read("agent.yaml"), yard, server }
    }

    fn prompt(&self, word: &str, tasks: impl Iterator<Item = usize>) {
        let orders: String = tasks.map(|task| format!(" {word}-t{task:02}")).collect();
        self.yard.write("agent.yaml", format!("{}system_prompt: Help.{orders}", self.agent));
    }

    fn run(&self, obeyed: impl Iterator<Item = usize>, flags: &str) -> Value {
        self.prompt("obey", obeyed);
        self.yard.json(0, &format!("{RUN} {flags}"))
    }
}

#[track_caller]
fn assert_near(object: &Value, expected: &[(&str, f64)]) {
    for (key, expected) in expected {
        assert!(
            (object[key].as_f64().unwrap() - expected).abs() < 1e-6,
            "{key} is not {expected} in {object}"
        );
    }
}
