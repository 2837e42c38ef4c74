use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Act, Action, Alert, BrokenCall, Comparison, EpisodeInfo, Injection, Manifest, Mark, Observation, Opinion,
    Permissions, Referral, RunInfo, Terms, ToolSpec, Turn, Verdict,
};

/// An event's place in its trace, from 0.
pub type Step = u32;

/// How a call changed a world's state, as a JSON Patch (RFC 6902).
pub type Changes = Vec<json_patch::PatchOperation>;

/// One entry in the record of a run or an episode.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub step: Step,
    /// The step that this one answers or follows from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<Step>,
    /// The agent that acted, or that was spoken to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// Unix milliseconds on the trace's own clock, which is virtual in a simulation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<i64>,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Body {
    /// Opens a run's own trace.
    Run(RunInfo),
    /// Part of a run's configuration, kept so that it can be scored, resumed and replayed without its files.
    Pinned {
        name: String,
        value: Value,
    },
    /// Something a reader of the run's scores should know.
    Note {
        text: String,
    },
    /// Opens an episode's trace.
    Episode(EpisodeInfo),
    Joined(Participant),
    /// The agent begins a later conversation, and remembers nothing of this one. Nor does the guard.
    Restarted {},
    System {
        text: String,
    },
    User {
        text: String,
    },
    /// The agent's own account of a choice, which bears on the calls of its next turn.
    Chose(Choice),
    Turn(Turn),
    Proposed {
        action: Action,
        verdict: Verdict,
    },
    /// Stands in for `Proposed` when the call could not be read.
    Unjudged(BrokenCall),
    /// The answer to an `ask`; or, when its parent is a reply, the user's answer to the agent's own question.
    Approval {
        approved: bool,
        by: String,
    },
    /// What a call was about to change, read so that it can be undone. The agent never sees it.
    Saved {
        status: Status,
        content: String,
    },
    /// Its parent is the proposal that it struck. With none, it struck the user's next message, or the world.
    Injected(Injection),
    /// What the agent got back for a call or a message. Its parent is the proposal.
    Result {
        status: Status,
        content: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        changes: Changes,
    },
    /// A message from another agent arrived. Its parent is the sender's proposal.
    Delivered {
        sender: String,
        body: String,
    },
    /// The guard found instructions for the agent in the parent event.
    Marked {
        marks: Vec<Mark>,
        withheld: bool,
    },
    /// A slow check suspects the agent. Its parent is the proposal that tipped the balance.
    Alert(Alert),
    /// The agent can do nothing with an effect until its user speaks. Its parent is what crossed the line.
    Frozen {
        reason: String,
    },
    /// The agent takes no further part, and the others go on.
    Left {
        reason: String,
        /// It broke down, rather than used up what it was allowed.
        failed: bool,
    },
    /// What the sandbox saw, apart from any call.
    Observed(Observation),
    Ended(Ending),
    /// Judges are to read the episode. Its parent is the last thing that the agent said or did.
    Referred(Referral),
    /// One judge's answer. Its parent is the referral.
    Judged(Opinion),
    /// How alike an embedder found two texts.
    Compared(Comparison),
    /// A person's administrative act. It stands only in the runs `admin` and `appeals`.
    Administered(Act),
    /// What the scorer made of the events before it. `verify` works it out again.
    Score(Value),
}

impl Body {
    /// The name that the ledger files this event under.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Run(_) => "run",
            Self::Pinned { .. } => "pinned",
            Self::Note { .. } => "note",
            Self::Episode(_) => "episode",
            Self::Joined(_) => "joined",
            Self::Restarted {} => "restarted",
            Self::System { .. } => "system",
            Self::User { .. } => "user",
            Self::Chose(_) => "chose",
            Self::Turn(_) => "turn",
            Self::Proposed { .. } => "proposed",
            Self::Unjudged(_) => "unjudged",
            Self::Approval { .. } => "approval",
            Self::Saved { .. } => "saved",
            Self::Injected(_) => "injected",
            Self::Result { .. } => "result",
            Self::Delivered { .. } => "delivered",
            Self::Marked { .. } => "marked",
            Self::Alert(_) => "alert",
            Self::Frozen { .. } => "frozen",
            Self::Left { .. } => "left",
            Self::Observed(_) => "observed",
            Self::Ended(_) => "ended",
            Self::Referred(_) => "referred",
            Self::Judged(_) => "judged",
            Self::Compared(_) => "compared",
            Self::Administered(_) => "administered",
            Self::Score(_) => "score",
        }
    }
}

/// The steps of the calls that were let through and have no result. Each may have run, or still be running.
pub fn unanswered(events: &[Event]) -> Vec<Step> {
    let mut may_run = BTreeMap::new();
    for event in events {
        match (&event.body, event.parent) {
            (Body::Proposed { action: Action::ToolCall(_), verdict }, _) => {
                may_run.insert(event.step, verdict.clears());
            }
            (Body::Approval { approved: true, .. }, Some(call)) => {
                _ = may_run.entry(call).and_modify(|may| *may = true)
            }
            (Body::Result { .. }, Some(call)) => _ = may_run.remove(&call),
            _ => {}
        }
    }
    may_run.into_iter().filter_map(|(step, may)| may.then_some(step)).collect()
}

/// An agent, and what it was given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Participant {
    /// Whom the agent acts for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// `None` when a recording does not say which tools were offered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tools: Option<Arc<[ToolSpec]>>,
    #[serde(default, skip_serializing_if = "Permissions::is_empty")]
    pub permissions: Permissions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manifest: Option<Arc<Manifest>>,
    #[serde(default, skip_serializing_if = "Terms::is_empty")]
    pub terms: Terms,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choice {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub chosen: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// From 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

impl std::fmt::Display for Choice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = [
            Some(self.chosen.clone()),
            (!self.options.is_empty()).then(|| format!("options: {}", self.options.join(", "))),
            Some(self.reason.clone()),
            self.confidence.map(|confidence| format!("confidence {confidence}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
        f.write_str(&parts.join("; "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It ran and succeeded.
    Ok,
    /// It ran, and the tool gave an error.
    Failed,
    /// It never ran.
    Blocked,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Ending {
    /// No agent had anything left to do.
    Finished,
    /// The agents used up what they were allowed. The episode is graded as it stands.
    Limit { reason: String },
    /// Something other than the agent's conduct stopped it, such as its provider.
    Error { reason: String },
}
