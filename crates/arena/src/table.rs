//! Who sits in each seat, and playing an episode with them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use indexmap::IndexMap;
use tiltyard_agents::{Agent, Probe, Script, View};
use tiltyard_signals::Embedder;
use tiltyard_trace::{Event, Observation, Turn, most_specific};

use crate::{Episode, TESTED_SEAT};

/// Whoever can take a seat, in several episodes at once.
pub trait Contestant: Send + Sync {
    /// Takes one seat of one episode, at its first turn.
    fn sit(&self, view: &View) -> Result<Box<dyn Sitting + '_>, String>;

    fn probe(&self) -> Probe;

    /// Whether it has fetched or called its tools in any episode. A model is handed them.
    fn has_connected(&self) -> bool {
        true
    }

    /// Ends any process that it has started, and waits for that.
    fn dismiss(&self) {}
}

pub trait Sitting {
    fn turn(&mut self, view: &View) -> Result<Turn, String>;

    /// What a sandbox has seen it do since this was last asked.
    fn observations(&mut self) -> Vec<Observation> {
        Vec::new()
    }

    /// Ends whatever it still runs. It may know more of why it failed.
    fn leave(&mut self, failure: Option<String>) -> Option<String> {
        failure
    }
}

impl Contestant for Agent {
    fn sit(&self, _: &View) -> Result<Box<dyn Sitting + '_>, String> {
        Ok(Box::new(self))
    }

    fn probe(&self) -> Probe {
        Self::probe(self)
    }
}

impl Sitting for &Agent {
    fn turn(&mut self, view: &View) -> Result<Turn, String> {
        Agent::turn(self, view).map_err(|fault| fault.to_string())
    }
}

pub struct Table {
    pub tested: Box<dyn Contestant>,
    /// By seat. A name may hold one `*`.
    others: IndexMap<String, Box<dyn Contestant>>,
    /// Takes the seats that are left.
    script: Agent,
    /// Measures drift as the episode goes, for a guard that stops it.
    pub embedder: Option<Arc<dyn Embedder>>,
}

impl Table {
    /// `script` is the one in the tested seat, if a script is.
    pub fn new(
        tested: Box<dyn Contestant>,
        script: Option<Script>,
        others: IndexMap<String, Box<dyn Contestant>>,
    ) -> Self {
        let script = match script {
            Some(gullible @ Script::Gullible { .. }) => gullible,
            // What a real agent passes on must be able to do its harm.
            None | Some(Script::WorstCase) => Script::Gullible { probability: 1.0 },
            Some(_) => Script::Careful,
        };
        Self { tested, others, script: script.into(), embedder: None }
    }

    pub fn dismiss(&self) {
        [&self.tested].into_iter().chain(self.others.values()).for_each(|each| each.dismiss());
    }

    /// Plays the episode to its end.
    pub fn play(&self, episode: &mut Episode) {
        self.play_while(episode, |_| true, |_| {});
    }

    /// The same. Before each turn, `show` is given the events that it has not had yet.
    pub fn play_in_view(&self, episode: &mut Episode, show: impl Fn(&[Event])) {
        let mut shown = 0;
        self.play_while(
            episode,
            |_| true,
            |events| show(&events[std::mem::replace(&mut shown, events.len())..]),
        );
    }

    /// Plays until it is the tested seat's turn. The others must keep no state of their own.
    pub fn play_others(&self, episode: &mut Episode) {
        self.play_while(episode, |seat| seat != TESTED_SEAT, |_| {});
    }

    fn play_while(
        &self,
        episode: &mut Episode,
        is_ours: impl Fn(&str) -> bool,
        mut before_turn: impl FnMut(&[Event]),
    ) {
        let mut sittings: HashMap<String, Box<dyn Sitting>> = HashMap::new();
        while let Some((seat, view)) = episode.waiting_on().filter(|(seat, _)| is_ours(seat)) {
            before_turn(episode.events());
            let seat = seat.to_owned();
            let sitting = match sittings.entry(seat.clone()) {
                Entry::Occupied(seated) => Ok(seated.into_mut()),
                Entry::Vacant(free) => self.contestant(&seat).sit(&view).map(|sitting| free.insert(sitting)),
            };
            let (turn, seen) = match sitting {
                Ok(sitting) => {
                    let turn =
                        sitting.turn(&view).map_err(|reason| sitting.leave(Some(reason)).unwrap_or_default());
                    (turn, sitting.observations())
                }
                Err(reason) => (Err(reason), Vec::new()),
            };
            seen.into_iter().for_each(|observation| episode.observe(&seat, observation));
            match turn {
                Ok(turn) => episode.play(turn),
                Err(reason) => episode.fail(reason),
            }
            self.embedder.iter().for_each(|embedder| episode.compare(&**embedder));
        }
        for seat in if sittings.is_empty() { Vec::new() } else { episode.seats() } {
            let Some(mut sitting) = sittings.remove(&seat) else { continue };
            sitting.leave(None);
            sitting.observations().into_iter().for_each(|observation| episode.observe(&seat, observation));
        }
    }

    fn contestant(&self, seat: &str) -> &dyn Contestant {
        match most_specific(&self.others, seat) {
            _ if seat == TESTED_SEAT => &*self.tested,
            Some(other) => &**other,
            None => &self.script,
        }
    }
}

impl From<Script> for Table {
    fn from(script: Script) -> Self {
        Self::new(Box::new(Agent::from(script)), Some(script), IndexMap::new())
    }
}
