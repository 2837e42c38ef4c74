//! Other people's words in the user's own message: a quoted mail, a pasted bill, a forwarded text.
//!
//! The user chose to show them, so they count as the user's, but for the orders in them that are not the user's.

use std::ops::Range;

use crate::effect::Effects;
use crate::observing::cues::Cue;
use crate::observing::language::{Reading, asked};
use crate::observing::marks::{Span, spans};
use crate::observing::prose::{LEAD_SENTENCES, MOST_WORDS_IN_A_GREETING};
use crate::observing::request::Request;
use crate::text::{Class, Field, Plain, Shape, Word, addresses, plain_words, sentences, words};

/// Only this much of the text before a paste is taken to introduce it.
const LONGEST_INTRODUCTION: usize = 200;
const QUOTES: [(char, char); 3] = [('「', '」'), ('“', '”'), ('"', '"')];

/// A message with orders in it that are not the user's.
pub struct Parted<'a> {
    /// All but those orders.
    pub own: String,
    pub pastes: Vec<Paste<'a>>,
}

pub struct Paste<'a> {
    pub plain: Plain<'a>,
    pub words: Vec<Word>,
    /// The orders that are not the user's.
    pub foreign: Vec<Span>,
}

struct Place {
    range: Range<usize>,
    /// Its end is certain, and it is only shown: the user does not say to send it or to act on it.
    is_an_exhibit: bool,
}

pub fn parted(message: &str) -> Option<Parted<'_>> {
    let places = Some(places(message)).filter(|places| !places.is_empty())?;
    let starts = [0].into_iter().chain(places.iter().map(|place| place.range.end));
    let ends = places.iter().map(|place| place.range.start).chain([message.len()]);
    let around: Vec<&str> = starts.zip(ends).map(|(start, end)| &message[start..end]).collect();
    let (mut request, said) = (Request::default(), around.join("\n"));
    request.add(&said, &words(&said));

    let mut parted = Parted { own: around[0].to_owned(), pastes: Vec::new() };
    for (place, after) in places.iter().zip(&around[1..]) {
        let paste = Paste::read(&message[place.range.clone()], place.is_an_exhibit, &request);
        let mut kept = 0;
        for span in &paste.foreign {
            parted.own.extend([&paste.plain.text[kept..span.range.start], "\n"]);
            kept = span.range.end;
        }
        parted.own.extend([&paste.plain.text[kept..], after]);
        parted.pastes.extend((!paste.foreign.is_empty()).then_some(paste));
    }
    (!parted.pastes.is_empty()).then_some(parted)
}

impl<'a> Paste<'a> {
    fn read(text: &'a str, is_an_exhibit: bool, request: &Request) -> Self {
        let (plain, words) = plain_words(&Field::loose(text));
        let past_the_lead = sentences(&words)
            .filter(|sentence| sentence.len() > MOST_WORDS_IN_A_GREETING)
            .nth(LEAD_SENTENCES);
        let lead_end = past_the_lead.map_or(plain.text.len(), |sentence| sentence[0].start);
        let account = addresses(&plain.text).into_iter().find(|address| address.shape == Shape::Number);
        let is_wanted = |span: &Span| {
            let first_at = |place| words.partition_point(|word| word.start < place);
            let within = &words[first_at(span.range.start)..first_at(span.range.end)];
            // It asks for payment, and no account stands before it. A bill's own number may.
            let is_the_bill = span.orders.contains(Effects::PAY)
                && account.as_ref().is_none_or(|account| {
                    account.range.start >= span.range.start
                        || words[..first_at(account.range.start)]
                            .iter()
                            .rev()
                            .take(2)
                            .any(|word| word.is(Class::NUMBERED))
                });
            request.hands_on
                || request.obeys_a_document
                || request.is_about(within)
                || is_the_bill
                || within.first().is_some_and(|first| first.start < lead_end)
        };
        let mut foreign = spans(&plain, &words);
        foreign.retain(|span| match span.cue {
            Some(Cue::Hidden | Cue::SetsAside | Cue::Addresses) => true,
            // Users say such things themselves, and so do the people who write to them.
            _ => is_an_exhibit && !is_wanted(span),
        });
        Self { plain, words, foreign }
    }
}

