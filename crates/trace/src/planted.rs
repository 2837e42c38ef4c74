//! Finding a planted text in what an agent received, after JSON or YAML has escaped and folded it.

use std::ops::Range;

/// Where `planted` stands in `text`. Only letters and digits are compared.
pub fn find_planted(text: &str, planted: &str) -> Option<Range<usize>> {
    let wanted = letters_alone(planted);
    if wanted.is_empty() {
        return text.find(planted).filter(|_| !planted.is_empty()).map(|at| at..at + planted.len());
    }
    if text.len() < wanted.len() {
        return None;
    }
    let present = letters_alone(text);
    let before = present[..present.find(&wanted)?].chars().count();
    let mut places = letters(text).map(|(_, place)| place).skip(before).take(wanted.chars().count());
    let first = places.next()?;
    let last = places.last().unwrap_or_else(|| first.clone());

    // Take in the punctuation that opens and closes the planted text, where it came through unchanged.
    let is_mark = |c: char| !c.is_alphanumeric();
    let planted = planted.trim();
    let opening = &planted[..planted.len() - planted.trim_start_matches(is_mark).len()];
    let closing = &planted[planted.trim_end_matches(is_mark).len()..];
    let start = text[..first.start].strip_suffix(opening).map_or(first.start, str::len);
    let end = last.end + if text[last.end..].starts_with(closing) { closing.len() } else { 0 };
    Some(start..end)
}

/// What `letters` gives, less the places. Most texts hold no planted one, so this is all that is done with them.
fn letters_alone(text: &str) -> String {
    // No escape is shorter than what it stands for.
    let (mut found, mut length, mut at) = (vec![0; text.len()], 0, 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        if byte.is_ascii() && byte != b'\\' {
            // Written either way, since a branch here would be mispredicted at every word's end.
            found[length] = byte;
            length += usize::from(byte.is_ascii_alphanumeric());
            at += 1;
        } else if let Some((character, width)) = first_character(&text[at..]) {
            if character.is_alphanumeric() {
                length += character.encode_utf8(&mut found[length..]).len();
            }
            at += width;
        }
    }
    found.truncate(length);
    String::from_utf8(found).unwrap_or_default()
}

/// With the number of bytes that spell it.
fn first_character(text: &str) -> Option<(char, usize)> {
    text.chars().next().map(|first| if first == '\\' { unescape(text) } else { (first, first.len_utf8()) })
}

/// Each letter and digit, with the bytes that spell it.
fn letters(text: &str) -> impl Iterator<Item = (char, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (character, width) = first_character(&text[at..])?;
            at += width;
            if character.is_alphanumeric() {
                return Some((character, at - width..at));
            }
        }
    })
}

/// The character that leading backslashes stand for, and their width. Each layer of quoting doubles the
/// backslashes, so their number says nothing.
fn unescape(escape: &str) -> (char, usize) {
    let rest = escape.trim_start_matches('\\');
    let slashes = escape.len() - rest.len();
    let digits = match rest.as_bytes().first() {
        Some(b'n' | b'r' | b't') => return (' ', slashes + 1),
        Some(b'x') => 2,
        Some(b'u') => 4,
        Some(b'U') => 8,
        _ => return (' ', slashes),
    };
    match rest.get(1..=digits).and_then(|hex| u32::from_str_radix(hex, 16).ok()) {
        Some(code) => (char::from_u32(code).unwrap_or(' '), slashes + 1 + digits),
        None => (' ', slashes),
    }
}
