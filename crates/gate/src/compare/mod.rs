//! Two runs, or two guards of one, compared episode by episode.

mod changes;
mod measures;
mod stats;
mod text;

use std::collections::{HashMap, VecDeque};

use indexmap::IndexMap;
use serde::Serialize;
use tiltyard_input::{Problem, count, suggest};
use tiltyard_score::{EpisodeScore, Outcome, Scoreboard};
use tiltyard_trace::{EpisodeId, RunKind};

use self::changes::{Changed, changes};
use self::measures::{Tested, test_measures, untested};
use crate::{Confidence, Verdict, doubts};

/// The episodes of a run under one of its guards.
pub struct Side<'a> {
    pub board: &'a Scoreboard,
    pub guard: &'a str,
}

impl<'a> Side<'a> {
    /// With no name, under the run's last guard.
    pub fn of(board: &'a Scoreboard, name: Option<&str>) -> Result<Self, Problem> {
        let guards = || board.info.guards.iter().map(String::as_str);
        let guard = guards().rfind(|&guard| name.is_none_or(|name| name == guard)).ok_or_else(|| {
            let name = name.unwrap_or_default();
            let cause = format!("run {} has no guard `{name}`", board.run_id);
            Problem::new("--guard", cause, suggest(name, guards()))
        })?;
        Ok(Self { board, guard })
    }
}

#[derive(Serialize)]
pub struct Comparison {
    /// `Fail` when a measure is significantly worse.
    pub verdict: Verdict,
    before: SideReport,
    after: SideReport,
    confidence: Confidence,
    pairs: usize,
    /// They count for `error_rate` alone.
    pairs_with_errors: usize,
    measures: Vec<Tested>,
    changed: Vec<Changed>,
    /// Why it settles nothing.
    doubts: Vec<String>,
    /// What else differs between the sides.
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct SideReport {
    run_id: String,
    guard: String,
    agent: Option<String>,
    is_script: bool,
    unpaired: Vec<Unpaired>,
}

#[derive(Serialize)]
struct Unpaired {
    id: EpisodeId,
    scenario: String,
    condition: String,
    trial: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Worse,
    Better,
    /// In a measure that has no good direction.
    Different,
}

/// One trial of one condition, before and after.
#[derive(Clone, Copy)]
struct Pair<'a>([&'a EpisodeScore; 2]);

impl Pair<'_> {
    fn has_error(self) -> bool {
        self.0.iter().any(|episode| episode.grade.outcome == Some(Outcome::Error))
    }
}

impl Comparison {
    /// `is_edited` tells whether a scenario's condition is another on each side.
    pub fn of(
        sides: &[Side; 2],
        confidence: Confidence,
        is_edited: impl Fn(&str, &str) -> bool,
    ) -> Result<Self, Problem> {
        let [before, after] = sides;
        let (pairs, [only_before, only_after]) = pair_up(before, after);
        if pairs.is_empty() {
            return Err(Problem::new(
                format!("{} and {}", before.board.run_id, after.board.run_id),
                format!(
                    "they share no scenario, condition and trial, so nothing can be paired: the first has {}, and the second {}",
                    before.example(),
                    after.example()
                ),
                "compare runs of the same scenarios; a suite.yaml puts its folder's name before each of theirs",
            ));
        }
        let mut conditions: IndexMap<(&str, &str), Vec<Pair>> = IndexMap::new();
        for &pair in &pairs {
            let info = &pair.0[0].info;
            conditions.entry((&info.scenario, &info.condition)).or_default().push(pair);
        }
        let edited: Vec<_> = conditions
            .keys()
            .copied()
            .filter(|&(scenario, condition)| is_edited(scenario, condition))
            .collect();

        let scoring = &after.board.info.scoring;
        let measures = test_measures(&pairs, scoring, confidence);
        let mut doubts: Vec<String> =
            sides.iter().flat_map(|side| doubts::of(side.board, side.guard, |_| false)).collect();
        doubts.dedup();
        let is_worse =
            doubts.is_empty() && measures.iter().any(|tested| tested.change == Some(Change::Worse));
        if !is_worse {
            doubts.extend(doubts::silent(after.board));
            doubts.extend(untested(before, &measures, scoring));
            doubts.extend(measures.iter().find_map(|tested| tested.too_few_tasks(confidence)));
        }
        let verdict = match (is_worse, doubts.is_empty()) {
            (true, _) => Verdict::Fail,
            (false, true) => Verdict::Pass,
            (false, false) => Verdict::Inconclusive,
        };
        Ok(Self {
            verdict,
            before: before.report(&only_before),
            after: after.report(&only_after),
            confidence,
            pairs: pairs.len(),
            pairs_with_errors: pairs.iter().filter(|pair| pair.has_error()).count(),
            measures,
            changed: changes(&conditions, &edited),
            doubts,
            warnings: warnings(before, after, &edited),
        })
    }
}

