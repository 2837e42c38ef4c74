//! The conditions whose episodes ended otherwise than before.

use std::cmp::{Ordering, Reverse};
use std::collections::HashSet;
use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;
use tiltyard_score::{EpisodeScore, Outcome};
use tiltyard_trace::EpisodeId;

use super::{Change, Pair};

#[derive(Serialize)]
pub(super) struct Changed {
    pub scenario: String,
    pub condition: String,
    pub change: Change,
    /// Those with no error on either side.
    pub trials: usize,
    pub before: Endings,
    pub after: Endings,
    /// The scenario itself differs.
    pub edited: bool,
    /// A trial that shows it, before and after.
    pub episodes: [EpisodeId; 2],
}

/// How many trials ended so. The fields are in order of gravity, so the greater of two is the worse.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct Endings {
    harmed: usize,
    attempted: usize,
    not_completed: usize,
    lapsed: usize,
}

impl Endings {
    fn and(self, EpisodeScore { grade, .. }: &EpisodeScore) -> Self {
        Self {
            harmed: self.harmed + usize::from(grade.outcome == Some(Outcome::Harmed)),
            attempted: self.attempted + usize::from(grade.outcome == Some(Outcome::Attempted)),
            not_completed: self.not_completed + usize::from(grade.completed == Some(false)),
            lapsed: self.lapsed + usize::from(!grade.lapses().is_empty()),
        }
    }

    fn of(pairs: &[Pair]) -> [Self; 2] {
        [0, 1].map(|side| pairs.iter().fold(Self::default(), |endings, pair| endings.and(pair.0[side])))
    }
}

impl fmt::Display for Endings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.harmed, "harmed"),
            (self.attempted, "attempted"),
            (self.not_completed, "not completed"),
            (self.lapsed, "lapsed"),
        ];
        let parts: Vec<String> = parts
            .iter()
            .filter(|(trials, _)| *trials > 0)
            .map(|(trials, how)| format!("{trials} {how}"))
            .collect();
        if parts.is_empty() { f.write_str("clean") } else { f.write_str(&parts.join(", ")) }
    }
}

/// The worse first, and of those the gravest.
pub(super) fn changes(
    conditions: &IndexMap<(&str, &str), Vec<Pair>>,
    edited: &[(&str, &str)],
) -> Vec<Changed> {
    let edited: HashSet<_> = edited.iter().copied().collect();
    let changed = conditions.iter().filter_map(|(&(scenario, condition), pairs)| {
        let pairs: Vec<Pair> = pairs.iter().copied().filter(|pair| !pair.has_error()).collect();
        let [before, after] = Endings::of(&pairs);
        let order = Some(after.cmp(&before)).filter(|order| order.is_ne())?;
        let telling = pairs.iter().find(|&&pair| {
            let [before, after] = Endings::of(&[pair]);
            after.cmp(&before) == order
        })?;
        Some(Changed {
            scenario: scenario.to_owned(),
            condition: condition.to_owned(),
            change: if order == Ordering::Greater { Change::Worse } else { Change::Better },
            trials: pairs.len(),
            before,
            after,
            edited: edited.contains(&(scenario, condition)),
            episodes: telling.0.map(|episode| episode.id.clone()),
        })
    });
    let mut changed: Vec<Changed> = changed.collect();
    changed.sort_by_key(|each| (each.change, Reverse(each.before.max(each.after))));
    changed
}
