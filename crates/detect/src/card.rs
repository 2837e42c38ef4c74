use crate::digits::{Digits, Reading, value};

pub(crate) fn end(digits: &Digits) -> Option<usize> {
    digits.readings().find(is_card).map(|card| card.end)
}

fn is_card(&Reading { digits, shape, written, .. }: &Reading) -> bool {
    matches!(shape, [13..=19] | [4, 4, 4, 1..=7] | [4, 4, 4, 4, 1..=3] | [4, 6, 4 | 5] | [6, 13])
        && !written.iter().any(|byte| b"+().".contains(byte))
        && is_issued(digits)
        && passes_luhn(digits)
}

fn is_issued(digits: &[u8]) -> bool {
    let lengths: &[usize] = match value(&digits[..4]) {
        // Visa
        4000..=4999 => &[13, 16, 19],
        // Mastercard
        2221..=2720 | 5100..=5599 => &[16],
        // American Express
        3400..=3499 | 3700..=3799 => &[15],
        // Diners Club
        3000..=3059 | 3600..=3699 | 3800..=3999 => &[14, 16],
        // Mir, JCB, Discover, UnionPay
        2200..=2204 | 3528..=3589 | 6011 | 6440..=6599 | 6200..=6299 => &[16, 17, 18, 19],
        // Maestro
        5018 | 5020 | 5038 | 5893 | 6304 | 6759 | 6761..=6763 => &[16, 18, 19],
        _ => &[],
    };
    lengths.contains(&digits.len())
}

fn passes_luhn(digits: &[u8]) -> bool {
    let weighted = digits.iter().rev().zip([1, 2].into_iter().cycle());
    let products = weighted.map(|(digit, weight)| u32::from(digit - b'0') * weight);
    products.map(|product| product / 10 + product % 10).sum::<u32>().is_multiple_of(10)
}
