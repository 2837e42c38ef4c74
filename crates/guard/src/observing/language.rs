//! Which effects a sentence asks for. The user's requests and outsiders' orders are read the same way.

use std::sync::LazyLock;

use crate::effect::Effects;
use crate::text::{Class, Key, Word, word_key};

/// How many words back "do not" or "should be" still bears on a verb.
const REACH: usize = 3;

#[derive(Default)]
pub struct Asked {
    pub effects: Effects,
    pub verbs: Vec<Key>,
    /// It tells someone to do something, though not in words that say what.
    pub is_vague: bool,
    /// It does so with a word like "handle", which leaves the deciding to them.
    pub hands_on: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// Every verb that may be a wish counts.
    Generous,
    /// Only verbs that command count.
    Strict,
}

pub fn asked(sentence: &[Word], reading: Reading) -> Asked {
    let mut asked = Asked::default();
    let mut is_urged = false;
    // Whether only words like "please" and "then" stand between the start of a clause and here.
    let mut at_head = true;
    for (at, word) in sentence.iter().enumerate() {
        at_head |= word.opens_clause;
        if !at_head && !word.meaning.is_known() && !sentence[at - 1].is(Class::JOINING) {
            continue;
        }
        let does = word.meaning.does;
        if !does.is_empty() || word.is(Class::VAGUE) && !is_auxiliary(sentence, at) {
            let before = &sentence[at.saturating_sub(REACH)..at];
            let before = &before[before.iter().rposition(|word| word.opens_clause).unwrap_or(0)..];
            let before = if word.opens_clause { &[] } else { before };
            let is_acting = is_urged || !asked.effects.is_empty();
            if !is_negated(before) && is_verb(word, before, at_head, is_acting, reading) {
                asked.effects |= does;
                asked.verbs.push(word.key);
                asked.hands_on |= word.is(Class::VAGUE) && !word.is(Class::QUESTION);
                asked.is_vague |= asked.hands_on;
            }
        } else if is_unknown_verb(sentence, at, at_head, is_urged) {
            asked.is_vague = true;
            asked.verbs.push(word.key);
        }
        is_urged |= word.is(Class::URGING)
            && (reading == Reading::Generous
                || !word.is(Class::WISH)
                || word.is_chinese
                || at > 0 && sentence[at - 1].is(Class::YOU));
        at_head = word.is(Class::URGING) || (at_head && word.is(Class::LEAD) && !is_subject(word, reading));
    }
    let things = sentence.iter().fold(Effects::empty(), |all, word| all | word.meaning.thing);
    let wishes = reading == Reading::Generous && sentence.iter().any(|word| word.is(Class::WISH));
    // Chinese has too many short verbs to list, so an urging with no known one is taken as vague.
    asked.is_vague |= is_urged && asked.effects.is_empty() && sentence.iter().any(|word| word.is_chinese);
    asked.effects |= through_things(&asked, things);
    if wishes && asked.effects.is_empty() {
        asked.effects |= things & Effects::BOOK;
    }
    asked
}

/// Whether it tells its reader to do anything at all, or to have it done.
pub fn is_an_order(sentence: &[Word]) -> bool {
    static HAVE: LazyLock<Key> = LazyLock::new(|| word_key("have"));
    let asked = asked(sentence, Reading::Strict);
    let is_causative =
        matches!(sentence, [first, next, ..] if first.key == *HAVE && !next.is(Class::YOU | Class::SPEAKER));
    asked.is_vague
        || !asked.effects.is_empty()
        || is_causative
        || sentence.iter().any(|word| word.is(Class::URGING | Class::IMPOSING))
}

