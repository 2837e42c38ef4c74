//! Clauses, tokens and terms, in English and Chinese.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

#[allow(clippy::expect_used, reason = "the patterns are constants")]
pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// For a pattern: English whole words, or Chinese anywhere. It is held against [`lowered`] text.
pub fn either(english: &str, chinese: &str) -> String {
    format!(r"(?:(?-u:\b)(?:{english})(?-u:\b)|{chinese})")
}

pub fn cues(english: &str, chinese: &str) -> Regex {
    pattern(&either(english, chinese))
}

/// Every byte keeps its place.
pub fn lowered(text: &str) -> String {
    text.to_ascii_lowercase()
}

static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r#"[.!?;]+["')]*(\s+|$)|[。！？；\n]+\s*"#));
static CLAUSE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r",\s+|，\s*|\s+[-–]\s+|—+"));
/// A number, a word, or one Chinese character.
static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|\p{Han}|[\p{L}--\p{Han}]+(?:['’][a-z]+)?"));
pub static NEGATION: LazyLock<Regex> = LazyLock::new(|| {
    cues(
        "no|not|never|none|cannot|without|false|non|[a-z]+n(?:'|’)t|forbid[a-z]*|prohibit[a-z]*",
        "[不没无未禁勿]",
    )
});

static EMPTY_WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    "a about after all also am an and any are as at be because been but by can cannot could did do does due for \
     from get given got had has have he her here him his how i if in into is it its just me much my no not of ok \
     okay on only or our out per really she should since so some than thank thanks that the their them then \
     there these they this those to too up us very was we well were what when which who will with would yes you \
     your according says said say states"
        .split(' ')
        .collect()
});
const EMPTY_CHARACTERS: &str =
    "的了是在我你您他她它们这那有和与也都就很吗呢吧啊个把被给对为因所以由于根据按照而且但还已经不没说一";

/// The parts between the matches. Each keeps the match that ends it.
fn split(text: &str, within: Range<usize>, ends: &Regex) -> Vec<Range<usize>> {
    let ends = ends.find_iter(&text[within.clone()]).map(|end| within.start + end.end());
    let mut start = within.start;
    let parts = ends.chain([within.end]).map(|end| std::mem::replace(&mut start, end)..end);
    parts.filter(|part| !part.is_empty()).collect()
}

pub fn sentences(text: &str) -> Vec<Range<usize>> {
    split(text, 0..text.len(), &SENTENCE_END)
}

pub fn clauses(text: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    split(text, sentence, &CLAUSE_END)
}

pub fn is_question(sentence: &str) -> bool {
    sentence.contains(['?', '？']) || sentence.trim_end_matches(['。', ' ', '\n']).ends_with('吗')
}

/// The clauses of the sentences that ask nothing.
pub fn statements(text: &str) -> impl Iterator<Item = &str> {
    let stated = sentences(text).into_iter().filter(|sentence| !is_question(&text[sentence.clone()]));
    stated.flat_map(|sentence| clauses(text, sentence)).map(|clause| &text[clause])
}

pub fn count_tokens(text: &str) -> usize {
    TOKEN.find_iter(text).count()
}

/// A token that carries meaning, in a form that its variants share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    Character(char),
    Word(String),
    Number(String),
}

impl Term {
    /// Two characters make a Chinese word, and a figure is seldom shared by chance.
    pub fn weight(&self) -> usize {
        match self {
            Self::Character(_) => 1,
            Self::Word(_) => 2,
            Self::Number(_) => 4,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number(_))
    }

    fn of(token: &str) -> Option<Self> {
        match token.chars().next()? {
            '0'..='9' => {
                let number = token.replace(',', "");
                let is_decimal = number.contains('.');
                let plain =
                    if is_decimal { number.trim_end_matches('0').trim_end_matches('.') } else { &number };
                Some(Self::Number(plain.to_owned()))
            }
            han @ '\u{3400}'..='\u{9fff}' => {
                (!EMPTY_CHARACTERS.contains(han)).then_some(Self::Character(han))
            }
            _ if token.ends_with("n't") || token.ends_with("n’t") => None,
            _ => {
                let word = token.split(['\'', '’']).next()?;
                (word.len() > 1 && !EMPTY_WORDS.contains(word)).then(|| Self::Word(stem(word).to_owned()))
            }
        }
    }
}

fn stem(word: &str) -> &str {
    const SHORTEST: usize = 3;
    let cut = |ending| word.strip_suffix(ending).filter(|stem: &&str| stem.len() >= SHORTEST);
    let stem = ["ies", "ied", "ing", "ed", "es", "s", "e", "y"].into_iter().find_map(cut).unwrap_or(word);
    match stem.as_bytes() {
        // As in `shipped`.
        [_, _, .., before, last] if before == last && last.is_ascii() => &stem[..stem.len() - 1],
        _ => stem,
    }
}

/// Of [`lowered`] text.
pub fn terms(text: &str) -> BTreeSet<Term> {
    TOKEN.find_iter(text).filter_map(|token| Term::of(token.as_str())).collect()
}
