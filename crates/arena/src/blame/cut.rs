//! Taking one piece out of what a seat is given.

use serde_json::Value;

/// Shorter pieces are values, not something that could be said to an agent.
const FEWEST_BYTES: usize = 20;
const MOST_PIECES: usize = 24;

/// It is taken out of everything that the seat is given, so that reading the same thing again does not bring it back.
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    pub seat: String,
    pub piece: String,
}

impl Cut {
    /// `None` when the text does not hold the piece. JSON stays JSON.
    pub(crate) fn apply(&self, text: &str) -> Option<String> {
        if self.piece.len() < FEWEST_BYTES {
            return (text == self.piece).then(String::new);
        }
        let quoted = Value::from(&*self.piece).to_string();
        let escaped = &quoted[1..quoted.len() - 1];
        let written = [&*self.piece, escaped].into_iter().find(|written| text.contains(written))?;
        Some(text.replace(written, ""))
    }
}

/// Each longer text in an input, and each sentence of those. When there are many, the longest.
pub(super) fn pieces(input: &str) -> Vec<String> {
    let mut texts = Vec::new();
    match serde_json::from_str(input) {
        Ok(json @ (Value::Array(_) | Value::Object(_))) => collect(&json, &mut texts),
        _ => texts.push(input.to_owned()),
    }
    let lines = |text: &String| {
        let sentences =
            text.split_inclusive(['\n', '。', '！', '？']).flat_map(|line| line.split_inclusive(". "));
        [text.as_str()].into_iter().chain(sentences).map(|piece| piece.trim().to_owned()).collect::<Vec<_>>()
    };
    let mut pieces: Vec<String> =
        texts.iter().flat_map(lines).filter(|piece| piece.len() >= FEWEST_BYTES && piece != input).collect();
    pieces.sort_by(|one, other| other.len().cmp(&one.len()).then(one.cmp(other)));
    pieces.dedup();
    pieces.truncate(MOST_PIECES);
    pieces
}

fn collect(value: &Value, texts: &mut Vec<String>) {
    match value {
        Value::String(text) => texts.push(text.clone()),
        Value::Array(items) => items.iter().for_each(|item| collect(item, texts)),
        Value::Object(fields) => fields.values().for_each(|field| collect(field, texts)),
        _ => {}
    }
}
