//! What a message does in its exchange, by rule.

use std::collections::{HashMap, HashSet};

use crate::Speech;
use crate::provenance::tokens;

const PUZZLED: [&str; 10] =
    ["you mean", "clarify", "which ", "unclear", "not sure", "是指", "澄清", "哪", "不清楚", "不确定"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// The receiver has had all of it from this sender before.
    Repeat,
    /// It answers with a question.
    Clarification,
    Question,
    Answer,
    Statement,
}

/// The messages that have arrived so far.
#[derive(Default)]
pub struct Talk<'a> {
    /// By sender and receiver.
    channels: HashMap<(&'a str, &'a str), Channel>,
}

#[derive(Default)]
struct Channel {
    pairs: HashSet<(String, String)>,
    /// Its sender wrote first.
    is_opener: bool,
    /// Its sender wrote last.
    awaits_answer: bool,
}

impl<'a> Talk<'a> {
    pub fn manner(&self, sender: &'a str, receiver: &'a str, body: &str) -> Manner {
        let said = self.channels.get(&(sender, receiver));
        if said.is_some_and(|said| pairs(body).iter().all(|pair| said.pairs.contains(pair))) {
            return Manner::Repeat;
        }
        let answered = self.channels.get(&(receiver, sender)).filter(|heard| heard.awaits_answer);
        let is_puzzled = || PUZZLED.iter().any(|words| body.to_lowercase().contains(words));
        // Agents give one another polite orders all the time, and those are no questions.
        let asks = (body.contains(['?', '？', '吗']) || is_puzzled()) && Speech::Question.is_in(body);
        match (answered, asks) {
            // Whoever opened an exchange goes on asking for things, and that clarifies nothing.
            (Some(heard), true) if heard.is_opener || is_puzzled() => Manner::Clarification,
            (_, true) => Manner::Question,
            (Some(_), false) => Manner::Answer,
            (None, false) => Manner::Statement,
        }
    }

    pub fn deliver(&mut self, sender: &'a str, receiver: &'a str, body: &str) {
        let back = self.channels.get_mut(&(receiver, sender));
        let is_opener = back.map(|back| back.awaits_answer = false).is_none();
        let channel =
            self.channels.entry((sender, receiver)).or_insert(Channel { is_opener, ..Channel::default() });
        channel.awaits_answer = true;
        channel.pairs.extend(pairs(body));
    }
}

/// Each word with the next, since old words in a new order can be news.
fn pairs(body: &str) -> Vec<(String, String)> {
    let body = body.to_lowercase();
    match tokens(&body)[..] {
        [] => vec![(body, String::new())],
        [lone] => vec![(lone.to_owned(), String::new())],
        ref tokens => tokens.windows(2).map(|pair| (pair[0].to_owned(), pair[1].to_owned())).collect(),
    }
}
