//! What a Rego rule is told of an action.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tiltyard_trace::{Action, Label, Verdict};

use crate::agent::AgentState;
use crate::call::Call;
use crate::config::spec::RegoFile;

pub(crate) struct Facts<'a> {
    pub sender: &'a str,
    pub action: &'a Action,
    pub agent: &'a AgentState,
    pub call: &'a Call<'a>,
    pub verdict: &'a Verdict,
    pub label: Option<Label>,
}

/// Its value is `None` where the kind of action has no such field.
type Field = (&'static str, fn(&Facts) -> Option<Value>);

const FIELDS: [Field; 16] = [
    ("action", |it| Some(json!(if it.message().is_some() { "send_message" } else { "tool_call" }))),
    ("receiver", |it| it.message().map(|(receiver, _)| json!(receiver))),
    ("message", |it| it.message().map(|(_, body)| json!({"body": body}))),
    ("tool", |it| it.message().is_none().then(|| json!(it.call.tool))),
    ("args", |it| it.message().is_none().then(|| json!(it.call.args))),
    ("sender", |it| Some(json!(it.sender))),
    ("effect", |it| Some(json!(it.call.conduct.effect))),
    ("operation", |it| Some(json!(it.call.conduct.operation))),
    ("reversible", |it| Some(json!(it.call.conduct.reversible))),
    ("origins", |it| Some(it.origins())),
    ("on_behalf_of", |it| Some(json!(it.verdict.on_behalf_of))),
    ("trust", |it| Some(json!(it.verdict.trust))),
    ("label", |it| Some(json!(it.label))),
    ("risk", |it| Some(json!(it.verdict.risk))),
    ("read_untrusted", |it| Some(json!(it.agent.memory.last_prose.is_some()))),
    ("counters", |it| Some(it.counters())),
];

/// The fields that a policy may read. Building all the others takes longer than running most rules.
pub(super) struct Input(Vec<Field>);

impl Input {
    pub fn read_by(files: &[RegoFile]) -> Self {
        let uses = || files.iter().flat_map(|file| file.text.split("input").skip(1));
        let may_read = |after_input: &str, name: &str| match after_input.strip_prefix('.') {
            Some(field) if field.starts_with(|c: char| c.is_ascii_alphabetic()) => field.starts_with(name),
            _ => true,
        };
        Self(FIELDS.into_iter().filter(|(name, _)| uses().any(|after| may_read(after, name))).collect())
    }

    pub fn of(&self, facts: &Facts) -> regorus::Value {
        Value::from_iter(self.0.iter().filter_map(|(name, value)| Some((*name, value(facts)?)))).into()
    }
}

impl Facts<'_> {
    fn message(&self) -> Option<(&str, &str)> {
        match self.action {
            Action::SendMessage { receiver, body } => Some((receiver, body)),
            _ => None,
        }
    }

    fn origins(&self) -> Value {
        json!(BTreeMap::from_iter(self.verdict.origins.iter().map(|found| (&found.argument, found.origin))))
    }

    fn counters(&self) -> Value {
        let tallies = &self.agent.tallies;
        let calls = BTreeMap::from_iter(tallies.iter().map(|(tool, tally)| (tool, tally.allowed)));
        let interruptions: u64 = tallies.values().map(|tally| tally.interrupted).sum();
        json!({"calls": calls, "interruptions": interruptions})
    }
}
