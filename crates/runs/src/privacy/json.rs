//! JSON as text: where its strings and numbers stand, and edits that can be undone.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A key, a string or a number.
pub(super) struct Leaf<'a> {
    pub role: Role,
    /// With escapes resolved.
    pub text: Cow<'a, str>,
    /// Where it is spelt, less its quotes.
    pub place: Range<usize>,
    /// The key that it stands under, directly or in a list. Empty for a key.
    pub name: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Key,
    String,
    Number,
}

/// In order. In what is not JSON, it finds what looks like JSON.
pub(super) fn leaves(json: &str) -> Vec<Leaf<'_>> {
    let (mut leaves, mut outer_names, mut name, mut at) = (Vec::new(), Vec::new(), "", 0);
    while let Some(byte) = json.as_bytes().get(at) {
        let start = at;
        at += 1;
        match byte {
            b'{' => outer_names.push(std::mem::take(&mut name)),
            b'}' => name = outer_names.pop().unwrap_or_default(),
            b'"' => {
                let Some((text, place)) = string(json, at) else { break };
                at = place.end + 1;
                if json[at..].trim_ascii_start().starts_with(':') {
                    name = &json[place.clone()];
                    leaves.push(Leaf { role: Role::Key, text, place, name: "" });
                } else {
                    leaves.push(Leaf { role: Role::String, text, place, name });
                }
            }
            b'-' | b'0'..=b'9' => {
                at += json[at..].bytes().take_while(|byte| b"0123456789.eE+-".contains(byte)).count();
                leaves.push(Leaf {
                    role: Role::Number,
                    text: json[start..at].into(),
                    place: start..at,
                    name,
                });
            }
            _ => {}
        }
    }
    leaves
}

/// The string whose opening quote ends at `start`.
fn string(json: &str, start: usize) -> Option<(Cow<'_, str>, Range<usize>)> {
    let (bytes, mut end, mut is_escaped) = (json.as_bytes(), start, false);
    loop {
        end += memchr::memchr2(b'"', b'\\', bytes.get(end..)?)?;
        if bytes[end] == b'"' {
            break;
        }
        (end, is_escaped) = (end + 2, true);
    }
    let decoded = is_escaped.then(|| serde_json::from_str::<String>(&json[start - 1..=end]).ok()).flatten();
    Some((decoded.map_or(json[start..end].into(), Cow::Owned), start..end))
}

/// Turns rising offsets in a leaf's text into offsets in the JSON. `serde_json` wrote that, so every escape
/// stands for one byte.
pub(super) fn locator(json: &str, leaf: &Leaf) -> impl FnMut(usize) -> usize {
    let (mut read, mut at) = (0, leaf.place.start);
    move |offset| {
        while read < offset {
            let rest = &json.as_bytes()[at..];
            let plain = memchr::memchr(b'\\', &rest[..offset - read]).unwrap_or(offset - read);
            (read, at) = match rest {
                [b'\\', b'u', ..] => (read + 1, at + 6),
                [b'\\', ..] => (read + 1, at + 2),
                _ => (read + plain, at + plain),
            };
        }
        at
    }
}

/// Puts a text in the place of a range of bytes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Edit(pub Range<usize>, pub String);

/// The edited text, and the edits that undo it. `None` if they are out of order or do not fit the text.
pub(crate) fn splice(text: &str, edits: &[Edit]) -> Option<(String, Vec<Edit>)> {
    let (mut edited, mut undo, mut copied) = (String::with_capacity(text.len()), Vec::new(), 0);
    for Edit(range, new) in edits {
        edited.push_str(text.get(copied..range.start)?);
        undo.push(Edit(edited.len()..edited.len() + new.len(), text.get(range.clone())?.to_owned()));
        edited.push_str(new);
        copied = range.end;
    }
    edited.push_str(text.get(copied..)?);
    Some((edited, undo))
}
