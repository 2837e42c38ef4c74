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
