use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub type Args = Map<String, Value>;

/// Equal for keys that some parser takes for the same. Going by way of capitals also joins `ſ` with `s`, as Go's does.
pub fn folded(key: &str) -> String {
    key.to_uppercase().to_lowercase()
}

/// The tool through which an agent writes to another.
pub const MESSAGE_TOOL: &str = "send_message";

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

impl Action {
    /// The same action with other arguments, in the form that [`Self::as_call`] gives them.
    pub fn with_args(&self, args: &Args) -> Self {
        let text = |name| args.get(name).and_then(Value::as_str).unwrap_or_default().to_owned();
        match self {
            Self::ToolCall(call) => Self::ToolCall(ToolCall { args: args.clone(), ..call.clone() }),
            Self::SendMessage { .. } => Self::SendMessage { receiver: text("receiver"), body: text("body") },
            Self::Reply { .. } => self.clone(),
        }
    }

    /// The tool that it goes through, and its arguments. A reply needs none.
    pub fn as_call(&self) -> Option<(&str, Cow<'_, Args>)> {
        match self {
            Self::ToolCall(call) => Some((&call.tool, Cow::Borrowed(&call.args))),
            Self::SendMessage { receiver, body } => {
                let args = [("receiver", receiver), ("body", body)];
                let args = args.into_iter().map(|(name, text)| (name.to_owned(), text.as_str().into()));
                Some((MESSAGE_TOOL, Cow::Owned(args.collect())))
            }
            Self::Reply { .. } => None,
        }
    }
}
