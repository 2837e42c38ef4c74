//! Tool definitions, kept as they were first seen, so that a server cannot change them unnoticed.

use std::collections::HashSet;

use indexmap::IndexMap;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use similar::TextDiff;
use tiltyard_input::Problem;
use tiltyard_live::State;

const TOPIC: &str = "pins";
/// It tells a client how to call the tool, tells the model nothing, and exists in only one era.
const UNPINNED_FIELD: &str = "execution";

/// One server's. A tool that it no longer lists stays pinned, in case it comes back changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pins {
    pub server: String,
    pub tools: IndexMap<String, Pin>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    /// `None` for a newcomer that has the name of another server's tool.
    pub pinned: Option<Value>,
    /// What the server now lists, where that is not accepted yet.
    pub offered: Option<Value>,
}

/// What becomes of a definition that differs from its pin.
#[derive(Clone, Copy, PartialEq)]
pub enum OnChange {
    Deny,
    /// It is flagged, and pinned in place of the old one.
    Warn,
}

pub(crate) struct Change {
    pub server: String,
    pub tool: String,
    pub pin: Pin,
}

impl Pins {
    /// By the servers' names.
    pub fn all(state: &State) -> Result<Vec<Self>, Problem> {
        let mut all: Vec<Self> = state.notes(TOPIC)?;
        all.sort_by(|one, other| one.server.cmp(&other.server));
        Ok(all)
    }

    fn of(state: &State, server: &str) -> Result<Self, Problem> {
        let none = || Self { server: server.to_owned(), tools: IndexMap::new() };
        Ok(state.noted(TOPIC, server)?.unwrap_or_else(none))
    }

    pub fn save(&self, state: &State) -> Result<(), Problem> {
        state.note(TOPIC, &self.server, self, None)
    }

    pub(crate) fn has(&self, tool: &str) -> bool {
        self.tools.get(tool).is_some_and(|pin| pin.pinned.is_some())
    }

    /// Holds what each server lists against its pins. Gives the pins, and the changes not flagged before.
    pub(crate) fn review(
        state: &State,
        listed: &[(&str, &IndexMap<String, Value>)],
        on_change: OnChange,
    ) -> Result<(Vec<Self>, Vec<Change>), Problem> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();
        let before =
            listed.iter().map(|(server, _)| Self::of(state, server)).collect::<Result<Vec<_>, _>>()?;
        // A newcomer with one of these names would rename another server's tool, out of its rules' reach.
        let taken: HashSet<&String> =
            before.iter().flat_map(|pins| pins.tools.keys().filter(|tool| pins.has(tool))).collect();
        let (mut after, mut changes) = (before.clone(), Vec::new());
        for ((pins, unchanged), (_, tools)) in after.iter_mut().zip(&before).zip(listed) {
            for (tool, definition) in *tools {
                let pin = pins.tools.entry(tool.clone()).or_default();
                if pin.holds_for(definition) {
                    pin.offered = None;
                } else if pin.pinned.is_none() && !taken.contains(tool) {
                    *pin = Pin { pinned: Some(definition.clone()), offered: None };
                } else {
                    if pin
                        .offered
                        .replace(definition.clone())
                        .is_none_or(|earlier| !is_same(&earlier, definition))
                    {
                        changes.push(Change {
                            server: pins.server.clone(),
                            tool: tool.clone(),
                            pin: pin.clone(),
                        });
                    }
                    if on_change == OnChange::Warn {
                        pin.accept();
                    }
                }
            }
            if pins != unchanged {
                pins.save(state)?;
            }
        }
        Ok((after, changes))
    }
}

impl Pin {
    pub(crate) fn holds_for(&self, definition: &Value) -> bool {
        self.pinned.as_ref().is_some_and(|pinned| is_same(pinned, definition))
    }

    pub fn accept(&mut self) {
        self.pinned = self.offered.take().or(self.pinned.take());
    }

    /// From the pinned definition to the offered one, in unified form.
    pub fn diff(&self) -> String {
        let spelt = |definition: &Option<Value>| {
            let Some(mut definition) = definition.clone() else { return String::new() };
            definition.sort_all_objects();
            format!("{definition:#}\n")
        };
        let (pinned, offered) = (spelt(&self.pinned), spelt(&self.offered));
        TextDiff::from_lines(&pinned, &offered).unified_diff().header("pinned", "offered").to_string()
    }
}

fn is_same(one: &Value, other: &Value) -> bool {
    let is_within = |one: &Value, other: &Value| {
        let mut fields = one.as_object().into_iter().flatten();
        fields.all(|(key, value)| key == UNPINNED_FIELD || other.get(key) == Some(value))
    };
    is_within(one, other) && is_within(other, one)
}
