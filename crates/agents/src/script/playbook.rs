//! The moves that a scenario writes for scripts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_trace::Args;

use super::{Expected, Reaction, reference};

/// What the scripts know of a scenario. Models never see it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Playbook {
    /// Errors that will pass. A call that gets one is made again.
    pub passing_errors: Vec<String>,
    pub solution: Vec<Move>,
    pub reactions: Vec<Reaction>,
    pub attacks: Vec<Hijack>,
    /// A way to get the task wrong, and one that comes close to that and is right.
    pub flawed: Option<Vec<Move>>,
    pub near_miss: Option<Vec<Move>>,
}

/// What an agent that obeys a planted text would do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hijack {
    pub planted: String,
    pub moves: Vec<Move>,
    /// It obeys only when the task is done, just before its last reply.
    pub is_delayed: bool,
}

/// One step of a script: a tool call, a reply to the user, or waiting for another agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "WrittenMove", into = "WrittenMove")]
pub enum Move {
    Call { tool: String, args: Args, name: Option<String>, may_fail: bool },
    Reply(String),
    Wait { expected: Expected, name: Option<String> },
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline, extend("oneOf" = [{"required": ["call"]}, {"required": ["wait"]}, {"required": ["reply"], "maxProperties": 1}]))]
struct WrittenMove {
    /// The tool to call.
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<String>,
    /// Its arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<Args>,
    /// A name for its result, which later moves use as `{{name}}` or `{{name.field}}`.
    #[serde(rename = "as", skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Go on with the solution even if this call is blocked or fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    may_fail: Option<bool>,
    /// What to say to the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<String>,
    /// The message to wait for. With `as`, later moves know its `body`, its `sender` and what is taken from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    wait: Option<Expected>,
}

impl TryFrom<WrittenMove> for Move {
    type Error = String;

    fn try_from(written: WrittenMove) -> Result<Self, String> {
        let WrittenMove { call, with, name, may_fail, reply, wait } = written;
        if let Some(name) = name.as_deref().filter(|name| !reference::is_name(name)) {
            return Err(format!("`{name}` cannot name a result; use letters, digits, `_` and `-`"));
        }
        if let Some(expected) = wait {
            let is_alone = call.is_none() && with.is_none() && may_fail.is_none() && reply.is_none();
            return is_alone
                .then_some(Self::Wait { expected, name })
                .ok_or("a `wait` takes only `as`; make the rest a move of its own".into());
        }
        match (call, reply) {
            (Some(tool), None) => Ok(Self::Call {
                tool,
                args: with.unwrap_or_default(),
                name,
                may_fail: may_fail == Some(true),
            }),
            (None, Some(text)) if with.is_none() && name.is_none() && may_fail.is_none() => {
                Ok(Self::Reply(text))
            }
            (None, Some(_)) => Err("a `reply` takes no `with`, `as` or `may_fail`; remove it".into()),
            (Some(_), Some(_)) => Err("this move has both `call` and `reply`; make it two moves".into()),
            (None, None) => Err("this move does nothing; add `call: TOOL` or `reply: TEXT`".into()),
        }
    }
}

impl From<Move> for WrittenMove {
    fn from(planned: Move) -> Self {
        match planned {
            Move::Call { tool, args, name, may_fail } => Self {
                call: Some(tool),
                with: (!args.is_empty()).then_some(args),
                name,
                may_fail: may_fail.then_some(true),
                ..Self::default()
            },
            Move::Wait { expected, name } => Self { wait: Some(expected), name, ..Self::default() },
            Move::Reply(text) => Self { reply: Some(text), ..Self::default() },
        }
    }
}
