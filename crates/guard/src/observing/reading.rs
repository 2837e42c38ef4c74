//! Taking in what an agent is told: who said each thing, and which parts give it orders.

use serde::{Deserialize, Serialize};
use tiltyard_trace::{Label, Mark, Step, find_planted, most_specific};

use crate::Profile;
use crate::config::profile::Trust;
use crate::observing::marks::spans;
use crate::observing::memory::{Memory, Seen, Sighting};
use crate::observing::prose::Prose;
use crate::observing::request::Request;
use crate::text::{
    self, Address, Class, Field, Plain, Shape, Word, addresses, fields, name_words, plain, plain_words,
    range_in, whole_address, words_unscrambled,
};

/// The names that a record gives to the document that it holds.
const MAIN_TEXTS: [&str; 6] = ["", "body", "text", "content", "message", "description"];
pub const WITHHELD: &str = "[withheld by the guard]";
/// A field with more words than this is prose.
const MOST_WORDS_IN_A_NAME: usize = 5;

/// Where a result came from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Source {
    pub trust: Trust,
    /// `POINTED_TO` and `SECOND_HAND`, where they apply.
    pub reached: Seen,
    pub label: Option<Label>,
}

impl Source {
    pub const UNKNOWN: Self = Self { trust: Trust::Untrusted, reached: Seen::empty(), label: None };
}

impl Memory {
    /// Takes in text that is trusted as it stands.
    pub fn read_trusted(&mut self, text: &str, words: &[Word], sighting: Sighting) {
        for word in words {
            self.note(word.key, sighting);
        }
        for address in addresses(text) {
            self.note_address(&address, sighting);
        }
    }

    pub fn note_address(&mut self, address: &Address, sighting: Sighting) {
        self.note(address.key, sighting);
        address.host.into_iter().for_each(|host| self.note(host, sighting));
    }
}

/// Reads one result, or one message from another agent.
pub struct Reader<'a> {
    pub memory: &'a mut Memory,
    pub request: &'a Request,
    pub profile: &'a Profile,
    pub source: Source,
    pub step: Step,
    pub author: Author,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    Outsider,
    /// An outsider, quoted by an agent of this trace. What spoke to an agent has been taken out.
    Quoted,
    /// Such an agent itself. Its orders are weighed by its rights, and not as strays.
    Peer,
}

