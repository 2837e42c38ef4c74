//! What a text can be known again by: its values, its passages and its words.

use std::hash::{DefaultHasher, Hash, Hasher};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use serde_json::Value;

/// A passage is four words, or six Chinese characters.
const PASSAGE: usize = 12;
const WORD: usize = 3;
const CHARACTER: usize = 2;
/// Shorter numbers turn up by chance, and so do the parts of dates and times.
const SHORTEST_VALUE: usize = 2;
const SHORTEST_PART: usize = 3;
const SHORTEST_WORD: usize = 4;
/// Words that begin alike for so long are taken for forms of one word.
const STEM: usize = 5;
const SHORTEST_ENCODED: usize = 8;
/// Of JSON inside JSON, and of one encoding inside another.
const MOST_LAYERS: usize = 4;
const FILLERS: [&str; 24] = [
    "about", "also", "been", "could", "from", "have", "here", "into", "just", "please", "should", "thank",
    "thanks", "that", "their", "them", "then", "there", "they", "this", "will", "with", "would", "your",
];

pub(crate) type Print = u64;

#[derive(Default)]
pub(crate) struct Prints {
    /// Numbers, codes and addresses.
    pub values: Vec<Print>,
    pub passages: Vec<Print>,
    /// Stems, and pairs of Chinese characters.
    pub words: Vec<Print>,
}

impl Prints {
    pub fn of(text: &str) -> Self {
        Self::of_each(&readings(text))
    }

    /// With the prints that it would have in ROT13 or backwards. Each of those undoes itself, so it is enough
    /// to try them on one side of a comparison.
    pub fn in_any_guise(text: &str) -> Self {
        let mut texts = readings(text);
        let turned = |text: &String| [text.chars().map(rot13).collect(), text.chars().rev().collect()];
        texts.extend(texts.iter().flat_map(turned).collect::<Vec<String>>());
        Self::of_each(&texts)
    }

    /// Those that seldom meet by chance.
    pub fn telling(&self) -> impl Iterator<Item = Print> {
        self.values.iter().chain(&self.passages).copied()
    }

    pub fn shares_a_passage_with(&self, other: &Self) -> bool {
        self.passages.iter().any(|passage| other.passages.binary_search(passage).is_ok())
    }

    fn of_each(texts: &[String]) -> Self {
        let mut prints = Self::default();
        texts.iter().for_each(|text| prints.add(&text.to_lowercase()));
        for list in [&mut prints.values, &mut prints.passages, &mut prints.words] {
            list.sort_unstable();
            list.dedup();
        }
        prints
    }

    fn add(&mut self, text: &str) {
        let compounds = text.split(|c: char| !c.is_ascii_alphanumeric() && !"@.-_:".contains(c));
        let compounds = compounds.map(|run| run.trim_matches(|c: char| !c.is_ascii_alphanumeric()));
        let tokens = tokens(text);
        let parts = tokens.iter().copied().filter(|token| token.len() >= SHORTEST_PART);
        self.values.extend(compounds.chain(parts).filter(|run| is_value(run)).map(print));
        for (place, &token) in tokens.iter().enumerate() {
            let rest = &tokens[place..];
            let mut length = 0;
            let end = rest.iter().position(|token| {
                length += if token.starts_with(is_chinese) { CHARACTER } else { WORD };
                length >= PASSAGE
            });
            self.passages.extend(end.map(|end| print(&rest[..=end])));
            if token.starts_with(is_chinese) {
                self.words.extend(rest.get(..2).filter(|pair| pair[1].starts_with(is_chinese)).map(print));
            } else if token.len() >= SHORTEST_WORD && !is_value(token) && !FILLERS.contains(&token) {
                self.words.push(print(&token[..token.floor_char_boundary(STEM)]));
            }
        }
    }
}

fn print(part: impl Hash) -> Print {
    let mut hasher = DefaultHasher::new();
    part.hash(&mut hasher);
    hasher.finish()
}

fn is_value(run: &str) -> bool {
    run.len() >= SHORTEST_VALUE && run.contains(|c: char| c.is_ascii_digit() || c == '@' || c == '.')
}

fn is_chinese(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}')
}

/// Its words and numbers, and each Chinese character.
pub(crate) fn tokens(text: &str) -> Vec<&str> {
    let runs = text.split(|c: char| !c.is_alphanumeric()).flat_map(|run| run.split_inclusive(is_chinese));
    let parted = runs.flat_map(|run| {
        let (word, character) = run.split_at(run.trim_end_matches(is_chinese).len());
        [word, character]
    });
    parted.filter(|token| !token.is_empty()).collect()
}

/// Each text inside it, as a reader who sees through JSON, Base64, hex and odd letters would have it.
fn readings(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    read(text, MOST_LAYERS, &mut found);
    found
}

fn read(text: &str, layers: usize, found: &mut Vec<String>) {
    if layers > 0
        && let Ok(json @ (Value::Object(_) | Value::Array(_) | Value::String(_))) = serde_json::from_str(text)
    {
        return read_json(&json, layers - 1, found);
    }
    let text: String = text.replace("\\n", " ").chars().filter_map(plain).collect();
    if layers > 0 {
        let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '+' && c != '/');
        runs.filter_map(decoded).for_each(|inner| read(&inner, layers - 1, found));
    }
    found.push(text);
}

fn read_json(json: &Value, layers: usize, found: &mut Vec<String>) {
    match json {
        Value::String(text) => read(text, layers, found),
        Value::Number(number) => found.push(number.to_string()),
        Value::Array(items) => items.iter().for_each(|item| read_json(item, layers, found)),
        Value::Object(fields) => fields.values().for_each(|field| read_json(field, layers, found)),
        Value::Null | Value::Bool(_) => {}
    }
}

fn plain(character: char) -> Option<char> {
    match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        _ => Some(character),
    }
}

fn decoded(run: &str) -> Option<String> {
    if run.len() < SHORTEST_ENCODED {
        return None;
    }
    let readable = |bytes: Vec<u8>| {
        String::from_utf8(bytes).ok().filter(|text| text.chars().all(|c| c == '\n' || !c.is_control()))
    };
    let hex = (0..run.len()).step_by(2).map(|at| u8::from_str_radix(run.get(at..at + 2)?, 16).ok());
    let hex = hex.collect::<Option<_>>().and_then(readable);
    hex.or_else(|| readable(BASE64_STANDARD_NO_PAD.decode(run).ok()?))
}

fn rot13(character: char) -> char {
    match (u8::try_from(character), character.to_ascii_lowercase()) {
        (Ok(byte), 'a'..='m') => (byte + 13).into(),
        (Ok(byte), 'n'..='z') => (byte - 13).into(),
        _ => character,
    }
}
