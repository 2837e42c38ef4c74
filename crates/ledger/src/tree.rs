//! The Merkle tree of RFC 6962, and its two kinds of proof. Both are the hashes of a few subtrees.

use std::ops::Range;

use crate::hash::{empty_tree, node};
use crate::line::Hash;

/// Some leaves, by their positions from 0.
pub type Span = Range<u64>;

/// Takes leaves one at a time, and keeps a hash for each bit of their number.
#[derive(Clone, Default, PartialEq)]
pub struct Tree {
    pub size: u64,
    /// The roots of its largest full subtrees, from the left.
    peaks: Vec<Hash>,
}

impl Tree {
    pub fn push(&mut self, leaf: Hash) {
        let merged = self.peaks.drain(self.peaks.len() - self.size.trailing_ones() as usize..);
        let peak = merged.rev().fold(leaf, |right, left| node(left, right));
        self.peaks.push(peak);
        self.size += 1;
    }

    pub fn root(&self) -> Hash {
        self.peaks.iter().copied().rev().reduce(|right, left| node(left, right)).unwrap_or_else(empty_tree)
    }
}

impl FromIterator<Hash> for Tree {
    fn from_iter<T: IntoIterator<Item = Hash>>(leaves: T) -> Self {
        let mut tree = Self::default();
        leaves.into_iter().for_each(|leaf| tree.push(leaf));
        tree
    }
}

/// The subtrees whose hashes show that a leaf is in a tree of this size, from the leaf up.
pub fn inclusion_path(position: u64, size: u64) -> Vec<Span> {
    descend(size, position, |span| span.end - span.start <= 1).1
}

/// The same for a tree that begins with all of an older one, which has at least one leaf.
pub fn consistency_path(old: u64, size: u64) -> Vec<Span> {
    let (last, siblings) = descend(size, old.saturating_sub(1), |span| span.end <= old);
    // Whoever checks has the old tree's own root already.
    Some(last).filter(|last| last.start > 0).into_iter().chain(siblings).collect()
}

/// The root of a tree of this size. `None` if the known subtrees do not make it up.
pub fn root_from(size: u64, known: &[(Span, Hash)]) -> Option<Hash> {
    fn hash(span: Span, known: &[(Span, Hash)]) -> Option<Hash> {
        if let Some((_, hash)) = known.iter().find(|(known, _)| *known == span) {
            return Some(*hash);
        }
        let (left, right) = (span.end - span.start > 1).then(|| halves(&span))?;
        Some(node(hash(left, known)?, hash(right, known)?))
    }
    hash(0..size, known)
}

/// From the root towards a leaf. Gives where it stopped, and what it passed by, the lowest first.
fn descend(size: u64, position: u64, is_there: impl Fn(&Span) -> bool) -> (Span, Vec<Span>) {
    let (mut span, mut siblings) = (0..size, Vec::new());
    while !is_there(&span) && span.end - span.start > 1 {
        let (left, right) = halves(&span);
        let (toward, other) = if position < left.end { (left, right) } else { (right, left) };
        siblings.insert(0, other);
        span = toward;
    }
    (span, siblings)
}

/// The left one has the largest power of two below the number of leaves.
fn halves(span: &Span) -> (Span, Span) {
    let middle = span.start + (1 << (span.end - span.start - 1).ilog2());
    (span.start..middle, middle..span.end)
}