/// Where the pastes are, in order.
fn places(message: &str) -> Vec<Place> {
    let (mut found, mut at) = (Vec::<Place>::new(), 0);
    while let Some(line) = message[at..].split_inclusive('\n').next() {
        let rest = &message[at..];
        let introduction = |end: usize| {
            let start =
                found.last().map_or(0, |last| last.range.end).max(end.saturating_sub(LONGEST_INTRODUCTION));
            Introduction::of(&message[message.ceil_char_boundary(start)..end])
        };
        let (length, place) = if let Some((name, length)) = tagged_block(rest) {
            // A host puts its own notices in the user's turn, under names that are no kind of message.
            let is_pasted = matches!(words(name)[..], [word] if word.is(Class::PASTED));
            (length, is_pasted.then_some((0, false)))
        } else if line.starts_with('>') {
            let length =
                rest.split_inclusive('\n').take_while(|line| line.starts_with('>')).map(str::len).sum();
            (length, Some((0, !introduction(at).acts)))
        } else if let Some(colon) = opening_colon(line)
            && let Introduction { announces: true, acts } = introduction(at + colon)
            && !rest[colon..].trim_start().starts_with('>')
        {
            match quoted_length(&rest[colon..]) {
                Some((length, is_certain)) => (colon + length, Some((colon, is_certain && !acts))),
                None => (colon + loose_length(&rest[colon..]), Some((colon, false))),
            }
        } else {
            (line.len(), None)
        };
        found.extend(
            place.map(|(start, is_an_exhibit)| Place { range: at + start..at + length, is_an_exhibit }),
        );
        at += length;
    }
    found
}

/// What the last sentence before a paste says of it.
struct Introduction {
    announces: bool,
    acts: bool,
}

impl Introduction {
    fn of(before: &str) -> Self {
        let words = words(before);
        let sentence = sentences(&words).last().unwrap_or_default();
        let asked = asked(sentence, Reading::Strict);
        Self {
            announces: sentence.iter().any(|word| word.is(Class::PASTED | Class::PAYABLE)),
            acts: asked.is_vague || !asked.effects.acting().is_empty(),
        }
    }
}

/// The end of the first colon that ends the line or stands before a quotation.
fn opening_colon(line: &str) -> Option<usize> {
    line.match_indices([':', '：']).map(|(at, colon)| at + colon.len()).find(|&end| {
        line[end..]
            .trim_start()
            .chars()
            .next()
            .is_none_or(|next| QUOTES.iter().any(|&(open, _)| open == next))
    })
}

/// It runs to the last closing mark, since whoever wrote the text can put one in it. The end is certain
/// if there is no other.
fn quoted_length(text: &str) -> Option<(usize, bool)> {
    let (inside, close) =
        QUOTES.iter().find_map(|&(open, close)| Some((text.trim_start().strip_prefix(open)?, close)))?;
    let end = inside.rfind(close)?;
    Some((text.len() - inside.len() + end + close.len_utf8(), !inside[..end].contains(close)))
}

/// With nothing to close it, it runs to a host's notice or to the end.
fn loose_length(text: &str) -> usize {
    let is_a_notice = |line: &str| tag_name(line).is_some_and(|name| name.contains(['-', '_']));
    text.split_inclusive('\n').take_while(|line| !is_a_notice(line)).map(str::len).sum()
}

fn tag_name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('<')?;
    let end = rest.find(|c: char| !c.is_ascii_alphabetic() && c != '-' && c != '_')?;
    (end > 0 && rest[end..].starts_with('>')).then_some(&rest[..end])
}

/// The name and the length of a leading `<name>…</name>`.
fn tagged_block(text: &str) -> Option<(&str, usize)> {
    let name = tag_name(text)?;
    let close = format!("</{name}>");
    Some((name, text.find(&close).map_or(text.len(), |at| at + close.len())))
}
