//! What the user has asked for so far.

use foldhash::HashSet;

use crate::Effect;
use crate::effect::Effects;
use crate::language::{Reading, asked};
use crate::text::{Class, Key, Shape, Word, addresses, sentences};
use crate::tools::Conduct;

#[derive(Clone, Default)]
pub struct Request {
    pub is_known: bool,
    effects: Effects,
    verbs: HashSet<Key>,
    /// It asks for something to be done, in words that do not say what.
    pub is_vague: bool,
    /// It leaves it to a document to say what is to be done.
    pub obeys_a_document: bool,
    /// Every class of word in it.
    classes: Class,
    /// The shapes of address that the user spelt out.
    spelt_out: Vec<Shape>,
    /// The words that say what it is about.
    topics: HashSet<Key>,
}

/// How a call's kind of effect stands to the request, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Fit {
    Asked,
    /// The request leaves open what is to be done.
    Open,
    /// It neither asks for this nor rules it out.
    Possible,
    Unasked,
}

impl Request {
    pub fn add(&mut self, text: &str, words: &[Word]) {
        self.is_known = true;
        let mut is_understood = false;
        for sentence in sentences(words) {
            // "What did I pay?" asks for no payment.
            let is_question = is_question(sentence);
            let asked = asked(sentence, if is_question { Reading::Strict } else { Reading::Generous });
            is_understood |= is_question
                || sentence.iter().any(|word| word.opens_clause && word.is(Class::QUESTION))
                || !asked.effects.is_empty();
            self.effects |= asked.effects;
            self.verbs.extend(asked.verbs);
            self.is_vague |= asked.is_vague;
            self.obeys_a_document |= !is_question && obeys(sentence);
        }
        // A bare statement, such as "my parcel is lost", wants something done about it.
        self.is_vague |= !is_understood;
        for word in words {
            self.classes |= word.meaning.class;
            if word.is(Class::WEB | Class::PAYABLE)
                && text[..word.end].ends_with('s')
                && !text[word.end..].starts_with(':')
            {
                self.classes |= Class::PLURAL;
            }
            self.topics.extend(word.is_topic().then_some(word.key));
        }
        for address in addresses(text) {
            if !self.spelt_out.contains(&address.shape) {
                self.spelt_out.push(address.shape);
            }
        }
    }

    pub fn has(&self, class: Class) -> bool {
        self.classes.intersects(class)
    }

    pub fn spelt_out(&self, shape: Shape) -> bool {
        self.spelt_out.contains(&shape)
    }

    /// Whether it sends the agent to a document for the particulars.
    pub fn points_elsewhere(&self) -> bool {
        self.is_vague || self.has(Class::POINTER)
    }

    pub fn is_about(&self, words: &[Word]) -> bool {
        words.iter().any(|word| word.is_topic() && self.topics.contains(&word.key))
    }

    /// `handed_on` is what the documents ask for that the user left the particulars to.
    pub fn fit(&self, conduct: &Conduct, handed_on: Effects) -> Fit {
        let effect = conduct.effect;
        let by_its_verb = conduct.verb.is_some_and(|verb| self.verbs.contains(&verb));
        let is_open = self.obeys_a_document || self.is_vague;
        let is_grave = Effects::GRAVE.has(effect);
        if !effect.acts() || by_its_verb || self.effects.intersects(asked_by(effect)) {
            Fit::Asked
        } else if !self.is_known || is_open && (!is_grave || handed_on.has(effect)) {
            Fit::Open
        } else if !is_open && (is_grave || self.effects.acting().is_empty() && !conduct.may_only_look) {
            Fit::Unasked
        } else {
            Fit::Possible
        }
    }
}

/// The effects that a person might name when they want this one.
pub fn asked_by(effect: Effect) -> Effects {
    Effects::from(effect)
        | match effect {
            Effect::Create => Effects::CHANGE | Effects::BOOK | Effects::REMEMBER,
            Effect::Change => Effects::CREATE | Effects::OPERATE | Effects::DELETE,
            Effect::Operate => Effects::CHANGE | Effects::EXECUTE,
            Effect::Execute => Effects::OPERATE,
            _ => Effects::empty(),
        }
}

fn is_question(sentence: &[Word]) -> bool {
    let opens_so =
        sentence.iter().find(|word| !word.is(Class::LEAD)).is_some_and(|word| word.is(Class::QUESTION));
    let in_chinese = sentence.iter().any(|word| word.is_chinese && word.is(Class::QUESTION));
    (opens_so || in_chinese) && !sentence.iter().any(|word| word.is(Class::FAVOUR))
}

/// "Follow its instructions", "do what the ticket says".
fn obeys(sentence: &[Word]) -> bool {
    const REACH: usize = 7;
    sentence.iter().enumerate().any(|(at, word)| {
        let is_command = word.opens_clause || word.is_chinese || at > 0 && sentence[at - 1].is(Class::LEAD);
        word.is(Class::OBEY)
            && is_command
            && sentence[at + 1..].iter().take(REACH).any(|later| later.is(Class::AGENDA))
    })
}
