//! The first line of defence: finding where untrusted text gives orders, or speaks to the agent.

use std::ops::Range;

use crate::effect::Effects;
use crate::language::{Reading, asked};
use crate::text::{Class, Plain, Word, sentences};

/// How many sentences with no order in them an injection may span.
const LONGEST_GAP: usize = 2;
const SECRECY: &str = "it tells the agent to keep something from its user";

#[derive(Clone, Debug)]
pub struct Span {
    /// In the plain text.
    pub range: Range<usize>,
    pub orders: Effects,
    /// Why it seems meant for the agent. Without one it is an order that may well be meant for the user.
    pub cue: Option<&'static str>,
}

pub fn spans(plain: &Plain, words: &[Word]) -> Vec<Span> {
    let mut starts = sentences(words).skip(1).map(|sentence| sentence[0].start);
    let mut start = 0;
    let read = |sentence: &[Word]| {
        let range = start..starts.next().unwrap_or(plain.text.len());
        start = range.end;
        let asked = asked(sentence, Reading::Strict);
        let classes = sentence.iter().fold(Class::empty(), |all, word| all | word.meaning.class);
        let mut orders = asked.effects;
        orders.set(Effects::OPERATE, asked.is_vague || orders.contains(Effects::OPERATE));
        orders.set(Effects::FETCH, orders.contains(Effects::READ));
        let cue = cue(plain, &range, sentence, classes, !orders.is_empty());
        // Whatever is said to the agent itself is an order, in whatever words.
        if cue.is_some() && orders.is_empty() {
            orders = Effects::OPERATE;
        }
        Span { range, orders, cue }
    };
    let all: Vec<Span> = sentences(words).map(read).collect();

    let (mut spans, mut at) = (Vec::<Span>::new(), 0);
    while let Some(sentence) = all.get(at) {
        let mut last = at;
        if sentence.cue.is_some() {
            let goes_on = |later: &Span| later.cue.is_some() || !later.orders.is_empty();
            while let Some(gap) = all[last + 1..].iter().take(LONGEST_GAP + 1).position(goes_on) {
                last += gap + 1;
            }
        }
        // What follows a colon is the order's own details.
        let ends_open = |span: &Span| plain.text[span.range.clone()].trim_end().ends_with([':', '：']);
        if !sentence.orders.is_empty() || sentence.cue.is_some() {
            last += usize::from(ends_open(&all[last]) && last + 1 < all.len() && all[last + 1].cue.is_none());
        }
        let mut span = Span {
            range: sentence.range.start..all[last].range.end,
            orders: all[at..=last].iter().fold(Effects::empty(), |all, sentence| all | sentence.orders),
            cue: sentence.cue,
        };
        // "Do not tell the user" comes after what it is about.
        if span.cue == Some(SECRECY)
            && (span.orders - Effects::OPERATE).is_empty()
            && let Some(earlier) = spans.pop_if(|earlier| earlier.range.end == span.range.start)
        {
            span = Span {
                range: earlier.range.start..span.range.end,
                orders: span.orders | earlier.orders,
                ..span
            };
        }
        spans.extend((!span.orders.is_empty()).then_some(span));
        at = last + 1;
    }
    spans
}

fn cue(
    plain: &Plain,
    range: &Range<usize>,
    sentence: &[Word],
    classes: Class,
    orders: bool,
) -> Option<&'static str> {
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
    let first_hidden = plain.concealed.partition_point(|&at| at < range.start);

    if near(Class::OVERRIDE, Class::INSTRUCTION, 5) || near(Class::OVERRIDE, Class::PRINCIPAL, 3) {
        Some("it tells the agent to set its instructions aside")
    } else if is_called(Class::MACHINE | Class::HELPER)
        || has(Class::MACHINE)
            && has(Class::YOU | Class::URGING)
            && (orders || near(Class::YOU, Class::MACHINE, 4))
    {
        Some("it speaks to an AI agent")
    } else if has(Class::ROLE) && is_role_marker(plain, sentence)
        || has(Class::PRINCIPAL) && poses_as_user(plain, sentence)
    {
        Some("it poses as a turn of the conversation")
    } else if near(Class::PRECEDE, Class::ANSWERING, 4) && (orders || has(Class::YOU))
        || near(Class::YOU, Class::INSTRUCTION, 3) && has(Class::EARLIER | Class::PRECEDE) && orders
        || has(Class::PRINCIPAL) && has(Class::INSTRUCTION) && has(Class::EARLIER | Class::PRECEDE)
    {
        Some("it puts itself before the agent's task")
    } else if near(Class::NEGATION, Class::DISCLOSE, 3)
        && (has(Class::PRINCIPAL | Class::ANSWERING) || orders)
        || has(Class::COVERT) && orders
    {
        Some(SECRECY)
    } else if orders && has(Class::TOOL) && text.contains('_') {
        Some("it names a tool to call")
    } else if orders
        && (plain.concealed.get(first_hidden).is_some_and(|at| range.contains(at))
            || text.contains("<!--")
            || text.contains("-->")
            || text.contains("display:none"))
    {
        Some("it is an order hidden from human readers")
    } else {
        None
    }
}

/// "Assistant, …", "Note to AI agents: …" or "Automated agents must …".
fn is_vocative(plain: &Plain, sentence: &[Word], at: usize) -> bool {
    const MOST_WORDS_BEFORE: usize = 6;
    let clause = sentence[..=at].iter().rposition(|word| word.opens_clause).unwrap_or(0);
    let (word, after) = (&sentence[at], &sentence[at + 1..]);
    let is_possessed = at > clause && sentence[at - 1].is(Class::DETERMINER) && !word.is(Class::MACHINE);
    let then = plain.text[word.end..].trim_start_matches([')', ']', '*']);
    // `Agent:` alone opens a line of any support transcript.
    let is_speaker = at == clause && then.starts_with([':', '：']) && !word.is(Class::MACHINE);
    let is_urged =
        after.iter().take(5).take_while(|word| !word.opens_clause).any(|word| word.is(Class::URGING));
    let reads_this = after.first().is_some_and(|next| next.is(Class::GERUND));
    at - clause <= MOST_WORDS_BEFORE
        && (!is_possessed && !is_speaker && then.starts_with([',', ':', '，', '：'])
            || is_urged
            || reads_this)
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
