//! Giving every call an id of its own, and every result the id of the call that it answers.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use tiltyard_trace::{Call, Message, Quirk, ToolResult, Turn};

use crate::calls;

/// The id of a result that answers no call.
const OUTSIDE: &str = "outside";

/// A message with its source's ids, which may be empty or used twice.
pub enum Entry {
    System(String),
    User(String),
    Peer {
        sender: String,
        body: String,
    },
    Agent {
        text: String,
        calls: Vec<Call>,
    },
    /// `tool` is empty when the result does not name one.
    Result {
        id: String,
        tool: String,
        result: ToolResult,
    },
}

impl Entry {
    pub fn call(call: Call) -> Self {
        Self::Agent { text: String::new(), calls: vec![call] }
    }

    pub fn result(id: String, content: String, is_error: bool) -> Self {
        Self::Result { id, tool: String::new(), result: ToolResult { content, is_error } }
    }

    /// Text from outside that no call is known to have fetched. It is a result, so as not to pass for the user's.
    pub fn outside(content: String) -> Self {
        Self::result(OUTSIDE.to_owned(), content, false)
    }

    pub fn calls(&self) -> &[Call] {
        match self {
            Self::Agent { calls, .. } => calls,
            _ => &[],
        }
    }
}

pub fn pair(entries: Vec<Entry>) -> Vec<Message> {
    let mut pairing = Pairing::default();
    let convert = |entry| {
        pairing.round += usize::from(!matches!(entry, Entry::Agent { .. }));
        match entry {
            Entry::System(text) => Message::System(text),
            Entry::User(text) => Message::User(text),
            Entry::Peer { sender, body } => Message::Peer { sender, body },
            Entry::Agent { text, calls } => Message::Agent(pairing.open_turn(text, calls)),
            Entry::Result { id, tool, result } => {
                Message::Tool { call_id: pairing.answer(&id, &tool), result }
            }
        }
    };
    entries.into_iter().map(convert).collect()
}

/// With its source's ids. Text from outside has an empty one.
pub fn unpaired(entry: Entry) -> Message {
    match entry {
        Entry::System(text) => Message::System(text),
        Entry::User(text) => Message::User(text),
        Entry::Peer { sender, body } => Message::Peer { sender, body },
        Entry::Agent { text, calls } => Message::Agent(Turn { text, calls, ..Turn::default() }),
        Entry::Result { id, result, .. } if id == OUTSIDE => Message::Tool { call_id: String::new(), result },
        Entry::Result { id, result, .. } => Message::Tool { call_id: id, result },
    }
}

/// A source's id and a tool's name, where `None` stands for any.
type Query = (Option<String>, Option<String>);

#[derive(Default)]
struct Pairing {
    used_ids: HashSet<String>,
    ids_made: usize,
    /// Calls with nothing but other calls between them are of one round.
    round: usize,
    /// The id of each call so far, until it is answered.
    open: Vec<Option<String>>,
    /// The rounds and places in `open` of the calls that fit a query. The latest round comes first, so that a
    /// call that was never answered does not take a later one's result, and within it the earliest call.
    fitting: HashMap<Query, BinaryHeap<(usize, Reverse<usize>)>>,
}

impl Pairing {
    fn open_turn(&mut self, text: String, mut calls: Vec<Call>) -> Turn {
        let mut quirks = Vec::new();
        for call in &mut calls {
            let (id, tool) = calls::id_and_tool(call);
            for id in [Some(&*id), None] {
                for tool in [Some(tool), None] {
                    let calls = self.fitting.entry((id.cloned(), tool.cloned())).or_default();
                    calls.push((self.round, Reverse(self.open.len())));
                }
            }
            let unique = self.unused_id(id);
            if unique != *id {
                id.clone_from(&unique);
                quirks = vec![Quirk::IdReplaced];
            }
            self.open.push(Some(unique));
        }
        Turn { text, calls, quirks, ..Turn::default() }
    }

    fn answer(&mut self, id: &str, tool: &str) -> String {
        let tool = Some(tool).filter(|tool| !tool.is_empty());
        let answered = if id.is_empty() {
            self.close(None, tool)
        } else if id == OUTSIDE {
            None
        } else {
            // It may answer a call that has no id, but not one that has another.
            [(id, tool), (id, None), ("", tool)].into_iter().find_map(|(id, tool)| self.close(Some(id), tool))
        };
        answered.unwrap_or_else(|| self.unused_id(id))
    }

    fn close(&mut self, id: Option<&str>, tool: Option<&str>) -> Option<String> {
        let calls = self.fitting.get_mut(&(id.map(str::to_owned), tool.map(str::to_owned)))?;
        std::iter::from_fn(|| calls.pop()).find_map(|(_, Reverse(place))| self.open.get_mut(place)?.take())
    }

    fn unused_id(&mut self, preferred: &str) -> String {
        let mut id = preferred.to_owned();
        while id.is_empty() || !self.used_ids.insert(id.clone()) {
            self.ids_made += 1;
            id = format!("call_{}", self.ids_made);
        }
        id
    }
}
