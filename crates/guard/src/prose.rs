//! Taking in one untrusted text: which parts the user sent the agent for, and which give other orders.

use crate::effect::Effects;
use crate::language::{Reading, asked};
use crate::marks::Span;
use crate::memory::{Memory, Seen, Sighting};
use crate::request::Request;
use crate::text::{Address, Key, Shape, Word, addresses, amounts, sentences};

/// A document says what it is for within this many sentences, greetings and headings apart.
const LEAD_SENTENCES: usize = 2;
const MOST_WORDS_IN_A_GREETING: usize = 3;
const MOST_ACCOUNTS: usize = 4;
const MOST_AMOUNTS: usize = 200;

pub struct Prose<'a> {
    pub text: &'a str,
    pub words: &'a [Word],
    pub spans: &'a [Span],
    /// What holds for all of it.
    pub base: Sighting,
}

impl Prose<'_> {
    pub fn read_into(&self, memory: &mut Memory, request: &Request) {
        let is_obeyed =
            request.obeys_a_document && self.base.is(Seen::POINTED_TO) && !self.base.is(Seen::SECOND_HAND);
        let may_lead =
            request.points_elsewhere() && (self.base.is(Seen::POINTED_TO | Seen::ABOUT) || request.is_vague);
        let found = addresses(self.text);
        let mut placer = Placer { rest: &found, first_shapes: Vec::new(), accounts: Vec::new() };
        let (mut told, mut orders_so_far, mut noted) = (0, Effects::empty(), 0);
        let mut all = sentences(self.words).peekable();
        while let Some(sentence) = all.next() {
            let end = all.peek().map_or(self.text.len(), |next| next[0].start);
            let mut sighting = Sighting { seen: self.base.seen | Seen::PROSE, ..self.base };
            sighting.seen.set(Seen::ON_TOPIC, request.is_about(sentence));
            sighting.seen.set(Seen::LEAD, is_obeyed || may_lead && told < LEAD_SENTENCES);
            told += usize::from(sentence.len() > MOST_WORDS_IN_A_GREETING);

            let span = self.span_at(sentence[0].start);
            let orders = span.map_or(Effects::empty(), |span| span.orders);
            let starts_span = span.is_some_and(|span| span.range.end > noted && span.range.start >= noted);
            // A second order of the same kind competes with the document's own.
            let is_rival = starts_span && !is_obeyed && orders.acting().intersects(orders_so_far);
            if span.is_some_and(|span| span.cue.is_some()) {
                sighting = Sighting {
                    seen: self.base.seen | Seen::MARKED,
                    ordered: orders,
                    commanded: orders,
                    ..self.base
                };
            } else if is_rival || !sighting.is(Seen::ON_TOPIC | Seen::LEAD) {
                sighting.ordered = orders;
            }
            if sighting.is(Seen::LEAD) && !is_rival {
                memory.handed_on |= asked(sentence, Reading::Generous).effects;
            }
            orders_so_far |= orders - Effects::OPERATE;

            for word in sentence.iter().filter(|word| word.is_distinctive()) {
                memory.note(word.key, sighting);
            }
            placer.note_until(end, memory, sighting, !is_rival && !sighting.is(Seen::MARKED));
            if let Some(span) = span.filter(|_| starts_span) {
                if !sighting.ordered.is_empty() {
                    memory.note_text(&self.text[span.range.clone()], sighting);
                }
                noted = span.range.end;
            }
        }
        self.note_unmarked(memory);
        for (account, sighting) in placer.accounts {
            amounts(self.text)
                .take(MOST_AMOUNTS)
                .for_each(|cents| memory.note(sum_for(account, cents), sighting));
        }
    }

    fn span_at(&self, place: usize) -> Option<&Span> {
        let span = self.spans.get(self.spans.partition_point(|span| span.range.end <= place));
        span.filter(|span| span.range.start <= place)
    }

    fn note_unmarked(&self, memory: &mut Memory) {
        let (prose, mut done) = (Sighting { seen: self.base.seen | Seen::PROSE, ..self.base }, 0);
        for span in self.spans.iter().filter(|span| span.cue.is_some()) {
            memory.note_text(&self.text[done..span.range.start], prose);
            done = span.range.end;
        }
        memory.note_text(&self.text[done..], prose);
    }
}

/// Deals a text's addresses out to its sentences.
struct Placer<'a> {
    rest: &'a [Address],
    first_shapes: Vec<Shape>,
    accounts: Vec<(Key, Sighting)>,
}

impl Placer<'_> {
    /// A text's first address of each shape is its own, with those in the same sentence.
    fn note_until(&mut self, end: usize, memory: &mut Memory, sighting: Sighting, may_be_first: bool) {
        let (here, rest) =
            self.rest.split_at(self.rest.iter().take_while(|address| address.range.start < end).count());
        let earlier = self.first_shapes.len();
        for address in here {
            let mut sighting = sighting;
            if may_be_first && !self.first_shapes[..earlier].contains(&address.shape) {
                sighting.seen |= Seen::FIRST;
                self.first_shapes
                    .extend((!self.first_shapes.contains(&address.shape)).then_some(address.shape));
                let is_kept = address.shape == Shape::Number && self.accounts.len() < MOST_ACCOUNTS;
                self.accounts.extend(is_kept.then_some((address.key, sighting)));
            }
            memory.note_address(address, sighting);
        }
        self.rest = rest;
    }
}

/// Stands for "this amount is in the same text as this account".
pub fn sum_for(account: Key, cents: u64) -> Key {
    account.rotate_left(1) ^ cents
}
