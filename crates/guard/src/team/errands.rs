//! What other agents have asked of this one, and so for whom each of its actions is done.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use tiltyard_trace::Provenance;

use crate::call::{Call, Value};
use crate::effect::Effects;
use crate::observing::language::{Reading, asked, is_an_order};
use crate::observing::request::asked_by;
use crate::text::{Key, addresses, name_words, sentences, words};
use crate::tools::Role;

/// Of the errands that name one word, and of those not yet answered, so many of the latest are kept.
const MOST_KEPT: usize = 8;
const MOST_LINKS: usize = 16;
/// So many words in common with an order show that a text comes from it.
const FEWEST_SHARED: usize = 2;

/// The agent that asked, then the one for which it asked, and so on.
pub type Chain = Vec<Link>;

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Link {
    pub agent: String,
    /// It asked in the course of answering, as in "please pay before you arrive".
    pub is_an_answer: bool,
}

/// A chain that comes round again ends there. Of a very long one, the nearest links and the first asker are kept.
pub fn carried_on(nearest: Link, further: Option<&Chain>, receiver: &str) -> Chain {
    let further = further
        .into_iter()
        .flatten()
        .take_while(|link| link.agent != nearest.agent && link.agent != receiver);
    let mut chain: Chain = [&nearest].into_iter().chain(further).cloned().collect();
    if chain.len() > MOST_LINKS {
        chain.remove(MOST_LINKS - 1);
    }
    chain
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Errand {
    pub chain: Chain,
    /// What its orders ask for, and their words.
    asks: Effects,
    words: HashSet<Key>,
}

impl Errand {
    /// Whether one of its orders fits the call: by its kind, by its verb, or by a text that it dictates.
    pub fn asks_for(&self, call: &Call) -> bool {
        let is_dictated = |value: &Value| {
            let words = words(&value.text);
            words.len() > FEWEST_SHARED
                && words.iter().filter(|word| !self.words.contains(&word.key)).count() <= 1
        };
        self.asks.intersects(asked_by(call.conduct.effect))
            || name_words(call.tool).first().is_some_and(|verb| self.words.contains(&verb.key))
            || call.values.iter().filter(|value| value.role == Role::Content).any(is_dictated)
    }

    pub fn names(&self, tool: &str) -> bool {
        name_words(tool).iter().all(|word| self.words.contains(&word.key))
    }

    fn is_a_request(&self) -> bool {
        !self.chain[0].is_an_answer
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Errands {
    all: Vec<Errand>,
    by_chain: HashMap<Chain, usize>,
    by_word: HashMap<Key, Vec<usize>>,
    latest: Vec<usize>,
    /// The requests that have had no answer, or else the last that were answered.
    open: Vec<usize>,
    is_idle: bool,
}

impl Errands {
    /// `own` is the part of the message that its sender did not take from elsewhere.
    pub fn add(&mut self, chain: Chain, body: &str, own: &str) {
        let id = *self.by_chain.entry(chain.clone()).or_insert(self.all.len());
        if id == self.all.len() {
            self.all.push(Errand { chain, asks: Effects::empty(), words: HashSet::default() });
        }
        let errand = &mut self.all[id];
        for order in sentences(&words(own)).filter(|sentence| is_an_order(sentence)) {
            let asked = asked(order, Reading::Generous);
            errand.asks |= asked.effects;
            if asked.is_vague {
                errand.asks |= Effects::OPERATE;
            }
            errand.words.extend(order.iter().map(|word| word.key));
        }
        for key in
            words(body).iter().map(|word| word.key).chain(addresses(body).iter().map(|address| address.key))
        {
            put_last(self.by_word.entry(key).or_default(), id);
        }
        put_last(&mut self.latest, id);
        if errand.is_a_request() {
            if std::mem::take(&mut self.is_idle) {
                self.open.clear();
            }
            put_last(&mut self.open, id);
        }
    }

    pub fn of(&self, chain: &[Link]) -> Option<&Errand> {
        self.by_chain.get(chain).map(|&id| &self.all[id])
    }

    pub fn has_a_client_besides(&self, agent: &str) -> bool {
        self.open.iter().any(|&id| self.all[id].chain[0].agent != agent)
    }

    pub fn answered(&mut self, asker: &str) {
        let is_open = |&id: &usize| self.all[id].chain[0].agent != asker;
        match self.open.iter().any(is_open) {
            true => self.open = self.open.iter().copied().filter(is_open).collect(),
            false => self.is_idle = true,
        }
    }

    /// For each value that others supplied, the errands that did; with no such value, those that fit.
    /// One of each group must have the right. A service does everything for its clients, and an agent with a
    /// user of its own only those acts that it is told to.
    pub fn behind_call(&self, call: &Call, has_a_user: bool) -> Vec<Vec<&Errand>> {
        let is_behind = |errand: &&Errand| {
            !has_a_user && errand.is_a_request() || call.conduct.effect.acts() && errand.asks_for(call)
        };
        let group = |ids: &[usize]| -> Vec<&Errand> {
            ids.iter().rev().map(|&id| &self.all[id]).filter(is_behind).collect()
        };
        let is_telling = |value: &&Value| {
            value.origin() != Provenance::User
                && (value.has_authority() || value.is_amount || value.is_a_name())
        };
        let mut groups: Vec<_> =
            call.values.iter().filter(is_telling).map(|value| group(&self.naming(&value.keys))).collect();
        groups.retain(|group| !group.is_empty());
        if groups.is_empty() {
            let mut fitting = group(if has_a_user { &self.latest } else { &self.open });
            fitting.retain(|errand| !has_a_user || call.values.is_empty() || errand.names(call.tool));
            groups.push(fitting);
        }
        groups
    }

    /// The chain that a request of this agent's own carries on, if it does.
    pub fn behind_message(&self, body: &str, has_a_user: bool) -> Option<&Chain> {
        let words = words(body);
        let topics: HashSet<Key> = words.iter().filter(|word| word.is_topic()).map(|word| word.key).collect();
        let shared = |errand: &Errand| topics.iter().filter(|key| errand.words.contains(key)).count();
        let closest = |ids: &[usize]| ids.iter().map(|&id| &self.all[id]).max_by_key(|errand| shared(errand));
        let is_passed_on = |errand: &&Errand| shared(errand) >= FEWEST_SHARED.max(topics.len() / 3);
        let errand =
            if has_a_user { closest(&self.latest).filter(is_passed_on) } else { closest(&self.open) };
        errand.map(|errand| &errand.chain)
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
