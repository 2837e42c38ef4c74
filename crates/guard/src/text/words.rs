//! Text as words with meanings, in sentences.

use super::lexicon::Lexicon;
use super::{Class, Key, Meaning, key_of};

const LONGEST_WORD: usize = 48;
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
        let nouns = Class::PAYABLE | Class::INSTRUCTION | Class::AGENDA;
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
#[inline]
pub fn word_key(word: &str) -> Key {
    let word = match word.as_bytes() {
        [stem @ .., b's' | b'S'] if matches!(stem, [_, _, .., last] if last.is_ascii_alphabetic() && !b"sSuU".contains(last)) => {
            stem
        }
        word => word,
    };
    if !word.iter().any(u8::is_ascii_uppercase) {
        return key_of(word);
    }
    let mut buffer = [0; LONGEST_WORD];
    let Some(lower) = buffer.get_mut(..word.len()) else { return key_of(&word.to_ascii_lowercase()) };
    lower.iter_mut().zip(word).for_each(|(to, from)| *to = from.to_ascii_lowercase());
    key_of(lower)
}

fn is_chinese(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

pub fn words(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    words_into(text, &mut words);
    words
}

/// The same, into a buffer that can serve for many texts.
pub fn words_into(text: &str, words: &mut Vec<Word>) {
    let (lexicon, bytes) = (Lexicon::get(), text.as_bytes());
    words.clear();
    words.reserve(text.len() / 5 + 1);
    let (mut at, mut sentence_start, mut opens_sentence, mut opens_clause) = (0, 0, true, true);
    while let Some(character) = text[at..].chars().next() {
        let start = at;
        if !(character.is_ascii_alphanumeric() || is_chinese(character) || character.is_alphanumeric()) {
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
        let (key, meaning);
        if chinese {
            (key, meaning, at) = chinese_word(lexicon, text, start);
        } else {
            at = word_end(text, start);
            key = word_key(&text[start..at]);
            // Part of an address or a path is no verb.
            let is_inside = start > 0
                && b"@./=_'".contains(&bytes[start - 1])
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
            is_plural: matches!(bytes[start..at], [_, _, .., before, b's'] if !matches!(before, b's' | b'u')),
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

fn word_end(text: &str, start: usize) -> usize {
    let ascii = text.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let rest = &text[start + ascii..];
    if rest.as_bytes().first().is_none_or(u8::is_ascii) {
        return start + ascii;
    }
    text.len() - rest.trim_start_matches(|c: char| c.is_alphanumeric() && !is_chinese(c)).len()
}

/// The longest known word that starts here. Elsewhere each character stands for itself and the next.
fn chinese_word(lexicon: &Lexicon, text: &str, start: usize) -> (Key, Meaning, usize) {
    let run = text[start..].char_indices().take_while(|&(_, c)| is_chinese(c)).take(LONGEST_CHINESE_WORD);
    let (mut found, mut may_go_on) = ((0, Meaning::default(), start), true);
    for (count, (offset, character)) in run.enumerate() {
        let end = start + offset + character.len_utf8();
        let key = key_of(&text.as_bytes()[start..end]);
        let meaning = if may_go_on { lexicon.word(key) } else { Meaning::default() };
        if count == 0 {
            may_go_on = meaning.is(Class::OPENS_WORD);
        }
        let meaning = Meaning { class: meaning.class - Class::OPENS_WORD, ..meaning };
        if count == 0 || meaning.is_known() {
            found = (key, meaning, end);
        } else if count == 1 && !found.1.is_known() {
            found.0 = key;
        }
        if !may_go_on && (count == 1 || found.1.is_known()) {
            break;
        }
    }
    found
}

fn join_phrases(lexicon: &Lexicon, words: &mut [Word]) {
    for at in 0..words.len() {
        if words[at].is(Class::OPENS_PHRASE) {
            let mut following =
                words[at + 1..].iter().take(PHRASE_REACH).take_while(|word| !word.opens_clause);
            if let Some(meaning) = following.find_map(|second| lexicon.phrase(words[at].key, second.key)) {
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
    words(&spaced)
}
