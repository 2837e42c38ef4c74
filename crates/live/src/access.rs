//! Who is calling: the operator, or one agent on one task.

use serde::{Deserialize, Serialize};
use tiltyard_trace::Body;

use crate::Agent;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one for each request, and nearly all are agents")]
pub enum Caller {
    Operator,
    Agent(Grant),
}

/// What a token stands for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grant {
    /// The token's id, which is no secret.
    pub token: String,
    /// The id of the issued token that it is, or comes from. Limits go by this, so delegating escapes none.
    #[serde(default)]
    pub root: String,
    /// As registered now, and with no rights beyond the token's.
    pub agent: Agent,
    /// The user's request, where the token's issuer gave it.
    pub task: Option<String>,
}

/// What to record when an agent whose token fixes its task passes on a user's message or a system prompt.
/// The guard would trust either, so the agent could widen its own task with them.
pub fn without_authority(task: &str, text: &str) -> Option<Body> {
    let note = || format!("A message was given no authority, since the token fixes the task.\n{text}");
    (text.trim() != task.trim()).then(|| Body::Note { text: note() })
}
