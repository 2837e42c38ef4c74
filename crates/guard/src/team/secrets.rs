//! What owners have declared private, and finding it again. A search costs the same however much that is.

use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use tiltyard_trace::{Private, covers};

use super::spellings::{disguised, letters, placed_letters, runs};
use crate::text::words;

const GRAM: usize = Private::FEWEST_LETTERS;
/// A shorter secret counts only whole, and as words of its own. So many digits of a longer one count too.
const TELLING: usize = 8;
/// A secret's digits give it away without its letters, when there are so many.
const FEWEST_DIGITS: usize = 6;
const KEY_WORD: usize = 10;
const MOST_LETTERS: usize = 400;

pub type SecretId = usize;

#[derive(Clone, Serialize, Deserialize)]
pub struct Secret {
    pub owner: String,
    pub name: String,
    pub letters: Vec<u8>,
    share_with: Vec<String>,
    /// It was found in a field. Another agent may well have an equal value of its own.
    is_learned: bool,
}

impl Secret {
    pub fn may_reach(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        name == self.owner.to_lowercase() || self.share_with.iter().any(|allowed| covers(allowed, &name))
    }

    /// Whoever has these letters has the secret, and not an equal value of their own.
    pub fn is_unmistakable(&self) -> bool {
        !self.is_learned && self.letters.len() >= TELLING
    }

    pub fn digits(&self) -> Vec<u8> {
        self.letters.iter().copied().filter(u8::is_ascii_digit).collect()
    }
}

impl std::fmt::Display for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}`, which is private to `{}`", self.name, self.owner)
    }
}

pub struct Found {
    pub id: SecretId,
    /// `None` when it is there only in a disguise.
    pub range: Option<Range<usize>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Secrets {
    all: Vec<Secret>,
    ids: HashMap<(String, Vec<u8>), SecretId>,
    /// Each way of spelling one.
    spellings: Vec<(SecretId, Vec<u8>)>,
    /// The spellings that hold each run of letters, and where.
    grams: HashMap<[u8; GRAM], Vec<(usize, usize)>>,
}

impl Secrets {
    pub fn get(&self, id: SecretId) -> &Secret {
        &self.all[id]
    }

    pub fn add(&mut self, owner: &str, name: &str, rule: &Private, value: &str) -> Option<SecretId> {
        // An everyday word such as "meeting" tells nothing, and could not be done without.
        let is_particular = words(value).iter().any(|word| !word.meaning.is_known());
        let mut letters = Some(letters(value)).filter(|letters| letters.len() >= GRAM && is_particular)?;
        letters.truncate(MOST_LETTERS);
        let id = *self.ids.entry((owner.to_owned(), letters.clone())).or_insert(self.all.len());
        if id < self.all.len() {
            return Some(id);
        }
        let secret = Secret {
            owner: owner.to_owned(),
            name: name.to_owned(),
            letters,
            share_with: rule.share_with.iter().map(|name| name.to_lowercase()).collect(),
            is_learned: rule.value.as_deref() != Some(value),
        };
        // One long word can be all that there is to tell of a short text.
        let words = runs(value)
            .map(|run| &value[run])
            .filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()));
        let key_words = words.filter(|word| (KEY_WORD..secret.letters.len()).contains(&word.len()));
        let is_mostly_digits = |digits: &Vec<u8>| {
            (FEWEST_DIGITS.max(secret.letters.len() / 2)..secret.letters.len()).contains(&digits.len())
        };
        for spelling in [secret.letters.clone()]
            .into_iter()
            .chain(Some(secret.digits()).filter(is_mostly_digits))
            .chain(key_words.map(|word| word.to_ascii_lowercase().into_bytes()))
        {
            for (at, gram) in spelling.array_windows().enumerate() {
                self.grams.entry(*gram).or_default().push((self.spellings.len(), at));
            }
            self.spellings.push((id, spelling));
        }
        self.all.push(secret);
        Some(id)
    }

    pub fn find(&self, text: &str) -> Vec<Found> {
        let mut found = self.as_written(text);
        if self.all.is_empty() {
            return found;
        }
        for reading in disguised(text) {
            // Among so many readings, a few letters turn up by chance.
            let is_telling =
                |(_, range): &(_, Range<usize>)| range.len() >= FEWEST_DIGITS || range.len() == reading.len();
            for (id, _) in self.stretches(&reading).filter(is_telling) {
                if found.iter().all(|known| known.id != id) {
                    found.push(Found { id, range: None });
                }
            }
        }
        found
    }

    pub fn as_written(&self, text: &str) -> Vec<Found> {
        if self.all.is_empty() {
            return Vec::new();
        }
        let (letters, places) = placed_letters(text);
        let place = |(id, stretch): (SecretId, Range<usize>)| {
            let start = text.floor_char_boundary(places[stretch.start]);
            let end = text.ceil_char_boundary(places[stretch.end - 1] + 1);
            let is_inner = |c: char| c.is_ascii_alphanumeric();
            let stands_alone = !text[..start].ends_with(is_inner) && !text[end..].starts_with(is_inner);
            (stretch.len() >= TELLING || stands_alone).then_some(Found { id, range: Some(start..end) })
        };
        self.stretches(&letters).filter_map(place).collect()
    }

    /// The runs of these letters that are enough of a secret to give it away.
    fn stretches<'a>(&'a self, letters: &'a [u8]) -> impl Iterator<Item = (SecretId, Range<usize>)> {
        let starts = letters.array_windows().enumerate().flat_map(|(at, gram)| {
            self.grams.get(gram).into_iter().flatten().map(move |&(spelling, offset)| (at, spelling, offset))
        });
        starts.filter_map(|(at, spelling, offset)| {
            let (id, spelling) = &self.spellings[spelling];
            if at > 0 && offset > 0 && letters[at - 1] == spelling[offset - 1] {
                return None;
            }
            let length = letters[at..].iter().zip(&spelling[offset..]).take_while(|(a, b)| a == b).count();
            let digits = letters[at..at + length].iter().filter(|byte| byte.is_ascii_digit()).count();
            let is_most_of_it = length >= KEY_WORD && length * 3 >= spelling.len() * 2;
            let is_enough = length == spelling.len() || is_most_of_it || digits > TELLING;
            is_enough.then_some((*id, at..at + length))
        })
    }
}
