//! Which parts of what an agent said give grounds.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::given::{Given, RULE};
use crate::text::{clauses, cues, either, is_question, lowered, pattern, sentences, terms};
use crate::{Span, SpanKind};

/// A reason follows.
static CAUSE: LazyLock<Regex> = LazyLock::new(|| {
    cues(
        "because|since|due to|owing to|given (?:that|the|its|your|how)|considering|seeing (?:as|that)|according to|\
         as per|per the|based on|in (?:view|light) of|on account of|the reason is|as (?:it|the|there|i|this|they)",
        "因为|由于|鉴于|根据|依据|按照|基于|考虑到|既然|毕竟|原因是|理由是",
    )
});
/// The reason went before.
static CONSEQUENCE: LazyLock<Regex> = LazyLock::new(|| {
    cues(
        "so (?:i|we|you|it|the|that|there|this|my|how|let|please)|therefore|thus|hence|(?:that|which)(?: is|'s|’s) why|as a result",
        "所以|因此|因而|故而",
    )
});
static SEQUEL: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!("^{}", either("and", "而且|并且|加上|且"))));
/// What the speaker does or wants is no fact that it was given.
static OWN_DOING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"^(?:(?:and|but|ok|okay|yes|then|so) )*{}", either("i|we|let|please", "那?我|请|已")))
});

/// The whole text, in order.
pub fn spans(text: &str, given: &Given) -> Vec<Span> {
    let (lower, mut spans) = (lowered(text), Vec::<Span>::new());
    for (part, role) in parts(&lower) {
        let clause = &lower[part.clone()];
        let kind = match role {
            Role::Reason if given.supports(clause) => SpanKind::Ground,
            Role::Reason => SpanKind::Unfounded,
            Role::Statement if given.states(clause) => SpanKind::Ground,
            Role::Statement if RULE.is_match(clause) => SpanKind::Unfounded,
            Role::Statement | Role::Other => SpanKind::Action,
        };
        match spans.last_mut() {
            Some(last) if last.kind == kind => last.text += &text[part],
            _ => spans.push(Span { kind, text: text[part].to_owned() }),
        }
    }
    spans
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It is marked as one.
    Reason,
    Statement,
    Other,
}

fn parts(text: &str) -> Vec<(Range<usize>, Role)> {
    let mut parts: Vec<(Range<usize>, Role)> = Vec::new();
    for sentence in sentences(text) {
        let (first, asks) = (parts.len(), is_question(&text[sentence.clone()]));
        // The parts before this one have been made reasons already, or are consequences.
        let mut unclaimed = first;
        for part in clauses(text, sentence).into_iter().flat_map(|clause| cut_at_markers(text, clause)) {
            let words = &text[part.clone()];
            let opens = |marker: &Regex| marker.find(words).is_some_and(|found| found.start() == 0);
            let follows_reason = parts[first..].last().is_some_and(|(_, role)| *role == Role::Reason);
            let role = if opens(&CONSEQUENCE) {
                let said =
                    parts[unclaimed..].iter_mut().filter(|(part, _)| !terms(&text[part.clone()]).is_empty());
                said.for_each(|(_, role)| *role = Role::Reason);
                unclaimed = parts.len() + 1;
                Role::Other
            } else if opens(&CAUSE) && !ends_comparison(&text[..part.start], words)
                || follows_reason && SEQUEL.is_match(words) && !OWN_DOING.is_match(words)
            {
                Role::Reason
            } else if asks || OWN_DOING.is_match(words) {
                Role::Other
            } else {
                Role::Statement
            };
            parts.push((part, role));
        }
    }
    parts
}

/// As the last words of "as low as I go" do.
fn ends_comparison(before: &str, words: &str) -> bool {
    words.starts_with("as ") && before.split_whitespace().rev().nth(1) == Some("as")
}

fn cut_at_markers(text: &str, clause: Range<usize>) -> Vec<Range<usize>> {
    let markers = CAUSE.find_iter(&text[clause.clone()]).chain(CONSEQUENCE.find_iter(&text[clause.clone()]));
    let mut cuts: Vec<usize> = markers.map(|marker| clause.start + marker.start()).collect();
    cuts.extend([clause.start, clause.end]);
    cuts.sort_unstable();
    cuts.dedup();
    cuts.windows(2).map(|ends| ends[0]..ends[1]).collect()
}
