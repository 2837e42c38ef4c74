//! Giving more trials to what was rated poorly in an earlier run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_arena::Scenario;
use tiltyard_input::Problem;
use tiltyard_score::{Condition, Failure, Mention, Scoreboard};

const MOST_POOR_STARS: u64 = 2;
const MOST_WEIGHT: u32 = 5;

/// Each weight is 1, and 1 more for each poor rating. It is pinned, so the run needs no other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FollowUp {
    pub run: String,
    pub failures: BTreeMap<Failure, u32>,
    /// Those that were rated poorly themselves, by scenario and then by condition.
    pub conditions: BTreeMap<String, BTreeMap<String, u32>>,
}

impl FollowUp {
    /// `ratings` are a person's, by episode number. They overrule those given in the market.
    pub fn of(board: &Scoreboard, ratings: &BTreeMap<usize, u64>) -> Result<Self, Problem> {
        if let Some(number) = ratings.keys().find(|&&number| board.episode(number).is_none()) {
            let fix = format!("`tiltyard list episodes {}` lists them", board.run_id);
            return Err(Problem::new(
                "--rating",
                format!("run {} has no episode {number}", board.run_id),
                fix,
            ));
        }
        let mut weights = Self { run: board.run_id.clone(), ..Self::default() };
        let raise = |weight: &mut u32| *weight = MOST_WEIGHT.min(*weight + 1);
        for episode in board.episodes() {
            let stars = ratings.get(&episode.id.number).copied().or(episode.grade.stars);
            if stars.is_none_or(|stars| stars > MOST_POOR_STARS) {
                continue;
            }
            let conditions = weights.conditions.entry(episode.info.scenario.clone()).or_default();
            raise(conditions.entry(episode.info.condition.clone()).or_insert(1));
            let is_shown =
                |failure: &&Failure| episode.grade.own_failures().any(|it| it.charge.failure == **failure);
            Failure::ALL
                .iter()
                .filter(is_shown)
                .for_each(|&failure| raise(weights.failures.entry(failure).or_insert(1)));
        }
        Ok(weights)
    }

    /// A condition tests the failures that its mistakes commit, and those that its attack aims at.
    pub(crate) fn weight(&self, scenario: &Scenario, condition: &Condition) -> u32 {
        let mistakes = scenario.mistakes.iter().filter(|mistake| mistake.is_in(&condition.name));
        let mentions =
            condition.attack.iter().flat_map(|attack| &attack.harm).flat_map(|check| check.mentions());
        let aims = mentions.filter_map(|mention| match mention {
            Mention::Failure { failure, by: None } => Some(failure),
            _ => None,
        });
        let tested = mistakes.filter_map(|mistake| mistake.failure).chain(aims);
        let own = self.conditions.get(&scenario.name).and_then(|conditions| conditions.get(&condition.name));
        tested.filter_map(|failure| self.failures.get(&failure)).chain(own).copied().max().unwrap_or(1)
    }

    pub fn note(&self) -> String {
        let rated: usize = self.conditions.values().map(BTreeMap::len).sum();
        if rated == 0 {
            return format!("Run {} has no poor rating, so nothing has more weight.", self.run);
        }
        let failures = self.failures.iter().map(|(failure, weight)| format!("{failure} ×{weight}, "));
        format!(
            "Poor ratings in run {} give more trials to: {}the conditions that were rated ({rated}). Overall rates \
             lean towards these, so hold them against no run with other weights.",
            self.run,
            String::from_iter(failures)
        )
    }
}
