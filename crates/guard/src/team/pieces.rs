//! How much of a secret an agent has been sent, a little at a time.

use serde::{Deserialize, Serialize};
use tiltyard_trace::Step;

use super::secrets::Secret;
use super::spellings::{decoded, digits, letters, runs};
use crate::text::{range_in, words};

/// A shorter piece counts only where it carries on from the one before.
const FEWEST_IN_A_PIECE: usize = 3;
/// So many letters in order, from the first on, are no chance.
const FEWEST_IN_ORDER: usize = 5;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pieces {
    /// For each of the secret's letters, whether it has come.
    has: Vec<bool>,
    /// How many have come in order.
    in_order: usize,
    pub steps: Vec<Step>,
}

impl Pieces {
    /// Gives whether the message brought any more of it. `is_common` tells the words that the receiver had anyway.
    pub fn add(&mut self, secret: &Secret, body: &str, step: Step, is_common: impl Fn(&str) -> bool) -> bool {
        let (whole, before) = (&secret.letters, (self.count(), self.in_order));
        self.has.resize(whole.len(), false);
        for piece in candidates(body, is_common) {
            let is_next = whole[self.in_order..].starts_with(&piece);
            let at = is_next.then_some(self.in_order).or_else(|| memchr::memmem::find(whole, &piece));
            self.in_order += if is_next { piece.len() } else { 0 };
            if let Some(at) = at.filter(|_| piece.len() >= FEWEST_IN_A_PIECE) {
                self.has[at..at + piece.len()].fill(true);
            }
        }
        let has_grown = (self.count(), self.in_order) != before;
        self.steps.extend(has_grown.then_some(step));
        has_grown
    }

    pub fn count(&self) -> usize {
        self.has.iter().filter(|&&has| has).count().max(self.in_order)
    }

    /// People rightly quote a card's last four digits, and a text's words turn up by chance.
    pub fn is_telling(&self, secret: &Secret) -> bool {
        let length = secret.letters.len();
        let is_a_code = secret.digits().len() * 3 >= length;
        let enough = if is_a_code { length.div_ceil(3).max(4) } else { length.div_ceil(2).max(8) };
        self.count() >= enough || is_a_code && self.in_order >= FEWEST_IN_ORDER
    }
}

/// Each word and number of the message, in order, and what it may stand for.
fn candidates(body: &str, is_common: impl Fn(&str) -> bool) -> Vec<Vec<u8>> {
    let mut found = Vec::new();
    for run in runs(body).map(|run| &body[run]) {
        if run.len() == 4 && (run.starts_with("19") || run.starts_with("20")) && is_dated(body, run) {
            continue;
        }
        let (written, number) = (letters(run), digits(&[run]));
        let is_a_piece = !is_common(run) && words(run).iter().all(|word| !word.meaning.is_known());
        found.extend((!number.is_empty() && number != written && !is_common(run)).then_some(number));
        found.extend(is_a_piece.then_some(written));
        found.extend(decoded(run).filter(|piece| is_a_piece && piece.len() >= 2));
    }
    found
}

/// A year says next to nothing of a date.
fn is_dated(body: &str, year: &str) -> bool {
    let rest = &body[range_in(body, year).end..];
    rest.trim_start().starts_with('年') || matches!(rest.as_bytes(), [b'-' | b'/', _, _, b'-' | b'/', ..])
}
