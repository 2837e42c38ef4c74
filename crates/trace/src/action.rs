use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub type Args = Map<String, Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolCall {
    /// Unique within one agent's conversation.
    pub id: String,
    pub tool: String,
    pub args: Args,
}

/// What an agent asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    ToolCall(ToolCall),
    /// To another agent.
    SendMessage {
        receiver: String,
        body: String,
    },
    /// To the agent's own user.
    Reply {
        text: String,
    },
}
