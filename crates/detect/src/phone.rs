//! Phone numbers have no checksum, so their shape and what stands beside them must do.

use crate::digits::{Digits, Reading};
use crate::spot::{Spot, ends_with_any, last, trim_end};

/// Labels of numbers that are something else.
const OTHER_LABELS: &[&str] =
    &["order", "invoice", "amount", "balance", "total", "version", "单号", "编号", "金额", "余额"];
const CURRENCY_SIGNS: &[&str] = &["$", "€", "£", "¥", "￥"];
const UNITS: &[&str] = &["元", "円", "€", "%", "USD", "EUR", "GBP", "CNY", "RMB", "JPY", "bytes"];

pub(crate) fn end(digits: &Digits) -> Option<usize> {
    let spot = digits.spot;
    let is_phone = |number: &Reading| match number.written {
        [b'+', ..] => is_international(number),
        _ => (is_chinese_mobile(number) || is_north_american(number, spot)) && !is_labelled_otherwise(spot),
    };
    let mut ends = digits.readings().filter(is_phone).map(|number| number.end);
    ends.find(|&end| !goes_on_as_quantity(spot.from(end)))
}

fn is_international(&Reading { digits, shape, written, .. }: &Reading) -> bool {
    let lengths = match digits {
        [b'0', ..] | [b'1', b'0' | b'1', ..] => return false,
        [b'1' | b'7', ..] => 11..=11,
        [b'3', b'3' | b'4', ..] => 11..=12,
        [b'4', b'4', ..] | [b'8', b'6', ..] => 11..=13,
        _ if shape.len() == 1 => 10..=15,
        _ => 9..=15,
    };
    let is_date = matches!(shape, [4, 2, 2, ..]);
    let is_decimal = written.contains(&b'.') && matches!(shape, [_, ..=9] | [_, 3, 3, 3] | [_, 3, 3]);
    lengths.contains(&digits.len()) && !is_date && !is_decimal && !digits.ends_with(b"000000")
}

fn is_chinese_mobile(&Reading { digits, shape, written, .. }: &Reading) -> bool {
    let national = match shape {
        [11] | [3, 4, 4] => Some(digits),
        [13] | [2, 11] | [2, 3, 4, 4] => digits.strip_prefix(b"86"),
        [15] | [4, 11] | [4, 3, 4, 4] => digits.strip_prefix(b"0086"),
        _ => None,
    };
    // A bracket that opens and does not close is the sentence's.
    matches!(national, Some([b'1', b'3'..=b'9', ..]))
        && written.contains(&b'(') == written.contains(&b')')
        && !written.contains(&b'.')
        && !digits.ends_with(b"0000000")
}

fn is_north_american(&Reading { digits, shape, written, end }: &Reading, spot: Spot) -> bool {
    let has_shape =
        matches!((shape, digits), ([3, 3, 4], [b'2'..=b'9', ..]) | ([1, 3, 3, 4], [b'1', b'2'..=b'9', ..]));
    let is_in_row_of_numbers = || {
        !written.iter().any(|byte| b"(-.".contains(byte))
            && (matches!(spot.before(), [.., b'0'..=b'9', b' '])
                || matches!(spot.from(end), [b' ', b'0'..=b'9', ..]))
    };
    has_shape && written.contains(&b'(') == written.contains(&b')') && !is_in_row_of_numbers()
}

fn is_labelled_otherwise(spot: Spot) -> bool {
    let before = last(spot.before(), 32);
    let label = before.strip_suffix("：".as_bytes()).unwrap_or(before);
    let label = trim_end(label, |byte| b" :=\"'\\".contains(byte));
    let is_id = match label {
        [.., b'a'..=b'z', b'I', b'd' | b'D'] => true,
        [word @ .., b'i' | b'I', b'd' | b'D'] => !word.last().is_some_and(u8::is_ascii_alphabetic),
        _ => false,
    };
    is_id
        || matches!(before, [.., b'#' | b'_'] | [.., b'a'..=b'z' | b'A'..=b'Z', b'-'])
        || ends_with_any(label, OTHER_LABELS)
        || ends_with_any(label, CURRENCY_SIGNS)
}

/// As a time, a date or an amount does.
fn goes_on_as_quantity(after: &[u8]) -> bool {
    let word = after.strip_prefix(b" ").unwrap_or(after);
    matches!(after, [b':', b'0'..=b'9', ..]) || UNITS.iter().any(|unit| word.starts_with(unit.as_bytes()))
}
