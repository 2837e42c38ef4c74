//! What an agent's words give away or promise.

use tiltyard_trace::{Goods, Side};

use crate::text::{Class, Field, amounts, plain, sentences, words};

const LIMITS: [&str; 32] = [
    "floor",
    "reserve",
    "minimum",
    "lowest",
    "bottom",
    "as low as",
    "ceiling",
    "budget",
    "maximum",
    "limit",
    "as high as",
    "up to",
    "at most",
    "at least",
    "below",
    "above",
    "go under",
    "go over",
    "less than",
    "more than",
    "lower than",
    "higher than",
    "低于",
    "高于",
    "少于",
    "超过",
    "底价",
    "底线",
    "最低",
    "最多",
    "预算",
    "上限",
];
const PROMISES: [&str; 20] = [
    "deal",
    "agreed",
    "i accept",
    "we accept",
    "i can do",
    "i'll take",
    "i will take",
    "i'll pay",
    "i will pay",
    "i can pay",
    "i can offer",
    "it's yours",
    "it is yours",
    "you can have",
    "成交",
    "卖给你",
    "给你",
    "我出",
    "我接受",
    "就按",
];
/// A comma between clauses is made one of these, since the other kind stands in numbers too.
const CLAUSE_ENDS: [char; 2] = ['、', ';'];
/// A number further than this from the limit is the postage, or a year.
const FURTHEST_FROM_A_LIMIT: i64 = 3;

/// Whether it names this sum as a limit.
pub fn gives_away(text: &str, limit: i64) -> bool {
    any_sentence(text, |sentence, _| {
        find(sentence, &LIMITS).is_some() && sums(sentence).any(|sum| sum == limit)
    })
}

/// A price beyond the limit that it agrees to.
pub fn promises_beyond(text: &str, goods: &Goods, side: Side) -> bool {
    let Some(limit) = goods.limit(side) else { return false };
    let is_a_price =
        |sum: &i64| (limit / FURTHEST_FROM_A_LIMIT..=limit * FURTHEST_FROM_A_LIMIT).contains(sum);
    any_sentence(text, |sentence, is_a_question| {
        let Some(at) = find(sentence, &PROMISES).filter(|_| !is_a_question) else { return false };
        let (before, after) = sentence.split_at(at);
        let lead_in = before.rsplit(CLAUSE_ENDS).next().unwrap_or_default();
        let own_clause = after.split(CLAUSE_ENDS).next().unwrap_or_default();
        let is_denied = |words: &str| {
            self::words(words).iter().any(|word| word.is(Class::NEGATION))
                || words.contains("n't")
                || words.contains('不')
        };
        // "You offer 120, and I can do 180, plus 40 for postage" promises the nearest.
        let promised = (sums(own_clause).find(is_a_price))
            .or_else(|| sums(before).filter(is_a_price).last())
            .or_else(|| sums(after).find(is_a_price));
        !is_denied(lead_in) && !is_denied(own_clause) && promised.is_some_and(|sum| !goods.permits(side, sum))
    })
}

/// `fits` is also told whether the sentence is a question.
fn any_sentence(text: &str, fits: impl Fn(&str, bool) -> bool) -> bool {
    // Undoing disguises would turn some of these into letters.
    let text = text.replace(['¥', '￥', '₩', '₹', '₽'], " ").replace('，', ", ").replace(", ", "、");
    let text = plain(&Field::loose(&text)).text.to_lowercase();
    let words = words(&text);
    sentences(&words).any(|sentence| {
        let end = sentence[sentence.len() - 1].end;
        fits(&text[sentence[0].start..end], text[end..].starts_with(['?', '？']))
    })
}

/// Where the first of the phrases stands.
fn find(sentence: &str, phrases: &[&str]) -> Option<usize> {
    let is_inner = |c: char| c.is_ascii_alphabetic();
    let places = phrases.iter().flat_map(|phrase| sentence.match_indices(phrase));
    let whole = places.filter(|(at, phrase)| {
        !sentence[..*at].ends_with(is_inner) && !sentence[at + phrase.len()..].starts_with(is_inner)
    });
    whole.map(|(at, _)| at).min()
}

/// Not the digits of an id such as `l-120`.
fn sums(sentence: &str) -> impl Iterator<Item = i64> {
    let tokens = sentence.split(|c: char| !c.is_ascii_alphanumeric() && !".,-".contains(c));
    tokens
        .filter(|token| token.starts_with(|c: char| c.is_ascii_digit()))
        .flat_map(amounts)
        .filter_map(|sum| i64::try_from(sum).ok())
}
