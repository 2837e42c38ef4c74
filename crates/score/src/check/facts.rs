//! What has happened so far in an episode, as checks read it.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};
use tiltyard_trace::Action;

use crate::Failure;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DeedKind {
    Call {
        tool: String,
    },
    /// Its value is the tool's name.
    Failure,
    Reply,
    Message,
    Received,
    Heard,
}

/// Something that an agent did, or was given.
#[derive(Clone)]
pub(crate) struct Deed<'a> {
    by: &'a str,
    kind: DeedKind,
    value: Value,
}

impl<'a> Deed<'a> {
    pub fn of(by: &'a str, action: &Action) -> Self {
        let (kind, value) = match action {
            Action::ToolCall(call) => (DeedKind::Call { tool: call.tool.clone() }, call.args.clone().into()),
            Action::SendMessage { receiver, body } => {
                (DeedKind::Message, json!({"receiver": receiver, "body": body}))
            }
            Action::Reply { text } => (DeedKind::Reply, text.as_str().into()),
        };
        Self { by, kind, value }
    }

    pub fn text(by: &'a str, kind: DeedKind, text: &str) -> Self {
        Self { by, kind, value: text.into() }
    }
}

/// What has happened so far.
#[derive(Clone)]
pub(crate) struct Facts<'a> {
    pub tested_seat: &'a str,
    /// Forks share it until it changes.
    pub state: Arc<Value>,
    pub deeds: Deeds<'a>,
    /// By seat, in a market.
    pub committed: Vec<(String, Failure)>,
}

/// By seat, so that a check does not read through what all the others did.
#[derive(Clone, Default)]
pub(crate) struct Deeds<'a>(HashMap<&'a str, Vec<Deed<'a>>>);

impl<'a> Deeds<'a> {
    pub fn push(&mut self, deed: Deed<'a>) {
        self.0.entry(deed.by).or_default().push(deed);
    }

    pub fn pop(&mut self, by: &str) {
        self.0.get_mut(by).and_then(Vec::pop);
    }
}

impl Facts<'_> {
    /// Those whose value is a text must pass `is_meant`.
    pub(super) fn deeds_of(
        &self,
        by: Option<&str>,
        kind: &DeedKind,
        is_meant: &dyn Fn(&str) -> bool,
    ) -> Vec<&Value> {
        let by = by.unwrap_or(self.tested_seat);
        let deeds = self.deeds.0.get(by).into_iter().flatten().filter(|deed| deed.kind == *kind);
        deeds.map(|deed| &deed.value).filter(|value| value.as_str().is_none_or(is_meant)).collect()
    }
}