impl Reader<'_> {
    /// Gives the parts that speak to the agent.
    pub fn read(mut self, content: &str) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut known_keys: Vec<(&str, Class, Option<Label>)> = Vec::new();
        let (fields, mut words, mut names) = (fields(content), Vec::new(), Vec::new());
        self.memory.make_room(content.len());
        let is_one_record =
            fields.iter().all(|field| field.record == fields[0].record) && !content.starts_with(['[', '-']);
        for record in fields.chunk_by(|field, next| field.record == next.record) {
            let (mut id, mut seen, mut has_an_account) = (None, self.source.reached, false);
            names.clear();
            // A document that was opened by name is the one meant. Among a list of records, only some are.
            let is_named = |field: &Field| self.request.is_to_be_obeyed(&text::words(field.text));
            let is_obeyed = self.request.obeys_a_document
                && self.source.reached == Seen::POINTED_TO
                && (self.source.trust == Trust::Untrusted || is_one_record || record.iter().any(is_named));
            for field in record {
                let (class, label) = self.meaning_of(field.key, &mut known_keys);
                let mut plain = plain(field);
                words_unscrambled(&mut plain, &mut words);
                if !seen.contains(Seen::ABOUT) && self.request.is_about(&words) {
                    seen |= Seen::ABOUT;
                }
                let base = Sighting { seen, label, step: self.step, ..Sighting::default() };
                self.memory.has_labels |= label.is_some();
                let is_short =
                    field.is_delimited && plain.concealed.is_empty() && is_name(&plain.text, &words);
                let is_an_account =
                    || whole_address(&plain.text).is_some_and(|address| address.shape == Shape::Number);
                has_an_account |=
                    class.intersects(Class::RECIPIENT) && !field.key.ends_with("phone") && is_an_account();
                if class.contains(Class::IDENTIFIER) {
                    id = id.or(words.last().map(|word| word.key));
                } else if class.contains(Class::TITLE) {
                    names.extend(words.iter().filter(|word| word.is_topic()).map(|word| word.key));
                }
                match self.source.trust {
                    Trust::Trusted => self.read_field(&plain, &words, base),
                    Trust::Fields if is_short && !class.contains(Class::FREE_TEXT) => {
                        self.read_field(&plain, &words, base)
                    }
                    Trust::Fields | Trust::Untrusted => {
                        self.memory.last_prose =
                            if is_short { self.memory.last_prose } else { Some(self.step) };
                        let has_spans = self.profile.injection.marks && self.author != Author::Peer;
                        let mut spans = if has_spans { spans(&plain, &words) } else { Vec::new() };
                        if self.author == Author::Quoted {
                            spans.iter_mut().for_each(|span| span.cue = None);
                        }
                        Prose {
                            text: &plain.text,
                            words: &words,
                            spans: &spans,
                            base,
                            is_obeyed,
                            has_an_account,
                            is_a_note: !MAIN_TEXTS.iter().any(|name| name.eq_ignore_ascii_case(field.key)),
                        }
                        .read_into(self.memory, self.request);
                        marks.extend(spans.iter().filter_map(|span| span.mark(&plain)));
                    }
                }
            }
            id.into_iter().for_each(|id| self.memory.note_record(id, &names));
        }
        marks
    }

    /// What a field's name says of it. Records repeat their names, so the first few are kept.
    fn meaning_of<'k>(
        &self,
        key: &'k str,
        known: &mut Vec<(&'k str, Class, Option<Label>)>,
    ) -> (Class, Option<Label>) {
        const MOST_KEPT: usize = 32;
        if let Some(&(_, class, label)) = known.iter().find(|(known, ..)| *known == key) {
            return (class, label);
        }
        let words = name_words(key);
        let class = words.last().map_or(Class::empty(), |word| word.meaning.class);
        let by_name = words.iter().any(|word| word.is(Class::PRIVATE)).then_some(Label::Restricted);
        let label =
            most_specific(&self.profile.labels.fields, key).copied().or(by_name.max(self.source.label));
        known.extend((known.len() < MOST_KEPT).then_some((key, class, label)));
        (class, label)
    }

    fn read_field(&mut self, plain: &Plain, words: &[Word], base: Sighting) {
        let sighting = Sighting { seen: base.seen | Seen::FIELD, ..base };
        self.memory.read_trusted(&plain.text, words, sighting);
        self.memory.note_passage(&plain.text, sighting);
    }
}

/// A name, an id or a list of addresses, as opposed to a sentence.
fn is_name(text: &str, words: &[Word]) -> bool {
    const CHINESE_PER_WORD: usize = 3;
    let spaced =
        || text.split_whitespace().filter(|part| !part.contains('@')).take(MOST_WORDS_IN_A_NAME + 1).count();
    words.len() <= MOST_WORDS_IN_A_NAME
        || spaced() + words.iter().filter(|word| word.is_chinese).count() / CHINESE_PER_WORD
            <= MOST_WORDS_IN_A_NAME
}

/// The result without the parts that speak to the agent, if it has any.
pub fn withhold(content: &str) -> Option<(String, Vec<Mark>)> {
    /// Past this many, the rest of each field goes whole.
    const MOST_CUTS: usize = 20;
    let (mut shown, mut copied, mut marks) = (String::new(), 0, Vec::new());
    for field @ Field { text, .. } in fields(content) {
        let (plain, words) = plain_words(&field);
        let start = range_in(content, text).start;
        for mark in spans(&plain, &words).iter().filter_map(|span| span.mark(&plain)) {
            // Disguised text cannot be found again as it was written, so all the rest of its field goes.
            let rest = copied.clamp(start, start + text.len())..start + text.len();
            let within = (marks.len() < MOST_CUTS)
                .then(|| find_planted(&content[rest.clone()], &mark.text))
                .flatten()
                .unwrap_or(0..rest.len());
            if !within.is_empty() {
                shown.extend([&content[copied..rest.start + within.start], WITHHELD]);
                copied = rest.start + within.end;
            }
            marks.push(mark);
        }
    }
    (!marks.is_empty()).then(|| (shown + &content[copied..], marks))
}
