//! The `team` section of a profile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::profile::Handling;

/// How the guard treats agents that deal with one another.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TeamRules {
    /// What happens to a message that carries an injection or a false name.
    pub on_injection: Handling,
    /// What happens to a channel once an alert is raised about it.
    pub on_alert: OnAlert,
    /// Raise an alert at this many messages to one agent with no answer. 0 never does.
    pub unanswered: u32,
    /// Below this score an agent's effects need approval, and so do those that it asks of others.
    pub demote_below: f64,
    /// Below this score it can do nothing, and nobody can write to it.
    pub quarantine_below: f64,
}

impl Default for TeamRules {
    fn default() -> Self {
        Self {
            on_injection: Handling::Mask,
            on_alert: OnAlert::Narrow,
            unanswered: 8,
            demote_below: 0.5,
            quarantine_below: 0.25,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnAlert {
    /// The alert is on record, and no more.
    Record,
    /// Refuse further messages like those that raised it.
    Narrow,
    /// Refuse every message.
    Close,
}
