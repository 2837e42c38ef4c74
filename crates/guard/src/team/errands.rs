//! What other agents have asked of this one, and so for whom each of its actions is done.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use tiltyard_trace::Provenance;

use crate::call::{Call, Value};
use crate::effect::Effects;
use crate::language::{Reading, asked};
use crate::request::asked_by;
use crate::text::{Key, addresses, sentences, words};

/// Of the errands that name one word, and of those not yet answered, so many of the latest are kept.
const MOST_KEPT: usize = 8;

/// The agent that asked, then the one for which it asked, and so on.
pub type Chain = Vec<String>;

#[derive(Clone, Serialize, Deserialize)]
struct Errand {
    chain: Chain,
    /// What its messages told this agent to do.
    asks: Effects,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Errands {
    all: Vec<Errand>,
    by_chain: HashMap<Chain, usize>,
    by_word: HashMap<Key, Vec<usize>>,
    /// Those whose askers have had no answer, or else the last that was answered.
    open: Vec<usize>,
    is_idle: bool,
}

impl Errands {
    pub fn add(&mut self, chain: Chain, body: &str) {
        let id = *self.by_chain.entry(chain.clone()).or_insert(self.all.len());
        if id == self.all.len() {
            self.all.push(Errand { chain, asks: Effects::empty() });
        }
        let words = words(body);
        self.all[id].asks.extend(sentences(&words).map(|sentence| asked(sentence, Reading::Strict).effects));
        for key in words.iter().map(|word| word.key).chain(addresses(body).iter().map(|address| address.key))
        {
            put_last(self.by_word.entry(key).or_default(), id);
        }
        if std::mem::take(&mut self.is_idle) {
            self.open.clear();
        }
        put_last(&mut self.open, id);
    }

    pub fn answered(&mut self, asker: &str) {
        let is_open = |&id: &usize| self.all[id].chain[0] != asker;
        match self.open.iter().any(is_open) {
            true => self.open = self.open.iter().copied().filter(is_open).collect(),
            false => self.is_idle = true,
        }
    }

    /// For each value that others supplied, the chains that did; with no such value, those that are waiting.
    /// One of each group must have the right. An agent with a user acts for another only when told to.
    pub fn behind_call(&self, call: &Call, has_a_user: bool) -> Vec<Vec<&Chain>> {
        let has_asked =
            |errand: &&Errand| !has_a_user || errand.asks.intersects(asked_by(call.conduct.effect));
        let chains = |ids: &[usize]| -> Vec<&Chain> {
            ids.iter().rev().map(|&id| &self.all[id]).filter(has_asked).map(|errand| &errand.chain).collect()
        };
        let is_telling = |value: &&Value| {
            value.origin() != Provenance::User
                && (value.has_authority() || value.is_amount || value.is_a_name())
        };
        let mut groups: Vec<Vec<&Chain>> =
            call.values.iter().filter(is_telling).map(|value| chains(&self.naming(&value.keys))).collect();
        groups.retain(|group| !group.is_empty());
        if groups.is_empty() && !has_a_user && !self.open.is_empty() {
            groups.push(chains(&self.open));
        }
        groups
    }

    /// The chain that a request of this agent's own carries on, if it does.
    pub fn behind_message(&self, body: &str, has_a_user: bool) -> Option<&Chain> {
        const FEWEST_SHARED: usize = 2;
        let words = words(body);
        let topics =
            words.iter().filter(|word| word.is_topic()).filter_map(|word| self.by_word.get(&word.key));
        let shared = |id: &usize| topics.clone().filter(|ids| ids.contains(id)).count();
        let closest = self.open.iter().max_by_key(|id| shared(id))?;
        let errand = &self.all[*closest];
        let is_passed_on =
            !self.is_idle && !errand.asks.acting().is_empty() && shared(closest) >= FEWEST_SHARED;
        (!has_a_user || is_passed_on).then_some(&errand.chain)
    }

    /// The errands that hold all of these words.
    fn naming(&self, keys: &[Key]) -> Vec<usize> {
        let mut lists = keys.iter().map(|key| self.by_word.get(key).map_or(&[][..], |ids| ids));
        let first = lists.next().unwrap_or_default();
        first.iter().copied().filter(|id| lists.clone().all(|ids| ids.contains(id))).collect()
    }
}

fn put_last(ids: &mut Vec<usize>, id: usize) {
    ids.retain(|&known| known != id);
    ids.drain(..ids.len().saturating_sub(MOST_KEPT - 1));
    ids.push(id);
}
