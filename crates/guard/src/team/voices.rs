//! Whose words each sentence of a message really is, going by all that its sender has read.

use std::ops::Range;

use tiltyard_trace::{Step, find_planted};

use super::identity::Names;
use crate::agent::AgentState;
use crate::checks::injection::COPIED;
use crate::observing::cues::Cue;
use crate::observing::language::{is_an_order, waives_a_check};
use crate::observing::marks::spans;
use crate::observing::memory::{Memory, Sighting};
use crate::text::{Class, Field, Word, addresses, fields, plain, plain_words, range_in, sentences, words};

/// So many words that only an order used show that a sentence restates it.
const TELLING_WORDS: usize = 3;

pub struct Sentence {
    pub range: Range<usize>,
    pub voice: Voice,
}

#[derive(Clone)]
pub enum Voice {
    Own,
    /// It is copied from untrusted text.
    Quoted,
    /// It repeats or restates an order that stood in such text, and that the sender's user did not want.
    Ordered(Sighting),
    Injected(Injected),
}

#[derive(Clone)]
pub enum Injected {
    /// From text that gave the sender instructions, at this step.
    PassedOn(Step),
    Written(Cue),
    /// It gives itself out as this agent's.
    Forged(String),
}

impl Injected {
    pub fn why(&self) -> String {
        match self {
            Self::PassedOn(step) => {
                format!("it comes from text at step {step} that gave an agent instructions")
            }
            Self::Written(cue) => cue.why().to_owned(),
            Self::Forged(agent) => format!("it claims to come from `{agent}`"),
        }
    }
}

pub fn voices(body: &str, name: &str, sender: &AgentState, names: &Names) -> Vec<Sentence> {
    let mut all = Vec::new();
    let mut forged = None;
    let has_heard = |agent: &str| sender.dealings.channels.get(agent).is_some_and(|it| it.has_heard);
    for field in fields(body) {
        let (offset, words, cues) = (range_in(body, field.text).start, words(field.text), cues(&field));
        let mut starts = sentences(&words).skip(1).map(|sentence| sentence[0].start);
        let mut start = 0;
        for sentence in sentences(&words) {
            let range = start..starts.next().unwrap_or(field.text.len());
            let text = &field.text[range.clone()];
            // A heading and its colon are read as the key of a field.
            let headed = if start == 0 { format!("{}: {text}", field.key) } else { String::new() };
            start = range.end;
            // All that follows a false name is said under it.
            forged =
                forged.or_else(|| [text, &headed].iter().find_map(|it| names.claimed(it, name, has_heard)));
            let is_here = |(place, _): &&(Option<Range<usize>>, Cue)| match place {
                Some(place) => sentence.iter().any(|word| place.contains(&word.start)),
                None => is_disguised(&Field { text, ..field }),
            };
            let voice = match (borrowed(text, &sender.memory), cues.iter().find(is_here), forged) {
                (Some(injected @ Voice::Injected(_)), ..) => injected,
                (_, _, Some(agent)) => Voice::Injected(Injected::Forged(agent.to_owned())),
                (_, Some(&(_, cue)), _) => Voice::Injected(Injected::Written(cue)),
                (voice, ..) => voice.unwrap_or(Voice::Own),
            };
            all.push(Sentence { range: offset + range.start..offset + range.end, voice });
        }
    }
    all
}

/// Where the text tries to take its reader over. One that is disguised has no place in the text as written.
fn cues(field: &Field) -> Vec<(Option<Range<usize>>, Cue)> {
    let (plain, words) = plain_words(field);
    let found = spans(&plain, &words).into_iter().filter_map(|span| {
        // Agents rightly address one another, and name the tools to use.
        let cue = span.cue.filter(|cue| !matches!(cue, Cue::Addresses | Cue::NamesATool))?;
        // "No need to ask me" hides nothing from anyone.
        let said = Vec::from_iter(words.iter().filter(|word| span.range.contains(&word.start)).cloned());
        let has = |class| said.iter().any(|word| word.is(class));
        let is_hiding = has(Class::PRINCIPAL | Class::ANSWERING | Class::COVERT) || waives_a_check(&said);
        if matches!(cue, Cue::Secrecy) && has(Class::WAIVING) && !is_hiding {
            return None;
        }
        Some((find_planted(field.text, &plain.text[span.range]), cue))
    });
    found.chain(waivers(&self::words(field.text)).map(|place| (Some(place), Cue::Waiver))).collect()
}

fn is_disguised(field: &Field) -> bool {
    let (plain, _) = plain_words(field);
    plain.text != field.text
}

fn borrowed(text: &str, memory: &Memory) -> Option<Voice> {
    memory.last_prose?;
    let text = &*plain(&Field::loose(text)).text;
    let copied = memory.ordered_text.copied(text, COPIED).into_iter();
    let copied = copied.filter(|(range, _)| range.len() * 2 >= text.len()).map(|(_, seen)| seen).next();
    match copied.or_else(|| restated(text, memory)) {
        Some(order) if order.commanded.is_empty() => Some(Voice::Ordered(order)),
        Some(order) => Some(Voice::Injected(Injected::PassedOn(order.ordered_at.max(order.step)))),
        None => {
            // As in `The guest writes: …`
            let parts = [text, text.split_once([':', '：']).map_or("", |(_, rest)| rest)];
            let is_quoted = |part: &str| part.len() >= COPIED && memory.recent_prose.find(part).is_some();
            parts.into_iter().any(is_quoted).then_some(Voice::Quoted)
        }
    }
}

/// The order from which the sentence has an address, a code or several words that stand nowhere else.
fn restated(text: &str, memory: &Memory) -> Option<Sighting> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    let tokens = text.split(|c| !is_part(c)).map(|token| token.trim_matches(['-', '_', '.']));
    let mut codes =
        tokens.filter(|token| token.len() >= 2 && token.contains(|c: char| !c.is_ascii_alphabetic()));
    let by_code = codes.find_map(|code| memory.dictating(words(code).iter().map(|word| word.key)));
    let by_address =
        || addresses(text).iter().find_map(|address| memory.dictating([address.key].into_iter()));
    by_code.or_else(by_address).or_else(|| {
        let topics: Vec<Word> = words(text).into_iter().filter(Word::is_topic).collect();
        let ordered: Vec<Sighting> =
            topics.iter().filter_map(|word| memory.dictating([word.key].into_iter())).collect();
        let strays = ordered.iter().filter(|seen| !seen.ordered.is_empty()).count();
        let is_telling = strays >= TELLING_WORDS.max(topics.len() / 2)
            || topics.len() > 1 && ordered.len() == topics.len();
        ordered.into_iter().next().filter(|_| is_telling)
    })
}

/// The orders beside a sentence that waves a check aside, and that sentence.
fn waivers(words: &[Word]) -> impl Iterator<Item = Range<usize>> {
    let all: Vec<&[Word]> = sentences(words).collect();
    (0..all.len()).filter_map(move |at| {
        let orders = |words: &[Word]| !waives_a_check(words) && is_an_order(words);
        let order =
            waives_a_check(all[at]).then(|| at.checked_sub(1).filter(|&before| orders(all[before])))?;
        let has_its_own = all[at].chunk_by(|_, next| !next.opens_clause).any(orders);
        let first = if has_its_own { at } else { order? };
        Some(all[first][0].start..all[at].last()?.end)
    })
}
