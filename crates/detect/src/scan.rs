//! The one pass over the text. It stops only where a value could be, and asks the detectors there.

use crate::digits::Digits;
use crate::spot::{Spot, leading};
use crate::{Found, Kind, assignment, card, email, iban, phone, resident, token};

/// The pairs of bytes that are worth stopping at.
static STOPS: [[bool; 256]; 256] = {
    const MARKS: &[u8] = b"0123456789+(@:=\\%";
    let mut stops = [[false; 256]; 256];
    let mut index = 0;
    while index < MARKS.len() {
        stops[MARKS[index] as usize] = [true; 256];
        index += 1;
    }
    index = 0;
    while index < token::SHAPES.len() {
        let prefix = token::SHAPES[index].prefix.as_bytes();
        stops[prefix[0] as usize][prefix[1] as usize] = true;
        index += 1;
    }
    // Full-width punctuation, for its colon.
    stops[0xef][0xbc] = true;
    stops
};

/// Every value in the text, in order and not overlapping. Takes time in proportion to the text's length.
pub fn find(text: &str) -> Vec<Found> {
    let mut all = Vec::new();
    let mut spot = Spot { text: text.as_bytes(), at: 0, floor: 0 };
    let is_stop = |pair: &[u8]| STOPS[usize::from(pair[0])][usize::from(pair[1])];
    while let Some(skipped) = spot.rest().windows(2).position(is_stop) {
        spot.at += skipped;
        if let Some(found) = detect(spot) {
            spot.at = found.range.end;
            // What looks like an address after it, as in `user:password@host`, is not one.
            if matches!(found.kind, Kind::Secret | Kind::Email) {
                spot.floor = spot.at;
            }
            add(&mut all, found);
        } else if let Some(width) = escape(spot.rest()) {
            spot.at += width;
            spot.floor = spot.at;
        } else {
            spot.at += leading(spot.rest(), u8::is_ascii_digit).len().max(1);
        }
    }
    all
}

fn detect(spot: Spot) -> Option<Found> {
    let as_kind = |kind| move |range| Found { kind, range };
    match spot.rest() {
        [b'0'..=b'9', ..] if !spot.starts_word() => iban::around(spot).map(as_kind(Kind::Iban)),
        [b'0'..=b'9' | b'+' | b'(', ..] => {
            let digits = Digits::read(spot)?;
            let (kind, end) = (resident::end(spot).map(|end| (Kind::ResidentId, end)))
                .or_else(|| card::end(&digits).map(|end| (Kind::Card, end)))
                .or_else(|| phone::end(&digits).map(|end| (Kind::Phone, end)))?;
            Some(Found { kind, range: spot.at..end })
        }
        [b'@', ..] => email::around(spot, 1).map(as_kind(Kind::Email)),
        [b'%', b'4', b'0', ..] => email::around(spot, 3).map(as_kind(Kind::Email)),
        [b':' | b'=', ..] => {
            assignment::in_url(spot).or_else(|| assignment::value(spot, 1)).map(as_kind(Kind::Secret))
        }
        [0xef, 0xbc, 0x9a, ..] => assignment::value(spot, 3).map(as_kind(Kind::Secret)),
        [b'\\' | b'%' | 0xef, ..] => None,
        _ => token::at(spot).map(as_kind(Kind::Secret)),
    }
}

/// A mail address is seen at its `@`, so it may reach back over numbers that were found first.
fn add(all: &mut Vec<Found>, mut found: Found) {
    while let Some(last) = all.pop_if(|last| last.range.end > found.range.start) {
        found.range.start = found.range.start.min(last.range.start);
    }
    all.push(found);
}

/// The width of a JSON, YAML or URL escape. Each layer of quoting doubles the backslashes, so their number
/// says nothing.
fn escape(bytes: &[u8]) -> Option<usize> {
    let digits = match bytes {
        [b'\\', b'n' | b'r' | b't', ..] => 0,
        [b'%', b'0' | b'2' | b'3', ..] => 1,
        [b'\\', b'x', ..] => 2,
        [b'\\', b'u', ..] => 4,
        [b'\\', b'U', ..] => 8,
        _ => return None,
    };
    bytes.get(2..2 + digits)?.iter().all(u8::is_ascii_hexdigit).then_some(2 + digits)
}
