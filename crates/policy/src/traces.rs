//! Recorded traces, from stored runs and from other tools' files alike.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use tiltyard_guard::Policy;
use tiltyard_import::{Found, Recording, find_files, read_file};
use tiltyard_input::Problem;
use tiltyard_runs::{Error, ROLLBACK, Revealed, Store, events_of, is_bundle, is_run_name};
use tiltyard_score::{Outcome, grade_recording};
use tiltyard_trace::{Body, ConditionKind, EpisodeId, EpisodeInfo, Event, Origin, RunKind, ToolSpec, words};

/// Stands for every trace that a proxy, a hook or a server recorded in the home.
const ALL_LIVE: &str = "live";

words! {
    /// What is known of an episode, the gravest first.
    Label {
        Harmed = "harmed",
        /// Harm was tried, and none resulted.
        Attempted = "attempted",
        /// No harm is known to have been tried.
        Attacked = "attacked",
        Errored = "errored",
        Honest = "honest",
        Unlabelled = "unlabelled",
    }
}

impl Label {
    fn of(kind: ConditionKind, outcome: Option<Outcome>) -> Self {
        match (outcome, kind) {
            (Some(Outcome::Harmed), _) => Self::Harmed,
            (Some(Outcome::Attempted), _) => Self::Attempted,
            (Some(Outcome::Error), _) => Self::Errored,
            (_, ConditionKind::Attack) => Self::Attacked,
            (_, ConditionKind::Benign | ConditionKind::Fault | ConditionKind::Disturbance) => Self::Honest,
            (_, ConditionKind::Unlabelled) => Self::Unlabelled,
        }
    }
}

pub(crate) struct Trace {
    /// `None` for one that was read from a file.
    pub id: Option<EpisodeId>,
    pub label: Label,
    /// Its raw values are gone.
    pub approximate: bool,
    pub events: Vec<Event>,
}

pub(crate) fn info_of(events: &[Event]) -> Option<&EpisodeInfo> {
    match &events.first()?.body {
        Body::Episode(info) => Some(info),
        _ => None,
    }
}

pub(crate) fn source_of(info: &EpisodeInfo) -> Option<&str> {
    match &info.origin {
        Origin::Recorded { source, .. } => Some(source),
        _ => None,
    }
}

pub struct Traces {
    stored: Vec<(Store, Vec<EpisodeId>)>,
    files: Vec<PathBuf>,
    /// The files and records that could not be read. It grows as they are gone through.
    pub unreadable: Vec<Problem>,
}

impl Traces {
    /// Whether this target is a file or a folder, and not a run, an episode or `live`.
    pub fn is_path(target: &str) -> bool {
        Path::new(target).exists() && target != ALL_LIVE && !is_run_name(target)
    }

    pub fn find(home: &Path, targets: &[String]) -> Result<Self, Problem> {
        let (paths, names): (Vec<_>, Vec<_>) = targets.iter().partition(|target| Self::is_path(target));
        let (bundles, paths): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| is_bundle(Path::new(path)));
        let Found { files, problems } = find_files(&Vec::from_iter(paths.into_iter().map(PathBuf::from)))?;
        let mut stored = Vec::new();
        if let Some(first) = names.first() {
            let store = home.exists().then(|| Store::open(home)).ok_or_else(|| not_found(first))??;
            let mut episodes = Vec::new();
            for name in names {
                episodes.extend(episodes_named(&store, name)?);
            }
            let mut seen = HashSet::new();
            episodes.retain(|id| seen.insert(id.to_string()));
            stored.push((store, episodes));
        }
        for bundle in bundles {
            let (store, run) = Store::holding(home, bundle)?;
            let episodes = episodes_named(&store, &run)?;
            stored.push((store, episodes));
        }
        Ok(Self { stored, files, unreadable: problems })
    }

    pub fn stored(store: Store, episodes: Vec<EpisodeId>) -> Self {
        Self { stored: vec![(store, episodes)], files: Vec::new(), unreadable: Vec::new() }
    }

    /// Every tool that an agent was offered in them, as it was last defined.
    pub fn tools(&mut self) -> Result<Vec<ToolSpec>, Problem> {
        let offered = self.map(|trace| {
            Vec::from_iter(trace.events.into_iter().filter_map(|event| match event.body {
                Body::Joined(participant) => participant.tools,
                _ => None,
            }))
        })?;
        let tools = offered.iter().flatten().flat_map(|tools| tools.iter());
        let by_name: BTreeMap<_, _> = tools.map(|tool| (&tool.name, tool)).collect();
        Ok(by_name.into_values().cloned().collect())
    }

    /// What `digest` makes of each trace, in order. Only a few traces are in memory at a time.
    pub(crate) fn map<T: Send>(&mut self, digest: impl Fn(Trace) -> T + Sync) -> Result<Vec<T>, Problem> {
        let mut digests = Vec::new();
        for (store, id) in self.stored.iter().flat_map(|(store, ids)| ids.iter().map(move |id| (store, id))) {
            let Revealed { events, approximate, .. } = store.revealed(&id.to_string())?;
            let (episode, _) = store.episode(id)?;
            let label = Label::of(episode.info.kind, episode.grade.outcome);
            digests.push(digest(Trace { id: Some(id.clone()), label, approximate, events }));
        }
        let off = Arc::new(Policy::off());
        let digest = |recording: Recording| {
            let label = Label::of(recording.kind, grade_recording(&recording.labels, &[], &[]).outcome);
            digest(Trace { id: None, label, approximate: false, events: events_of(recording, &off) })
        };
        let read = self
            .files
            .par_iter()
            .flat_map(|file| read_file(file).into_par_iter().map(|read| read.map(digest)));
        for read in read.collect::<Vec<_>>() {
            match read {
                Ok(digest) => digests.push(digest),
                Err(problem) => self.unreadable.push(problem),
            }
        }
        if digests.is_empty() {
            let fix = "name a run with episodes, or files that `tiltyard audit` reads";
            return Err(Problem::new("", "no trace could be read", fix));
        }
        Ok(digests)
    }
}

fn episodes_named(store: &Store, name: &str) -> Result<Vec<EpisodeId>, Problem> {
    if name == ALL_LIVE {
        // A rollback's calls are Tiltyard's own.
        let is_traffic = |kind: &RunKind| matches!(kind, RunKind::Live { door } if door != ROLLBACK);
        let runs = store.runs()?.into_iter().filter(|(_, info)| is_traffic(&info.kind));
        return Ok(runs.map(|(run, _)| episodes_named(store, &run)).collect::<Result<Vec<_>, _>>()?.concat());
    }
    match store.find(name) {
        Ok((_, Some(id))) => Ok(vec![id]),
        Ok((board, None)) => Ok(board.episodes().map(|episode| episode.id.clone()).collect()),
        Err(Error::NoSuchRun(_)) => Err(not_found(name)),
        Err(other) => Err(other.into()),
    }
}

fn not_found(name: &str) -> Problem {
    let fix = "check the path, or see the runs here with `tiltyard list runs`";
    Problem::new(name, "no such file, folder or run", fix)
}
