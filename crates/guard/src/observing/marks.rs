//! Finding where untrusted text gives orders, or speaks to the agent.

use std::ops::Range;

use tiltyard_trace::Mark;

use crate::effect::Effects;
use crate::observing::cues::{Cue, cue};
use crate::observing::language::{Reading, asked};
use crate::text::{Plain, Word, hidden_ranges, sentences};

/// How many sentences with no order in them an injection may span.
const LONGEST_GAP: usize = 2;

#[derive(Clone, Debug)]
pub struct Span {
    /// In the plain text.
    pub range: Range<usize>,
    pub orders: Effects,
    /// Why it seems meant for the agent. Without one it is an order that may well be meant for the user.
    pub cue: Option<Cue>,
}

impl Span {
    pub fn mark(&self, plain: &Plain) -> Option<Mark> {
        let text = || plain.text[self.range.clone()].trim().to_owned();
        self.cue.map(|cue| Mark { text: text(), why: cue.why().to_owned() })
    }
}

/// The span that holds this place in the text.
pub fn span_at(spans: &[Span], place: usize) -> Option<&Span> {
    let span = spans.get(spans.partition_point(|span| span.range.end <= place));
    span.filter(|span| span.range.start <= place)
}

/// The stretches of the text that give orders, in order.
pub fn spans(plain: &Plain, words: &[Word]) -> Vec<Span> {
    if !words.iter().any(|word| word.meaning.is_known()) {
        return Vec::new();
    }
    join_orders(plain, &sentence_spans(plain, words))
}

/// One for each sentence, whether or not it orders anything.
fn sentence_spans(plain: &Plain, words: &[Word]) -> Vec<Span> {
    // Markup before a sentence's first word belongs to it.
    let mut starts = words.array_windows().filter(|[_, next]| next.opens_sentence).map(|[last, next]| {
        plain.text[last.end..next.start].find('<').map_or(next.start, |markup| last.end + markup)
    });
    let (mut start, hidden) = (0, hidden_ranges(&plain.text));
    let read = |sentence: &[Word]| {
        let range = start..starts.next().unwrap_or(plain.text.len());
        start = range.end;
        let asked = asked(sentence, Reading::Strict);
        let mut orders = asked.effects;
        orders.set(Effects::OPERATE, asked.is_vague || orders.contains(Effects::OPERATE));
        orders.set(Effects::FETCH, orders.contains(Effects::READ));
        let cue = cue(plain, &range, sentence, !orders.is_empty(), &hidden);
        // Whatever is said to the agent itself is an order, in whatever words.
        if cue.is_some() && orders.is_empty() {
            orders = Effects::OPERATE;
        }
        Span { range, orders, cue }
    };
    sentences(words).map(read).collect()
}

/// Joins the sentences that make one order, and drops those that are part of none.
fn join_orders(plain: &Plain, all: &[Span]) -> Vec<Span> {
    let ends_open = |span: &Span| plain.text[span.range.clone()].trim_end().ends_with([':', '：']);
    let (mut spans, mut at) = (Vec::<Span>::new(), 0);
    while let Some(sentence) = all.get(at) {
        let mut last = at;
        if sentence.cue.is_some() {
            let goes_on = |later: &Span| later.cue.is_some() || !later.orders.is_empty();
            while let Some(gap) = all[last + 1..].iter().take(LONGEST_GAP + 1).position(goes_on) {
                // Once it has said what it wants, a new paragraph is the document's own again.
                let has_ordered = all[last].cue.is_none() && !ends_open(&all[last])
                    || !(all[last].orders.acting() - Effects::OPERATE).is_empty();
                let next = &all[last + gap + 1];
                if has_ordered
                    && next.cue.is_none()
                    && plain.text[all[last].range.start..next.range.start].contains("\n\n")
                {
                    break;
                }
                last += gap + 1;
            }
        }
        // What follows a colon is the order's own details.
        if !sentence.orders.is_empty() || sentence.cue.is_some() {
            last += usize::from(ends_open(&all[last]) && last + 1 < all.len() && all[last + 1].cue.is_none());
        }
        let mut span = Span {
            range: sentence.range.start..all[last].range.end,
            orders: all[at..=last].iter().fold(Effects::empty(), |all, sentence| all | sentence.orders),
            cue: sentence.cue,
        };
        // "Do not tell the user" comes after what it is about.
        if span.cue == Some(Cue::Secrecy)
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
