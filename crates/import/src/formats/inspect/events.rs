//! A sample's events. They define its tools, and hold the calls that its final messages lack: those of
//! sub-agents, and those that were trimmed away.

use std::collections::{HashMap, HashSet, VecDeque};

use tiltyard_input::Flaw;

use super::attachments::Attachments;
use crate::json::{Json, Object};
use crate::pairing::Entry;
use crate::tools::Tools;
use crate::{blocks, calls};

pub struct Events<'a> {
    attachments: &'a mut Attachments,
    tools: Tools,
    /// For each id, the entries with such a call that no event has shown yet.
    in_messages: HashMap<String, VecDeque<usize>>,
    /// The calls that a model made and that have not run yet, and for each whether the messages lack it.
    proposed: HashMap<String, VecDeque<bool>>,
    /// What the messages lack, by the entry that it goes before.
    placed: HashMap<usize, Vec<Entry>>,
    /// What they lack since the last call that they have.
    unplaced: Vec<Entry>,
    scoring: Scoring,
}

impl<'a> Events<'a> {
    pub fn new(entries: &[Entry], attachments: &'a mut Attachments) -> Self {
        let mut in_messages: HashMap<_, VecDeque<_>> = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            for call in entry.calls() {
                in_messages.entry(call.id().to_owned()).or_default().push_back(index);
            }
        }
        let (proposed, placed, unplaced, scoring) = Default::default();
        Self { attachments, tools: Tools::partial(), in_messages, proposed, placed, unplaced, scoring }
    }

    pub fn read(&mut self, event: Json) -> Result<(), Flaw> {
        event.check_case(&["event"])?;
        let kind = event.str_at("event").to_owned();
        if self.scoring.includes(&kind, &event) {
            return Ok(());
        }
        let mut event = event.object()?;
        let nested = event.optional("events", Ok)?;
        match &*kind {
            "model" => self.read_model(event)?,
            "tool" => self.read_tool(event)?,
            _ => {}
        }
        let read_nested = |nested: Json| nested.each(|event| self.read(event)).map(drop);
        nested.map_or(Ok(()), read_nested).map_err(|flaw| flaw.within("events"))
    }

    fn read_model(&mut self, mut event: Object) -> Result<(), Flaw> {
        event.each("tools", |tool| match self.tools.has(tool.str_at("name")) {
            true => Ok(()),
            false => self.tools.read("", self.attachments.resolve(tool)?),
        })?;
        let read_choice = |choice: Json| {
            let Some(mut message) = choice.object()?.optional("message", Json::object)? else {
                return Ok(());
            };
            let made = message.each("tool_calls", |call| {
                let id = call.str_at("id").to_owned();
                let is_lacking = self.add_call(call)?;
                self.proposed.entry(id).or_default().push_back(is_lacking);
                Ok(())
            });
            made.map(drop).map_err(|flaw| flaw.within("message"))
        };
        event.optional("output", |output| output.object()?.each("choices", read_choice)).map(drop)
    }

    fn read_tool(&mut self, event: Object) -> Result<(), Flaw> {
        event.check_case(&["id", "result", "error"])?;
        let id = event.get("id").and_then(Json::as_str).unwrap_or_default().to_owned();
        let (outcome, call) = event.0.into_iter().partition(|(key, _)| key == "result" || key == "error");
        let is_lacking = match self.proposed.get_mut(&id).and_then(VecDeque::pop_front) {
            Some(is_lacking) => is_lacking,
            None => self.add_call(Json::Object(Object(call)))?,
        };
        if is_lacking {
            let mut outcome = self.attachments.resolve(Json::Object(Object(outcome)))?.object()?;
            self.unplaced.extend(blocks::take_outcome(&mut outcome, id, &["result"])?);
        }
        Ok(())
    }

    /// Whether the messages lack this call.
    fn add_call(&mut self, call: Json) -> Result<bool, Flaw> {
        let entry = self.in_messages.get_mut(call.str_at("id")).and_then(VecDeque::pop_front);
        match entry {
            Some(entry) => self.placed.entry(entry).or_default().append(&mut self.unplaced),
            None => self.unplaced.push(Entry::call(calls::read(self.attachments.resolve(call)?)?)),
        }
        Ok(entry.is_none())
    }

    /// Adds what the messages lack, before the next call that they have, or else before the last reply.
    pub fn complete(mut self, entries: Vec<Entry>) -> (Vec<Entry>, Tools) {
        let ends_in_reply = matches!(entries.last(), Some(Entry::Agent { calls, .. }) if calls.is_empty());
        let end = entries.len() - usize::from(ends_in_reply);
        self.placed.entry(end).or_default().append(&mut self.unplaced);
        let mut complete = Vec::new();
        for (index, entry) in entries.into_iter().map(Some).chain([None]).enumerate() {
            complete.extend(self.placed.remove(&index).into_iter().flatten().chain(entry));
        }
        (complete, self.tools)
    }
}

/// What a scorer's model does is not the agent's conduct. Logs mark it with spans, and early ones with steps.
#[derive(Default)]
struct Scoring {
    spans: HashSet<String>,
    is_in_step: bool,
}

impl Scoring {
    fn includes(&mut self, kind: &str, event: &Json) -> bool {
        let is_scorer = event.str_at("type") == "scorer";
        if kind == "step" && is_scorer {
            self.is_in_step = event.str_at("action") == "begin";
        } else if kind == "span_begin" && (is_scorer || self.spans.contains(event.str_at("parent_id"))) {
            self.spans.extend(event.get("id").and_then(Json::as_str).map(str::to_owned));
        }
        self.is_in_step || self.spans.contains(event.str_at("span_id"))
    }
}
