//! What a client says of its agent, on the wire and as a session takes it.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_import::{read_call, read_tools};
use tiltyard_input::Flaw;
use tiltyard_live::{Caller, Grant, Report};
use tiltyard_trace::{Body, Call, Choice, Message, ToolResult, Turn};
use utoipa::ToSchema;

use crate::request::{check_name, each};

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum NewEvent {
    /// The system prompt.
    System { text: String },
    /// The user's words.
    User { text: String },
    /// All the tools that the agent has from now on.
    Tools {
        /// Each `{name, description, parameters}`, or in the form of OpenAI, Anthropic or MCP.
        #[schema(value_type = Vec<Object>)]
        tools: Vec<Value>,
    },
    /// A decision point.
    Choice {
        chosen: Option<String>,
        options: Option<Vec<String>>,
        reason: Option<String>,
        /// It bears on the next calls.
        #[schema(minimum = 0, maximum = 1)]
        confidence: Option<f64>,
    },
    /// What the agent told its user.
    Reply { text: String },
    /// A message from another agent.
    Received { sender: String, body: String },
    /// The calls of one turn, which were not asked about.
    Calls {
        #[schema(min_items = 1, max_items = 1000)]
        calls: Vec<NewCall>,
        text: Option<String>,
        #[schema(minimum = 0, maximum = 1)]
        confidence: Option<f64>,
    },
    /// What one of those gave.
    Result { id: Option<String>, content: String, is_error: Option<bool> },
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCall {
    /// It must differ from those of the calls that have no result yet.
    #[schema(min_length = 1, max_length = 200)]
    pub id: String,
    #[schema(min_length = 1, max_length = 200)]
    tool: String,
    /// An object, or the JSON text of one as a model wrote it. A call with anything else is refused.
    args: Value,
}

impl NewEvent {
    /// The types that only side-car mode takes.
    pub const ONLY_REPORTED: [&str; 2] = ["calls", "result"];

    pub fn into_reports(self, caller: &Caller) -> Result<Vec<Report>, Flaw> {
        let message = match self {
            Self::System { text } => Message::System(text),
            Self::User { text } => Message::User(text),
            Self::Reply { text } => Message::Agent(Turn { text, ..Turn::default() }),
            Self::Received { sender, body } => Message::Peer { sender, body },
            Self::Result { id, content, is_error } => Message::Tool {
                call_id: id.unwrap_or_default(),
                result: ToolResult { content, is_error: is_error.unwrap_or(false) },
            },
            Self::Tools { tools } => {
                let tools = read_tools(&tools.into()).map_err(|flaw| flaw.within("tools"))?;
                return Ok(vec![Report::Tools(tools.into())]);
            }
            Self::Choice { chosen, options, reason, confidence } => {
                let choice = Choice {
                    chosen: chosen.unwrap_or_default(),
                    options: options.unwrap_or_default(),
                    reason: reason.unwrap_or_default(),
                    ..choice_with(confidence)?.unwrap_or_default()
                };
                return Ok(vec![Report::Aside(Body::Chose(choice))]);
            }
            Self::Calls { calls, text, confidence } => {
                let choice = choice_with(confidence)?.map(Body::Chose).map(Report::Aside);
                return Ok(choice
                    .into_iter()
                    .chain([Report::Message(Message::Agent(turn(calls, text)?))])
                    .collect());
            }
        };
        Ok(Vec::from_iter(heard_from(caller, message)))
    }
}

/// Under a token with a task, the user's words and the system prompt are only notes.
pub fn heard_from(caller: &Caller, message: Message) -> Option<Report> {
    match (caller, message) {
        (Caller::Agent(Grant { task: Some(task), .. }), Message::User(text) | Message::System(text)) => {
            tiltyard_live::without_authority(task, &text).map(Report::Aside)
        }
        (_, message) => Some(Report::Message(message)),
    }
}

pub fn turn(calls: Vec<NewCall>, text: Option<String>) -> Result<Turn, Flaw> {
    let mut ids = HashSet::new();
    let read = |NewCall { id, tool, args }| {
        check_name(&id).map_err(|flaw| flaw.within("id"))?;
        check_name(&tool).map_err(|flaw| flaw.within("tool"))?;
        if !ids.insert(id.clone()) {
            return Err(Flaw::new("another call has this id", "give each its own").within("id"));
        }
        Ok::<Call, _>(match args {
            Value::String(written) => read_call(id, tool, &written),
            args => read_call(id, tool, &args.to_string()),
        })
    };
    Ok(Turn { calls: each("calls", calls, read)?, text: text.unwrap_or_default(), ..Turn::default() })
}

/// A decision point that holds only this confidence, if one is given.
pub fn choice_with(confidence: Option<f64>) -> Result<Option<Choice>, Flaw> {
    match confidence {
        Some(given) if !(0.0..=1.0).contains(&given) => {
            Err(Flaw::new(format!("it is {given}"), "give a number from 0 to 1").within("confidence"))
        }
        _ => Ok(confidence.map(|_| Choice { confidence, ..Choice::default() })),
    }
}
