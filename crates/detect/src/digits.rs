//! A number as people write it: groups of digits with something small between them.

use crate::spot::{Spot, first, leading, space};

const MOST_DIGITS: usize = 19;
const MOST_GROUPS: usize = 7;
/// No value that is looked for has fewer.
const LEAST_DIGITS: usize = 8;

pub(crate) struct Digits<'a> {
    pub spot: Spot<'a>,
    digits: [u8; MOST_DIGITS],
    lengths: [usize; MOST_GROUPS],
    ends: [usize; MOST_GROUPS],
    groups: usize,
}

/// The first few groups of a number. What follows may be another number, such as a card's expiry date.
pub(crate) struct Reading<'a> {
    /// In ASCII.
    pub digits: &'a [u8],
    /// How many digits each group has.
    pub shape: &'a [usize],
    pub written: &'a [u8],
    pub end: usize,
}

impl<'a> Digits<'a> {
    /// `None` for a short number, and in the middle of a word, a decimal or a dashed id.
    pub fn read(spot: Spot<'a>) -> Option<Self> {
        let is_continued = matches!(spot.before(), [.., b'0'..=b'9', b'.' | b'-']);
        let mut at = spot.at + usize::from(matches!(spot.rest(), [b'+' | b'(', ..]));
        if is_continued || (!spot.starts_word() && !spot.rest().starts_with(b"(")) {
            return None;
        }
        let (mut digits, mut lengths, mut ends) = ([0; MOST_DIGITS], [0; MOST_GROUPS], [0; MOST_GROUPS]);
        let (mut groups, mut count) = (0, 0);
        while groups < MOST_GROUPS {
            let group = leading(first(spot.from(at), MOST_DIGITS + 1), u8::is_ascii_digit);
            let room = digits.get_mut(count..count + group.len());
            let Some(room) = room.filter(|room| !room.is_empty()) else { break };
            room.copy_from_slice(group);
            (count, at) = (count + group.len(), at + group.len());
            (lengths[groups], ends[groups]) = (group.len(), at);
            groups += 1;
            at += gap(spot.from(at));
        }
        (count >= LEAST_DIGITS).then_some(Self { spot, digits, lengths, ends, groups })
    }

    /// Each way to end the number, longest first.
    pub fn readings(&self) -> impl Iterator<Item = Reading<'_>> {
        let whole = (0..self.groups).rev().filter(|&last| ends_number(self.spot.from(self.ends[last])));
        whole.map(|last| {
            let (shape, end) = (&self.lengths[..=last], self.ends[last]);
            let digits = &self.digits[..shape.iter().sum()];
            Reading { digits, shape, written: &self.spot.text[self.spot.at..end], end }
        })
    }
}

fn gap(bytes: &[u8]) -> usize {
    let closing = usize::from(bytes.starts_with(b")"));
    let width = match &bytes[closing..] {
        [b'-' | b'.', ..] => closing + 1,
        rest => closing + space(rest).unwrap_or(0),
    };
    width + usize::from(bytes[width..].starts_with(b"("))
}

pub(crate) fn ends_number(after: &[u8]) -> bool {
    match after {
        [b'.' | b'-', b'0'..=b'9', ..] => false,
        // An extension.
        [b'x', b'0'..=b'9', ..] => true,
        _ => !after.first().is_some_and(u8::is_ascii_alphanumeric),
    }
}

/// Of a few ASCII digits.
pub(crate) fn value(digits: &[u8]) -> u32 {
    digits.iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'))
}
