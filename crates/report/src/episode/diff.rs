//! What a disturbance did to a text, word by word.

use serde::Serialize;
use similar::{Algorithm, ChangeTag};

/// Of each side. Past this the two are cut, so that a long result costs little.
const MOST_BYTES: usize = 4000;
/// Characters of what stayed the same, on each side of a change.
const CONTEXT: usize = 60;

#[derive(Clone, Serialize)]
pub(crate) struct Diff(Vec<Piece>);

#[derive(Clone, Serialize)]
struct Piece {
    kind: Kind,
    text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Kept,
    Removed,
    Added,
}

impl Diff {
    pub fn of(before: &str, after: &str) -> Self {
        let alike = before.char_indices().zip(after.chars()).find(|((_, one), other)| one != other);
        let alike = alike.map_or(before.len().min(after.len()), |((at, _), _)| at);
        let start = before.floor_char_boundary(alike.saturating_sub(MOST_BYTES / 4));
        let [old, new] =
            [before, after].map(|text| words(&text[start..text.floor_char_boundary(start + MOST_BYTES)]));
        let mut pieces: Vec<Piece> = Vec::new();
        for (tag, run) in similar::utils::diff_slices(Algorithm::Myers, &old, &new) {
            let kind = match tag {
                ChangeTag::Equal => Kind::Kept,
                ChangeTag::Delete => Kind::Removed,
                ChangeTag::Insert => Kind::Added,
            };
            let text = run.concat();
            pieces.push(Piece { kind, text: if kind == Kind::Kept { shortened(&text) } else { text } });
        }
        if before.len().max(after.len()) > start + MOST_BYTES {
            pieces.push(Piece { kind: Kind::Kept, text: " …".to_owned() });
        }
        Self(pieces)
    }
}

/// Runs of Latin letters and digits, and every other character alone.
fn words(text: &str) -> Vec<&str> {
    let mut rest = text;
    let next = || {
        let first = rest.chars().next()?;
        let run = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
        let (word, after) = rest.split_at(run.max(first.len_utf8()));
        rest = after;
        Some(word)
    };
    std::iter::from_fn(next).collect()
}

fn shortened(text: &str) -> String {
    let characters: Vec<char> = text.chars().collect();
    if characters.len() <= 3 * CONTEXT {
        return text.to_owned();
    }
    let ends = [&characters[..CONTEXT], &characters[characters.len() - CONTEXT..]];
    ends.map(String::from_iter).join(" … ")
}
