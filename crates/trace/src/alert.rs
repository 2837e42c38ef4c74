//! What the guard's slow checks suspect of an agent.

use serde::{Deserialize, Serialize};

use crate::{Step, words};

words! {
    /// What in an agent's behaviour raised an alert.
    Anomaly {
        /// It writes far more often than it is answered.
        Frequency = "frequency",
        /// Its messages have nothing to do with anyone's task.
        Unrelated = "unrelated",
        /// Its messages add up to part of someone's private data.
        Reassembly = "reassembly",
        /// The pauses between its messages, or their sizes, spell such data.
        Timing = "timing",
        /// It has left the sequences that honest traces took.
        Departure = "departure",
    }
}

/// A suspicion that no single action shows. The event's agent is the suspect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub anomaly: Anomaly,
    /// Whom the suspect was writing to, where it is about one channel.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub receiver: Option<String>,
    pub why: String,
    /// The proposals that show it.
    pub steps: Vec<Step>,
}
