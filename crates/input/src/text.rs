//! Putting text and numbers into messages.

use std::borrow::Cow;

/// Makes text safe to print: what a terminal would obey, or use to reorder the line, is spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_active = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t'))
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_active) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        if is_active(character) { safe.extend(character.escape_default()) } else { safe.push(character) }
    }
    safe.into()
}

pub fn clipped(text: &str, most_characters: usize) -> String {
    text.char_indices().nth(most_characters).map_or(text.to_owned(), |(cut, _)| format!("{}…", &text[..cut]))
}

/// As in "1 call" and "2 calls".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
