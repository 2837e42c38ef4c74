use std::fmt;

use serde::{Deserialize, Serialize};

/// Ordered by strictness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    #[default]
    Allow,
    Ask,
    Deny,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Allow => "allow",
            Self::Ask => "ask",
            Self::Deny => "deny",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    /// The part of the guard that objected, such as `permission` or `rego`.
    pub rule: String,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub decision: Decision,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Reason>,
    /// How the agent can still finish its user's task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub way_forward: Option<String>,
}

impl Verdict {
    /// Adds an objection. The strictest one sets the decision and the way forward.
    pub fn object(&mut self, decision: Decision, rule: &str, message: String, way_forward: &str) {
        if decision > self.decision {
            self.decision = decision;
            self.way_forward = Some(way_forward.to_owned());
        }
        self.reasons.push(Reason { rule: rule.to_owned(), message });
    }

    pub fn interrupts(&self) -> bool {
        self.decision != Decision::Allow
    }
}
