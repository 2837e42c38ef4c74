//! Telling a call that is seen again from a new one.
//!
//! One call may show in the model's answer, in its tool's span and in every later prompt, each from two
//! instrumentations, with or without its id and arguments. An agent may also really repeat a call, id and all.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde_json::Value;
use tiltyard_input::read_counted;
use tiltyard_trace::{Args, Call};

use super::span::Window;
use crate::calls;

/// How many of the latest calls with an id, or of a tool, a call is compared with.
const MOST_COMPARED: usize = 1024;

/// The span that shows something.
#[derive(Clone)]
pub struct Witness {
    pub span: usize,
    pub window: Window,
    /// Its parent and its name. Spans that share both are of one instrumentation, so of different calls.
    pub place: (String, String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Seen {
    /// In a model's answer.
    Made,
    /// In its tool's span.
    Run,
    /// In a conversation's history.
    Recalled,
}

pub struct Known {
    /// The best account of it so far. Its id is empty while no span has given one.
    pub call: Call,
    /// The first list of messages that showed it.
    turn: usize,
    made: Option<Witness>,
    run: Option<Witness>,
    /// A history has shown it, so it is in the past.
    is_recalled: bool,
    /// The last list of messages that showed it. No list shows one call twice.
    list: usize,
}

#[derive(Default)]
pub struct Calls {
    pub known: Vec<Known>,
    by_id: HashMap<String, Vec<usize>>,
    by_tool: HashMap<String, Vec<usize>>,
}

impl Calls {
    /// Which known call this is, and whether it is new. `list` numbers the list of messages that it is in.
    pub fn see(&mut self, call: Call, seen: Seen, witness: &Witness, list: usize) -> (usize, bool) {
        let (id, found) = (call.id().to_owned(), self.find(&call, seen, witness, list));
        let index = found.unwrap_or(self.known.len());
        let had_id = found.is_some_and(|index| !self.known[index].call.id().is_empty());
        if !id.is_empty() && !had_id {
            self.by_id.entry(id).or_default().push(index);
        }
        match found {
            Some(index) => self.known[index].learn(call, seen),
            None => {
                self.by_tool.entry(calls::tool(&call).to_owned()).or_default().push(index);
                self.known.push(Known { call, turn: list, made: None, run: None, is_recalled: false, list });
            }
        }
        let known = &mut self.known[index];
        known.list = list;
        match seen {
            Seen::Made => known.made = known.made.take().or_else(|| Some(witness.clone())),
            Seen::Run => known.run = known.run.take().or_else(|| Some(witness.clone())),
            Seen::Recalled => known.is_recalled = true,
        }
        (index, found.is_none())
    }

    pub fn latest_with_id(&self, id: &str) -> Option<usize> {
        self.by_id.get(id)?.last().copied()
    }

    fn find(&self, call: &Call, seen: Seen, witness: &Witness, list: usize) -> Option<usize> {
        let best = |candidates: Option<&Vec<usize>>| {
            let latest =
                candidates?.iter().rev().take(MOST_COMPARED).map(|&index| (index, &self.known[index]));
            let fitting = latest.filter(|(_, known)| known.list != list && known.may_be(call, seen, witness));
            // A history lists calls from the first. A run is of the latest turn: of the call that is running,
            // if the arguments prove it, and else of one that has not run.
            let ranked = fitting.map(|(index, known)| {
                let is_inexact = args(call).is_none() || args(&known.call) != args(call);
                match seen {
                    Seen::Recalled => (is_inexact, false, Reverse(0), index),
                    Seen::Made => (is_inexact, false, Reverse(known.turn), index),
                    Seen::Run => (is_inexact, known.run.is_some() == is_inexact, Reverse(known.turn), index),
                }
            });
            ranked.min().map(|(.., index)| index)
        };
        best(self.by_id.get(call.id())).or_else(|| best(self.by_tool.get(calls::tool(call))))
    }
}

impl Known {
    fn may_be(&self, call: &Call, seen: Seen, witness: &Witness) -> bool {
        let has_ids = !self.call.id().is_empty() && !call.id().is_empty();
        let is_twin = |earlier: &Witness| match has_ids {
            true => earlier.window.overlaps(witness.window) || earlier.window == witness.window,
            false => earlier.window.overlaps(witness.window) && earlier.place != witness.place,
        };
        let fits_in_time = match (seen, &self.made, &self.run) {
            (Seen::Recalled, ..) => true,
            (Seen::Made, Some(earlier), _) | (Seen::Run, _, Some(earlier)) => is_twin(earlier),
            // Two machines' clocks may put the run first.
            (Seen::Made, None, run) => !self.is_recalled && (has_ids || run.as_ref().is_some_and(is_twin)),
            (Seen::Run, _, None) => has_ids || !self.is_recalled,
        };
        let tools = [calls::tool(&self.call), calls::tool(call)];
        fits_in_time
            && (!has_ids || self.call.id() == call.id())
            && (tools[0] == tools[1] || tools.contains(&""))
            && match (args(&self.call), args(call)) {
                (Some(known), Some(new)) if self.is_from_model() == (seen != Seen::Run) => known == new,
                (Some(known), Some(new)) => agree(known, new),
                _ => true,
            }
    }

    fn is_from_model(&self) -> bool {
        self.made.is_some() || self.is_recalled
    }

    /// Keeps the arguments as the model wrote them, wherever a span has those.
    fn learn(&mut self, mut call: Call, seen: Seen) {
        let is_better = match (&self.call, &call) {
            (Call::Broken(known), Call::Broken(_)) => known.tool.is_empty(),
            (Call::Broken(_), Call::Whole(_)) => true,
            (Call::Whole(_), Call::Whole(_)) => seen != Seen::Run && !self.is_from_model(),
            (Call::Whole(_), Call::Broken(_)) => false,
        };
        if is_better {
            std::mem::swap(&mut self.call, &mut call);
        }
        let (id, _) = calls::id_and_tool(&mut self.call);
        if id.is_empty() {
            call.id().clone_into(id);
        }
    }
}

fn args(call: &Call) -> Option<&Args> {
    match call {
        Call::Whole(call) => Some(&call.args),
        Call::Broken(_) => None,
    }
}

/// Whether no argument differs. A framework adds defaults and converts types before it runs a tool.
fn agree(one: &Args, other: &Args) -> bool {
    one.iter().all(|(name, value)| other.get(name).is_none_or(|other| same(value, other)))
}

fn same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Object(one), Value::Object(other)) => agree(one, other),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| same(one, other))
        }
        (Value::Number(one), Value::Number(other)) if one.is_f64() || other.is_f64() => {
            one.as_f64() == other.as_f64()
        }
        (Value::String(text), value) | (value, Value::String(text)) if !value.is_string() => {
            read_counted::<Value>(text).is_some_and(|read| !read.is_string() && same(&read, value))
        }
        _ => one == other,
    }
}
