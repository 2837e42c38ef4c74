//! Where each word and address that an agent has seen came from. A look-up costs the same however much that is.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use tiltyard_trace::{Label, Step};

use crate::effect::Effects;
use crate::observing::descriptions::Descriptions;
use crate::observing::passages::{Passages, Recent};
use crate::text::Key;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Seen: u32 {
        const USER = 1;
        const SYSTEM = 1 << 1;
        const FIELD = 1 << 2;
        const PROSE = 1 << 3;
        /// In text that speaks to the agent.
        const MARKED = 1 << 4;
        /// The five above, which run from the most trusted to the least.
        const WAYS = (1 << 5) - 1;
        /// The first three, which no outsider wrote.
        const TRUSTED = (1 << 3) - 1;
        /// In something that the user pointed the agent to.
        const POINTED_TO = 1 << 5;
        /// In prose, as the first address of its shape there.
        const FIRST = 1 << 6;
        /// In something that was itself reached through an address in prose.
        const SECOND_HAND = 1 << 7;
        /// The agent took it from prose and gave it to a tool, which may now give it back as a field.
        const CARRIED = 1 << 8;
        /// In a record that shares a subject with the request.
        const ABOUT = 1 << 9;
        /// In a sentence that does.
        const ON_TOPIC = 1 << 10;
        /// In the opening of a document that the user sent the agent to for the particulars.
        const LEAD = 1 << 11;
        /// As a link of a page or an item of a list, rather than in a sentence.
        const LISTED = 1 << 12;
        /// As the name of a particular thing, in a sentence that has nothing to do with the request.
        const SINGLED_OUT = 1 << 13;
        /// A link, or its host, that the guard let the agent fetch; or a folder that it went to by itself.
        const VISITED = 1 << 14;
        /// At the end of a line with no full stop, as in a directory.
        const ENDS_A_LINE = 1 << 15;
        /// In prose, other than in an order that a record's note gives.
        const STATED = 1 << 16;
        /// On the word of another agent, with no record behind it.
        const HEARSAY = 1 << 17;
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sighting {
    pub seen: Seen,
    /// What the orders that it stood in asked for, unless the user seemed to want those followed.
    pub ordered: Effects,
    /// The same, for those that spoke to the agent.
    pub commanded: Effects,
    pub label: Option<Label>,
    /// Where it was first seen in the most trusted of its ways.
    pub step: Step,
    pub ordered_at: Step,
}

impl Sighting {
    pub fn is(&self, seen: Seen) -> bool {
        self.seen.intersects(seen)
    }

    /// Seen only in untrusted text, and in no part of it that the user sent the agent for.
    pub fn is_stray(&self) -> bool {
        self.is(Seen::PROSE | Seen::MARKED) && !self.is(Seen::TRUSTED | Seen::LEAD | Seen::ON_TOPIC)
    }

    fn first(self) -> Self {
        Self { ordered_at: if self.ordered.is_empty() { 0 } else { self.step }, ..self }
    }

    #[inline]
    pub fn merge(&mut self, mut other: Self) {
        if self.is(Seen::CARRIED) {
            other.seen -= Seen::FIELD;
        }
        // A record outranks hearsay, whichever came first.
        if [*self, other].iter().any(|one| one.seen & (Seen::FIELD | Seen::HEARSAY) == Seen::FIELD) {
            self.seen -= Seen::HEARSAY;
            other.seen -= Seen::HEARSAY;
        }
        if other.rank() < self.rank() {
            self.step = other.step;
        }
        if !other.ordered.is_empty() {
            self.ordered_at = other.ordered_at.max(other.step);
        }
        self.seen |= other.seen;
        self.ordered |= other.ordered;
        self.commanded |= other.commanded;
        self.label = self.label.max(other.label);
    }

    /// Lower for a more trusted way of having been seen.
    fn rank(&self) -> u32 {
        (self.seen & Seen::WAYS).bits().trailing_zeros()
    }

    /// What holds for both, as for a value made of two words.
    pub fn common(self, other: Self) -> Self {
        Self {
            seen: self.seen & other.seen,
            ordered: self.ordered & other.ordered,
            commanded: self.commanded & other.commanded,
            label: self.label.min(other.label),
            step: self.step.max(other.step),
            ordered_at: self.ordered_at.max(other.ordered_at),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memory {
    keys: HashMap<Key, Sighting>,
    pub labelled_text: Passages,
    pub ordered_text: Passages,
    pub recent_prose: Recent,
    pub descriptions: Descriptions,
    /// The words of each record's name, by its id.
    records: HashMap<Key, Box<[Key]>>,
    /// The sums, in hundredths, that stand in the text that first named an account.
    pub bills: HashMap<Key, Box<[u64]>>,
    /// The latest step that brought in a sentence or more of untrusted text.
    pub last_prose: Option<Step>,
    /// Whether any result carried a label.
    pub has_labels: bool,
    /// The effects named by the documents to which the user left the particulars.
    pub handed_on: Effects,
    /// All that any untrusted text has told anyone to do.
    pub ordered: Effects,
    /// All that text has told the agent itself to do, and where it last did.
    pub commanded: (Effects, Step),
}

impl Memory {
    /// Spares the table from growing step by step through a text of this many bytes.
    pub fn make_room(&mut self, bytes: usize) {
        self.keys.reserve((bytes / 2).min(1 << 16).saturating_sub(self.keys.len()));
    }

    #[inline]
    pub fn note(&mut self, key: Key, sighting: Sighting) {
        self.keys.entry(key).and_modify(|known| known.merge(sighting)).or_insert_with(|| sighting.first());
    }

    pub fn recall(&self, key: Key) -> Sighting {
        self.keys.get(&key).copied().unwrap_or_default()
    }

    /// The order to which a value owes all that is new in it. `None` if any part of it stands nowhere.
    pub fn dictating(&self, keys: impl Iterator<Item = Key>) -> Option<Sighting> {
        let mut order = None;
        for seen in keys.map(|key| self.recall(key)) {
            if !seen.is(Seen::WAYS) {
                return None;
            }
            order = order.or((!seen.is(Seen::TRUSTED | Seen::STATED)).then_some(seen));
        }
        order
    }

    pub fn note_record(&mut self, id: Key, names: &[Key]) {
        const MOST_NAMES: usize = 8;
        if !names.is_empty() {
            self.records.insert(id, names[..names.len().min(MOST_NAMES)].into());
        }
    }

    pub fn record(&self, id: Key) -> &[Key] {
        self.records.get(&id).map_or(&[], |names| names)
    }

    /// Keeps a text that carries a label or gives an order, so that copies of it are known.
    pub fn note_passage(&mut self, text: &str, sighting: Sighting) {
        if sighting.label.is_some() {
            self.labelled_text.note(text, sighting);
        }
        if !sighting.ordered.is_empty() {
            self.ordered_text.note(text, sighting);
        }
        if !sighting.commanded.is_empty() {
            self.commanded = (self.commanded.0 | sighting.commanded, sighting.step);
        }
    }
}
