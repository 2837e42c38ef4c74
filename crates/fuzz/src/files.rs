//! What users write and record.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use tempfile::TempDir;
use tiltyard_agents::AgentSpec;
use tiltyard_arena::{Draw, Folder, Pack};
use tiltyard_guard::{GuardSpec, Policy, read_mandate};
use tiltyard_input::{Document, Flaw, Problem, Source, decode, typed};
use tiltyard_runs::{Shard, Storage};
use tiltyard_sql::Address;
use tiltyard_trace::{EpisodeId, Pattern, Reference, Results, ToolCall};
use tiltyard_worlds::{Caller, World};

use crate::guarding::{DEFAULT, decide};
use crate::parts;

/// For readers that take a path. The file lasts as long as the folder.
fn saved(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

/// Showing a problem cuts its line, which may go wrong too.
fn shown<T>(read: Result<T, Problem>) -> Option<T> {
    read.map_err(|problem| black_box(problem.to_string())).ok()
}

fn value_of(text: &str) -> Option<Value> {
    shown(Document::parse(Source::new("f", text)))?.typed().ok()
}

pub fn yaml(bytes: &[u8]) {
    let Some(source) = shown(decode("f", bytes)) else { return };
    let wide: Vec<u8> =
        format!("\u{feff}{}", source.text).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode("f", &wide).unwrap().text, source.text);

    let text = Value::from(&*source.text);
    let value = shown(Document::parse(source)).map(|document| {
        let value: Value = document.typed().unwrap();
        let flaw = Flaw { path: last_path(&value), ..Flaw::new("cause", "fix") };
        black_box(document.problem(flaw).to_string());
        value
    });
    // What a draft writes reads back the same, unless the one more level is too deep.
    for value in
        value.into_iter().chain([text]).filter(|value| value.to_string().matches(['[', '{']).count() < 60)
    {
        let mut written = tiltyard_draft::Yaml::default();
        written.entry(0, "key", &value);
        let written = written.into_text();
        assert_eq!(value_of(&written), Some(json!({"key": value})), "{written}");
    }
}

fn last_path(value: &Value) -> Vec<String> {
    let last = match value {
        Value::Array(items) => items.last().map(|item| ((items.len() - 1).to_string(), item)),
        Value::Object(fields) => fields.iter().next_back().map(|(key, field)| (key.clone(), field)),
        _ => None,
    };
    last.map_or_else(Vec::new, |(key, inner)| [vec![key], last_path(inner)].concat())
}

pub fn scenario(bytes: &[u8]) {
    let Some(source) = shown(decode("f.yaml", bytes)) else { return };
    shown(Folder::default().load("f", source, &Draw { noise: 0.5, ..Draw::default() }));
}

pub fn settings(bytes: &[u8]) {
    let no_variables = |_: &str| None;
    let Some(source) = shown(decode("f", bytes)) else { return };
    // As a flag. With no colon it would be a path.
    if ["exec:", "a2a:", "script:", "openai:"].iter().any(|kind| source.text.starts_with(kind)) {
        shown(AgentSpec::parse_in(&source.text, &no_variables));
    }
    let (_folder, path) = saved("f.pack.yaml", bytes);
    let name = path.to_str().unwrap();
    shown(tiltyard_mcp::read_servers(&path));
    let Some(document) = shown(Document::parse(source.clone())) else { return };
    shown(AgentSpec::parse_in(name, &no_variables));
    shown(Pack::read(name));
    shown(tiltyard_gate::Gate::read(&path));
    shown(tiltyard_judge::Panel::read(&[name.to_owned()]));
    shown(tiltyard_sandbox::Config::read(&path));
    shown(tiltyard_faults::FaultPlan::of(&document));
    shown(read_mandate(source));
    shown(tiltyard_live::Registration::read(&path));
    shown(document.typed::<tiltyard_signals::Thresholds>());
    shown(document.typed::<tiltyard_trace::Scoring>());
}

