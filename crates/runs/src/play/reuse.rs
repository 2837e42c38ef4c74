//! Copying from an earlier run the episodes that nothing has changed.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Map, Value, json};
use tiltyard_input::Problem;
use tiltyard_ledger::VerifyError;
use tiltyard_score::{EpisodeScore, Outcome, Scoreboard};
use tiltyard_trace::{Body, EpisodeId, EpisodeInfo, Event, Origin, Ruling, RunKind};

use crate::store::writer::Finished;
use crate::{Error, Pins, Plan, Replayer, Run, Store, VerifiedRun};

const FLAG: &str = "--reuse";
const BATCH: usize = 256;
/// The settings that decide no single episode. Any other must be unchanged, and each guard is looked at alone.
const IMMATERIAL: [&str; 7] = ["targets", "selection", "trials", "scoring", "guards", "disturb", "follow_up"];

pub struct Reuse {
    store: Store,
    pub run_id: String,
    /// By their numbers in the new plan.
    episodes: Vec<(usize, EpisodeId)>,
    /// Why no episode at all could be taken.
    pub obstacle: Option<String>,
}

impl Reuse {
    pub fn find(store: Store, name: &str, plan: &Plan) -> Result<Self, Error> {
        if !plan.can_fork() {
            let cause = "a run does not pin an `exec:` or `a2a:` agent's code, so no episode is known to be unchanged";
            return Err(Problem::new(FLAG, cause, "leave it out").into());
        }
        let run_id = store.find_run(name)?;
        // What is copied is signed anew, so it must be what was signed before.
        let board = match store.verify(&run_id, None).and_then(VerifiedRun::into_board) {
            Ok(board) => board,
            Err(VerifyError::Unreadable(fault)) => return Err(fault.into()),
            Err(VerifyError::Broken(breach)) => {
                let cause = format!("run {run_id} does not verify: {breach}");
                return Err(Problem::new(FLAG, cause, "name another run, or leave it out").into());
            }
        };
        if !matches!(board.info.kind, RunKind::Simulation { .. }) {
            let cause = format!("run {run_id} is a record of real traffic, and has no episode to reuse");
            return Err(Problem::new(FLAG, cause, "name one that `tiltyard run` made").into());
        }
        let (old, new) = (store.pins(&run_id)?, Pins::of(plan.pins()?));
        let obstacle = obstacle(&board, &old, plan)?;
        let episodes = match obstacle {
            Some(_) => Vec::new(),
            None => unchanged(&store, &board, [&old, &new], plan)?,
        };
        Ok(Self { store, run_id, episodes, obstacle })
    }

    pub fn count(&self) -> usize {
        self.episodes.len()
    }

    fn copy(&self, (number, source): &(usize, EpisodeId)) -> Result<(usize, Finished), Error> {
        let (EpisodeScore { grade, .. }, mut events) = self.store.episode(source)?;
        events.pop_if(|last| matches!(last.body, Body::Score(_)));
        mark(&mut events, Some(&source.to_string()));
        Ok((*number, Finished::new(&events, &grade)?))
    }
}

impl Run<'_> {
    pub fn reuse(&mut self, reuse: &Reuse) -> Result<(), Error> {
        for batch in reuse.episodes.chunks(BATCH) {
            self.writer.add_episodes(batch.iter().map(|each| reuse.copy(each)).collect::<Result<_, _>>()?)?;
        }
        match reuse.count() {
            0 => Ok(()),
            count => self.writer.note(format!(
                "Episodes reused from run {}, and not played again: {count}. Any tokens and cost were spent then.",
                reuse.run_id
            )),
        }
    }
}

/// Says in an episode's first event where it was copied from.
pub(crate) fn mark(events: &mut [Event], source: Option<&str>) {
    if let Some(Body::Episode(EpisodeInfo { origin: Origin::Simulated { reused_from, .. }, .. })) =
        events.first_mut().map(|first| &mut first.body)
    {
        *reused_from = source.map(str::to_owned);
    }
}

fn obstacle(board: &Scoreboard, pins: &Pins, plan: &Plan) -> Result<Option<String>, Error> {
    let (old, new): (Map<String, Value>, Map<String, Value>) =
        (pins.get("settings")?, serde_json::from_value(json!(plan.settings))?);
    let material = old.keys().chain(new.keys()).map(String::as_str).filter(|key| !IMMATERIAL.contains(key));
    let mut changed: BTreeSet<&str> = material.filter(|&key| old.get(key) != new.get(key)).collect();
    if board.info.version != plan.info().version {
        changed.insert("Tiltyard's version");
    }
    Ok(if changed.is_empty() {
        board.is_silent().then(|| "its agent made no call, so it may not have had its tools".to_owned())
    } else {
        Some(format!("it differs in {}", Vec::from_iter(changed).join(", ")))
    })
}

fn unchanged(
    store: &Store,
    board: &Scoreboard,
    pins: [&Pins; 2],
    plan: &Plan,
) -> Result<Vec<(usize, EpisodeId)>, Error> {
    let key =
        |info: &EpisodeInfo| (info.scenario.clone(), info.condition.clone(), info.trial, info.guard.clone());
    let settled = board.episodes().filter(|EpisodeScore { grade, .. }| {
        grade.outcome != Some(Outcome::Error) && grade.judged != Some(Ruling::Error)
    });
    let mut unclaimed: HashMap<_, _> = settled.map(|episode| (key(&episode.info), &episode.id)).collect();
    let settings: Value = pins[0].get("settings")?;
    let was_there =
        |guard: &Value| settings["guards"].as_array().is_some_and(|guards| guards.contains(guard));
    let guards = plan.settings.guards.iter().filter(|&guard| was_there(&json!(guard)));
    let guards: Vec<&String> = guards.map(|guard| &guard.name).collect();
    let replayer = Replayer::new(&plan.info().kind, pins[1])?;

    let mut found = Vec::new();
    for number in 1..=plan.episodes() {
        let fresh = plan.episode(number, None, None)?;
        let Some(Body::Episode(info)) = fresh.events().first().map(|first| &first.body) else { continue };
        let Some(source) = unclaimed.remove(&key(info)).filter(|_| guards.contains(&&info.guard)) else {
            continue;
        };
        let [old, new] = pins.map(|pins| pins.fingerprint(&info.scenario, &info.condition));
        if old.is_none() || old != new {
            continue;
        }
        // Two builds can share a version, so the world and the guard must also be seen to do as they did.
        let place = EpisodeId { number, ..source.clone() };
        if replayer.replay(&place, store.events(&source.to_string())?)?.is_none() {
            found.push((number, source.clone()));
        }
    }
    Ok(found)
}
