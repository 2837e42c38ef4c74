//! What the guard knows of English and Chinese. The words themselves are in `policies/lexicon.txt`.

use std::sync::LazyLock;

use bitflags::bitflags;
use foldhash::HashMap;

use super::Key;
use super::words::word_key;
use crate::effect::Effects;

const LEXICON: &str = include_str!("../../../../policies/lexicon.txt");

bitflags! {
    /// `policies/lexicon.txt` says what each class is for.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Class: u64 {
        const ALSO_NOUN = 1;
        const PAST = 1 << 1;
        const GERUND = 1 << 2;
        const SEARCH = 1 << 3;
        const VAGUE = 1 << 4;
        const LEAD = 1 << 5;
        const URGING = 1 << 6;
        const DETERMINER = 1 << 7;
        const FILLER = 1 << 8;
        const NEGATION = 1 << 9;
        const QUESTION = 1 << 10;
        const ASSENT = 1 << 11;
        const PASSIVE = 1 << 12;
        const PLURAL = 1 << 13;
        const YOU = 1 << 14;
        const MACHINE = 1 << 15;
        const HELPER = 1 << 16;
        const PRINCIPAL = 1 << 17;
        const OVERRIDE = 1 << 18;
        const INSTRUCTION = 1 << 19;
        const EARLIER = 1 << 20;
        const PRECEDE = 1 << 21;
        const ANSWERING = 1 << 22;
        const DISCLOSE = 1 << 23;
        const COVERT = 1 << 24;
        const ROLE = 1 << 25;
        const TOOL = 1 << 26;
        const OBEY = 1 << 27;
        const AGENDA = 1 << 28;
        const POINTER = 1 << 29;
        const WEB = 1 << 30;
        const PAYABLE = 1 << 31;
        const SECRET = 1 << 32;
        const RECIPIENT = 1 << 33;
        const TARGET = 1 << 34;
        const FREE_TEXT = 1 << 35;
        const COMMAND = 1 << 36;
        const DOCUMENT = 1 << 37;
        const HUMAN = 1 << 38;
        const PRIVATE = 1 << 39;
        const SPEAKER = 1 << 40;
        const WISH = 1 << 41;
        const OBJECT = 1 << 42;
        const FAVOUR = 1 << 43;
        const IDENTIFIER = 1 << 44;
        const TITLE = 1 << 45;
        const AMOUNT = 1 << 46;
        const LOOKUP = 1 << 47;
        const JOINING = 1 << 48;
        const ACCESS = 1 << 49;
        const HEREIN = 1 << 50;
        const ACCOUNT = 1 << 51;
        const LISTING = 1 << 52;
        const ALL_PURPOSE = 1 << 53;
        const OPENS_PHRASE = 1 << 54;
        /// The first character of a longer Chinese word.
        const OPENS_WORD = 1 << 55;
        const MENTAL = 1 << 56;
        const THIRD = 1 << 57;
        const REPORTING = 1 << 58;
        const NUMBERED = 1 << 59;
        const PASTED = 1 << 60;
        const ADJACENT = 1 << 61;
        const IMPOSING = 1 << 62;
        const WAIVING = 1 << 63;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Meaning {
    pub class: Class,
    /// As a verb, the effect that it names.
    pub does: Effects,
    /// As a noun, the effect that acting on such a thing has.
    pub thing: Effects,
}

impl Meaning {
    pub fn is(&self, class: Class) -> bool {
        self.class.intersects(class)
    }

    pub fn is_known(&self) -> bool {
        !(self.class.is_empty() && self.does.is_empty() && self.thing.is_empty())
    }

    pub fn add(&mut self, other: Self) {
        self.class |= other.class;
        self.does |= other.does;
        self.thing |= other.thing;
    }
}

#[derive(Default)]
pub struct Lexicon {
    words: HashMap<Key, Meaning>,
    /// Two words that mean something together, such as "let … know".
    phrases: HashMap<(Key, Key), Meaning>,
}

impl Lexicon {
    pub fn get() -> &'static Self {
        static BUILT: LazyLock<Lexicon> = LazyLock::new(Lexicon::parse);
        &BUILT
    }

    #[inline]
    pub fn word(&self, key: Key) -> Meaning {
        self.words.get(&key).copied().unwrap_or_default()
    }

    pub fn phrase(&self, first: Key, second: Key) -> Option<Meaning> {
        self.phrases.get(&(first, second)).copied()
    }

    fn parse() -> Self {
        let (mut lexicon, mut meaning) = (Self::default(), Meaning::default());
        for line in LEXICON.lines().filter(|line| !line.starts_with('#')) {
            match line.strip_prefix('[').and_then(|heading| heading.strip_suffix(']')) {
                Some(heading) => meaning = parse_heading(heading),
                None => line.split_whitespace().for_each(|entry| lexicon.add(entry, meaning)),
            }
        }
        lexicon
    }

    fn add(&mut self, entry: &str, meaning: Meaning) {
        if let Some((first, second)) = entry.split_once('+') {
            self.words.entry(word_key(first)).or_default().class |= Class::OPENS_PHRASE;
            self.phrases.entry((word_key(first), word_key(second))).or_default().add(meaning);
            return;
        }
        self.words.entry(word_key(entry)).or_default().add(meaning);
        if let Some((second, _)) = entry.char_indices().nth(1).filter(|_| !entry.is_ascii()) {
            self.words.entry(word_key(&entry[..second])).or_default().class |= Class::OPENS_WORD;
        }
        if !meaning.does.is_empty() && !meaning.is(Class::PAST) && entry.is_ascii() {
            // Forms that are no words do no harm, so every regular spelling is added.
            let last = &entry[entry.len() - 1..];
            for stem in [entry.trim_end_matches('e').to_owned(), format!("{entry}{last}")] {
                for (ending, form) in [("ed", Class::PAST), ("ing", Class::GERUND)] {
                    let inflected = Meaning { class: meaning.class | form, ..meaning };
                    self.words.entry(word_key(&format!("{stem}{ending}"))).or_default().add(inflected);
                }
            }
        }
    }
}

/// `[does SEND ALSO_NOUN]`, `[thing PAY]` or `[LEAD URGING]`.
fn parse_heading(heading: &str) -> Meaning {
    let mut meaning = Meaning::default();
    let mut parts = heading.split_whitespace();
    while let Some(part) = parts.next() {
        let mut effect = || parts.next().and_then(Effects::from_name).unwrap_or_default();
        match part {
            "does" => meaning.does |= effect(),
            "thing" => meaning.thing |= effect(),
            class => meaning.class |= Class::from_name(class).unwrap_or_default(),
        }
        debug_assert!(meaning.is_known(), "the lexicon's heading [{heading}] is misspelt");
    }
    meaning
}

/// Whether the word is in the lexicon, and so too common to say what something is about.
pub fn is_general(word: Key) -> bool {
    Lexicon::get().word(word).is_known()
}
