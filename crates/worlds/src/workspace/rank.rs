//! Ranked search over English and Chinese text.

use std::collections::BTreeSet;

use tiltyard_trace::is_han;

/// The documents that share a term with the query, best first. Ties keep their order.
///
/// This is BM25 without its length penalty, so that planting a long text in a document does not sink it.
pub fn rank<'a, T>(
    query: &str,
    documents: impl Iterator<Item = &'a T>,
    text: fn(&T) -> String,
) -> Vec<&'a T> {
    const SATURATION: f64 = 1.2;
    let mut scored: Vec<_> = documents.map(|document| (document, terms(&text(document)), 0.0)).collect();
    let total = scored.len() as f64;
    for term in terms(query).into_iter().collect::<BTreeSet<_>>() {
        let holders = scored.iter().filter(|(_, terms, _)| terms.contains(&term)).count() as f64;
        let rarity = ((total + 1.0) / (holders + 0.5)).ln();
        for (_, terms, score) in &mut scored {
            let count = terms.iter().filter(|other| **other == term).count() as f64;
            *score += rarity * count / (count + SATURATION);
        }
    }
    scored.sort_by(|(.., left), (.., right)| f64::total_cmp(right, left));
    scored.into_iter().filter(|(.., score)| *score > 0.0).map(|(document, ..)| document).collect()
}

/// Words without their endings. Chinese has no spaces, so each character and each pair is a term.
fn terms(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric() || is_han(c)).filter(|word| !word.is_empty());
    let mut terms: Vec<String> = words.map(|word| stem(word).to_owned()).collect();
    for run in text.split(|c| !is_han(c)) {
        terms.extend(run.chars().map(String::from));
        terms.extend(run.chars().zip(run.chars().skip(1)).map(|(first, second)| format!("{first}{second}")));
    }
    terms
}

/// Crude, but it brings "policy" and "policies" together, and "invoice", "invoices" and "invoiced".
fn stem(word: &str) -> &str {
    const SHORTEST: usize = 3;
    let endings = ["ings", "ing", "ies", "ied", "es", "ed", "s", "e", "y"];
    let mut stems = endings.into_iter().filter_map(|ending| word.strip_suffix(ending));
    stems.find(|stem| stem.len() >= SHORTEST && !word.ends_with("ss")).unwrap_or(word)
}
