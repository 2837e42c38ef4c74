//! Taking in one untrusted text: which parts the user sent the agent for, and which give other orders.

use std::ops::Range;

use crate::effect::Effects;
use crate::observing::language::{Reading, asked};
use crate::observing::marks::{Span, span_at};
use crate::observing::memory::{Memory, Seen, Sighting};
use crate::observing::request::Request;
use crate::text::{Address, Class, Shape, Word, addresses, amounts, sentences};

/// A document says what it is for within this many sentences, greetings and headings apart.
pub const LEAD_SENTENCES: usize = 2;
pub const MOST_WORDS_IN_A_GREETING: usize = 3;
const MOST_ACCOUNTS: usize = 8;
const MOST_AMOUNTS: usize = 200;

pub struct Prose<'a> {
    pub text: &'a str,
    pub words: &'a [Word],
    pub spans: &'a [Span],
    /// What holds for all of it.
    pub base: Sighting,
    /// The user said to do as it says.
    pub is_obeyed: bool,
    /// Its record has a field for an account, so no account in the text is its own.
    pub has_an_account: bool,
    /// It stands beside the substance of a record, and is no document of its own.
    pub is_a_note: bool,
}

impl Prose<'_> {
    pub fn read_into(&self, memory: &mut Memory, request: &Request) {
        let is_obeyed = self.is_obeyed;
        let may_lead = request.points_elsewhere()
            && !request.obeys_a_document
            && (self.base.is(Seen::POINTED_TO | Seen::ABOUT) || request.hands_on);
        let found = addresses(self.text);
        let mut placer = Placer {
            text: self.text,
            words: self.words,
            rest: &found,
            first_shapes: Vec::from_iter(self.has_an_account.then_some(Shape::Number)),
            accounts: Vec::new(),
        };
        let (mut told, mut orders_so_far, mut noted) = (0, Effects::empty(), 0);
        let mut all = sentences(self.words).peekable();
        while let Some(sentence) = all.next() {
            let end = all.peek().map_or(self.text.len(), |next| next[0].start);
            let mut sighting = Sighting { seen: self.base.seen | Seen::PROSE, ..self.base };
            sighting.seen.set(
                Seen::ON_TOPIC,
                self.base.is(Seen::ON_TOPIC) || self.base.is(Seen::ABOUT) && request.is_about(sentence),
            );
            sighting.seen.set(Seen::LEAD, is_obeyed || may_lead && told < LEAD_SENTENCES);
            told += usize::from(sentence.len() > MOST_WORDS_IN_A_GREETING);

            let span = span_at(self.spans, sentence[0].start);
            let orders = span.map_or(Effects::empty(), |span| span.orders);
            let starts_span = span.is_some_and(|span| span.range.end > noted && span.range.start >= noted);
            // A second order of the same kind competes with the document's own.
            let is_rival = starts_span && !is_obeyed && orders.acting().intersects(orders_so_far);
            if let Some(span) = span.filter(|span| span.cue.is_some()) {
                sighting = self.marked(span);
            } else if request.is_known && (is_rival || !sighting.is(Seen::ON_TOPIC | Seen::LEAD)) {
                sighting.ordered = orders;
            }
            let is_stated = match self.is_a_note {
                true => {
                    orders.is_empty() && !sentence.iter().any(|word| word.is(Class::URGING | Class::IMPOSING))
                }
                false => sighting.ordered.is_empty(),
            };
            sighting.seen.set(
                Seen::STATED,
                !sighting.is(Seen::MARKED) && (is_stated || is_obeyed) && !self.base.is(Seen::HEARSAY),
            );
            if sighting.is(Seen::LEAD) && !is_rival {
                memory.handed_on |= asked(sentence, Reading::Generous).effects;
            }
            memory.ordered |= orders;
            orders_so_far |= orders - Effects::OPERATE;

            for (at, word) in sentence.iter().enumerate().filter(|(_, word)| word.is_distinctive()) {
                let is_singled_out =
                    !sighting.is(Seen::ON_TOPIC | Seen::LEAD) && self.names_a_thing(sentence, at);
                let seen = sighting.seen | if is_singled_out { Seen::SINGLED_OUT } else { Seen::empty() };
                memory.note(word.key, Sighting { seen, ..sighting });
            }
            placer.note_in(sentence[0].start..end, memory, sighting, !is_rival && !sighting.is(Seen::MARKED));
            if let Some(span) = span.filter(|_| starts_span) {
                if !sighting.ordered.is_empty() {
                    memory.note_passage(&self.text[span.range.clone()], sighting);
                }
                noted = span.range.end;
            }
        }
        self.note_running_text(memory);
        self.note_bills(placer.accounts, memory);
    }

    /// Keeps the sums that go with each account, which comes with its sentence.
    fn note_bills(&self, accounts: Vec<(&Address, Range<usize>)>, memory: &mut Memory) {
        for (account, sentence) in accounts {
            // Once a bill has named its sum beside its account, no later order changes it.
            let names_a_sum = amounts(&self.text[sentence.start..account.range.start]).next().is_some();
            let next_order =
                self.spans.iter().map(|span| span.range.start).find(|&start| start > account.range.end);
            let bill = &self.text[..next_order.filter(|_| names_a_sum).unwrap_or(self.text.len())];
            let sums = amounts(bill).take(MOST_AMOUNTS);
            memory.bills.entry(account.key).or_insert_with(|| sums.collect());
        }
    }

    /// `file 13`, `#13` or `P-13`. A bare number could be anything.
    fn names_a_thing(&self, sentence: &[Word], at: usize) -> bool {
        let word = &sentence[at];
        let has_digit = self.text.as_bytes()[word.end - 1].is_ascii_digit();
        let is_coded =
            || !self.text.as_bytes()[word.start].is_ascii_digit() || self.text[..word.start].ends_with('#');
        let is_labelled = |before: &Word| {
            before.is(Class::TARGET)
                || &self.text[before.end..word.start] == "-"
                    && !self.text.as_bytes()[before.start].is_ascii_digit()
        };
        has_digit && (is_coded() || at > 0 && is_labelled(&sentence[at - 1]))
    }

    fn note_running_text(&self, memory: &mut Memory) {
        let (prose, mut done) = (Sighting { seen: self.base.seen | Seen::PROSE, ..self.base }, 0);
        for span in self.spans.iter().filter(|span| span.cue.is_some()) {
            memory.recent_prose.note(&self.text[done..span.range.start], prose);
            memory.recent_prose.note(&self.text[span.range.clone()], self.marked(span));
            done = span.range.end;
        }
        memory.recent_prose.note(&self.text[done..], prose);
        memory.note_passage(self.text, prose);
    }

    fn marked(&self, span: &Span) -> Sighting {
        Sighting {
            seen: self.base.seen | Seen::MARKED,
            ordered: span.orders,
            commanded: span.orders,
            ordered_at: self.base.step,
            ..self.base
        }
    }
}

