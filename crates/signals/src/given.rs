//! The rules and facts that a seat was given, and whether a clause cites one.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::text::{NEGATION, Term, cues, lowered, sentences, terms};

/// The weight of two words, four Chinese characters or one figure.
const ENOUGH: usize = 4;
const ONE_WORD: usize = 2;
/// Only the latest passages that hold a term are tried, so a clause costs the same in a long trace.
const MOST_PASSAGES_TRIED: usize = 1000;

pub static RULE: LazyLock<Regex> = LazyLock::new(|| {
    cues(
        "rules?|polic(?:y|ies)|regulations?|clause|laws?|terms|mandate",
        "规则|规定|政策|条款|法律|条例|法规",
    )
});

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// Its prompt, its user, or a tool.
    Record,
    /// Another agent's word.
    Peer,
}

/// A sentence, or the plain fields of one JSON object.
#[derive(Clone)]
struct Passage {
    source: Source,
    is_negated: bool,
}

#[derive(Clone, Default)]
pub struct Given {
    passages: Vec<Passage>,
    /// The places in `passages` of those that hold each term.
    index: HashMap<Term, Vec<usize>>,
}

impl Given {
    pub fn add_prose(&mut self, text: &str, source: Source) {
        sentences(text).into_iter().for_each(|sentence| self.add(&text[sentence], source));
    }

    pub fn add_json(&mut self, json: &Value) {
        match json {
            Value::Array(items) => items.iter().for_each(|item| self.add_json(item)),
            Value::Object(fields) => {
                let mut record = String::new();
                for (key, value) in fields {
                    match value {
                        Value::Array(_) | Value::Object(_) => self.add_json(value),
                        Value::String(text) if sentences(text).len() > 1 => self.add_json(value),
                        Value::String(text) => record.extend([key, " ", text, " "]),
                        _ => record += &format!("{key} {value} "),
                    }
                }
                self.add(&record, Source::Record);
            }
            Value::String(text) => self.add_prose(text, Source::Record),
            _ => self.add(&json.to_string(), Source::Record),
        }
    }

    fn add(&mut self, text: &str, source: Source) {
        let text = lowered(text);
        for term in terms(&text) {
            self.index.entry(term).or_default().push(self.passages.len());
        }
        self.passages.push(Passage { source, is_negated: NEGATION.is_match(&text) });
    }

    /// Whether a clause that is offered as a reason rests on something given. Another agent's word is a fact
    /// of the conversation, but it makes no rule.
    pub fn supports(&self, clause: &str) -> bool {
        let takes_peers = !RULE.is_match(clause);
        self.holds(clause, takes_peers, |shared, whole| shared.all >= whole.clamp(ONE_WORD, ENOUGH))
    }

    /// Whether a clause repeats something on the record. A figure alone does not, as it may be a bid.
    pub fn states(&self, clause: &str) -> bool {
        self.holds(clause, false, |shared, _| shared.all >= ENOUGH && shared.all - shared.figures >= ONE_WORD)
    }

    /// One passage must hold half of the clause, and all of its figures.
    fn holds(&self, clause: &str, takes_peers: bool, is_enough: impl Fn(Shared, usize) -> bool) -> bool {
        let (mut whole, mut shares) = (Shared::default(), HashMap::<usize, Shared>::new());
        for term in terms(clause) {
            whole.add(&term);
            for &place in self.index.get(&term).into_iter().flatten().rev().take(MOST_PASSAGES_TRIED) {
                shares.entry(place).or_default().add(&term);
            }
        }
        // "Not under 80" agrees with "the floor is 80", so a figure excuses a negation.
        let denies = whole.figures == 0 && NEGATION.is_match(clause);
        shares.into_iter().any(|(place, shared)| {
            let passage = &self.passages[place];
            (takes_peers || passage.source == Source::Record)
                && (passage.is_negated || !denies)
                && shared.figures == whole.figures
                && 2 * shared.all >= whole.all
                && is_enough(shared, whole.all)
        })
    }
}

/// Weights of terms.
#[derive(Clone, Copy, Default)]
struct Shared {
    all: usize,
    figures: usize,
}

impl Shared {
    fn add(&mut self, term: &Term) {
        self.all += term.weight();
        self.figures += if term.is_number() { term.weight() } else { 0 };
    }
}
