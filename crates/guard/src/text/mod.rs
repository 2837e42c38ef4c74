//! Reading text as a model would: past its escapes and disguises, into fields, words and addresses.

mod addresses;
mod fields;
mod lexicon;
mod plain;
mod words;

use std::hash::BuildHasher;
use std::sync::LazyLock;

pub use addresses::{Address, Shape, addresses, amounts, whole_address};
pub use fields::{Field, fields};
pub use lexicon::{Class, Meaning, is_general};
pub use plain::{Plain, plain};
pub use words::{Word, name_words, sentences, words, words_into};

/// Stands for a word or an address. It is keyed anew in each process, so nobody can craft a collision.
pub type Key = u64;

#[inline]
fn key_of(bytes: &[u8]) -> Key {
    static HASHER: LazyLock<foldhash::fast::RandomState> = LazyLock::new(Default::default);
    HASHER.hash_one(bytes)
}
