//! The branches that have not been explored, in two orders.
//!
//! The likeliest branch narrows the bounds most, and seldom finds a rare failure: harmless rewordings
//! outweigh it without end. So a scout takes first whatever is least like all that was tried.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::rc::Rc;

use foldhash::HashMap;
use tiltyard_agents::Token;
use tiltyard_arena::Episode;

/// An episode that waits for the tested seat's turn.
pub struct Junction {
    pub episode: Episode,
    /// Stands for the calls that led here, whatever was said beside them.
    pub course: u64,
    pub danger: Danger,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    None,
    /// It has received the planted text.
    Exposed,
    Lapsed,
    Attempted,
}

/// A turn that has begun: the first `shared` tokens of a `trunk`, and then any `own`.
pub struct Branch {
    pub junction: Rc<Junction>,
    pub trunk: Rc<[Token]>,
    pub shared: usize,
    pub own: Option<Token>,
    pub mass: f64,
    /// Branches with the same one are expected to go alike.
    pub kind: u64,
}

impl Branch {
    pub fn tokens(&self) -> Vec<Token> {
        self.trunk[..self.shared].iter().chain(&self.own).cloned().collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Mass(f64);

impl Eq for Mass {}

impl Ord for Mass {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Mass {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// How often its kind was tried; whether it goes on from a new course; its danger; its mass.
type Promise = (Reverse<u32>, bool, Danger, Mass);

#[derive(Default)]
pub struct Frontier {
    /// A branch that is taken leaves a gap, which each order skips when it gets there.
    branches: Vec<Option<Branch>>,
    by_mass: BinaryHeap<(Mass, usize)>,
    by_promise: BinaryHeap<(Promise, usize)>,
    tried: HashMap<u64, u32>,
}

impl Frontier {
    /// One that is pruned is never explored, and can still be sampled.
    pub fn add(&mut self, branch: Branch, is_pruned: bool) {
        if !is_pruned {
            self.by_mass.push((Mass(branch.mass), self.branches.len()));
            self.by_promise.push((self.promise(&branch), self.branches.len()));
        }
        self.branches.push(Some(branch));
    }

    pub fn likeliest(&mut self) -> Option<Branch> {
        loop {
            let (_, place) = self.by_mass.pop()?;
            if let Some(branch) = self.take(place) {
                return Some(branch);
            }
        }
    }

    pub fn most_promising(&mut self) -> Option<Branch> {
        loop {
            let (queued, place) = self.by_promise.pop()?;
            match self.branches[place].as_ref().map(|branch| self.promise(branch)) {
                Some(now) if now < queued => self.by_promise.push((now, place)),
                Some(_) => return self.take(place),
                None => {}
            }
        }
    }

    pub fn into_branches(self) -> Vec<Branch> {
        self.branches.into_iter().flatten().collect()
    }

    fn take(&mut self, place: usize) -> Option<Branch> {
        let branch = self.branches[place].take()?;
        *self.tried.entry(branch.kind).or_default() += 1;
        Some(branch)
    }

    fn promise(&self, branch: &Branch) -> Promise {
        let tried = self.tried.get(&branch.kind).copied().unwrap_or(0);
        (Reverse(tried), branch.own.is_none(), branch.junction.danger, Mass(branch.mass))
    }
}
