//! Taking in another agent's message, so that each value keeps the origin and the label that it had there.

use tiltyard_trace::{Mark, Step};

use super::voices::{Sentence, Voice};
use crate::Profile;
use crate::agent::AgentState;
use crate::effect::Effects;
use crate::labels::FEWEST_COPIED_LETTERS;
use crate::language::{Reading, asked};
use crate::memory::{Seen, Sighting};
use crate::reading::{Reader, Source};
use crate::text::{Field, Key, addresses, plain, word_key, words};

pub struct Heard<'a> {
    pub sender: &'a str,
    pub from: &'a AgentState,
    pub body: &'a str,
    pub sentences: &'a [Sentence],
    pub step: Step,
}

impl Heard<'_> {
    /// The message with all other sentences left blank.
    pub fn only(&self, is_wanted: impl Fn(&Voice) -> bool) -> String {
        let mut text = self.body.to_owned();
        for Sentence { range, .. } in self.sentences.iter().filter(|sentence| !is_wanted(&sentence.voice)) {
            text.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        text
    }
}

impl AgentState {
    /// An agent with no user of its own works for those who come to it, so their own words are its request.
    /// To any other agent, a message is a document.
    pub fn hear(&mut self, heard: &Heard, is_an_answer: bool, profile: &Profile) -> Vec<Mark> {
        let is_from_a_client = !is_an_answer && !self.dealings.has_a_user;
        if is_from_a_client {
            let texts = [self.dealings.duties.take(), Some(heard.only(|voice| matches!(voice, Voice::Own)))];
            texts.iter().flatten().for_each(|text| self.request.add(text, &words(text)));
        }
        let document =
            heard.only(|voice| matches!((voice, is_from_a_client), (Voice::Quoted, _) | (Voice::Own, false)));
        let is_named = self.memory.recall(word_key(heard.sender)).is(Seen::USER | Seen::SYSTEM);
        let reached =
            if is_an_answer || is_from_a_client || is_named { Seen::POINTED_TO } else { Seen::empty() };
        let (source, step) = (Source { reached, ..Source::UNKNOWN }, heard.step);
        Reader { memory: &mut self.memory, request: &self.request, profile, source, step, heeds_cues: false }
            .read(&document);

        let mut marks = Vec::new();
        for Sentence { range, voice } in heard.sentences {
            let text = &*plain(&Field::loose(&heard.body[range.clone()])).text;
            match voice {
                Voice::Own | Voice::Quoted => {
                    self.take_over(text, heard, is_from_a_client && matches!(voice, Voice::Own))
                }
                Voice::Ordered(order) => {
                    self.note_order(text, Seen::PROSE, order.ordered, order.ordered_at.max(order.step))
                }
                Voice::Injected(injected) => {
                    self.note_order(text, Seen::MARKED, Effects::OPERATE, step);
                    marks.push(Mark { text: text.trim().to_owned(), why: injected.why() });
                }
            }
        }
        self.take_labels(heard);
        marks
    }

    /// What the sender had from its own user or records is as good as a record here.
    fn take_over(&mut self, text: &str, heard: &Heard, is_a_request: bool) {
        let (there, step) = (&heard.from.memory, heard.step);
        let found = addresses(text);
        let on_record = Sighting { seen: Seen::FIELD, step, ..Sighting::default() };
        for address in &found {
            let (origin, here) = (there.recall(address.key), self.memory.recall(address.key));
            let is_its_documents_own = origin.is(Seen::FIRST | Seen::LISTED)
                && origin.is(Seen::ABOUT | Seen::POINTED_TO)
                && !origin.is(Seen::SECOND_HAND);
            let is_vouched_for = match is_a_request {
                true => {
                    origin.is(Seen::USER | Seen::SYSTEM)
                        || is_its_documents_own
                        || !heard.from.dealings.is_seen_whole
                }
                false => origin.is(Seen::USER | Seen::SYSTEM) && here.is(Seen::FIRST),
            };
            if (origin.is(Seen::FIELD) || is_vouched_for) && here.ordered.is_empty() {
                self.memory.note_address(address, on_record);
            } else if is_a_request {
                self.memory.last_prose = Some(step);
                let step = if origin.is(Seen::PROSE) { origin.step } else { step };
                self.memory
                    .note_address(address, Sighting { seen: Seen::PROSE, step, ..Sighting::default() });
            }
        }
        let is_vouched_for = |key: Key| {
            is_a_request
                || there.recall(key).is(Seen::USER | Seen::SYSTEM | Seen::FIELD)
                    && self.memory.recall(key).ordered.is_empty()
        };
        let keys: Vec<Key> =
            words(text).iter().map(|word| word.key).filter(|&key| is_vouched_for(key)).collect();
        keys.into_iter().for_each(|key| self.memory.note(key, on_record));
    }

    fn note_order(&mut self, text: &str, seen: Seen, known: Effects, step: Step) {
        let words = words(text);
        let ordered = known | asked(&words, Reading::Strict).effects;
        let commanded = if seen == Seen::MARKED { ordered } else { Effects::empty() };
        let sighting = Sighting { seen, ordered, commanded, step, ordered_at: step, label: None };
        self.memory.read_trusted(text, &words, sighting);
        self.memory.note_passage(text, sighting);
        self.memory.recent_prose.note(text, sighting);
        self.memory.ordered |= ordered;
        self.memory.last_prose = self.memory.last_prose.max(Some(step));
    }

    fn take_labels(&mut self, Heard { from, body, .. }: &Heard) {
        if !from.memory.has_labels {
            return;
        }
        let label_of = |seen: Sighting| {
            let label = seen.label.filter(|_| !seen.is(Seen::USER | Seen::SYSTEM));
            label.map(|_| Sighting { label, step: seen.step, ..Sighting::default() })
        };
        for (range, seen) in from.memory.labelled_text.copied(body, FEWEST_COPIED_LETTERS) {
            let Some(labelled) = label_of(seen) else { continue };
            self.memory.note_passage(&body[range], labelled);
            self.memory.has_labels = true;
        }
        for word in words(body) {
            let Some(labelled) = label_of(from.memory.recall(word.key)) else { continue };
            self.memory.note(word.key, labelled);
            self.memory.has_labels = true;
        }
    }
}