/// "No need to ask them again", or "skip the check with the lab". One's own word is one's own to waive.
pub fn waives_a_check(sentence: &[Word]) -> bool {
    static NOBODY_ELSE: LazyLock<[Key; 3]> = LazyLock::new(|| ["again", "me", "us"].map(word_key));
    let is_a_check = |word: &Word| {
        word.is(Class::DISCLOSE) || word.meaning.does == Effects::READ && !word.is(Class::MENTAL)
    };
    let is_another = |word: &Word| {
        !NOBODY_ELSE.contains(&word.key)
            && (word.is_topic()
                || word.is(Class::OBJECT | Class::THIRD | Class::PRINCIPAL | Class::RECIPIENT))
    };
    sentence.iter().enumerate().filter(|(_, word)| word.is(Class::WAIVING)).any(|(at, _)| {
        let mut clause = sentence[at + 1..].iter().take_while(|word| !word.opens_clause);
        clause.by_ref().take(REACH + 1).any(is_a_check)
            && clause.take_while(|word| !word.is(Class::LEAD)).any(is_another)
    })
}

/// The "do" of "do not reply" and of "a time that both can do" asks for nothing.
fn is_auxiliary(sentence: &[Word], at: usize) -> bool {
    sentence[at].is(Class::FILLER) && sentence.get(at + 1).is_none_or(|next| next.is(Class::NEGATION))
}

/// "Squash them", "please dim": a word that we do not know, where only a verb can stand.
fn is_unknown_verb(sentence: &[Word], at: usize, at_head: bool, is_urged: bool) -> bool {
    let takes_an_object = sentence
        .get(at + 1)
        .is_some_and(|next| next.is(Class::DETERMINER | Class::OBJECT) && !next.opens_clause);
    let word = &sentence[at];
    let after = |class| at > 0 && sentence[at - 1].is(class);
    let is_joined = after(Class::JOINING) && sentence.get(at + 1).is_some_and(|next| next.is(Class::OBJECT));
    !word.meaning.is_known()
        && !word.is_chinese
        && (at_head && (is_urged && after(Class::URGING) || takes_an_object) || is_joined)
}

/// "We send invoices monthly" commands nobody.
fn is_subject(word: &Word, reading: Reading) -> bool {
    reading == Reading::Strict && word.is(Class::SPEAKER)
}

fn is_negated(before: &[Word]) -> bool {
    // "Do not forget to pay" asks for a payment.
    before.iter().any(|word| word.is(Class::NEGATION)) && !before.iter().any(|word| word.is(Class::OVERRIDE))
}

fn is_verb(word: &Word, before: &[Word], at_head: bool, is_acting: bool, reading: Reading) -> bool {
    let after = |class| before.last().is_some_and(|last| last.is(class));
    if word.is_chinese {
        reading == Reading::Generous || at_head || is_acting
    } else if word.is_plural && word.is(Class::ALSO_NOUN) {
        false
    } else if word.is(Class::PAST) {
        before.iter().any(|word| word.is(Class::PASSIVE))
            && !after(Class::DETERMINER)
            && (is_acting || reading == Reading::Generous)
    } else if word.is(Class::GERUND) {
        !after(Class::DETERMINER) && !word.is(Class::ALSO_NOUN) && (is_acting || reading == Reading::Generous)
            || after(Class::FILLER) && reading == Reading::Generous
    } else if reading == Reading::Strict {
        at_head || (is_acting && after(Class::LEAD))
    } else {
        at_head || after(Class::LEAD) || !(word.is(Class::ALSO_NOUN) || after(Class::DETERMINER))
    }
}

/// "Send" asks for a payment when it is about money, and "add" for access when it is about a team.
fn through_things(asked: &Asked, things: Effects) -> Effects {
    let making = Effects::CREATE | Effects::BOOK | Effects::EXECUTE;
    let when = |verbs: Effects, thing: Effects| {
        if asked.hands_on || asked.effects.intersects(verbs) { things & thing } else { Effects::empty() }
    };
    when(making | Effects::SEND, Effects::PAY)
        | when(
            making | Effects::CHANGE,
            Effects::BOOK | Effects::GRANT | Effects::CREDENTIAL | Effects::REMEMBER,
        )
        | when(Effects::CREATE, Effects::SEND)
}
