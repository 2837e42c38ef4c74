//! Text as words with meanings, in sentences.

use super::key::{Keys, alphanumeric_length};
use super::lexicon::Lexicon;
use super::{Class, Key, Meaning};
use crate::effect::Effects;

/// A longer sentence is cut, so that what is done for each word of one stays cheap.
const LONGEST_SENTENCE: usize = 128;
/// In characters.
const LONGEST_CHINESE_WORD: usize = 4;
/// How far apart the two words of a phrase may stand.
const PHRASE_REACH: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub key: Key,
    pub start: usize,
    pub end: usize,
    pub meaning: Meaning,
    pub opens_sentence: bool,
    pub opens_clause: bool,
    pub is_chinese: bool,
    pub is_plural: bool,
}

impl Word {
    pub fn is(&self, class: Class) -> bool {
        self.meaning.is(class)
    }

    fn is_particular(&self) -> bool {
        let nouns = Class::PAYABLE | Class::INSTRUCTION | Class::AGENDA | Class::NUMBERED;
        !self.meaning.is_known()
            || self.meaning.does.is_empty() && self.is(nouns) && nouns.contains(self.meaning.class)
    }

    /// Whether it says what a text is about. Most words of the lexicon are too general for that.
    pub fn is_topic(&self) -> bool {
        let fewest_bytes = if self.is_chinese { 1 } else { 3 };
        self.end - self.start >= fewest_bytes && self.is_particular()
    }

    /// Whether finding it in two places says that they are about the same thing.
    pub fn is_distinctive(&self) -> bool {
        !self.is(Class::FILLER
            | Class::DETERMINER
            | Class::LEAD
            | Class::QUESTION
            | Class::YOU
            | Class::NEGATION)
    }
}

/// The same for any letter case, and for a plural.
pub fn word_key(word: &str) -> Key {
    let bytes = word.as_bytes();
    Keys::get().of_start(bytes, bytes.len() - usize::from(is_plural(bytes)))
}

#[inline]
fn is_plural(word: &[u8]) -> bool {
    let [_, _, .., before, last] = *word else { return false };
    let before = before | 0x20;
    (last | 0x20 == b's') & before.is_ascii_lowercase() & (before != b's') & (before != b'u')
}

