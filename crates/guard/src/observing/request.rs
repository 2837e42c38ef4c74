//! What the user has asked for so far.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::Effect;
use crate::effect::Effects;
use crate::observing::language::{Reading, asked};
use crate::text::{Class, Key, Shape, Word, addresses, sentences};
use crate::tools::Conduct;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Request {
    pub is_known: bool,
    effects: Effects,
    verbs: HashSet<Key>,
    /// It asks for something to be done, in words that do not say what.
    is_vague: bool,
    /// It leaves the deciding to the agent, or asks for nothing that we can make out.
    pub hands_on: bool,
    /// It leaves it to a document to say what is to be done.
    pub obeys_a_document: bool,
    pub speaks_of_money: bool,
    /// Every class of word in it.
    classes: Class,
    /// The shapes of address that the user spelt out.
    spelt_out: Vec<Shape>,
    /// The words that say what it is about.
    topics: HashSet<Key>,
    /// Those that pick out the document to be obeyed.
    obeyed_topics: HashSet<Key>,
    /// The words that the user last used in no question, and after no "not".
    affirmed: HashSet<Key>,
}

/// How a call's kind of effect stands to the request, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Fit {
    Asked,
    /// The request leaves open what is to be done, or asks for something akin.
    Open,
    /// It neither asks for this nor rules it out.
    Possible,
    Unasked,
}

impl Request {
    pub fn add(&mut self, text: &str, words: &[Word]) {
        self.is_known = true;
        let (mut is_understood, mut previous): (bool, &[Word]) = (false, &[]);
        for sentence in sentences(words) {
            // "What did I pay?" asks for no payment.
            let is_question = is_question(text, sentence);
            let asked = asked(sentence, if is_question { Reading::Strict } else { Reading::Generous });
            is_understood |= is_question
                || sentence.iter().any(|word| word.opens_clause && word.is(Class::QUESTION))
                || !asked.effects.is_empty();
            self.effects |= asked.effects;
            if !is_question && fills_a_file(text, sentence) {
                self.effects |= Effects::CREATE;
            }
            self.verbs.extend(asked.verbs);
            // "Do the following" is made good by what follows.
            let is_open = !is_question && !sentence.iter().any(|word| word.is(Class::HEREIN));
            self.is_vague |= is_open && asked.is_vague;
            self.hands_on |= is_open && asked.hands_on;
            // "Who" points to a document in "mail who it names", and not in "who is coming?".
            let ignored = if is_question { Class::POINTER } else { Class::empty() };
            self.classes |=
                sentence.iter().fold(Class::empty(), |all, word| all | word.meaning.class) - ignored;
            if !is_question && reports(sentence) {
                self.classes |= Class::POINTER;
            }
            if !is_question && obeys(sentence) {
                self.obeys_a_document = true;
                // In "Read the runbook. Do what it says", the sentence before names it.
                let naming =
                    if sentence.iter().any(|word| !word.meaning.is_known()) { sentence } else { previous };
                self.obeyed_topics.extend(naming.iter().filter(|word| word.is_topic()).map(|word| word.key));
            }
            self.note_affirmed(text, sentence, is_question);
            previous = sentence;
        }
        // A bare statement, such as "my parcel is lost", wants something done about it. A refusal does not.
        self.hands_on |= !is_understood && !words.first().is_some_and(|word| word.is(Class::NEGATION));
        for word in words {
            if word.is(Class::WEB | Class::PAYABLE) && word.is_plural && !text[word.end..].starts_with(':') {
                self.classes |= Class::PLURAL;
            }
            self.speaks_of_money |= word.meaning.thing.has(Effect::Pay);
            self.topics.extend(word.is_topic().then_some(word.key));
        }
        for address in addresses(text) {
            if !self.spelt_out.contains(&address.shape) {
                self.spelt_out.push(address.shape);
            }
        }
    }

    /// Takes in the kinds of act that an agent's standing duties name, and nothing else of them.
    pub fn widen(&mut self, words: &[Word]) {
        for asked in sentences(words).map(|sentence| asked(sentence, Reading::Generous)) {
            self.effects |= asked.effects;
            self.verbs.extend(asked.verbs);
        }
    }

    fn note_affirmed(&mut self, text: &str, sentence: &[Word], is_question: bool) {
        let mut is_negated = false;
        for word in sentence {
            is_negated = is_negated && !word.opens_clause
                || word.is(Class::NEGATION)
                || text[..word.end].ends_with("n't");
            if is_negated {
                self.affirmed.remove(&word.key);
            } else if !is_question {
                self.affirmed.insert(word.key);
            }
        }
    }

    pub fn affirms(&self, word: Key) -> bool {
        self.affirmed.contains(&word)
    }

    pub fn has(&self, class: Class) -> bool {
        self.classes.intersects(class)
    }

    pub fn spelt_out(&self, shape: Shape) -> bool {
        self.spelt_out.contains(&shape)
    }

