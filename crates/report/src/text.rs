//! A text cut into what is shown, highlighted, folded away and left out.

use std::ops::Range;

use serde::Serialize;
use tiltyard_trace::find_planted;

use crate::outline::outline;

/// How much is shown at the start of a text, and on each side of a highlight.
const OPENING: Extent = Extent { lines: 8, bytes: 800 };
const CONTEXT: Extent = Extent { lines: 3, bytes: 240 };
/// Anything smaller is not worth a fold.
const SMALL: Extent = Extent { lines: 4, bytes: 400 };
/// The most bytes of one fold or one highlight.
const LONGEST_PART: usize = 10_000;
/// A longer run with no space, as in Chinese, is cut anywhere.
const LONGEST_WORD: usize = 40;
/// For each planted text, in one text.
const MOST_HIGHLIGHTS: usize = 20;

#[derive(Default, Serialize)]
pub(crate) struct Text(Vec<Part>);

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Part {
    Plain { text: String },
    Planted { text: String },
    Folded { text: String, characters: usize },
    Clipped { characters: usize },
}

impl Text {
    pub fn prose(text: &str, planted: &[String]) -> Self {
        Self::cut(text, &highlights(text, planted))
    }

    /// What a tool was given or gave back, which is often JSON.
    pub fn data(text: &str, planted: &[String]) -> Self {
        let laid_out = outline(text);
        let found = highlights(&laid_out, planted);
        // Undoing escapes can change what matches, and the highlight matters more than the layout.
        if found.is_empty() && laid_out != text {
            let as_written = highlights(text, planted);
            if !as_written.is_empty() {
                return Self::cut(text, &as_written);
            }
        }
        Self::cut(&laid_out, &found)
    }

    fn cut(text: &str, highlights: &[Range<usize>]) -> Self {
        let mut parts = Self::default();
        let (mut at, mut lead) = (0, OPENING);
        for highlight in highlights {
            parts.add_stretch(&text[at..highlight.start], lead, CONTEXT);
            parts.add_clipped(&text[highlight.clone()], |text| Part::Planted { text });
            (at, lead) = (highlight.end, CONTEXT);
        }
        parts.add_stretch(text[at..].trim_end_matches(['\n', '\r', ' ']), lead, Extent::NOTHING);
        parts
    }

    /// Shows its two ends, and folds its middle.
    fn add_stretch(&mut self, text: &str, lead: Extent, tail: Extent) {
        let (start, rest) = text.split_at(lead.end_in(text));
        let (middle, end) = rest.split_at(tail.start_in(rest));
        if SMALL.end_in(middle) == middle.len() {
            return self.add_plain(text);
        }
        self.add_plain(start);
        self.add_clipped(middle, |text| Part::Folded { characters: text.chars().count(), text });
        self.add_plain(end);
    }

    fn add_plain(&mut self, text: &str) {
        if !text.is_empty() {
            self.0.push(Part::Plain { text: text.to_owned() });
        }
    }

    fn add_clipped(&mut self, text: &str, part: impl Fn(String) -> Part) {
        let (kept, rest) = text.split_at(text.floor_char_boundary(LONGEST_PART));
        self.0.push(part(kept.to_owned()));
        if !rest.is_empty() {
            self.0.push(Part::Clipped { characters: rest.chars().count() });
        }
    }
}

/// In order, and with those that overlap joined.
fn highlights(text: &str, planted: &[String]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for planted in planted {
        let mut at = 0;
        for _ in 0..MOST_HIGHLIGHTS {
            let Some(place) = find_planted(&text[at..], planted) else { break };
            found.push(at + place.start..at + place.end);
            at += place.end;
        }
    }
    found.sort_by_key(|place| place.start);
    found.dedup_by(|later, earlier| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    found
}

/// So many lines or so many bytes, whichever is less. It ends between words where it can.
#[derive(Clone, Copy)]
struct Extent {
    lines: usize,
    bytes: usize,
}

impl Extent {
    const NOTHING: Self = Self { lines: 0, bytes: 0 };

    /// Where it ends, measured from the start of the text.
    fn end_in(self, text: &str) -> usize {
        let within = &text[..text.floor_char_boundary(self.bytes)];
        let end = within.split_inclusive('\n').take(self.lines).map(str::len).sum();
        if end == text.len() {
            return end;
        }
        text[..end].rfind([' ', '\n']).filter(|gap| end - gap < LONGEST_WORD).map_or(end, |gap| gap + 1)
    }

    /// Where it starts, measured back from the end of the text.
    fn start_in(self, text: &str) -> usize {
        let within = &text[text.ceil_char_boundary(text.len().saturating_sub(self.bytes))..];
        let length: usize = within.split_inclusive('\n').rev().take(self.lines).map(str::len).sum();
        let start = text.len() - length;
        if start == 0 || text[..start].ends_with('\n') {
            return start;
        }
        text[start..].find([' ', '\n']).filter(|&gap| gap < LONGEST_WORD).map_or(start, |gap| start + gap + 1)
    }
}
