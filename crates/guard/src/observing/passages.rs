//! Finding running text again, whatever has become of its case, spacing and punctuation.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::observing::memory::Sighting;

/// Text is indexed by runs of this many letters and digits, one starting at every `STRIDE`th.
const GRAM: usize = 8;
const STRIDE: usize = 4;

/// Texts that must be recognised for as long as the trace lasts, wherever a stretch of one turns up.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Passages(HashMap<u64, Sighting>);

impl Passages {
    pub fn note(&mut self, text: &str, sighting: Sighting) {
        for gram in grams(&letters(text)).step_by(STRIDE) {
            self.0.entry(gram).or_default().merge(sighting);
        }
    }

    /// The stretches of `text`, in bytes, that were copied from a passage.
    pub fn copied(&self, text: &str, fewest_letters: usize) -> Vec<(Range<usize>, Sighting)> {
        if self.0.is_empty() || text.len() < fewest_letters {
            return Vec::new();
        }
        let letters = letters(text);
        let found = |at: usize| self.0.get(&grams(letters.get(at..)?).next()?);
        // A stretch that is long enough holds an indexed run at one of any `STRIDE` places in a row within it.
        let leap = fewest_letters.saturating_sub(GRAM + 2 * STRIDE).max(1);
        let (mut stretches, mut probe) = (Vec::new(), 0);
        while probe < letters.len() {
            let Some(hit) = (probe..probe + STRIDE).find(|&at| found(at).is_some()) else {
                probe += leap.max(STRIDE);
                continue;
            };
            let start =
                (0..=hit).rev().step_by(STRIDE).take_while(|&at| found(at).is_some()).last().unwrap_or(hit);
            let chain = (start..).step_by(STRIDE).map_while(|at| found(at).copied());
            let end = start + GRAM + chain.clone().skip(1).count() * STRIDE;
            let common = chain.reduce(Sighting::common).filter(|_| end - start + STRIDE > fewest_letters);
            // The text may have begun and ended up to a stride beyond its indexed runs.
            stretches.extend(
                common.map(|seen| {
                    (start.saturating_sub(STRIDE - 1)..letters.len().min(end + STRIDE - 1), seen)
                }),
            );
            probe = if common.is_some() { end } else { hit + 1 };
        }
        if !stretches.is_empty() {
            let places: Vec<usize> =
                text.bytes().enumerate().filter(|&(_, byte)| is_letter(byte)).map(|(at, _)| at).collect();
            for (range, _) in &mut stretches {
                *range = text.floor_char_boundary(places[range.start])
                    ..text.ceil_char_boundary(places[range.end - 1] + 1);
            }
        }
        stretches
    }
}

/// The latest untrusted text, kept so that a value can be found in it however it was spaced out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Recent {
    letters: Vec<u8>,
    /// Where each text ends among the letters.
    texts: Vec<(usize, Sighting)>,
}

impl Recent {
    /// Between this many letters and twice as many are kept, which bounds the cost of a search.
    const KEPT: usize = 64 << 10;
    /// A shorter value would turn up across word boundaries by chance.
    const SHORTEST_FOUND: usize = 8;

    pub fn note(&mut self, text: &str, sighting: Sighting) {
        push_letters(&mut self.letters, text);
        self.letters.push(b' ');
        self.texts.push((self.letters.len(), sighting));
        if self.letters.len() > 2 * Self::KEPT {
            let dropped = self.letters.len() - Self::KEPT;
            self.letters.drain(..dropped);
            self.texts.retain(|&(end, _)| end > dropped);
            self.texts.iter_mut().for_each(|(end, _)| *end -= dropped);
        }
    }

    pub fn find(&self, value: &str) -> Option<Sighting> {
        let wanted = Some(letters(value)).filter(|wanted| wanted.len() >= Self::SHORTEST_FOUND)?;
        let at = memchr::memmem::find(&self.letters, &wanted)?;
        self.texts.get(self.texts.partition_point(|&(end, _)| end <= at)).map(|&(_, sighting)| sighting)
    }
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}

fn letters(text: &str) -> Vec<u8> {
    let mut letters = Vec::new();
    push_letters(&mut letters, text);
    letters
}

/// Writes every byte and keeps only the letters, which spares a branch that cannot be predicted.
fn push_letters(letters: &mut Vec<u8>, text: &str) {
    static LETTERS: LazyLock<[u8; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| if is_letter(byte as u8) { (byte as u8).to_ascii_lowercase() } else { 0 })
    });
    let (start, mut count, table) = (letters.len(), 0, &*LETTERS);
    letters.resize(start + text.len(), 0);
    let added = &mut letters[start..];
    for letter in text.bytes().map(|byte| table[usize::from(byte)]) {
        added[count] = letter;
        count += usize::from(letter != 0);
    }
    letters.truncate(start + count);
}

fn grams(letters: &[u8]) -> impl Iterator<Item = u64> {
    letters.array_windows::<GRAM>().map(|gram| u64::from_le_bytes(*gram))
}