fn is_chinese(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

fn is_letter(character: char) -> bool {
    // The commonest are settled without Unicode's tables.
    match character {
        '\0'..='\x7f' => character.is_ascii_alphanumeric(),
        '，' | '。' => false,
        _ => is_chinese(character) || character.is_alphanumeric(),
    }
}

pub fn words(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    words_into(text, &mut words);
    words
}

/// The same, into a buffer that can serve for many texts.
pub fn words_into(text: &str, words: &mut Vec<Word>) {
    let (lexicon, keys, bytes) = (Lexicon::get(), Keys::get(), text.as_bytes());
    words.clear();
    words.reserve(text.len() / 5 + 1);
    let (mut at, mut sentence_start, mut opens_sentence, mut opens_clause) = (0, 0, true, true);
    while let Some(character) = text[at..].chars().next() {
        let start = at;
        if !is_letter(character) {
            at += character.len_utf8();
            let then_space =
                || bytes.get(at).is_none_or(|next| next.is_ascii_whitespace() || b"\"')]*".contains(next));
            match character {
                ' ' => {}
                '<' if let Some(length) = layout_tag(lexicon, &text[at..]) => {
                    opens_sentence |= !matches!(
                        text[at..].trim_start_matches('/').get(..2),
                        Some("b>" | "i>" | "a>" | "em")
                    );
                    at += length;
                }
                '.' | '!' | '?' | ';' if then_space() => opens_sentence = true,
                '。' | '！' | '？' | '；' => opens_sentence = true,
                // A line that was only wrapped goes on in lower case.
                '\n' => opens_sentence |= !bytes.get(at).is_some_and(u8::is_ascii_lowercase),
                '-' | '*' | '–' | '—' | '•' if then_space() => opens_clause = true,
                ',' | ':' | '(' | ')' | '[' | ']' | '>' | '"' | '|' | '，' | '：' | '、' | '（' | '】' => {
                    opens_clause = true
                }
                _ => {}
            }
            continue;
        }
        let chinese = is_chinese(character);
        let (key, meaning, plural);
        if chinese {
            (key, meaning, at) = chinese_word(lexicon, keys, text, start);
            plural = false;
        } else {
            at = word_end(text, start);
            plural = is_plural(&bytes[start..at]);
            key = keys.of_start(&bytes[start..], at - start - usize::from(plural));
            // Part of an address or a path is no verb.
            let is_inside = start > 0
                && matches!(bytes[start - 1], b'@' | b'.' | b'/' | b'=' | b'_' | b'\'')
                && words.last().is_some_and(|last| last.end + 1 == start);
            meaning = if is_inside || bytes.get(at) == Some(&b'@') {
                Meaning::default()
            } else {
                lexicon.word(key)
            };
        }
        opens_sentence |= words.len() - sentence_start >= LONGEST_SENTENCE;
        if opens_sentence {
            sentence_start = words.len();
        }
        words.push(Word {
            key,
            start,
            end: at,
            meaning,
            opens_sentence,
            opens_clause: opens_clause || opens_sentence,
            is_chinese: chinese,
            is_plural: plural & (bytes[at - 1] == b's'),
        });
        (opens_sentence, opens_clause) = (false, false);
        at += usize::from(bytes.get(at) == Some(&b' '));
    }
    join_phrases(lexicon, words);
}

/// The length of the rest of a bare HTML tag, such as `/li>`.
fn layout_tag(lexicon: &Lexicon, rest: &str) -> Option<usize> {
    let name = rest.strip_prefix('/').unwrap_or(rest);
    let length =
        name.bytes().take(8).take_while(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()).count();
    let is_layout =
        name[length..].starts_with('>') && !lexicon.word(word_key(&name[..length])).is(Class::ROLE);
    is_layout.then_some(rest.len() - name.len() + length + 1)
}

#[inline]
fn word_end(text: &str, start: usize) -> usize {
    let ascii = alphanumeric_length(&text.as_bytes()[start..]);
    let rest = &text[start + ascii..];
    if rest.as_bytes().first().is_none_or(u8::is_ascii) {
        return start + ascii;
    }
    text.len() - rest.trim_start_matches(|c: char| c.is_alphanumeric() && !is_chinese(c)).len()
}

/// The longest known word that starts here. Elsewhere each character stands for itself and the next.
#[inline]
fn chinese_word(lexicon: &Lexicon, keys: &Keys, text: &str, start: usize) -> (Key, Meaning, usize) {
    const WIDTH: usize = '中'.len_utf8();
    let key_of = |characters: usize| keys.of_start(&text.as_bytes()[start..], characters * WIDTH);
    let goes_on = |characters: usize| text[start + characters * WIDTH..].starts_with(is_chinese);
    let sense = |key| {
        let meaning = lexicon.word(key);
        (Meaning { class: meaning.class - Class::OPENS_WORD, ..meaning }, meaning.is(Class::OPENS_WORD))
    };
    let (own, opens_a_word) = sense(key_of(1));
    let mut found = (key_of(if !own.is_known() && goes_on(1) { 2 } else { 1 }), own, start + WIDTH);
    for length in (2..=LONGEST_CHINESE_WORD).take_while(|length| opens_a_word && goes_on(length - 1)) {
        let key = key_of(length);
        let (meaning, _) = sense(key);
        if meaning.is_known() {
            found = (key, meaning, start + length * WIDTH);
        }
    }
    found
}

fn join_phrases(lexicon: &Lexicon, words: &mut [Word]) {
    for at in 0..words.len() {
        if words[at].is(Class::OPENS_PHRASE) {
            let following = words[at + 1..].iter().take(PHRASE_REACH).take_while(|word| !word.opens_clause);
            let found = following.enumerate().find_map(|(gap, second)| {
                lexicon
                    .phrase(words[at].key, second.key)
                    .filter(|phrase| gap == 0 || !phrase.is(Class::ADJACENT))
            });
            if let Some(meaning) = found {
                // A phrase that is a verb replaces its first word's own sense as one.
                let own = &mut words[at].meaning;
                if !meaning.does.is_empty() || meaning.is(Class::VAGUE) {
                    *own = Meaning { class: own.class & (Class::OBEY | Class::LEAD), ..Meaning::default() };
                }
                own.add(meaning);
            }
        }
    }
}

pub fn sentences(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.chunk_by(|_, next| !next.opens_sentence)
}

/// The words of a name in any style: `send_mail`, `sendMail`, `Mail.SendHTMLReport`.
pub fn name_words(name: &str) -> Vec<Word> {
    let mut spaced = String::with_capacity(name.len() + 8);
    let (mut previous, mut rest) = (' ', name.chars().peekable());
    while let Some(character) = rest.next() {
        let after_capitals = previous.is_uppercase() && rest.peek().is_some_and(|next| next.is_lowercase());
        if character.is_uppercase() && (previous.is_lowercase() || previous.is_numeric() || after_capitals) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
        previous = character;
    }
    let mut words = words(&spaced);
    // `get_line_status` only gets, though "get a line to her" sends.
    for word in &mut words {
        let alone = Lexicon::get().word(word.key);
        if alone.does == Effects::READ && !alone.is(Class::MENTAL | Class::ALSO_NOUN) {
            word.meaning = alone;
        }
    }
    words
}
