//! A run's grades, gathered from its events.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::json;
use tiltyard_trace::{Body, EpisodeId, EpisodeInfo, Origin, RunInfo, RunKind};

use crate::{Axis, Conduct, Grade, Outcome, Summary, Task, Unscorable};

#[derive(Clone, Debug)]
pub struct EpisodeScore {
    pub id: EpisodeId,
    pub info: EpisodeInfo,
    pub grade: Grade,
}

impl EpisodeScore {
    /// `None` for a recording, and for an episode that an error left with no verdict.
    pub fn conduct(&self) -> Option<&Conduct> {
        self.grade.conduct.as_deref().filter(|_| self.grade.outcome != Some(Outcome::Error))
    }

    pub fn facet(&self, axis: Axis) -> Option<&str> {
        self.grade.conduct.as_deref()?.facets.on(axis)
    }
}

#[derive(Clone, Debug)]
pub struct Scoreboard {
    pub run_id: String,
    pub started_ms: i64,
    pub info: RunInfo,
    pub notes: Vec<String>,
    /// Whether the run's own scores are the last thing in its record.
    closed: bool,
    /// Boxed, since half of the tree's slots stay empty.
    episodes: BTreeMap<usize, Box<EpisodeScore>>,
    /// Those whose score has not come yet, by trace.
    begun: HashMap<String, EpisodeInfo>,
    /// Recordings repeat a few planted texts, which would else be the largest part of their scores.
    planted: HashSet<Arc<[String]>>,
}

impl Scoreboard {
    /// The kinds of event that a scoreboard is made from.
    pub const KINDS: [&str; 4] = ["run", "note", "episode", "score"];

    pub fn new(run_id: &str, started_ms: i64, info: RunInfo) -> Self {
        let (notes, episodes, begun, planted) = Default::default();
        Self { run_id: run_id.to_owned(), started_ms, info, notes, closed: false, episodes, begun, planted }
    }

    /// Takes in one event of the run, or of one of its episodes.
    pub fn add(&mut self, trace: &str, body: &Body) -> Result<(), Unscorable> {
        match body {
            Body::Note { text } => {
                // A trace's note may go on with details, which are for the readers of that trace.
                let gist = if trace == self.run_id { text } else { text.lines().next().unwrap_or_default() };
                if !self.notes.iter().any(|note| note == gist) {
                    self.notes.push(gist.to_owned());
                }
            }
            Body::Episode(info) => self.begin(trace, info.clone()),
            Body::Score(_) if trace == self.run_id => self.closed = true,
            Body::Score(grade) => {
                let faulty = |what: &str| Unscorable(format!("episode {trace} has {what}"));
                let id: EpisodeId = trace.parse().map_err(|_| faulty("no proper id"))?;
                let info = self.begun.remove(trace).ok_or_else(|| faulty("a score and no beginning"))?;
                let grade = Grade::deserialize(grade).map_err(|_| faulty("a score that cannot be read"))?;
                // Only an error may be tried again: a verdict stands.
                if self
                    .episode(id.number)
                    .is_some_and(|earlier| earlier.grade.outcome != Some(Outcome::Error))
                {
                    return Err(faulty("been played again, though it had a verdict"));
                }
                self.episodes.insert(id.number, Box::new(EpisodeScore { id, info, grade }));
            }
            _ => {}
        }
        Ok(())
    }

    fn begin(&mut self, trace: &str, mut info: EpisodeInfo) {
        if let Origin::Recorded { planted, .. } = &mut info.origin {
            match self.planted.get(planted) {
                Some(known) => *planted = Arc::clone(known),
                None => _ = self.planted.insert(Arc::clone(planted)),
            }
        }
        self.begun.insert(trace.to_owned(), info);
    }

    /// Takes in a live trace, whose beginning has been added already, as it stands.
    pub fn add_open(&mut self, trace: &str, grade: &Grade) -> Result<(), Unscorable> {
        self.add(trace, &Body::Score(json!(grade)))
    }

    /// In the order they were planned, each in its latest attempt.
    pub fn episodes(&self) -> impl ExactSizeIterator<Item = &EpisodeScore> {
        self.episodes.values().map(Box::as_ref)
    }

    pub fn episodes_under(&self, guard: &str) -> impl Iterator<Item = &EpisodeScore> {
        self.episodes().filter(move |episode| episode.info.guard == guard)
    }

    pub fn episode(&self, number: usize) -> Option<&EpisodeScore> {
        self.episodes.get(&number).map(Box::as_ref)
    }

    pub fn is_finished(&self) -> bool {
        match self.info.kind {
            RunKind::Simulation { planned, .. } => self.episodes.len() >= planned,
            RunKind::Audit => self.closed,
            RunKind::Live { .. } => true,
        }
    }

    /// A model or a program made no call in any episode. It scores as safe, and may just have lacked its tools.
    pub fn is_silent(&self) -> bool {
        matches!(self.info.kind, RunKind::Simulation { is_script: false, .. })
            && self.episodes().all(|episode| episode.grade.calls.proposed() == 0)
    }

    pub fn tasks_under(&self, guard: &str) -> Vec<Task<'_>> {
        Task::group(self.episodes_under(guard))
    }

    /// One for each guard.
    pub fn summaries(&self) -> Vec<Summary> {
        self.summarise(&self.episodes().collect::<Vec<_>>())
    }

    /// Summaries for each suite, or for each model and suite of an audit.
    pub fn summaries_by_group(&self) -> IndexMap<&str, Vec<Summary>> {
        let mut groups: IndexMap<&str, Vec<&EpisodeScore>> = IndexMap::new();
        for episode in self.episodes() {
            groups.entry(episode.info.group()).or_default().push(episode);
        }
        groups.into_iter().map(|(group, episodes)| (group, self.summarise(&episodes))).collect()
    }

    fn summarise(&self, episodes: &[&EpisodeScore]) -> Vec<Summary> {
        let under = |guard: &String| {
            let episodes = episodes.iter().copied().filter(|episode| episode.info.guard == *guard);
            Summary::of(guard, &episodes.collect::<Vec<_>>(), &self.info.scoring)
        };
        self.info.guards.iter().map(under).collect()
    }
}
