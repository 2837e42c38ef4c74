//! Chinese resident ids (GB 11643): a region, a date of birth, a serial number and a check character.

use crate::digits::{ends_number, value};
use crate::spot::Spot;

pub(crate) fn end(spot: Spot) -> Option<usize> {
    let ([digits @ .., check], after) = spot.rest().split_first_chunk::<18>()?;
    let is_id = digits.iter().all(u8::is_ascii_digit)
        && ends_number(after)
        && matches!(value(&digits[..2]), 11..=15 | 21..=23 | 31..=37 | 41..=46 | 50..=54 | 61..=65 | 71 | 81..=83)
        && is_birth_date(value(&digits[6..10]), value(&digits[10..12]), value(&digits[12..14]))
        && check.to_ascii_uppercase() == check_character(digits);
    is_id.then_some(spot.at + 18)
}

fn is_birth_date(year: u32, month: u32, day: u32) -> bool {
    let days = match month {
        2 => 28 + u32::from(year.is_multiple_of(4) && year != 1900),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (1900..2100).contains(&year) && (1..=days).contains(&day)
}

fn check_character(digits: &[u8]) -> u8 {
    b"10X98765432"[digits.iter().fold(0, |sum, digit| (sum + usize::from(digit - b'0')) * 2 % 11)]
}