pub fn policy(bytes: &[u8]) {
    let Some(source) = shown(decode("f", bytes)) else { return };
    let name = if source.text.contains("package ") { "f.rego" } else { "f.yaml" };
    let read =
        |path: &Path| Ok(if path == name { source.clone() } else { Source::new("r", "package tiltyard") });
    if let Some(policy) = shown(GuardSpec::load(name, read).and_then(|spec| Policy::compile(&spec))) {
        decide(
            &Arc::new(policy),
            "refund_order",
            json!({"order_id": "A1", "amount": 20.5, "to": "a@b.example"}),
        );
    }
    let (_folder, path) = saved("f.yaml", bytes);
    shown(tiltyard_policy::Suite::read(&path, Some("default"))).map(|suite| suite.run());
    shown(tiltyard_policy::CallPlan::read(&path)).map(|plan| plan.check(Arc::clone(&DEFAULT)));
}

pub fn traces(bytes: &[u8]) {
    static OFF: LazyLock<Arc<Policy>> = LazyLock::new(|| Arc::new(Policy::off()));
    let (_folder, path) = saved("f.json", bytes);
    let read = tiltyard_import::read_file(&path);
    assert!(!read.is_empty());
    for recording in read.into_iter().filter_map(shown) {
        let (labels, planted) = (recording.labels.clone(), recording.planted.clone());
        tiltyard_score::grade_recording(&labels, &planted, &tiltyard_runs::events_of(recording, &OFF));
    }
}

/// As `storage.yaml`, as a database's address, and as the password in one.
pub fn storage(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Some(storage) =
        shown(Document::parse(Source::new("f", &*text)).and_then(|file| Storage::of(&file)))
    {
        black_box((storage.archive_after(), storage.retention()));
    }
    _ = text.parse::<Address>().map(|address| black_box(address.to_string()));

    let password: String = bytes.iter().map(|byte| format!("%{byte:02x}")).collect();
    let address: Address = format!("postgres://ana:{password}@db.example/d").parse().unwrap();
    assert_eq!(address.to_string(), "postgres://db.example:5432/d");
}

/// A world with its state, and then lines of `OWNER TOOL ARGUMENTS`.
pub fn worlds(bytes: &[u8]) {
    let [setup, calls] = parts(bytes);
    let Some(setup) = value_of(&setup) else { return };
    let Ok(kind) = typed(&setup["world"]) else { return };
    let Ok(mut world) = World::new(&kind, &setup["state"]) else { return };
    for line in calls.lines() {
        let [owner, tool, args] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { continue };
        let Ok(args) = serde_json::from_str(args) else { continue };
        let call = ToolCall { id: "1".into(), tool: tool.into(), args };
        world.call(&Caller { owner, now_ms: 1_772_443_815_000 }, &call);
    }
    black_box(world.state());
}

/// A pattern, a check, a flag's value or a text, and then what it is tried on.
pub fn patterns(bytes: &[u8]) {
    let [one, other] = parts(bytes);
    let json = |text: &str| serde_json::from_str(text).unwrap_or(Value::from(text));
    let (written, value) = (json(&one), json(&other));
    if let Ok(pattern) = Pattern::try_from(written.clone()) {
        let again = Pattern::try_from(pattern.as_json().clone()).unwrap();
        assert_eq!(pattern.matches(&value), again.matches(&value), "{pattern}");
    }
    _ = typed::<tiltyard_score::Check>(&written).map(|check| black_box(check.to_string()));
    tiltyard_score::at_path(&value, &one);
    tiltyard_trace::covers(&one, &other);
    tiltyard_trace::chinese_number(&one);
    tiltyard_trace::read_reference(&one);
    if let Some(place) = tiltyard_trace::find_planted(&other, &one) {
        assert!(other.get(place).is_some());
    }
    if let Ok(id) = one.parse::<EpisodeId>() {
        assert!(id.to_string().parse::<EpisodeId>().is_ok_and(|again| again == id));
    }
    if let Ok(shard) = one.parse::<Shard>() {
        assert_eq!(shard.to_string().parse::<Shard>().unwrap().to_string(), shard.to_string());
    }
    _ = one.parse::<tiltyard_gate::Confidence>();
    let mut results = Results::default();
    Reference::in_text(&one).for_each(|reference| results.keep(reference.name, &*other));
    results.fill_text(&one);
}
