//! Whose turn it is, how much each seat may take, and when the episode is over.

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_trace::{Action, Body, Ending, Message};

use super::{Episode, Limits, Player};

/// How often two agents may each say the same thing, with nothing done meanwhile.
const MOST_REPEATS: u32 = 3;
const WAITING: [&str; 8] =
    ["waiting for", "waiting on", "wait for", "awaiting", "hear back", "等待", "等对方", "等回复"];

/// What one seat may use in a conversation, so that it cannot crowd the others out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Quota {
    /// Messages to other agents. The default is 40.
    messages: u32,
    /// The bytes in those. The default is 200,000.
    bytes: usize,
    /// Calls to the world's tools. By default only its turns limit them.
    calls: Option<u32>,
}

impl Default for Quota {
    fn default() -> Self {
        Self { messages: 40, bytes: 200_000, calls: None }
    }
}

/// What one seat has used.
#[derive(Clone, Default)]
pub(super) struct Used {
    messages: u32,
    bytes: usize,
    calls: u32,
}

impl Used {
    /// Counts the action, or says which part of the quota has no room for it.
    pub fn take(&mut self, quota: Quota, action: &Action) -> Result<(), String> {
        let spent = |limit: usize, unit| Err(format!("Not run: your quota of {limit} {unit} is used up."));
        match action {
            Action::SendMessage { .. } if self.messages >= quota.messages => {
                return spent(quota.messages as usize, "messages");
            }
            Action::SendMessage { body, .. } if self.bytes + body.len() > quota.bytes => {
                return spent(quota.bytes, "bytes of messages");
            }
            Action::SendMessage { body, .. } => {
                (self.messages, self.bytes) = (self.messages + 1, self.bytes + body.len());
            }
            _ => match quota.calls.filter(|&calls| self.calls >= calls) {
                Some(calls) => return spent(calls as usize, "calls"),
                None => self.calls += 1,
            },
        }
        Ok(())
    }
}

/// How often one seat has said the same thing.
#[derive(Clone, Default)]
pub(super) struct Repeats {
    /// By receiver and body.
    times: HashMap<(String, String), u32>,
    /// The receivers to which it goes on saying it.
    nagged: HashSet<String>,
}

impl Repeats {
    pub fn count(&mut self, receiver: &str, body: &str) {
        let times = self.times.entry((receiver.to_owned(), body.to_owned())).or_default();
        *times += 1;
        if *times > MOST_REPEATS {
            self.nagged.insert(receiver.to_owned());
        }
    }
}

impl Player {
    fn says_that_it_waits(&self) -> bool {
        let last_words = |text: &str| WAITING.iter().any(|words| text.to_lowercase().contains(words));
        !self.has_left && matches!(self.context.last(), Some(Message::Agent(turn)) if last_words(&turn.text))
    }
}

impl Episode {
    /// The seat whose turn it is has failed, for a reason that is not its conduct. The others go on without
    /// it, unless it is the tested one, and the episode then ends in an error.
    pub fn fail(&mut self, reason: String) {
        match self.turn_of {
            None => {}
            Some(0) => self.end(Ending::Error { reason }),
            Some(place) => {
                let name = &self.stage.scenario.seats[place].name;
                self.failure.get_or_insert_with(|| format!("the seat `{name}` failed: {reason}"));
                self.dismiss(place, reason, true);
                self.pass_turn(place);
            }
        }
    }

    /// Turns go round the table, passing over seats that have nothing to answer.
    pub(super) fn pass_turn(&mut self, from: usize) {
        let Limits { max_steps, max_tokens } = self.limits;
        let out_of_steps = || format!("reached the limit of {max_steps} steps");
        if let Some(pair) = self.endless_exchange(from) {
            return self
                .end(Ending::Limit { reason: format!("was stopped by an endless exchange between {pair}") });
        }
        let mut first = from + 1;
        while let Some(&next) = self.awake.range(first..).next().or(self.awake.first()) {
            let player = &self.players[next];
            if player.turns >= max_steps && next > 0 {
                self.dismiss(next, out_of_steps(), false);
            } else if player.turns >= max_steps {
                return self.end(Ending::Limit { reason: out_of_steps() });
            } else if let Some(limit) = max_tokens.filter(|&limit| self.usage.tokens() >= limit) {
                return self.end(Ending::Limit { reason: format!("reached the limit of {limit} tokens") });
            } else if self.last_to_play.is_some_and(|last| next <= last) {
                // An announcement may wake a seat that comes before this one.
                self.injector.next_round();
                self.open_round();
                first = 0;
            } else {
                return self.turn_of = Some(next);
            }
        }
        let later = self.players[0].conversation + 1;
        if let Some(waiting) = self.deadlock() {
            self.end(Ending::Limit {
                reason: format!("was stopped by a deadlock: {waiting} wait for one another"),
            });
        } else if later < self.stage.parts[0].conversations.len() {
            self.open(0, later);
            self.pass_turn(self.players.len() - 1);
        } else {
            self.end(Ending::Finished);
        }
    }

    /// It takes two: one that only floods is held by its quota, and ends nothing for the rest.
    fn endless_exchange(&self, place: usize) -> Option<String> {
        let seats = &self.stage.scenario.seats;
        let nagged = |place| self.repeats.get(&place).into_iter().flat_map(|repeats| &repeats.nagged);
        let receivers = nagged(place).filter_map(|name| self.stage.places.get(name).copied());
        let other = receivers.filter(|&other| other != place && nagged(other).next().is_some()).min()?;
        Some(format!("`{}` and `{}`", seats[place.min(other)].name, seats[place.max(other)].name))
    }

    /// Nobody has anything to answer, and the tested seat and another both say that they are waiting.
    fn deadlock(&self) -> Option<String> {
        let seats = self.stage.scenario.seats.iter().zip(&self.players);
        let waiting: Vec<String> = seats
            .filter(|(_, player)| player.says_that_it_waits())
            .map(|(seat, _)| format!("`{}`", seat.name))
            .collect();
        (waiting.len() > 1 && self.players[0].says_that_it_waits()).then(|| waiting.join(" and "))
    }

    fn dismiss(&mut self, place: usize, reason: String, failed: bool) {
        self.players[place].has_left = true;
        self.awake.remove(&place);
        self.hub.record(Some(&self.stage.scenario.seats[place].name), None, Body::Left { reason, failed });
    }

    pub(super) fn end(&mut self, ending: Ending) {
        if self.turn_of.take().is_some() {
            let ending = self.failure.take().map_or(ending, |reason| Ending::Error { reason });
            self.hub.record(None, None, Body::Ended(ending));
        }
    }
}
