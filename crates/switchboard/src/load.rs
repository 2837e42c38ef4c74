//! What is under way: how much there may be, and the tasks that agents are still at work on.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tiltyard_live::Serving;

use crate::fault::{Fault, Own};

/// This also ends agents that call one another round and round.
const MOST_OF_ONE_SENDER: usize = 64;
const MOST_OF_ALL: usize = 1024;

/// A sender, and whether it sends a message. Looking at tasks counts apart, so that they can always be cancelled.
type Lane = (String, bool);

#[derive(Clone, Default)]
pub struct Load(Arc<Mutex<HashMap<Lane, usize>>>);

/// Counts until it is dropped.
pub struct Slot(Load, Lane);

impl Load {
    pub fn admit(&self, sender: &str, sends: bool) -> Result<Slot, Fault> {
        let (lane, mut counts) = ((sender.to_owned(), sends), self.0.lock());
        if counts.get(&lane) >= Some(&MOST_OF_ONE_SENDER) || counts.values().sum::<usize>() >= MOST_OF_ALL {
            let why = format!(
                "too many requests and tasks are under way; an agent may have {MOST_OF_ONE_SENDER}, and all {MOST_OF_ALL}"
            );
            return Err(Fault::new(Own::TooMany, why));
        }
        *counts.entry(lane.clone()).or_default() += 1;
        Ok(Slot(self.clone(), lane))
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.0.lock().entry(self.1.clone()).and_modify(|count| *count -= 1);
    }
}

/// By the sender's id for each. Its receiver counts as serving the job for as long as it is here.
#[derive(Default)]
pub struct OpenTasks(Mutex<HashMap<String, Serving>>);

impl OpenTasks {
    pub fn open(&self, id: &str, serving: Serving) {
        self.0.lock().insert(id.to_owned(), serving);
    }

    pub fn has(&self, id: &str) -> bool {
        self.0.lock().contains_key(id)
    }

    pub fn close(&self, id: &str) {
        self.0.lock().remove(id);
    }
}
