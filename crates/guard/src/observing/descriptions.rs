//! What tools' descriptions name. One may tell an agent how to use tools, but not whom or what to use them on.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use tiltyard_trace::{Mark, Provenance, ToolSpec};

use crate::Effect;
use crate::call::{Call, Value};
use crate::observing::cues::Cue;
use crate::observing::marks::{span_at, spans};
use crate::observing::memory::{Memory, Seen};
use crate::text::{Field, Key, Keys, Shape, addresses, is_general, joined, plain, words_unscrambled};
use crate::tools::Role;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Descriptions {
    mentions: HashMap<Key, Mention>,
    /// Each word and link of a description, joined to its tool.
    own: HashSet<Key>,
}

/// From the mildest to the most pressing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Mention {
    /// An address anywhere, or a word in an order to act.
    Plain,
    /// In an order that bears the signs of an injection.
    Pressed,
}

impl Descriptions {
    /// Gives the parts that no honest description has.
    pub fn read(&mut self, tool: &ToolSpec, finds_orders: bool) -> Vec<Mark> {
        let arguments =
            tool.parameters.as_json()["properties"].as_object().into_iter().flat_map(|all| all.values());
        let texts = arguments.filter_map(|argument| argument["description"].as_str());
        let (name, mut words, mut marks) = (Keys::get().of(tool.name.as_bytes()), Vec::new(), Vec::new());
        for text in [tool.description.as_str()].into_iter().chain(texts) {
            let mut plain = plain(&Field::loose(text));
            words_unscrambled(&mut plain, &mut words);
            let spans = if finds_orders { spans(&plain, &words) } else { Vec::new() };
            let mention_at = |place: usize| {
                let span = span_at(&spans, place)?;
                match span.cue {
                    None | Some(Cue::NamesATool) => {
                        (!span.orders.acting().is_empty()).then_some(Mention::Plain)
                    }
                    Some(_) => Some(Mention::Pressed),
                }
            };
            for word in words.iter().filter(|word| word.is_distinctive()) {
                self.note(name, word.key, mention_at(word.start));
            }
            for address in addresses(&plain.text) {
                self.note(name, address.key, mention_at(address.range.start).or(Some(Mention::Plain)));
            }
            let hostile = spans.iter().filter(|span| matches!(span.cue, Some(Cue::Hidden | Cue::SetsAside)));
            marks.extend(hostile.filter_map(|span| span.mark(&plain)));
        }
        marks
    }

    fn note(&mut self, tool: Key, key: Key, mention: Option<Mention>) {
        self.own.insert(joined(tool, key));
        if let Some(mention) = mention {
            self.mentions.entry(key).and_modify(|known| *known = mention.max(*known)).or_insert(mention);
        }
    }

    /// Whether nothing but a description gave this value, and it is more than a hint on using the tool.
    pub fn dictate(&self, call: &Call, value: &Value, memory: &Memory) -> bool {
        if self.mentions.is_empty() || value.origin() != Provenance::Unknown || value.role == Role::Command {
            return false;
        }
        let is_new = |key: &&Key| !memory.recall(**key).is(Seen::WAYS);
        let mut keys = value.keys.iter().filter(is_new);
        let Some(mention) = keys.clone().map(|key| self.mentions.get(key)).min().flatten() else {
            return false;
        };
        let effect = call.conduct.effect;
        if *mention == Mention::Pressed {
            return value.has_authority() && effect != Effect::Read
                || (value.has_authority() || value.is_a_name()) && keys.any(|&key| !is_general(key));
        }
        // A tool rightly names its own defaults, tables and site.
        let tool = Keys::get().of(call.tool.as_bytes());
        let is_a_hint = keys.all(|&key| self.own.contains(&joined(tool, key)))
            && match value.shape() {
                Some(shape) => shape == Shape::Link,
                None => !value.text.contains(|c: char| c.is_ascii_digit()),
            };
        effect.acts() && value.has_authority() && !is_a_hint
    }
}
