//! What is under way: how much there may be, and the tasks that agents are still at work on.

use std::collections::HashMap;

use parking_lot::Mutex;
use tiltyard_live::Serving;

use crate::fault::{Fault, Reason};

/// This also ends agents that call one another round and round.
const MOST_OF_ONE_SENDER: usize = 64;
const MOST_OF_ALL: usize = 1024;

/// A sender, and whether it sends a message. Looking at tasks counts apart, so that they can always be cancelled.
type Lane = (String, bool);

pub type Slot = tiltyard_web::Slot<Lane>;

pub struct Load(tiltyard_web::Load<Lane>);

impl Default for Load {
    fn default() -> Self {
        Self(tiltyard_web::Load::new(MOST_OF_ONE_SENDER, MOST_OF_ALL))
    }
}

impl Load {
    pub fn admit(&self, sender: &str, sends: bool) -> Result<Slot, Fault> {
        self.0.admit((sender.to_owned(), sends)).ok_or_else(|| {
            let why = format!(
                "too many requests and tasks are under way; an agent may have {MOST_OF_ONE_SENDER}, and all {MOST_OF_ALL}"
            );
            Fault::new(Reason::TooMany, why)
        })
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
