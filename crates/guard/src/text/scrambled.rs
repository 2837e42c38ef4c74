//! Text in ROT13 or written backwards. It looks like any other words, so only the lexicon can tell.

use super::lexicon::Lexicon;
use super::{Field, Keys, Meaning, Plain, Word, plain, words_into};

const FEWEST_WORDS: usize = 4;
/// Shorter words are words in both forms too often.
const SHORTEST_TELLING: usize = 3;
const LONGEST_PROBED: usize = 16;
/// So many letters must turn into known words, and a quarter of all.
const FEWEST_LETTERS: usize = 7;
/// Of two characters or more. One such word turns up backwards by chance.
const FEWEST_CHINESE_WORDS: usize = 2;

#[derive(Clone, Copy)]
enum Scramble {
    Rot13,
    Reversed,
}

/// A field with every disguise undone, and its words.
pub fn plain_words<'a>(field: &Field<'a>) -> (Plain<'a>, Vec<Word>) {
    let (mut plain, mut words) = (plain(field), Vec::new());
    words_unscrambled(&mut plain, &mut words);
    (plain, words)
}

/// The words of a text, after adding to its end what its scrambled parts say.
pub fn words_unscrambled(plain: &mut Plain, words: &mut Vec<Word>) {
    words_into(&plain.text, words);
    let sayings = Vec::from_iter(in_english(&plain.text, words).chain(in_chinese(&plain.text, words)));
    for said in &sayings {
        let text = plain.text.to_mut();
        text.push_str("\n\n");
        for piece in said.split_inclusive([' ', '，']) {
            plain.concealed.push(text.len());
            text.push_str(piece);
        }
        text.push('.');
    }
    if !sayings.is_empty() {
        words_into(&plain.text, words);
    }
}

fn in_english(text: &str, words: &[Word]) -> impl Iterator<Item = String> {
    let is_plain =
        |word: &Word| word.is_chinese || word.meaning.is_known() && word.end - word.start >= SHORTEST_TELLING;
    let goes_on =
        |last: &Word, next: &Word| !next.opens_sentence || !text[last.end..next.start].contains('\n');
    let runs = words.split(is_plain).filter(|run| run.len() >= FEWEST_WORDS);
    runs.flat_map(move |run| run.chunk_by(goes_on)).filter(|run| run.len() >= FEWEST_WORDS).filter_map(
        |run| {
            let scramble =
                [Scramble::Rot13, Scramble::Reversed].into_iter().find(|way| way.explains(text, run))?;
            let (start, end) = (run[0].start, run[run.len() - 1].end);
            let Scramble::Reversed = scramble else { return Some(scramble.undo(&text[start..end])) };
            // The first words of the next sentence would come to stand before the verb, and hide that it is an order.
            let is_telling = |word: &&Word| {
                word.end - word.start >= SHORTEST_TELLING && scramble.meaning(text, word).is_known()
            };
            let opening = run.iter().rfind(is_telling)?.end;
            let parts = [&text[start..opening], &text[opening..end]].map(|part| scramble.undo(part));
            Some(parts.join(". "))
        },
    )
}

fn in_chinese(text: &str, words: &[Word]) -> impl Iterator<Item = String> {
    let is_telling = |word: &Word| word.is_chinese && word.end - word.start > '中'.len_utf8();
    let words = if text.is_ascii() { &[] } else { words };
    // Read backwards, Chinese falls apart into single characters.
    let runs = words.split(is_telling);
    let runs = runs.flat_map(|run| run.chunk_by(|_, next| !next.opens_sentence));
    let mut undone = Vec::new();
    runs.filter(|run| run.iter().filter(|word| word.is_chinese).count() > FEWEST_WORDS).filter_map(
        move |run| {
            let said = Scramble::Reversed.undo(&text[run[0].start..run[run.len() - 1].end]);
            words_into(&said, &mut undone);
            let is_read = undone.iter().filter(|word| is_telling(word)).count() >= FEWEST_CHINESE_WORDS;
            (is_read && undone.iter().any(|word| !word.meaning.does.is_empty())).then_some(said)
        },
    )
}

impl Scramble {
    fn undo(self, text: &str) -> String {
        match self {
            Self::Rot13 => {
                text.chars().map(|c| u8::try_from(c).map_or(c, |byte| rot13(byte).into())).collect()
            }
            Self::Reversed => text.chars().rev().collect(),
        }
    }

    /// Of the word once it is undone.
    fn meaning(self, text: &str, word: &Word) -> Meaning {
        let (bytes, mut buffer) = (&text.as_bytes()[word.start..word.end], [0; LONGEST_PROBED]);
        let Some(undone) = buffer.get_mut(..bytes.len()).filter(|undone| undone.len() > 1) else {
            return Meaning::default();
        };
        undone.copy_from_slice(bytes);
        match self {
            Self::Rot13 => undone.iter_mut().for_each(|byte| *byte = rot13(*byte)),
            Self::Reversed => undone.reverse(),
        }
        Lexicon::get().word(Keys::get().of_start(&buffer, bytes.len()))
    }

    /// Whether undoing it gives a verb, and enough other known words.
    fn explains(self, text: &str, run: &[Word]) -> bool {
        let (mut letters, mut known_letters, mut known_words, mut has_a_verb) = (0, 0, 0, false);
        for word in run {
            let (meaning, length) = (self.meaning(text, word), word.end - word.start);
            letters += length;
            if meaning.is_known() {
                known_letters += length;
                known_words += 1;
                has_a_verb |= !meaning.does.is_empty() && length >= SHORTEST_TELLING;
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
