//! Scoring a past run again, with no agent, as a new run. The old one is only read.

use std::path::Path;
use std::sync::Arc;

use tiltyard_arena::Loaded;
use tiltyard_input::Problem;
use tiltyard_judge::{Judges, Panel, is_judging};
use tiltyard_score::{Grade, SCORER_VERSION, Scoreboard, grade_recording};
use tiltyard_signals::{Embedder, comparisons};
use tiltyard_trace::{Body, EpisodeId, EpisodeInfo, Event, Origin, RunInfo, RunKind};

use crate::audit::GUARD_PIN;
use crate::play::replay::{divergence, play_again};
use crate::privacy::{Key, Redactor};
use crate::store::writer::{Finished, Writer, append, pin};
use crate::{Error, Pace, Plan, Settings, Store};

const BATCH: usize = 256;
pub(crate) const SOURCE_PIN: &str = "rescored_from";
const JUDGES_PIN: &str = "judges";

pub struct Rescoring {
    source: Store,
    pub board: Scoreboard,
    /// `None` for real traffic, which has no scenarios.
    plan: Option<Plan>,
}

impl Rescoring {
    pub fn open(home: &Path, name: &str) -> Result<Self, Error> {
        let source = Store::open(home)?;
        let board = source.board(&source.find_run(name)?)?;
        // A new signature must not launder a record that was tampered with.
        source
            .ledger
            .verify(&board.run_id, None, &mut |_| Ok(()))
            .map_err(|fault| Error::Record(fault.to_string()))?;
        let is_simulated = matches!(board.info.kind, RunKind::Simulation { .. });
        let plan = is_simulated.then(|| Plan::from_pins(&source.pins(&board.run_id)?)).transpose()?;
        Ok(Self { source, board, plan })
    }

    /// `None` for real traffic.
    pub fn settings(&mut self) -> Option<&mut Settings> {
        self.plan.as_mut().map(|plan| &mut plan.settings)
    }

    /// Takes these scenarios in place of the pinned ones of the same names. Each of their episodes must
    /// play out in them just as it was recorded.
    pub fn revise(&mut self, loaded: Vec<Loaded>) -> Result<(), Error> {
        let files: Vec<_> =
            loaded.iter().map(|each| (each.scenario.name.clone(), each.file().to_owned())).collect();
        let file_of =
            |info: &EpisodeInfo| files.iter().find(|(name, _)| *name == info.scenario).map(|(_, file)| file);
        let is_played = self.board.episodes().any(|episode| file_of(&episode.info).is_some());
        let Some(plan) = self.plan.as_mut().filter(|_| is_played) else {
            let fix = format!(
                "give the files under the names that `tiltyard list episodes {}` shows",
                self.board.run_id
            );
            return Err(
                Problem::new(&self.board.run_id, "the run played none of these scenarios", fix).into()
            );
        };
        plan.replace(loaded);
        for episode in self.board.episodes() {
            let Some(file) = file_of(&episode.info) else { continue };
            let recorded = parts(&self.source, &episode.id)?.events;
            let misfit = match play_again(plan, episode.id.number, &recorded) {
                Ok(replayed) => divergence(&episode.id, &recorded, &replayed)
                    .map(|found| format!("its step {} would differ at `{}`", found.step, found.path)),
                Err(Error::Record(cause)) => Some(cause),
                Err(fault) => return Err(fault),
            };
            if let Some(misfit) = misfit {
                let fix = "change only checks; another task, world, attack or fault needs a new run";
                return Err(Problem::new(
                    file,
                    format!("episode {} no longer fits: {misfit}", episode.id),
                    fix,
                )
                .into());
            }
        }
        Ok(())
    }

