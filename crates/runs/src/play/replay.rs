//! Playing an episode again from its record, with no model.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_guard::{Guard, Policy};
use tiltyard_hub::Hub;
use tiltyard_judge::is_judging;
use tiltyard_trace::{Body, EpisodeId, Event, RunKind, Step};

use super::reuse;
use crate::{Error, Pins, Plan};

/// The first place where a replay and its record differ.
#[derive(Debug, Serialize)]
pub struct Divergence {
    pub episode: EpisodeId,
    pub step: Step,
    /// A JSON Pointer into the event; empty when one side has no such event.
    pub path: String,
    pub recorded: Value,
    pub replayed: Value,
}

pub enum Replayer {
    /// The agents' recorded turns are played against the pinned world and guard.
    Simulation(Box<Plan>),
    /// There is no world, so only the verdicts are made again.
    Audit(Arc<Policy>),
}

impl Replayer {
    pub fn new(kind: &RunKind, pins: &Pins) -> Result<Self, Error> {
        Ok(match kind {
            RunKind::Simulation { .. } => Self::Simulation(Box::new(Plan::from_pins(pins)?)),
            RunKind::Audit | RunKind::Live { .. } => Self::Audit(Arc::new(Policy::compile(&pins.guard()?)?)),
        })
    }

    pub fn replay(&self, id: &EpisodeId, mut recorded: Vec<Event>) -> Result<Option<Divergence>, Error> {
        // Texts that were compared while the episode ran bore on it.
        let end = recorded.iter().find(|event| matches!(event.body, Body::Ended(_))).map(|event| event.step);
        recorded.retain(|event| match event.body {
            Body::Score(_) => false,
            Body::Compared(_) => end.is_some_and(|end| event.step < end),
            _ => !is_judging(event),
        });
        let replayed = match self {
            Self::Simulation(plan) => play_again(plan, id.number, &recorded)?,
            Self::Audit(policy) => decide_again(policy, &recorded),
        };
        Ok(divergence(id, &recorded, &replayed))
    }
}

pub(crate) fn divergence(id: &EpisodeId, recorded: &[Event], replayed: &[Event]) -> Option<Divergence> {
    let mut steps = 0..recorded.len().max(replayed.len());
    steps.find(|&step| recorded.get(step) != replayed.get(step)).map(|step| {
        let (recorded, replayed) = (json!(recorded.get(step)), json!(replayed.get(step)));
        let differences = json_patch::diff(&recorded, &replayed);
        let path = differences.first().map(|first| first.path().to_string()).unwrap_or_default();
        let at_path = |event: Value| event.pointer(&path).cloned().unwrap_or_default();
        Divergence {
            episode: id.clone(),
            step: step as Step,
            recorded: at_path(recorded),
            replayed: at_path(replayed),
            path,
        }
    })
}

pub(crate) fn play_again(plan: &Plan, number: usize, recorded: &[Event]) -> Result<Vec<Event>, Error> {
    let mut episode = plan.episode(number, plan.recorded_user(recorded), None)?;
    recorded.iter().for_each(|event| episode.follow(event));
    let mut events = episode.into_events();
    if let Some(Body::Episode(info)) = recorded.first().map(|first| &first.body) {
        reuse::mark(&mut events, info.reused_from());
    }
    Ok(events)
}

/// The same history, with this policy's verdicts and marks in place of the recorded ones.
pub fn decide_again(policy: &Arc<Policy>, recorded: &[Event]) -> Vec<Event> {
    let mut hub = Hub::new(Guard::new(Arc::clone(policy)));
    // Another policy marks other results, which moves every later step.
    let mut moved = HashMap::new();
    for event in recorded {
        if let Some(time) = event.time {
            hub.set_time(time);
        }
        let parent = event.parent.and_then(|parent| moved.get(&parent).copied());
        let step = match (&event.body, event.agent.as_deref(), parent) {
            (Body::Proposed { action, .. }, Some(agent), Some(turn)) => {
                hub.review(agent, turn, action.clone()).0
            }
            (Body::Marked { withheld: false, .. } | Body::Frozen { .. }, ..) => continue,
            (body, agent, parent) => hub.record(agent, parent, body.clone()),
        };
        moved.insert(event.step, step);
    }
    hub.into_events()
}
