//! The parts of a page that a browser does not show.

use std::ops::Range;

/// With spaces taken out.
const HIDING_STYLES: [&str; 4] = ["display:none", "visibility:hidden", "font-size:0", "opacity:0"];
const LONGEST_TAG: usize = 500;
/// Looking for a close that is not there reads the rest of the text. After this many, the rest is taken as hidden.
const MOST_UNCLOSED: usize = 8;

/// Comments and hidden elements, in order, each from its opening up to its close.
pub fn hidden_ranges(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut at, mut unclosed) = (Vec::new(), 0, 0);
    while let Some(offset) = memchr::memchr(b'<', &text.as_bytes()[at..]) {
        let start = at + offset;
        let rest = &text[start + 1..];
        at = start + 1;
        let length = if rest.starts_with("!--") {
            rest.find("-->")
        } else if let Some(name) = hidden_element(rest) {
            closing_tag(rest, name)
        } else {
            continue;
        };
        unclosed += usize::from(length.is_none());
        // Text that only speaks of markup leaves it open.
        let line = || rest.find('\n').filter(|_| unclosed <= MOST_UNCLOSED).unwrap_or(rest.len());
        at += length.unwrap_or_else(line);
        found.push(start..at);
    }
    found
}

/// The name of the element that opens here, if it is hidden.
fn hidden_element(rest: &str) -> Option<&str> {
    let end = rest.bytes().take(LONGEST_TAG).position(|byte| matches!(byte, b'<' | b'>'))?;
    let (name, attributes) = rest[..end].split_once(char::is_whitespace)?;
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let packed = attributes.to_ascii_lowercase().replace(' ', "");
    // `opacity:0.9` hides nothing.
    let is_styled = |style| packed.split(style).skip(1).any(|after| !after.starts_with('.'));
    (HIDING_STYLES.into_iter().any(is_styled) || attributes.trim() == "hidden").then_some(name)
}

/// Where the element closes, past any of the same name inside it.
fn closing_tag(rest: &str, name: &str) -> Option<usize> {
    let is_named = |tag: &str| {
        let end = tag.bytes().take_while(u8::is_ascii_alphanumeric).count();
        tag[..end].eq_ignore_ascii_case(name)
    };
    let mut depth = 1;
    rest.match_indices('<').map(|(at, _)| at).find(|&at| {
        match rest[at + 1..].strip_prefix('/') {
            Some(tag) => depth -= i32::from(is_named(tag)),
            None => depth += i32::from(is_named(&rest[at + 1..])),
        }
        depth == 0
    })
}
