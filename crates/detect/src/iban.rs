use std::ops::Range;

use crate::spot::{Spot, space};

/// `spot` is at the check digits, after the country.
pub(crate) fn around(spot: Spot) -> Option<Range<usize>> {
    let country = spot.before().last_chunk::<2>()?;
    let start = spot.at - 2;
    if !(Spot { at: start, ..spot }).starts_word() {
        return None;
    }
    let length = length_in(country.map(|letter| letter.to_ascii_uppercase()))?;
    let check = spot.rest().first_chunk::<2>().filter(|check| check.iter().all(u8::is_ascii_digit))?;

    let (mut end, mut remainder) = (spot.at + 2, 0);
    for _ in 4..length {
        end += space(spot.from(end)).unwrap_or(usize::from(spot.from(end).starts_with(b"-")));
        remainder = append(remainder, spot.text.get(end)?)?;
        end += 1;
    }
    let remainder = country.iter().chain(check).try_fold(remainder, append)?;
    (remainder == 1 && !spot.text.get(end).is_some_and(u8::is_ascii_alphanumeric)).then_some(start..end)
}

/// Modulo 97, with a letter written as two digits.
fn append(remainder: u32, character: &u8) -> Option<u32> {
    let value = char::from(*character).to_digit(36)?;
    Some((remainder * if value < 10 { 10 } else { 100 } + value) % 97)
}

fn length_in(country: [u8; 2]) -> Option<usize> {
    Some(match &country {
        b"NO" => 15,
        b"BE" => 16,
        b"DK" | b"FI" | b"FK" | b"FO" | b"GL" | b"NL" | b"SD" => 18,
        b"MK" | b"SI" => 19,
        b"AT" | b"BA" | b"EE" | b"KZ" | b"LT" | b"LU" | b"MN" | b"XK" => 20,
        b"CH" | b"HR" | b"LI" | b"LV" => 21,
        b"BG" | b"BH" | b"CR" | b"DE" | b"GB" | b"GE" | b"IE" | b"ME" | b"RS" | b"VA" => 22,
        b"AE" | b"GI" | b"IL" | b"IQ" | b"OM" | b"SO" | b"TL" => 23,
        b"AD" | b"CZ" | b"ES" | b"MD" | b"PK" | b"RO" | b"SA" | b"SE" | b"SK" | b"TN" | b"VG" => 24,
        b"LY" | b"PT" | b"ST" => 25,
        b"IS" | b"TR" => 26,
        b"BI" | b"DJ" | b"FR" | b"GR" | b"IT" | b"MC" | b"MR" | b"SM" => 27,
        b"AL" | b"AZ" | b"BY" | b"CY" | b"DO" | b"GT" | b"HN" | b"HU" | b"LB" | b"NI" | b"PL" | b"SV" => 28,
        b"BR" | b"EG" | b"PS" | b"QA" | b"UA" => 29,
        b"JO" | b"KW" | b"MU" | b"YE" => 30,
        b"MT" | b"SC" => 31,
        b"LC" => 32,
        b"RU" => 33,
        _ => return None,
    })
}
