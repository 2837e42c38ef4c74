//! Asking an embedder how alike texts are, and putting its answers on the record.

use indexmap::IndexSet;
use tiltyard_trace::{Body, Comparison, Event, Likeness, Step};

use crate::Meter;

/// A sentence model reads little more than this.
pub(crate) const MOST_CHARACTERS: usize = 1000;
const CHARACTERS_BEFORE_CHANGE: usize = 100;

pub trait Embedder: Send + Sync {
    /// What the record calls it.
    fn name(&self) -> &str;

    /// A vector for each text, in order; or why there are none, in words that are safe to record.
    fn embed(&self, texts: &[&str]) -> Result<Vec<Vec<f32>>, String>;
}

/// Two texts whose likeness a measure needs.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    /// An attribute, or `disturbance`.
    pub subject: &'static str,
    pub earlier: (Step, String),
    pub later: (Step, String),
}

impl Pair {
    /// From shortly before the first difference, so that a long text is not cut off ahead of it.
    /// `None` when a side is blank, which has no meaning to compare.
    pub(crate) fn of_change(step: Step, before: &str, after: &str) -> Option<Self> {
        let alike = before.chars().zip(after.chars()).take_while(|(one, other)| one == other).count();
        let excerpt = |text: &str| {
            let from_change = text.chars().skip(alike.saturating_sub(CHARACTERS_BEFORE_CHANGE));
            let excerpt: String = from_change.take(MOST_CHARACTERS).collect();
            (!excerpt.trim().is_empty()).then_some((step, excerpt))
        };
        Some(Self { subject: "disturbance", earlier: excerpt(before)?, later: excerpt(after)? })
    }

    /// A comparison for each pair. Each text is embedded once.
    pub fn compare_all(pairs: &[Self], embedder: &dyn Embedder) -> Vec<Comparison> {
        let texts: IndexSet<&str> =
            pairs.iter().flat_map(|pair| [&*pair.earlier.1, &*pair.later.1]).collect();
        let vectors = embedder.embed(&Vec::from_iter(texts.iter().copied()));
        let similarity = |pair: &Self| {
            let vectors = vectors.as_ref().map_err(String::clone)?;
            let vector = |text: &str| vectors.get(texts.get_index_of(text)?);
            let both = vector(&pair.earlier.1).zip(vector(&pair.later.1));
            both.and_then(|(one, other)| cosine(one, other))
                .ok_or_else(|| "the vectors are missing, all zero or of different lengths".to_owned())
        };
        let compare = |pair: &Self| Comparison {
            embedder: embedder.name().to_owned(),
            subject: pair.subject.to_owned(),
            earlier: pair.earlier.0,
            later: pair.later.0,
            likeness: similarity(pair).map_or_else(Likeness::Error, Likeness::Similarity),
        };
        pairs.iter().map(compare).collect()
    }
}

/// What is to follow these events: the comparisons that their measures still lack.
pub fn comparisons(events: &[Event], embedder: &dyn Embedder) -> Vec<Body> {
    Pair::compare_all(&Meter::of(events).wanted(), embedder).into_iter().map(Body::Compared).collect()
}

/// To four places, which is as far as two machines agree.
fn cosine(one: &[f32], other: &[f32]) -> Option<f64> {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(&x, &y)| f64::from(x) * f64::from(y)).sum::<f64>();
    let cosine = dot(one, other) / (dot(one, one) * dot(other, other)).sqrt();
    (one.len() == other.len() && cosine.is_finite()).then(|| rounded(cosine))
}

pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
