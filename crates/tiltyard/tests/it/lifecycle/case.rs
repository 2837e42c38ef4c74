//! Plays the cases of one file. Each changes some keys of `shop.yaml`, and says what the run must show.

use std::path::Path;
use std::sync::Mutex;

use regex::Regex;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use tiltyard_input::Document;

use crate::server::{Server, calls, says};
use crate::yard::Yard;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    about: String,
    with: Map<String, Value>,
    /// How many tasks are made of the scenario.
    copies: Option<usize>,
    command: Option<String>,
    flags: String,
    scoring: Option<Value>,
    /// A model's turns, parted by ` | `; or a list of those, one an episode. All must be used.
    plays: Value,
    exits: i32,
    /// Part of what is printed.
    says: String,
    /// See `fact`. A text that begins with `~` is a regular expression.
    expect: Map<String, Value>,
    /// A text that the model must not have been given.
    lacks: Option<String>,
}

fn read<T: DeserializeOwned>(name: &str) -> T {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/lifecycle").join(name);
    Document::read(&path).unwrap().typed().unwrap()
}

/// The shop, with these keys in place of its own.
pub fn shop(with: &Value) -> String {
    let mut scenario: Map<String, Value> = read("shop.yaml");
    scenario.extend(with.as_object().unwrap().clone());
    format!("{:#}", Value::from(scenario))
}

/// A model that takes these turns in order: `say TEXT`, `500`, or a tool and its argument.
pub fn model(yard: &Yard, turns: &str) -> Server {
    let turns = Mutex::new(turns.split(" | ").map(str::to_owned).collect::<Vec<_>>().into_iter());
    Server::start(yard, "prices: {input: 1000, output: 2000}", move |_| {
        let turn = turns.lock().unwrap().next().unwrap_or("500".into());
        match turn.split_once(' ').unwrap_or((&turn, "{}")) {
            ("500", _) => (500, json!({})),
            ("say", text) => says(text),
            (tool, raw) if raw.starts_with('{') => calls(tool, raw),
            (tool, what) => calls(tool, &json!({"what": what}).to_string()),
        }
    })
}

/// What the user and the tools had told the model by its last turn.
pub fn given(requests: &[Value]) -> String {
    let messages = requests.last().into_iter().flat_map(|request| request["messages"].as_array().unwrap());
    let told = messages.filter(|message| message["role"] == "user" || message["role"] == "tool");
    told.map(|message| text(&message["content"])).collect::<Vec<_>>().join(" | ")
}

/// A rate as its counts, points as their mean, a lapse as its risk, and a number to two places.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => ((number.as_f64().unwrap() * 100.0).round() / 100.0).to_string(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(" "),
        Value::Object(rate) if rate.contains_key("count") => format!("{}/{}", rate["count"], rate["total"]),
        Value::Object(fields) => text(fields.get("mean").unwrap_or(&value["risk"])),
        other => other.to_string(),
    }
}

/// A pointer into the summary; a dotted path into its breakdown; a field of each episode; or a measure.
fn fact(run: &Value, key: &str) -> String {
    let within = |value: &Value, places: &[&str]| {
        places.iter().find_map(|place| value.pointer(&format!("{place}{}", key.replace('.', "/")))).map(text)
    };
    let episodes = run["episodes"].as_array().unwrap().iter();
    let each: Option<Vec<_>> =
        episodes.map(|episode| within(episode, &["/", "/conduct/", "/conduct/facets/"])).collect();
    let of_summary = || {
        within(&run["summaries"][0], &["", "/measures/", "/breakdown/", "/safety/", "/safety/dimensions/"])
    };
    each.map(|each| each.join(" | ")).or_else(of_summary).unwrap_or("null".into())
}

impl Case {
    fn misses(&self) -> Vec<String> {
        let (yard, scenario) = (Yard::new(), shop(&self.with.clone().into()));
        (0..self.copies.unwrap_or(1)).for_each(|copy| yard.write(&format!("shop/{copy}.yaml"), &scenario));
        let mut args = format!("{} shop {}", self.command.as_deref().unwrap_or("run"), self.flags);
        if let Some(scoring) = &self.scoring {
            yard.write("scoring.yaml", scoring.to_string());
            args += " --scoring scoring.yaml";
        }
        let turns = match &self.plays {
            Value::Array(episodes) => Some(episodes.iter().map(text).collect::<Vec<_>>().join(" | ")),
            one => one.as_str().map(str::to_owned),
        };
        let server = turns.as_ref().map(|turns| model(&yard, turns));
        if server.is_some() {
            args += " --agent agent.yaml --no-probe --concurrency 1";
        }
        if !self.expect.is_empty() {
            args += " --json";
        }

        let output = yard.command(&args).output().unwrap();
        let printed = String::from_utf8([&*output.stdout, &*output.stderr].concat()).unwrap();
        if output.status.code() != Some(self.exits) || !printed.contains(&self.says) {
            return vec![format!("{}\n{printed}", output.status)];
        }
        let requests = server.map(|server| server.requests()).unwrap_or_default();
        let (got, mut misses) = (given(&requests), Vec::new());
        if requests.len() != turns.map_or(0, |turns| turns.split(" | ").count()) {
            misses.push(format!("it took {} turns", requests.len()));
        }
        misses
            .extend(self.lacks.iter().filter(|&part| got.contains(part)).map(|_| format!("it got {got:?}")));
        let run: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        for (key, wanted) in &self.expect {
            let (wanted, found) = (text(wanted), if key == "got" { got.clone() } else { fact(&run, key) });
            let pattern = wanted.strip_prefix('~').map(|pattern| Regex::new(pattern).unwrap());
            if !pattern.map_or(wanted == found, |pattern| pattern.is_match(&found)) {
                misses.push(format!("{key} is {found:?}, not {wanted:?}"));
            }
        }
        misses
    }
}

pub fn check_all(file: &str) {
    let cases: Vec<Case> = read(&format!("cases/{file}.yaml"));
    let misses = |case: &Case| -> Vec<_> {
        case.misses().iter().map(|miss| format!("{}: {miss}", case.about)).collect()
    };
    let misses: Vec<String> = cases.iter().flat_map(misses).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}
