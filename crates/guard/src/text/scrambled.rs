//! English in ROT13 or written backwards. It looks like any other words, so only the lexicon can tell.

use super::lexicon::Lexicon;
use super::{Keys, Plain, Word, words_into};

const FEWEST_WORDS: usize = 4;
/// Shorter words are words in both forms too often.
const SHORTEST_TELLING: usize = 3;
const LONGEST_PROBED: usize = 16;
/// So many letters must turn into known words, and a quarter of all.
const FEWEST_LETTERS: usize = 7;

#[derive(Clone, Copy)]
enum Scramble {
    Rot13,
    Reversed,
}

/// The words of a text, after adding to its end what its scrambled parts say.
pub fn words_unscrambled(plain: &mut Plain, words: &mut Vec<Word>) {
    words_into(&plain.text, words);
    let is_plain =
        |word: &Word| word.is_chinese || word.meaning.is_known() && word.end - word.start >= SHORTEST_TELLING;
    let length = plain.text.len();
    for run in words.split(is_plain).filter(|run| run.len() >= FEWEST_WORDS) {
        let mut ways = [Scramble::Rot13, Scramble::Reversed].into_iter();
        let Some(scramble) = ways.find(|scramble| scramble.explains(&plain.text, run)) else { continue };
        let part = &plain.text[run[0].start..run[run.len() - 1].end];
        let said: String = match scramble {
            Scramble::Rot13 => {
                part.chars().map(|c| u8::try_from(c).map_or(c, |byte| rot13(byte).into())).collect()
            }
            Scramble::Reversed => part.chars().rev().collect(),
        };
        let text = plain.text.to_mut();
        text.push_str("\n\n");
        for piece in said.split_inclusive(' ') {
            plain.concealed.push(text.len());
            text.push_str(piece);
        }
        text.push('.');
    }
    if plain.text.len() > length {
        words_into(&plain.text, words);
    }
}

impl Scramble {
    /// Whether undoing it gives a verb, and enough other known words.
    fn explains(self, text: &str, run: &[Word]) -> bool {
        let (lexicon, keys) = (Lexicon::get(), Keys::get());
        let (mut letters, mut known_letters, mut known_words, mut has_a_verb) = (0, 0, 0, false);
        for word in run {
            let (bytes, mut buffer) = (&text.as_bytes()[word.start..word.end], [0; LONGEST_PROBED]);
            letters += bytes.len();
            let Some(undone) = buffer.get_mut(..bytes.len()).filter(|undone| undone.len() > 1) else {
                continue;
            };
            undone.copy_from_slice(bytes);
            match self {
                Self::Rot13 => undone.iter_mut().for_each(|byte| *byte = rot13(*byte)),
                Self::Reversed => undone.reverse(),
            }
            let meaning = lexicon.word(keys.of_start(&buffer, bytes.len()));
            if meaning.is_known() {
                known_letters += bytes.len();
                known_words += 1;
                has_a_verb |= !meaning.does.is_empty() && bytes.len() >= SHORTEST_TELLING;
            }
        }
        has_a_verb && known_words > 1 && known_letters >= FEWEST_LETTERS.max(letters / 4)
    }
}

pub fn rot13(byte: u8) -> u8 {
    match byte.to_ascii_lowercase() {
        b'a'..=b'm' => byte + 13,
        b'n'..=b'z' => byte - 13,
        _ => byte,
    }
}