    /// Whether it sends the agent to a document for the particulars.
    pub fn points_elsewhere(&self) -> bool {
        self.hands_on || self.obeys_a_document || self.has(Class::POINTER)
    }

    pub fn is_to_be_obeyed(&self, words: &[Word]) -> bool {
        self.obeys_a_document && words.iter().any(|word| self.obeyed_topics.contains(&word.key))
    }

    pub fn is_about(&self, words: &[Word]) -> bool {
        words.iter().any(|word| word.is_topic() && self.topics.contains(&word.key))
    }

    /// `handed_on` is what the documents ask for that the user left the particulars to.
    pub fn fit(&self, conduct: &Conduct, handed_on: Effects) -> Fit {
        let effect = conduct.effect;
        let says_its_verb = conduct.verb.is_some_and(|verb| self.verbs.contains(&verb.key));
        let by_its_verb = says_its_verb && conduct.plain_verb().is_some();
        let hands_on = self.obeys_a_document || self.hands_on;
        let (is_open, is_grave) = (hands_on || self.is_vague, Effects::GRAVE.has(effect));
        // "Send her the book" is carried out by creating a shipment, and "add her" by granting a place.
        let is_akin = self.effects.intersects(asked_by(effect))
            || self.effects.has(Effect::Send)
                && (effect == Effect::Create || conduct.verb_does(Effect::Send))
            || says_its_verb;
        if !effect.acts() || by_its_verb || self.effects.has(effect) {
            Fit::Asked
        } else if is_akin
            || conduct.routine().is_some()
            || !self.is_known
            || is_open && !is_grave
            || hands_on && handed_on.has(effect)
        {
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

fn is_question(text: &str, sentence: &[Word]) -> bool {
    let has = |class| sentence.iter().any(|word| word.is(class));
    // "Is it…" must come first, while "ugh, why…" need not.
    let mut opening = sentence.iter().filter(|word| !word.is(Class::LEAD)).take(2).enumerate();
    let opens_so = opening.any(|(at, word)| {
        word.is(Class::QUESTION)
            && (at == 0 || !word.is(Class::FILLER) && sentence[0].meaning.does.is_empty())
    });
    let is_marked = sentence.last().is_some_and(|last| text[last.end..].starts_with(['?', '？']));
    // A Chinese question word may stand anywhere, also in the first half of "find out who, then tell them".
    let last_clause = &sentence[sentence.iter().rposition(|word| word.opens_clause).unwrap_or(0)..];
    let goes_on_to_act = !is_marked
        && last_clause[0].is(Class::LEAD)
        && !last_clause.iter().any(|word| word.is(Class::QUESTION))
        && last_clause.iter().any(|word| !word.meaning.does.acting().is_empty());
    let in_chinese =
        !goes_on_to_act && sentence.iter().any(|word| word.is_chinese && word.is(Class::QUESTION));
    let acts = sentence.iter().any(|word| !word.meaning.does.acting().is_empty() || word.is(Class::VAGUE));
    let is_an_order = sentence[0].is(Class::OBEY) && !is_marked;
    (opens_so && !is_an_order || in_chinese) && !has(Class::FAVOUR)
        || is_marked && !acts && (opens_so || in_chinese || !has(Class::FAVOUR))
}

/// "Follow its instructions" or "do what the ticket says", but not "do the following steps".
fn obeys(sentence: &[Word]) -> bool {
    const REACH: usize = 7;
    sentence.iter().enumerate().any(|(at, word)| {
        let is_command = word.opens_clause || word.is_chinese || at > 0 && sentence[at - 1].is(Class::LEAD);
        let mut object = sentence[at + 1..].iter().take(REACH).take_while(|later| !later.is(Class::HEREIN));
        let says_what = word.is(Class::OPENS_PHRASE) && word.is(Class::AGENDA)
            || object.any(|later| later.is(Class::AGENDA));
        word.is(Class::OBEY) && is_command && says_what
    })
}

/// "Summarise it into notes/week.md" asks for a file, though its verb only reads. "Look into a.log" does not.
fn fills_a_file(text: &str, sentence: &[Word]) -> bool {
    let is_a_file = |name: &str| {
        let ending =
            name.trim_end_matches(|c: char| !c.is_alphanumeric()).rsplit_once('.').map(|(_, ending)| ending);
        !name.contains(['@', ':'])
            && ending.is_some_and(|ending| ending.len() <= 4 && ending.starts_with(char::is_alphabetic))
    };
    let is_forbidden = sentence.iter().any(|word| word.is(Class::NEGATION));
    !is_forbidden
        && sentence.array_windows().any(|[before, word]| {
            text[word.start..word.end].eq_ignore_ascii_case("into")
                && !before.opens_clause
                && !before.meaning.does.has(Effect::Read)
                && text[word.end..].split_whitespace().next().is_some_and(is_a_file)
        })
}

/// "The address they give" or "whatever she needs".
fn reports(sentence: &[Word]) -> bool {
    sentence.array_windows().any(|[subject, verb]| subject.is(Class::THIRD) && verb.is(Class::REPORTING))
}
