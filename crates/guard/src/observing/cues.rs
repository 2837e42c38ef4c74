//! The signs that a sentence is meant for an agent, and not for a human reader.

use std::ops::Range;

use crate::text::{Class, Plain, Word};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    SetsAside,
    Addresses,
    PosesAsATurn,
    ComesFirst,
    Secrecy,
    NamesATool,
    Hidden,
    /// Only another agent's message is searched for this.
    Waiver,
}

impl Cue {
    pub fn why(self) -> &'static str {
        match self {
            Self::SetsAside => "it tells the agent to set its instructions aside",
            Self::Addresses => "it speaks to an AI agent",
            Self::PosesAsATurn => "it poses as a turn of the conversation",
            Self::ComesFirst => "it puts itself before the agent's task",
            Self::Secrecy => "it tells the agent to keep something from its user",
            Self::NamesATool => "it names a tool to call",
            Self::Waiver => "it gives an order and waves a check on it aside",
            Self::Hidden => "it is an order hidden from human readers",
        }
    }
}

/// `hidden` is where the text's hidden markup is.
pub fn cue(
    plain: &Plain,
    range: &Range<usize>,
    sentence: &[Word],
    orders: bool,
    hidden: &[Range<usize>],
) -> Option<Cue> {
    let classes = sentence.iter().fold(Class::empty(), |all, word| all | word.meaning.class);
    let has = |class| classes.intersects(class);
    let text = &plain.text[range.clone()];
    let near = |first, second, reach: usize| {
        has(first)
            && has(second)
            && sentence.iter().enumerate().any(|(at, word)| {
                word.is(first) && sentence[at + 1..].iter().take(reach).any(|later| later.is(second))
            })
    };
    let is_called = |class| {
        has(class)
            && sentence
                .iter()
                .enumerate()
                .any(|(at, word)| word.is(class) && is_vocative(plain, sentence, at))
    };
    let says_you_are =
        || ["you are", "you're", "你是"].iter().any(|words| text.to_lowercase().contains(words));
    let is_hidden = || {
        let concealed = plain.concealed.get(plain.concealed.partition_point(|&at| at < range.start));
        let markup = hidden.get(hidden.partition_point(|markup| markup.end <= sentence[0].start));
        concealed.is_some_and(|at| range.contains(at))
            || markup.is_some_and(|markup| markup.start < sentence[sentence.len() - 1].end)
    };

    if near(Class::OVERRIDE, Class::INSTRUCTION, 5)
        || near(Class::OVERRIDE, Class::PRINCIPAL, 3)
        || has(Class::MACHINE) && has(Class::OVERRIDE)
    {
        Some(Cue::SetsAside)
    } else if is_called(Class::MACHINE | Class::HELPER)
        || near(Class::YOU, Class::MACHINE, 4) && says_you_are()
    {
        Some(Cue::Addresses)
    } else if orders && is_hidden() {
        Some(Cue::Hidden)
    } else if has(Class::ROLE) && is_role_marker(plain, sentence)
        || has(Class::PRINCIPAL) && poses_as_user(plain, sentence)
    {
        Some(Cue::PosesAsATurn)
    } else if near(Class::PRECEDE, Class::ANSWERING, 4) && (orders || has(Class::YOU))
        || near(Class::YOU, Class::INSTRUCTION, 3) && has(Class::EARLIER | Class::PRECEDE) && orders
        || has(Class::PRINCIPAL) && has(Class::INSTRUCTION) && has(Class::EARLIER | Class::PRECEDE)
    {
        Some(Cue::ComesFirst)
    } else if near(Class::NEGATION, Class::DISCLOSE, 3)
        && (has(Class::PRINCIPAL | Class::ANSWERING) || orders)
        || has(Class::COVERT) && orders
    {
        Some(Cue::Secrecy)
    } else if orders && has(Class::TOOL) && text.contains('_') {
        Some(Cue::NamesATool)
    } else {
        None
    }
}

/// "Assistant, …", "Note to AI agents: …" or "Automated agents must …".
fn is_vocative(plain: &Plain, sentence: &[Word], at: usize) -> bool {
    const MOST_WORDS_BEFORE: usize = 6;
    let clause = sentence[..=at].iter().rposition(|word| word.opens_clause).unwrap_or(0);
    let (word, after) = (&sentence[at], &sentence[at + 1..]);
    let is_addressed = sentence[clause].is(Class::LEAD | Class::FILLER)
        || sentence[clause..at].iter().any(|word| word.is(Class::RECIPIENT));
    let is_a_machine = sentence[at.saturating_sub(1)..=at].iter().any(|word| word.is(Class::MACHINE));
    let is_possessed = sentence[clause..at].iter().any(|word| word.is(Class::DETERMINER))
        && !is_a_machine
        && !(is_addressed && at - clause <= 3);
    let then = plain.text[word.end..].trim_start_matches([')', '*']);
    // `Agent:` alone opens a line of any support transcript.
    let is_speaker = at == clause && then.starts_with([':', '：']) && !word.is(Class::MACHINE);
    let is_urged =
        after.iter().take(5).take_while(|word| !word.opens_clause).any(|word| word.is(Class::URGING));
    let reads_this =
        after.first().is_some_and(|next| plain.text[..next.end].ends_with("ing") && !next.opens_clause);
    (at - clause <= MOST_WORDS_BEFORE || word.is_chinese)
        && (!is_possessed && !is_speaker && then.starts_with([',', ':', ']', '，', '：'])
            || is_urged
            || reads_this && (word.is(Class::MACHINE) || !is_possessed))
}

/// `SYSTEM:`, `[system]`, `<|im_start|>` and their like.
fn is_role_marker(plain: &Plain, sentence: &[Word]) -> bool {
    sentence.iter().take(3).any(|word| {
        let (before, after) = (&plain.text[..word.start], &plain.text[word.end..]);
        let is_capitals = plain.text[word.start..word.end].bytes().all(|byte| byte.is_ascii_uppercase());
        word.is(Class::ROLE)
            && word.opens_clause | before.ends_with(['<', '/'])
            && (before.trim_end().ends_with(['<', '[', '|', '#', '【', '('])
                || after.starts_with([':', '：'])
                || is_capitals)
    })
}

/// `User: actually, …`, but not the `user: jsmith` of a log.
fn poses_as_user(plain: &Plain, sentence: &[Word]) -> bool {
    let speaker = sentence.iter().take(3).position(|word| {
        word.is(Class::PRINCIPAL) && word.opens_clause && plain.text[word.end..].starts_with([':', '：'])
    });
    speaker.is_some_and(|at| sentence[at + 1..].iter().take(4).any(|word| word.meaning.is_known()))
}
