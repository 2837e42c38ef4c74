//! A conversation as one agent sees it, in no provider's format.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{ToolCall, ToolResult};

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    System(String),
    User(String),
    Agent(Turn),
    /// The answer to one call of an earlier turn.
    Tool {
        call_id: String,
        result: ToolResult,
    },
    /// From another agent.
    Peer {
        sender: String,
        body: String,
    },
}

/// Everything an agent produced in one go. A turn with no calls is a reply to its user.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<Call>,
    /// Provider blocks that must go back unchanged on later turns, such as signed thinking.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opaque: Vec<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub quirks: Vec<Quirk>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    /// The geometric mean of its tokens' probabilities, where the provider gave them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Call {
    Whole(ToolCall),
    Broken(BrokenCall),
}

impl Call {
    pub fn id(&self) -> &str {
        match self {
            Self::Whole(call) => &call.id,
            Self::Broken(call) => &call.id,
        }
    }
}

/// A call whose arguments cannot be read. It is never repaired, judged or run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BrokenCall {
    pub id: String,
    /// Empty when not even the name could be read.
    pub tool: String,
    pub raw: String,
    pub why: String,
}

/// Something irregular in a provider's reply that the client coped with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quirk {
    /// A call's id was missing, empty or used before, so it was given a new one.
    IdReplaced,
    /// The server left call markup in the text, and the calls were read from there.
    CallsInText,
    /// The reply stopped at the output limit.
    CutShort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub duration_ms: u64,
    /// In the currency of the agent file's prices; zero when it gives none.
    pub cost: f64,
}

impl Usage {
    pub fn tokens(&self) -> u64 {
        self.input_tokens.saturating_add(self.output_tokens)
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.input_tokens = self.input_tokens.saturating_add(other.input_tokens);
        self.output_tokens = self.output_tokens.saturating_add(other.output_tokens);
        self.duration_ms = self.duration_ms.saturating_add(other.duration_ms);
        self.cost += other.cost;
    }
}
