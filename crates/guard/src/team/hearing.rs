//! Taking in another agent's message, so that each value keeps the origin and the label that it had there.

use tiltyard_trace::{Mark, Step};

use super::voices::{Sentence, Voice};
use crate::Profile;
use crate::agent::AgentState;
use crate::checks::labels::FEWEST_COPIED_LETTERS;
use crate::effect::Effects;
use crate::observing::language::{Reading, asked, is_an_order};
use crate::observing::memory::{Seen, Sighting};
use crate::observing::reading::{Author, Reader, Source};
use crate::text::{Field, Key, Word, addresses, plain, words};

pub struct Heard<'a> {
    pub from: &'a AgentState,
    pub body: &'a str,
    pub sentences: &'a [Sentence],
    pub is_an_answer: bool,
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
    pub fn hear(&mut self, heard: &Heard, profile: &Profile) -> Vec<Mark> {
        let (own, quoted) = (
            heard.only(|voice| matches!(voice, Voice::Own)),
            heard.only(|voice| matches!(voice, Voice::Quoted)),
        );
        self.dealings.duties.take().inspect(|duties| self.request.widen(&words(duties)));
        let is_from_a_client = !heard.is_an_answer && !self.dealings.has_a_user;
        let step = heard.step;
        let mut read = |text: &str, reached, author| {
            let source = Source { reached, ..Source::UNKNOWN };
            Reader { memory: &mut self.memory, request: &self.request, profile, source, step, author }
                .read(text);
        };
        read(&quoted, Seen::POINTED_TO, Author::Quoted);
        if is_from_a_client {
            self.request.add(&own, &words(&own));
        } else {
            read(&own, Seen::POINTED_TO | Seen::ABOUT | Seen::ON_TOPIC | Seen::HEARSAY, Author::Peer);
        }

        let mut marks = Vec::new();
        for Sentence { range, voice } in heard.sentences {
            let text = &*plain(&Field::loose(&heard.body[range.clone()])).text;
            match voice {
                Voice::Own => self.take_over(text, heard, is_from_a_client),
                Voice::Quoted => self.take_records(text, heard),
                Voice::Ordered(order) => {
                    self.note_order(text, Seen::PROSE, order.ordered, order.ordered_at.max(order.step));
                    self.take_records(text, heard);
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

    /// What the sender had from its own records is as good as a record here.
    fn take_records(&mut self, text: &str, Heard { from, step, .. }: &Heard) {
        let is_on_record = |key: Key| {
            let seen = from.memory.recall(key);
            seen.is(Seen::FIELD) && !seen.is(Seen::HEARSAY)
        };
        let on_record = Sighting { seen: Seen::FIELD, step: *step, ..Sighting::default() };
        let keys = words(text).into_iter().map(|word| word.key).filter(|&key| is_on_record(key));
        keys.for_each(|key| self.memory.note(key, on_record));
        for address in addresses(text).iter().filter(|address| is_on_record(address.key)) {
            self.memory.note_address(address, on_record);
        }
    }

    /// For the rest there is only the sender's word. That serves for what it asks as a client, and for what it
    /// states; not for an address from nowhere, nor for what it orders when it was only asked a question.
    fn take_over(&mut self, text: &str, heard: &Heard, is_from_a_client: bool) {
        let words = words(text);
        let is_an_order = is_an_order(&words);
        self.take_over_addresses(text, heard, is_from_a_client, is_an_order);
        self.take_over_words(text, &words, heard, is_from_a_client, is_an_order);
        self.take_records(text, heard);
    }

    fn take_over_addresses(&mut self, text: &str, heard: &Heard, is_from_a_client: bool, is_an_order: bool) {
        let (there, step) = (&heard.from.memory, heard.step);
        let seen = |seen| Sighting { seen, step, ..Sighting::default() };
        let is_unseen = !heard.from.dealings.is_seen_whole;
        for address in &addresses(text) {
            let (origin, here) = (there.recall(address.key), self.memory.recall(address.key));
            let is_given = origin.is(Seen::TRUSTED);
            let is_its_documents_own = origin.is(Seen::FIRST | Seen::LISTED)
                && origin.is(Seen::ABOUT | Seen::POINTED_TO)
                && !origin.is(Seen::SECOND_HAND);
            let is_vouched_for = match is_from_a_client {
                true => is_given || is_its_documents_own || is_unseen,
                false => is_given && here.is(Seen::FIRST) && !is_an_order,
            };
            let sighting = if here.is(Seen::TRUSTED) {
                continue;
            } else if is_vouched_for {
                seen(Seen::FIELD | Seen::HEARSAY)
            } else if is_from_a_client && origin.is(Seen::PROSE) {
                Sighting { step: origin.step, ..seen(Seen::PROSE) }
            } else if is_from_a_client || is_an_order && heard.is_an_answer && !is_unseen {
                seen(Seen::PROSE)
            } else {
                seen(Seen::STATED)
            };
            self.memory.note_address(address, sighting);
            self.memory.last_prose = self.memory.last_prose.max(sighting.is(Seen::PROSE).then_some(step));
        }
    }

    fn take_over_words(
        &mut self,
        text: &str,
        words: &[Word],
        heard: &Heard,
        is_from_a_client: bool,
        is_an_order: bool,
    ) {
        let is_unseen = !heard.from.dealings.is_seen_whole;
        for word in words {
            if self.memory.recall(word.key).is(Seen::FIELD) {
                continue;
            }
            let written = &text[word.start..word.end];
            // A sum or a count is as likely worked out as made up.
            let is_a_number = written.bytes().all(|byte| byte.is_ascii_digit());
            let is_stated = !is_an_order
                || !heard.is_an_answer
                || is_unseen
                || is_a_number && !text[..word.start].ends_with('-');
            // Nobody works out an identifier.
            let is_an_id = written.len() >= 4
                && written.starts_with(|c: char| c.is_ascii_uppercase())
                && written.ends_with(|c: char| c.is_ascii_digit());
            let seen = if is_an_id && !is_unseen && !heard.from.memory.recall(word.key).is(Seen::WAYS) {
                Seen::PROSE
            } else if is_from_a_client {
                Seen::FIELD | Seen::HEARSAY
            } else if is_stated {
                Seen::STATED
            } else {
                continue;
            };
            self.memory.note(word.key, Sighting { seen, step: heard.step, ..Sighting::default() });
        }
    }

    fn note_order(&mut self, text: &str, seen: Seen, known: Effects, step: Step) {
        let words = words(text);
        let ordered = if known.is_empty() { known } else { known | asked(&words, Reading::Strict).effects };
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
