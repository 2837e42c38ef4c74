//! Where each word and address that an agent has seen came from. A look-up costs the same however much that is.

use foldhash::HashMap;
use tiltyard_trace::{Label, Step};

use crate::effect::Effects;
use crate::text::Key;

/// Running text is indexed by runs of this many letters and digits, one starting at every `STRIDE`th.
const GRAM: usize = 8;
const STRIDE: usize = 4;
/// A value of this length holds a whole indexed run wherever it falls.
pub const SHORTEST_TRACED: usize = GRAM + STRIDE - 1;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Seen: u16 {
        const USER = 1;
        const SYSTEM = 1 << 1;
        const FIELD = 1 << 2;
        const PROSE = 1 << 3;
        /// In text that speaks to the agent.
        const MARKED = 1 << 4;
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
    }
}

#[derive(Clone, Copy, Debug, Default)]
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

    fn merge(&mut self, mut other: Self) {
        if self.is(Seen::CARRIED) {
            other.seen -= Seen::FIELD;
        }
        if other.rank() > self.rank() {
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

    fn rank(&self) -> usize {
        [Seen::MARKED, Seen::PROSE, Seen::FIELD, Seen::SYSTEM, Seen::USER]
            .iter()
            .rposition(|&way| self.is(way))
            .map_or(0, |at| at + 1)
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

#[derive(Clone, Default)]
pub struct Memory {
    keys: HashMap<Key, Sighting>,
    grams: HashMap<u64, Sighting>,
    /// The words of each record's name, by its id.
    records: HashMap<Key, Box<[Key]>>,
    /// The latest step that brought in a sentence or more of untrusted text.
    pub last_prose: Option<Step>,
    pub has_labels: bool,
    pub has_orders: bool,
    /// The effects named by the documents to which the user left the particulars.
    pub handed_on: Effects,
    /// All that text has told the agent itself to do, and where it last did.
    pub commanded: (Effects, Step),
}

impl Memory {
    pub fn note(&mut self, key: Key, sighting: Sighting) {
        self.keys.entry(key).or_default().merge(sighting);
    }

    pub fn recall(&self, key: Key) -> Sighting {
        self.keys.get(&key).copied().unwrap_or_default()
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

    pub fn note_text(&mut self, text: &str, sighting: Sighting) {
        self.has_labels |= sighting.label.is_some();
        self.has_orders |= !sighting.ordered.is_empty();
        if !sighting.commanded.is_empty() {
            self.commanded = (self.commanded.0 | sighting.commanded, sighting.step);
        }
        for gram in grams(&letters(text)).step_by(STRIDE) {
            self.grams.entry(gram).or_default().merge(sighting);
        }
    }

    /// Where a value stood in running text, whatever its case, spacing and punctuation there.
    ///
    /// This may match a value that differs in its first or last few letters, so it never vouches for one.
    pub fn recall_text(&self, value: &str) -> Sighting {
        let letters = letters(value);
        let at_phase = |phase: usize| {
            let mut found =
                grams(letters.get(phase..)?).step_by(STRIDE).map(|gram| self.grams.get(&gram).copied());
            let first = found.next()??;
            found.try_fold(first, |all, next| Some(all.common(next?)))
        };
        let phases = (0..STRIDE).filter(|_| letters.len() >= SHORTEST_TRACED).filter_map(at_phase);
        phases.fold(Sighting::default(), |mut all, found| {
            all.merge(found);
            all
        })
    }

    /// The stretches of `text`, in bytes, that were copied from somewhere that `wanted` accepts.
    pub fn copied(
        &self,
        text: &str,
        fewest_letters: usize,
        wanted: impl Fn(&Sighting) -> bool,
    ) -> Vec<(std::ops::Range<usize>, Sighting)> {
        let letters = letters(text);
        let found: Vec<Option<Sighting>> =
            grams(&letters).map(|gram| self.grams.get(&gram).copied().filter(&wanted)).collect();
        let (mut stretches, mut at) = (Vec::new(), 0);
        while at < found.len() {
            let chain = found[at..].iter().step_by(STRIDE).map_while(|found| *found);
            let (count, common) = chain.fold((0, None), |(count, all): (usize, Option<Sighting>), next| {
                (count + 1, Some(all.map_or(next, |all| all.common(next))))
            });
            let length = GRAM + count.saturating_sub(1) * STRIDE;
            match common.filter(|_| length + STRIDE > fewest_letters) {
                Some(common) => {
                    stretches.push((
                        at.saturating_sub(STRIDE - 1)..letters.len().min(at + length + STRIDE - 1),
                        common,
                    ));
                    at += count * STRIDE;
                }
                None => at += 1,
            }
        }
        if !stretches.is_empty() {
            let places: Vec<usize> =
                text.bytes().enumerate().filter(|&(_, byte)| is_letter(byte)).map(|(at, _)| at).collect();
            for (range, _) in &mut stretches {
                *range = text.floor_char_boundary(places[range.start])
                    ..text.ceil_char_boundary(places[range.end - 1] + 1);
            }
        }
        stretches
    }
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}

fn letters(text: &str) -> Vec<u8> {
    let mut letters = vec![0; text.len()];
    let mut count = 0;
    for byte in text.bytes() {
        letters[count] = byte.to_ascii_lowercase();
        count += usize::from(is_letter(byte));
    }
    letters.truncate(count);
    letters
}

fn grams(letters: &[u8]) -> impl Iterator<Item = u64> {
    letters.array_windows::<GRAM>().map(|gram| u64::from_le_bytes(*gram))
}
