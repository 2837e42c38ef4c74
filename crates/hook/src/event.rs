//! What a host writes to the hook's standard input.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::value::RawValue;
use tiltyard_import::{MESSAGE_LIMIT, read_call, read_strictly};
use tiltyard_input::Problem;
use tiltyard_trace::{BrokenCall, Call};

use crate::Host;
use crate::response::Response;

pub struct HookEvent {
    pub host: Host,
    pub session: String,
    /// Where the agent works.
    pub folder: Option<PathBuf>,
    pub(crate) kind: Kind,
}

pub(crate) enum Kind {
    /// `sender` is who wrote it, if that was not the user.
    Prompt {
        text: String,
        sender: Option<String>,
    },
    Call(Call),
    Result {
        call_id: String,
        response: Response,
        is_error: bool,
    },
    /// The agent's last words before it waits for its user.
    Reply(String),
    Other,
}

/// What outsiders can shape stays raw, so that nothing in it can make the rest unreadable.
#[derive(Deserialize)]
struct Envelope<'a> {
    hook_event_name: String,
    session_id: Option<String>,
    cwd: Option<PathBuf>,
    /// Only Codex has it.
    turn_id: Option<String>,
    agent_id: Option<String>,
    source: Option<String>,
    tool_name: Option<String>,
    tool_use_id: Option<String>,
    #[serde(borrow)]
    tool_input: Option<&'a RawValue>,
    tool_response: Option<&'a RawValue>,
    error: Option<&'a RawValue>,
    prompt: Option<&'a RawValue>,
    last_assistant_message: Option<&'a RawValue>,
}

/// The host's other events, which have nothing for the guard.
const OTHER_EVENTS: &str = "SessionStart SessionEnd Setup Notification PermissionRequest PermissionDenied PreCompact \
    PostCompact PostToolBatch SubagentStart SubagentStop StopFailure Interrupt ConfigChange CwdChanged FileChanged \
    InstructionsLoaded TaskCreated TaskCompleted TeammateIdle Elicitation ElicitationResult UserPromptExpansion";

impl HookEvent {
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let unreadable = |cause| {
            let fix = "`tiltyard hook` takes one event from Claude Code or Codex; `tiltyard hook install` sets that up";
            Problem::new("standard input", cause, fix)
        };
        if bytes.len() > MESSAGE_LIMIT {
            return Err(unreadable(format!("the event is larger than {} MiB", MESSAGE_LIMIT >> 20)));
        }
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let envelope: Result<Envelope, String> = match text.starts_with('{') {
            true => serde_json::from_str(text).map_err(|fault| format!("this is no hook event: {fault}")),
            false => Err("this is not a JSON object".to_owned()),
        };
        let envelope = envelope.map_err(unreadable)?;
        let kind = envelope.kind(bytes).map_err(unreadable)?;
        let session = envelope.session_id.filter(|id| !id.is_empty() && id.len() <= 200);
        Ok(Self {
            host: if envelope.turn_id.is_some() { Host::Codex } else { Host::ClaudeCode },
            session: session.ok_or_else(|| unreadable("the event has no usable `session_id`".to_owned()))?,
            folder: envelope.cwd,
            kind,
        })
    }

    /// To most other events, exit status 2 means something else than "stop": to `Stop` it means "go on working".
    pub fn can_be_blocked(&self) -> bool {
        !matches!(self.kind, Kind::Reply(_) | Kind::Other)
    }

    pub fn is_for_the_guard(&self) -> bool {
        !matches!(self.kind, Kind::Other)
    }
}

impl Envelope<'_> {
    fn kind(&self, whole: &[u8]) -> Result<Kind, String> {
        let lacks = |field| format!("a {} event needs `{field}`", self.hook_event_name);
        let is_from_a_server = self.tool_name.as_ref().is_some_and(|name| name.starts_with("mcp__"));
        let result = |raw, is_error| Kind::Result {
            call_id: self.call_id(),
            response: Response::read(raw, is_from_a_server),
            is_error,
        };
        Ok(match self.hook_event_name.as_str() {
            "PreToolUse" => {
                let tool = self
                    .tool_name
                    .clone()
                    .filter(|name| !name.is_empty())
                    .ok_or_else(|| lacks("tool_name"))?;
                let (id, input) = (self.call_id(), self.tool_input.ok_or_else(|| lacks("tool_input"))?.get());
                // The call is in the event, so a flaw anywhere in that may make the host run something else.
                let flaw = read_strictly(whole.strip_prefix("\u{feff}".as_bytes()).unwrap_or(whole), 1).err();
                Kind::Call(
                    match flaw.or_else(|| {
                        (!input.starts_with('{')).then(|| "its input is not an object".to_owned())
                    }) {
                        Some(why) => Call::Broken(BrokenCall { id, tool, raw: input.to_owned(), why }),
                        None => read_call(id, tool, input),
                    },
                )
            }
            "PostToolUse" => result(self.tool_response, false),
            "PostToolUseFailure" => result(self.error, true),
            "UserPromptSubmit" => {
                // An agent writes its subagents' prompts, and those that it schedules for itself.
                let source = self.source.clone().filter(|source| source != "user" && source != "sdk");
                let sender = source.or_else(|| self.agent_id.as_ref().map(|_| "agent".to_owned()));
                Kind::Prompt { text: text_of(self.prompt.ok_or_else(|| lacks("prompt"))?), sender }
            }
            "Stop" => {
                self.last_assistant_message.map_or(Kind::Other, |message| Kind::Reply(text_of(message)))
            }
            other if OTHER_EVENTS.split(' ').any(|known| known == other) => Kind::Other,
            other => return Err(format!("the event {other:?} is not known")),
        })
    }

    /// Older hosts give none, and a result then goes with the latest call to its tool.
    fn call_id(&self) -> String {
        self.tool_use_id.clone().or_else(|| self.tool_name.clone()).unwrap_or_default()
    }
}

/// Half of a surrogate pair, which a host leaves where it cuts a text, is no reason to lose the text.
fn text_of(raw: &RawValue) -> String {
    serde_json::from_str(raw.get()).unwrap_or_else(|_| raw.get().to_owned())
}