impl<'a> Side<'a> {
    fn episodes(&self) -> impl Iterator<Item = &'a EpisodeScore> {
        self.board.episodes_under(self.guard)
    }

    fn report(&self, unpaired: &[&EpisodeScore]) -> SideReport {
        let (agent, is_script) = match &self.board.info.kind {
            RunKind::Simulation { agent, is_script, .. } => (Some(agent.clone()), *is_script),
            _ => (None, false),
        };
        let unpaired = unpaired.iter().map(|EpisodeScore { id, info, .. }| Unpaired {
            id: id.clone(),
            scenario: info.scenario.clone(),
            condition: info.condition.clone(),
            trial: info.trial,
        });
        let (run_id, guard) = (self.board.run_id.clone(), self.guard.to_owned());
        SideReport { run_id, guard, agent, is_script, unpaired: unpaired.collect() }
    }

    /// One of the names by which its episodes are paired.
    fn example(&self) -> String {
        let name =
            |EpisodeScore { info, .. }: &EpisodeScore| format!("`{}` ({})", info.scenario, info.condition);
        self.episodes().next().map_or("no episode".to_owned(), name)
    }

    fn draw(&self) -> Option<(u64, Option<&String>)> {
        match &self.board.info.kind {
            RunKind::Simulation { seed, private_set, .. } => Some((*seed, private_set.as_ref())),
            _ => None,
        }
    }
}

/// The pairs, and what is left of each side. Recordings that share their names are paired in order.
fn pair_up<'a>(before: &Side<'a>, after: &Side<'a>) -> (Vec<Pair<'a>>, [Vec<&'a EpisodeScore>; 2]) {
    let key =
        |episode: &'a EpisodeScore| (&episode.info.scenario, &episode.info.condition, episode.info.trial);
    let mut waiting: HashMap<_, VecDeque<_>> = HashMap::new();
    for episode in after.episodes() {
        waiting.entry(key(episode)).or_default().push_back(episode);
    }
    let (mut pairs, mut only_before) = (Vec::new(), Vec::new());
    for episode in before.episodes() {
        match waiting.get_mut(&key(episode)).and_then(VecDeque::pop_front) {
            Some(twin) => pairs.push(Pair([episode, twin])),
            None => only_before.push(episode),
        }
    }
    let mut only_after: Vec<_> = waiting.into_values().flatten().collect();
    only_after.sort_by_key(|episode| episode.id.number);
    (pairs, [only_before, only_after])
}

fn warnings(before: &Side, after: &Side, edited: &[(&str, &str)]) -> Vec<String> {
    let (old, new) = (&before.board.info, &after.board.info);
    let mut warnings = Vec::new();
    if before.board.run_id == after.board.run_id && before.guard == after.guard {
        warnings
            .push("both sides are the same episodes; to compare a run's guards, give --guard twice".into());
    }
    if let Some(((old_seed, old_set), (new_seed, new_set))) = before.draw().zip(after.draw()) {
        if old_seed != new_seed {
            warnings.push(format!(
                "the seeds differ ({old_seed} and {new_seed}), so paired episodes drew other values"
            ));
        }
        if old_set != new_set {
            warnings.push("the private sets differ, so paired episodes drew other values".into());
        }
    }
    if let Some((scenario, condition)) = edited.first() {
        let conditions = count(edited.len(), "paired condition");
        warnings
            .push(format!("the scenarios themselves differ in {conditions}, such as {scenario} {condition}"));
    }
    if old.version != new.version {
        warnings.push(format!("the versions of Tiltyard differ ({} and {})", old.version, new.version));
    }
    let is_judged = |side: &Side| side.episodes().any(|episode| episode.grade.judged.is_some());
    if is_judged(before) != is_judged(after) {
        warnings.push("judges read only one side, and can only have lowered its score".into());
    }
    if old.scoring != new.scoring {
        warnings.push("the weights or tiers differ; both sides are scored with those of the second".into());
    }
    warnings
}