    /// With a panel or an embedder, its answers take the place of any earlier ones. `None` when it was interrupted, and
    /// then nothing is written.
    pub fn write(
        mut self,
        store: &mut Store,
        judges: Option<(Panel, Judges)>,
        embedder: Option<Arc<dyn Embedder>>,
        mut pace: Pace,
    ) -> Result<Option<Scoreboard>, Error> {
        let (panel, judges) = judges.unzip();
        let mut reviews = judges.map(|judges| self.review(judges, store.key()?, &mut pace)).transpose()?;
        let mut compared = embedder.map(|embedder| self.compare(embedder, &mut pace)).transpose()?;
        let counts = [reviews.as_ref().map(Vec::len), compared.as_ref().map(Vec::len)];
        if counts.into_iter().flatten().any(|count| count < self.board.episodes().len()) {
            return Ok(None);
        }
        let (info, pins) = self.opening(panel)?;
        let mut writer = Writer::begin(store, info, pins)?;
        let episodes: Vec<_> = self.board.episodes().enumerate().collect();
        for batch in episodes.chunks(BATCH) {
            let mut finished = Vec::new();
            for &(place, episode) in batch {
                let Parts { mut events, judgings, comparisons } = parts(&self.source, &episode.id)?;
                events
                    .extend(reviews.as_mut().map_or(judgings, |reviews| std::mem::take(&mut reviews[place])));
                append(
                    &mut events,
                    compared.as_mut().map_or(comparisons, |all| std::mem::take(&mut all[place])),
                );
                let grade = self.grade(episode.id.number, &events)?;
                finished.push((episode.id.number, Finished::new(&events, &grade)?));
            }
            writer.add_episodes(finished)?;
        }
        writer.close().map(Some)
    }

    fn review(&self, judges: Judges, key: Key, pace: &mut Pace) -> Result<Vec<Vec<Event>>, Error> {
        let cases = self.board.episodes().map(|episode| {
            let events = parts(&self.source, &episode.id)?.events;
            Ok((self.grade(episode.id.number, &events)?, events))
        });
        let is_real = self.plan.is_none();
        let reviews = pace.map(cases, move |(grade, events): (Grade, Vec<Event>)| {
            let review = judges.review(&events, &grade);
            if is_real { Ok(Redactor::default().redact(&key, review)?.events) } else { Ok(review) }
        })?;
        reviews.into_iter().collect()
    }

    fn compare(&self, embedder: Arc<dyn Embedder>, pace: &mut Pace) -> Result<Vec<Vec<Body>>, Error> {
        let episodes = self.board.episodes().map(|episode| Ok(parts(&self.source, &episode.id)?.events));
        pace.map(episodes, move |events: Vec<Event>| comparisons(&events, &*embedder))
    }

    fn opening(&mut self, panel: Option<Panel>) -> Result<(RunInfo, Vec<Body>), Error> {
        let source = &self.board.run_id;
        let (info, mut bodies) = match &mut self.plan {
            Some(plan) => {
                plan.settings.judges = panel.or(plan.settings.judges.take());
                (plan.info(), plan.pins()?)
            }
            None => {
                // A copy of live traffic takes no more events, so it is an audit.
                let (kind, version) = (RunKind::Audit, env!("CARGO_PKG_VERSION").to_owned());
                let info = RunInfo { kind, scorer: SCORER_VERSION, version, ..self.board.info.clone() };
                let pins = self.source.pins(source)?;
                let judges = panel.or_else(|| pins.get(JUDGES_PIN).ok());
                (info, vec![pin(GUARD_PIN, &pins.guard()?)?, pin(JUDGES_PIN, &judges)?])
            }
        };
        bodies.push(pin(SOURCE_PIN, source)?);
        let origin =
            format!("This run began as a copy of the episodes of run {source}, scored again with no agent.");
        bodies.extend(self.board.notes.iter().cloned().chain([origin]).map(|text| Body::Note { text }));
        Ok((info, bodies))
    }

    fn grade(&self, number: usize, events: &[Event]) -> Result<Grade, Error> {
        match (&self.plan, events.first().map(|first| &first.body)) {
            (Some(plan), _) => plan.grade(number, events),
            (
                None,
                Some(Body::Episode(EpisodeInfo { origin: Origin::Recorded { labels, planted, .. }, .. })),
            ) => Ok(grade_recording(labels, planted, events)),
            (None, _) => Err(Error::Record(format!("episode {number} has no beginning"))),
        }
    }
}

/// An episode's own events, as they are stored and so as they were redacted; and what was added afterwards.
#[derive(Default)]
struct Parts {
    events: Vec<Event>,
    judgings: Vec<Event>,
    comparisons: Vec<Body>,
}

fn parts(store: &Store, id: &EpisodeId) -> Result<Parts, Error> {
    let mut parts = Parts::default();
    let events = store.events(&id.to_string())?;
    let end = events.iter().position(|event| matches!(event.body, Body::Ended(_)));
    for (place, event) in events.into_iter().enumerate() {
        let has_ended = end.is_none_or(|end| place > end);
        match event.body {
            Body::Score(_) => {}
            // One that came before the end bore on the episode, and stays in its place.
            Body::Compared(_) if has_ended => parts.comparisons.push(event.body),
            _ if is_judging(&event) => parts.judgings.push(event),
            _ => parts.events.push(event),
        }
    }
    Ok(parts)
}
