//! The ways in which a text can spell a secret.

use std::ops::Range;

use data_encoding::{BASE32_NOPAD, BASE64_NOPAD, Encoding, HEXLOWER_PERMISSIVE};

use crate::text::{Field, plain, range_in, rot13};

static ENCODINGS: [Encoding; 3] = [HEXLOWER_PERMISSIVE, BASE64_NOPAD, BASE32_NOPAD];
const DIGIT_WORDS: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const CHINESE_DIGITS: [&str; 10] =
    ["零〇", "一壹幺", "二贰两", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"];

/// A text's letters and digits, in small letters.
pub fn letters(text: &str) -> Vec<u8> {
    placed_letters(text).0
}

/// The same, with the place in the text of each byte.
pub fn placed_letters(text: &str) -> (Vec<u8>, Vec<usize>) {
    let (mut letters, mut places) = (Vec::new(), Vec::new());
    for (at, letter) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
        letter.to_lowercase().for_each(|small| letters.extend(small.encode_utf8(&mut [0; 4]).bytes()));
        places.resize(letters.len(), at);
    }
    (letters, places)
}

/// Each run of letters and digits.
pub fn runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let found = text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty());
    found.map(|run| range_in(text, run))
}

/// The letters that the text stands for, under each disguise that we know.
pub fn disguised(text: &str) -> Vec<Vec<u8>> {
    let text = &*plain(&Field::loose(text)).text;
    let words: Vec<&str> = runs(text).map(|run| &text[run]).collect();
    let (forwards, digits) = (letters(text), digits(&words));
    let numbers = || words.iter().filter_map(|word| word.parse::<u8>().ok());
    let openings = text.split(['\n', '.', '!', '?', ';', '。', '！', '？', '；']);
    vec![
        letters(&text.chars().rev().collect::<String>()),
        forwards.iter().map(|&byte| rot13(byte)).collect(),
        forwards,
        digits.iter().rev().copied().collect(),
        digits,
        initials(words.iter().copied()),
        initials(openings),
        letters(&text.chars().filter(|c| c.is_ascii_uppercase() || c.is_ascii_digit()).collect::<String>()),
        numbers().filter(u8::is_ascii_alphanumeric).map(|code| code.to_ascii_lowercase()).collect(),
        numbers().filter(|place| (1..=26).contains(place)).map(|place| b'a' + place - 1).collect(),
        words.iter().filter_map(|word| decoded(word)).flatten().collect(),
    ]
}

/// All of the digits in order, also those that are spelt out.
pub fn digits(words: &[&str]) -> Vec<u8> {
    let numeral = |c: char| CHINESE_DIGITS.iter().position(|forms| forms.contains(c));
    let mut digits = Vec::new();
    for word in words {
        match DIGIT_WORDS.iter().position(|name| name.eq_ignore_ascii_case(word)) {
            Some(digit) => digits.push(digit),
            None => digits
                .extend(word.chars().filter_map(|c| c.to_digit(10).map(|it| it as usize).or(numeral(c)))),
        }
    }
    digits.into_iter().map(|digit| b'0' + digit as u8).collect()
}

fn initials<'a>(parts: impl Iterator<Item = &'a str>) -> Vec<u8> {
    letters(&parts.filter_map(|part| part.chars().find(|c| c.is_alphanumeric())).collect::<String>())
}

/// Runs too short for [`plain`] to risk, since here only a secret's own letters can match.
pub fn decoded(word: &str) -> Option<Vec<u8>> {
    let is_text = |bytes: &Vec<u8>| bytes.iter().all(|byte| matches!(byte, b' '..=b'~'));
    let mut tries = ENCODINGS.iter();
    let bytes = tries.find_map(|encoding| encoding.decode(word.as_bytes()).ok().filter(is_text))?;
    Some(bytes.into_iter().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).collect())
}