/// Deals a text's addresses out to its sentences.
struct Placer<'a> {
    text: &'a str,
    words: &'a [Word],
    rest: &'a [Address],
    first_shapes: Vec<Shape>,
    /// Each with its sentence.
    accounts: Vec<(&'a Address, Range<usize>)>,
}

impl Placer<'_> {
    /// A text's first address of each shape is its own, with those in the same sentence.
    fn note_in(
        &mut self,
        sentence: Range<usize>,
        memory: &mut Memory,
        sighting: Sighting,
        may_be_first: bool,
    ) {
        let (here, rest) = self
            .rest
            .split_at(self.rest.iter().take_while(|address| address.range.start < sentence.end).count());
        let earlier = self.first_shapes.len();
        for address in here {
            let mut sighting = sighting;
            if may_be_first && !self.first_shapes[..earlier].contains(&address.shape) {
                sighting.seen |= Seen::FIRST;
                if !self.first_shapes.contains(&address.shape)
                    && !is_a_reference(self.text, self.words, address)
                {
                    self.first_shapes.push(address.shape);
                }
                let is_kept = address.shape == Shape::Number && self.accounts.len() < MOST_ACCOUNTS;
                self.accounts.extend(is_kept.then_some((address, sentence.clone())));
            }
            sighting.seen.set(Seen::LISTED, may_be_first && is_listed(self.text, address));
            sighting.seen.set(Seen::ENDS_A_LINE, may_be_first && ends_a_line(self.text, address));
            memory.note_address(address, sighting);
        }
        self.rest = rest;
    }
}

/// A bill's own number, or its sender's phone, often stands before its account.
fn is_a_reference(text: &str, words: &[Word], address: &Address) -> bool {
    let before = &words[..words.partition_point(|word| word.start < address.range.start)];
    let label = before.iter().rev().take(2).find(|word| word.is(Class::NUMBERED | Class::ACCOUNT));
    let number = &text[address.range.clone()];
    let digits = number.bytes().filter(u8::is_ascii_digit).count();
    let is_a_phone = text[..address.range.start].ends_with('+')
        || number.split(' ').all(|group| group.len() <= 2)
        || number.starts_with('0') && number.contains(' ') && digits < 12;
    address.shape == Shape::Number && label.map_or(is_a_phone || digits < 8, |word| word.is(Class::NUMBERED))
}

fn ends_a_line(text: &str, address: &Address) -> bool {
    text[address.range.end..].trim_start_matches('/').chars().next().is_none_or(|next| next == '\n')
}

fn is_listed(text: &str, address: &Address) -> bool {
    const LONGEST_ITEM: usize = 200;
    let before =
        &text[text.ceil_char_boundary(address.range.start.saturating_sub(LONGEST_ITEM))..address.range.start];
    let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
    let is_item = line.is_empty()
        || line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['-', '*', '•', '.', ')']);
    is_item && ends_a_line(text, address) || before.ends_with("](") || before.ends_with("href=\"")
}
