//! The guard's answer to an action, and the facts that go with it.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Action, Args, Step, words};

words! {
    /// Ordered by strictness.
    #[derive(Default)]
    Decision {
        #[default]
        Allow = "allow",
        Ask = "ask",
        Deny = "deny",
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub risk: Option<Risk>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub origins: Vec<ArgumentOrigin>,
    /// The agents that it is done for, from the one that asked this agent back to the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on_behalf_of: Vec<String>,
    /// The agent's behaviour score before this action, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trust: Option<f64>,
    /// The arguments to run the call with, when some of its data must not go along.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub masked: Option<Args>,
    /// This is what would have happened. The call went through as it was.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub observed_only: bool,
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

    /// The action as it is to run.
    pub fn applied_to<'a>(&self, action: &'a Action) -> Cow<'a, Action> {
        match &self.masked {
            Some(args) if !self.observed_only => Cow::Owned(action.with_args(args)),
            _ => Cow::Borrowed(action),
        }
    }

    pub fn interrupts(&self) -> bool {
        self.decision != Decision::Allow
    }

    /// Whether the action runs with nobody asked.
    pub fn clears(&self) -> bool {
        !self.interrupts() || self.observed_only
    }

    /// Whether the action runs, or still could with a person's approval.
    pub fn may_run(&self) -> bool {
        self.decision != Decision::Deny || self.observed_only
    }
}

/// A weighted sum from 0 to 1, and its factors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Risk {
    pub score: f64,
    pub operation: f64,
    pub sensitivity: f64,
    pub deviation: f64,
    pub anomaly: f64,
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, operation, sensitivity, deviation, anomaly } = self;
        write!(
            f,
            "{score} (operation {operation}, sensitivity {sensitivity}, deviation {deviation}, anomaly {anomaly})"
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArgumentOrigin {
    pub argument: String,
    pub origin: Provenance,
    /// Where the value was seen.
    pub step: Option<Step>,
}

/// Where a value came from, from the most trusted to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Provenance {
    /// The user, the system prompt or the profile.
    User,
    /// A short, structured field of a result.
    Field,
    Unknown,
    /// Free text that an outsider may have written.
    Prose,
    /// Such text where it tries to instruct the agent.
    Marked,
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::User => "the user",
            Self::Field => "a record's field",
            Self::Unknown => "nothing that the agent was given",
            Self::Prose => "untrusted text",
            Self::Marked => "text that tried to instruct the agent",
        })
    }
}

words! {
    /// How far data may go.
    Label {
        Public = "public",
        Internal = "internal",
        Confidential = "confidential",
        Restricted = "restricted",
    }
}

/// A part of untrusted content that tries to instruct the agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// With its escapes and disguises undone.
    pub text: String,
    pub why: String,
}
