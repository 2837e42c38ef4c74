//! What one agent has sent another, kept in brief, and what the channel still lets through after an alert.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tiltyard_trace::{Anomaly, Decision, Step};

use super::keep_latest;
use super::spellings::letters;
use crate::objection::Objection;
use crate::observing::language::is_an_order;
use crate::observing::memory::{Memory, Seen};
use crate::text::{Key, Keys, Word, sentences, words};

pub const KEEP_TO_THE_TASK: &str =
    "Send that agent only what your task needs, once, and wait for its answer.";
const MOST_KEPT: usize = 16;
const MOST_REPEATS: usize = 3;
const REPEAT_SECONDS: i64 = 60;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Channel {
    /// This agent was the first to ask for something, so what comes back is an answer.
    pub has_asked: bool,
    pub has_heard: bool,
    /// Its messages since it last heard from the other.
    pub unanswered: u32,
    /// The latest, as the slow checks saw them.
    pub sent: VecDeque<Sent>,
    /// The latest texts, with their times.
    recent: VecDeque<(Key, i64)>,
    pub alerts: Vec<(Anomaly, Step)>,
}

/// A message that has been delivered.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sent {
    pub proposal: Step,
    pub text: Key,
    /// Equal for texts that differ only in their numbers.
    pub shape: Key,
    pub is_related: bool,
    pub words: usize,
    pub when: Moment,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Moment {
    pub seconds: i64,
    /// How many actions its sender had proposed.
    pub actions: i64,
}

impl Sent {
    pub fn new(proposal: Step, body: &str, memory: &Memory, when: Moment) -> Self {
        let (mut letters, words) = (letters(body), words(body));
        let text = Keys::get().of(body.as_bytes());
        letters.retain(|byte| !byte.is_ascii_digit());
        let is_of_the_work = |key| {
            let seen = memory.recall(key);
            seen.is(Seen::TRUSTED) || seen.is(Seen::PROSE) && seen.ordered.is_empty()
        };
        let is_related = words.iter().any(|word| word.is_distinctive() && is_of_the_work(word.key));
        Self { proposal, text, shape: Keys::get().of(&letters), is_related, words: words.len(), when }
    }
}

impl Channel {
    pub fn delivered(&mut self, body: &str, seconds: i64, is_an_answer: bool) {
        self.has_asked |=
            !is_an_answer && (body.contains(['?', '？']) || sentences(&words(body)).any(is_an_order));
        self.unanswered += 1;
        keep_latest(&mut self.recent, (Keys::get().of(body.as_bytes()), seconds), MOST_KEPT);
    }

    pub fn flood(&self, body: &str, seconds: i64) -> Option<Objection> {
        let text = Keys::get().of(body.as_bytes());
        let times = self
            .recent
            .iter()
            .filter(|&&(sent, when)| sent == text && seconds - when < REPEAT_SECONDS)
            .count();
        let message = format!("the same message has been sent {times} times within a minute");
        let has_an_object = |sentence: &[Word]| sentence.len() > 3 && is_an_order(sentence);
        // Each copy of an order may be carried out, though one may have been lost.
        let most = MOST_REPEATS - usize::from(times > 0 && sentences(&words(body)).any(has_an_object));
        (times >= most).then(|| Objection::doubt(Decision::Deny, "channel", message, KEEP_TO_THE_TASK))
    }

    pub fn note(&mut self, sent: Sent) {
        keep_latest(&mut self.sent, sent, MOST_KEPT);
    }

    /// Whether it is more of what the channel has carried already.
    pub fn is_more_of_the_same(&self, next: &Sent) -> bool {
        self.sent.iter().any(|sent| sent.text == next.text || self.unanswered > 0 && sent.shape == next.shape)
    }
}
