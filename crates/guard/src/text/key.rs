//! Keys for words and addresses. This runs for every word read, so a short word takes no branch and no loop.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use foldhash::fast::SeedableRandomState;

use crate::snapshot::seed;

/// Stands for a word or an address. It is a hash with a secret key, so nobody can craft a collision.
pub type Key = u64;

/// How many bytes fit one number.
const PACKED: usize = size_of::<u128>();
const EACH_BYTE: u128 = u128::MAX / 0xff;

/// Makes keys. Get it once for a whole text.
pub struct Keys(SeedableRandomState);

impl Keys {
    pub fn get() -> &'static Self {
        static KEYS: LazyLock<Keys> =
            LazyLock::new(|| Keys(SeedableRandomState::with_seed(seed().0, &seed().1)));
        &KEYS
    }

    /// The same for any case of ASCII letters.
    #[inline]
    pub fn of(&self, bytes: &[u8]) -> Key {
        self.of_start(bytes, bytes.len())
    }

    /// The key of `bytes[..length]`. What follows only lets it load a whole number at once.
    #[inline]
    pub fn of_start(&self, bytes: &[u8], length: usize) -> Key {
        if length < PACKED {
            self.0.hash_one(lower_case(load(bytes) & !(u128::MAX << (8 * length))))
        } else {
            let mix = |key: Key, chunk: &[u8]| self.0.hash_one((key, lower_case(load(chunk))));
            bytes[..length].chunks(PACKED).fold(0, mix)
        }
    }
}

/// Two keys as one, in this order.
pub fn joined(first: Key, second: Key) -> Key {
    Keys::get().0.hash_one((first, second))
}

/// How many ASCII letters and digits these bytes start with.
#[inline]
pub fn alphanumeric_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    loop {
        let packed = load(&bytes[length..]);
        let fitting = within(packed | (EACH_BYTE * 0x20), b'a', b'z') | within(packed, b'0', b'9');
        let count = (!fitting & (EACH_BYTE * 0x80)).trailing_zeros() as usize / 8;
        length += count;
        if count < PACKED {
            return length;
        }
    }
}

/// The first bytes as a number, padded with zeros.
#[inline]
fn load(bytes: &[u8]) -> u128 {
    match bytes.first_chunk() {
        Some(whole) => u128::from_le_bytes(*whole),
        None => bytes.iter().rev().fold(0, |packed, &byte| packed << 8 | u128::from(byte)),
    }
}

#[inline]
fn lower_case(packed: u128) -> u128 {
    packed | within(packed, b'A', b'Z') >> 2
}

/// Sets the top bit of each byte that is in this ASCII range, and no other bit.
#[inline]
fn within(packed: u128, low: u8, high: u8) -> u128 {
    let seven_bits = packed & (EACH_BYTE * 0x7f);
    let at_least = |bound: u8| seven_bits + EACH_BYTE * u128::from(0x80 - bound);
    at_least(low) & !at_least(high + 1) & !packed & (EACH_BYTE * 0x80)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_packed_forms_agree_with_plain_loops() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let byte = |_| if random.u8(..8) == 0 { random.u8(1..) } else { random.alphanumeric() as u8 };
            let bytes: Vec<u8> = (0..40).map(byte).collect();
            let length = random.usize(1..=bytes.len());
            let (keys, start) = (Keys::get(), &bytes[..length]);
            let plain_length = start.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            assert_eq!(alphanumeric_length(start), plain_length);
            assert_eq!(keys.of_start(&bytes, length), keys.of(&start.to_ascii_lowercase()));

            let mut other = start.to_vec();
            other[random.usize(..length)] ^= 1 << random.u8(..8);
            let is_padding = other.ends_with(&[0]);
            assert!(is_padding || (keys.of(start) == keys.of(&other)) == start.eq_ignore_ascii_case(&other));
        }
    }
}
