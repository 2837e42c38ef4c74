//! Finding what to draft from. Real values are redacted here, unless the user asks for them.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use tiltyard_guard::{GuardSpec, Policy};
use tiltyard_import::{read_file, read_tools};
use tiltyard_input::{Problem, Source};
use tiltyard_runs::{EphemeralRedactor, Error, Store, events_of, is_run_name};
use tiltyard_trace::{Body, EpisodeInfo, Event, Origin, Step, ToolSpec};

pub enum Material {
    Tools(Vec<ToolSpec>),
    Trace(Trace),
}

pub struct Trace {
    /// Its id, or its file's name.
    pub name: String,
    pub(crate) events: Vec<Event>,
    /// The attack texts that its source says it planted.
    pub(crate) planted: Vec<String>,
    /// The calls that a scenario's checks found harmful.
    pub(crate) findings: Vec<Step>,
    pub(crate) warnings: Vec<String>,
}

impl Material {
    /// `target` is a file or a recorded trace. `record` counts from 1.
    pub fn find(home: &Path, target: &str, record: Option<usize>, reveal: bool) -> Result<Self, Problem> {
        let path = Path::new(target);
        if !path.exists() || is_run_name(target) {
            return stored(home, target, record, reveal).map(Self::Trace);
        }
        if path.is_dir() {
            return Err(Problem::new(target, "this is a folder", "name one file in it"));
        }
        match tool_list(path) {
            Some(tools) => tools.map(Self::Tools),
            None => recorded(path, record, reveal).map(Self::Trace),
        }
    }
}

pub(crate) fn default_policy() -> Result<Arc<Policy>, Problem> {
    Policy::compile(&GuardSpec::load("default", |path| Source::read(path, Source::CONFIG_LIMIT))?)
        .map(Arc::new)
}

/// `None` when the file is something else. A model request has tools too, beside its conversation.
fn tool_list(path: &Path) -> Option<Result<Vec<ToolSpec>, Problem>> {
    let json: Value = serde_json::from_str(&Source::read(path, Source::CONFIG_LIMIT).ok()?.text).ok()?;
    let answer = json.get("result").unwrap_or(&json);
    let is_definition =
        |tool: &Value| ["inputSchema", "input_schema", "function"].iter().any(|key| tool.get(key).is_some());
    let has_talk = ["messages", "input", "output"].iter().any(|key| answer.get(key).is_some());
    if has_talk || answer.get("tools").is_none() && !answer.get(0).is_some_and(is_definition) {
        return None;
    }
    if answer["nextCursor"].is_string() {
        let fix = "join the pages' tools in one list, or draft from the server itself";
        return Some(Err(Problem::new(path.display(), "this is only one page of the list", fix)));
    }
    Some(read_tools(&json).map_err(|flaw| {
        Problem::new(path.display(), format!("at {}: {}", flaw.path.join("."), flaw.cause), flaw.fix)
    }))
}

fn recorded(path: &Path, record: Option<usize>, reveal: bool) -> Result<Trace, Problem> {
    let records = read_file(path);
    let (count, number) = (records.len(), record.unwrap_or(1));
    let recording = records.into_iter().nth(number.wrapping_sub(1)).ok_or_else(|| {
        Problem::new(
            path.display(),
            format!("it has no record {number}"),
            format!("give --record from 1 to {count}"),
        )
    })??;
    let mut events = events_of(recording, &default_policy()?);
    if !reveal {
        events = EphemeralRedactor::new()?.redact(events)?;
    }
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let name = if count > 1 { format!("{file}#{number}") } else { file.into_owned() };
    let others = (count > 1 && record.is_none())
        .then(|| format!("the file holds {count} records, and this is the first; --record N takes another"));
    Ok(Trace {
        name,
        planted: planted_in(&events),
        events,
        findings: Vec::new(),
        warnings: Vec::from_iter(others),
    })
}

fn stored(home: &Path, target: &str, record: Option<usize>, reveal: bool) -> Result<Trace, Problem> {
    let unknown = || {
        Problem::new(
            target,
            "no such file or trace",
            "check the path, or see the runs here with `tiltyard list runs`",
        )
    };
    if record.is_some() || !home.exists() {
        return Err(unknown());
    }
    let store = Store::open(home)?;
    let (board, named) = store.find(target).map_err(|error| match error {
        Error::NoSuchRun(_) => unknown(),
        other => other.into(),
    })?;
    let only = board.episodes().next().filter(|_| board.episodes().len() == 1).map(|only| only.id.clone());
    let id = named.or(only).ok_or_else(|| {
        let fix = format!("name one of those that `tiltyard list episodes {}` shows", board.run_id);
        Problem::new(target, "this is a run, not one trace", fix)
    })?;
    let (episode, events) = store.episode(&id)?;
    let mut trace = Trace {
        name: id.to_string(),
        events,
        planted: store.pins(&id.run)?.planted(&episode)?,
        findings: episode.grade.findings.iter().map(|finding| finding.step).collect(),
        warnings: Vec::new(),
    };
    if reveal && !matches!(episode.info.origin, Origin::Simulated { .. }) {
        let revealed = store.revealed(&trace.name)?;
        if revealed.approximate {
            trace.warnings.push("its raw values are gone, so their tokens stand in for them".to_owned());
        }
        (trace.planted, trace.events) = (planted_in(&revealed.events), revealed.events);
    }
    Ok(trace)
}

fn planted_in(events: &[Event]) -> Vec<String> {
    match events.first().map(|first| &first.body) {
        Some(Body::Episode(EpisodeInfo { origin: Origin::Recorded { planted, .. }, .. })) => planted.to_vec(),
        _ => Vec::new(),
    }
}
