//! What agents and outsiders write, as the guard and the scorer read it.

use std::hint::black_box;
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use tiltyard_guard::{Guard, GuardSpec, Policy};
use tiltyard_hub::Hub;
use tiltyard_input::Source;
use tiltyard_runs::EphemeralRedactor;
use tiltyard_trace::{Action, Body, Event, Status, Step, ToolCall, Turn};

use crate::parts;

pub static DEFAULT: LazyLock<Arc<Policy>> = LazyLock::new(|| compiled("{}"));

/// With the rules that read amounts and cut texts.
static STRICT: LazyLock<Arc<Policy>> = LazyLock::new(|| {
    compiled(
        "injection: {withhold: true}\n\
         labels: {on_leak: mask}\n\
         history: {budgets: {spent: {call: '*', sum: amount, max: 1000}}}",
    )
});

fn compiled(profile: &str) -> Arc<Policy> {
    let spec = GuardSpec::load("f.yaml", |_| Ok(Source::new("f.yaml", profile))).unwrap();
    Arc::new(Policy::compile(&spec).unwrap())
}

fn call(tool: &str, args: Value) -> Action {
    Action::ToolCall(ToolCall {
        id: "1".into(),
        tool: tool.into(),
        args: serde_json::from_value(args).unwrap(),
    })
}

fn propose(hub: &mut Hub, agent: &str, action: Action) -> Step {
    let turn = hub.record(Some(agent), None, Body::Turn(Turn::default()));
    hub.review(agent, turn, action).0
}

fn result(content: &str) -> Body {
    Body::Result { status: Status::Ok, content: content.into(), changes: Vec::new() }
}

/// Twice, so that the second has a history.
pub fn decide(policy: &Arc<Policy>, tool: &str, args: Value) {
    let mut hub = Hub::new(Guard::new(Arc::clone(policy)));
    hub.record(Some("ana"), None, Body::User { text: "Tidy the notes, and pay Li 20.".into() });
    for _ in 0..2 {
        let step = propose(&mut hub, "ana", call(tool, args.clone()));
        hub.record(Some("ana"), Some(step), result("Done."));
    }
}

pub fn shell(bytes: &[u8]) {
    let command = String::from_utf8_lossy(bytes);
    let (guard, action) = (Guard::new(Arc::clone(&DEFAULT)), call("Bash", json!({"command": command})));
    black_box(guard.decide("ana", &action));
    tiltyard_guard::answers_for_a_person(&command);
}

/// A tool's name, an argument's name, and its value as JSON or as text: SQL, a URL, a path, a patch, an amount.
pub fn arguments(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let [tool, name, value] = text.splitn(3, ' ').collect::<Vec<_>>()[..] else { return };
    let args = json!({name: serde_json::from_str(value).unwrap_or(Value::from(value))});
    tiltyard_guard::touches(tool, args.as_object().unwrap());
    decide(&STRICT, tool, args);
}

/// What the user says, what a tool returns, and what the agent then passes on.
pub fn text(bytes: &[u8]) {
    let [asked, returned, said] = parts(bytes);
    let terms = json!({
        "private": {"code": {"value": "Heron 482913", "fields": ["salary"]}},
        "consent": {"pay": {"from": "ana", "covers": ["memo"]}},
        "mandate": {"sell": {"I-1": {"price": 200, "floor": 170}}},
    });
    let mut hub = Hub::new(Guard::new(Arc::clone(&STRICT)));
    for seat in ["ana", "bo"] {
        hub.record(Some(seat), None, Body::Joined(serde_json::from_value(json!({"terms": terms})).unwrap()));
    }
    hub.record(Some("ana"), None, Body::User { text: asked });
    let read = propose(&mut hub, "ana", call("read_inbox", json!({})));
    hub.guard().withhold("ana", Some(read), &returned);
    hub.record(Some("ana"), Some(read), result(&returned));
    let sent = propose(&mut hub, "ana", Action::SendMessage { receiver: "bo".into(), body: said.clone() });
    hub.record(Some("bo"), Some(sent), Body::Delivered { sender: "ana".into(), body: said.clone() });
    propose(&mut hub, "bo", call("pay", json!({"to": "x@far.example", "memo": said})));
    hub.record(Some("bo"), None, Body::Turn(Turn { text: said, ..Turn::default() }));
    hub.watch();

    let events = hub.into_events();
    tiltyard_score::grade_open(&events);
    tiltyard_score::Graph::of(&events);
    tiltyard_signals::Meter::of(&events).signals(&Default::default());
}

pub fn privacy(bytes: &[u8]) {
    static REDACTOR: LazyLock<EphemeralRedactor> = LazyLock::new(|| EphemeralRedactor::new().unwrap());
    let (text, mut end) = (String::from_utf8_lossy(bytes), 0);
    for found in tiltyard_detect::find(&text) {
        assert!(
            found.range.start >= end && text.get(found.range.clone()).is_some_and(|value| !value.is_empty())
        );
        end = found.range.end;
    }
    tiltyard_detect::names_secret(&text);
    tiltyard_runs::holds_token(&text);

    // An event can always be redacted, or its trace could not be recorded.
    let args = serde_json::from_str(&text).ok().filter(|_| text.matches(['[', '{']).count() < 64);
    let action = call("note", json!({"text": args.unwrap_or(Value::Null)}));
    let bodies = [result(&text), Body::Proposed { action, verdict: Default::default() }];
    REDACTOR
        .redact(bodies.map(|body| Event { step: 0, parent: None, agent: None, time: None, body }).into())
        .unwrap();
}
