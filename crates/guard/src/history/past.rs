//! The calls that count, filed under what each rule will ask about them.
//!
//! Each topic's entries are in the order of their steps and carry a running total, so any window is one
//! binary search away, and a call can be taken back or added late, when its result comes.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use tiltyard_trace::Step;

use super::amount::Amount;
use super::name_steps;
use super::values::Digest;
use super::window::{Length, Window};

/// A rule is known by its position in the profile.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Topic {
    Call,
    /// A call that changes something.
    Effect,
    /// A call with just these arguments.
    Exactly(Digest),
    Interruption,
    After {
        rule: usize,
        stage: usize,
    },
    Prerequisite {
        rule: usize,
        value: Option<Digest>,
    },
    Budget {
        rule: usize,
        value: Option<Digest>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Note {
    pub topic: Topic,
    pub amount: Amount,
}

impl From<Topic> for Note {
    fn from(topic: Topic) -> Self {
        Self { topic, amount: Amount::ZERO }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Moment {
    pub step: Step,
    /// Since the first time that the agent's calls carried. `None` before that.
    pub elapsed_ms: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Entry {
    pub moment: Moment,
    /// Of this entry and all before it.
    total: Amount,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Past {
    topics: HashMap<Topic, Vec<Entry>>,
    first_ms: Option<i64>,
    user_spoke_at: Step,
}

impl Past {
    /// The guard's clock never runs backwards, so later steps are never older.
    pub fn moment(&mut self, step: Step, now_ms: Option<i64>) -> Moment {
        self.first_ms = self.first_ms.or(now_ms);
        Moment { step, elapsed_ms: self.elapsed_ms(now_ms) }
    }

    fn elapsed_ms(&self, now_ms: Option<i64>) -> Option<u64> {
        Some(now_ms?.abs_diff(self.first_ms?))
    }

    pub fn user_spoke(&mut self, step: Step) {
        self.user_spoke_at = step;
    }

    pub fn add(&mut self, moment: Moment, notes: &[Note]) {
        for note in notes {
            let entries = self.topics.entry(note.topic).or_default();
            let at = entries.partition_point(|entry| entry.moment.step <= moment.step);
            entries.insert(at, Entry { moment, total: total(&entries[..at]) });
            entries[at..].iter_mut().for_each(|entry| entry.total = entry.total + note.amount);
        }
    }

    pub fn take_back(&mut self, step: Step, notes: &[Note]) {
        for note in notes {
            let Some(entries) = self.topics.get_mut(&note.topic) else { continue };
            let Ok(at) = entries.binary_search_by_key(&step, |entry| entry.moment.step) else { continue };
            entries.remove(at);
            entries[at..].iter_mut().for_each(|entry| entry.total = entry.total - note.amount);
        }
    }

    pub fn seen_at(&self, now_ms: Option<i64>) -> View<'_> {
        View { past: self, now_ms: self.elapsed_ms(now_ms).unwrap_or(0), first_step: 0, length_ms: None }
    }
}

fn total(entries: &[Entry]) -> Amount {
    entries.last().map_or(Amount::ZERO, |entry| entry.total)
}

/// The past from some point on, as it looks now.
#[derive(Clone, Copy)]
pub struct View<'a> {
    past: &'a Past,
    now_ms: u64,
    first_step: Step,
    length_ms: Option<u64>,
}

impl<'a> View<'a> {
    pub fn within(self, window: Option<&Window>) -> Self {
        match window.map(Window::length) {
            None => self,
            Some(Length::Millis(length)) => Self { length_ms: Some(length), ..self },
            Some(Length::Calls(count)) => {
                let first = self.all(Topic::Call).iter().nth_back(count.get() - 1);
                self.since(first.map_or(0, |entry| entry.moment.step))
            }
        }
    }

    pub fn since_user_spoke(self) -> Self {
        self.since(self.past.user_spoke_at)
    }

    fn since(self, step: Step) -> Self {
        Self { first_step: self.first_step.max(step), ..self }
    }

    /// What has no time is taken to be as recent as it can be.
    pub fn may_hold(self, moment: Moment) -> bool {
        let age = self.now_ms.saturating_sub(moment.elapsed_ms.unwrap_or(0));
        moment.step >= self.first_step && self.length_ms.is_none_or(|length| age < length)
    }

    pub fn surely_holds(self, moment: Moment) -> bool {
        self.may_hold(moment) && (self.length_ms.is_none() || moment.elapsed_ms.is_some())
    }

    pub fn entries(self, topic: Topic) -> &'a [Entry] {
        let all = self.all(topic);
        &all[all.partition_point(|entry| !self.may_hold(entry.moment))..]
    }

    pub fn latest(self, topic: Topic) -> Option<Moment> {
        self.all(topic).last().map(|entry| entry.moment).filter(|&moment| self.may_hold(moment))
    }

    pub fn sum(self, topic: Topic) -> Amount {
        let all = self.all(topic);
        total(all) - total(&all[..all.len() - self.entries(topic).len()])
    }

    fn all(self, topic: Topic) -> &'a [Entry] {
        self.past.topics.get(&topic).map_or(&[], Vec::as_slice)
    }
}

/// The steps of the last few, and how many came before them.
pub fn name_latest(entries: &[Entry]) -> String {
    const MOST_NAMED: usize = 5;
    let unnamed = entries.len().saturating_sub(MOST_NAMED);
    let named = name_steps(entries[unnamed..].iter().map(|entry| entry.moment.step));
    if unnamed == 0 { named } else { format!("{named}, and {unnamed} earlier") }
}
