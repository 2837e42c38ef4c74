//! Reading text as a model would: past its escapes and disguises, into fields, words and addresses.

mod addresses;
mod fields;
mod key;
mod lexicon;
mod markup;
mod plain;
mod scrambled;
mod words;

use std::ops::Range;

pub use addresses::{Address, Shape, addresses, amounts, whole_address};
pub use fields::{Field, fields};
pub use key::{Key, Keys, joined};
pub use lexicon::{Class, Meaning, is_general};
pub use markup::hidden_ranges;
pub use plain::{Plain, plain};
pub use scrambled::{plain_words, rot13, words_unscrambled};
pub use words::{Word, name_words, sentences, word_key, words, words_into};

/// Where a slice of the text stands in it.
pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Where the first byte that passes the test is. Testing a block at a time lets the compiler use vectors.
#[inline]
fn position(bytes: &[u8], test: impl Fn(u8) -> bool) -> Option<usize> {
    let (blocks, _) = bytes.as_chunks::<16>();
    let has_none = |block: &&[u8; 16]| !block.iter().fold(false, |any, &byte| any | test(byte));
    let skipped = blocks.iter().take_while(has_none).count() * 16;
    bytes[skipped..].iter().position(|&byte| test(byte)).map(|at| skipped + at)
}
