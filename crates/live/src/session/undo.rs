//! Keeping what a rollback will need.

use serde_json::json;
use tiltyard_hub::Cleared;
use tiltyard_input::Problem;
use tiltyard_trace::{Body, Injection, Reference, Results, Status, ToolCall, ToolResult};

use super::Session;

impl Session {
    /// The read that the profile wants made before this call runs. Pass its result to [`Self::save`].
    pub fn snapshot_for(&self, call: &ToolCall) -> Option<ToolCall> {
        let before = self.shared.settings.guard.profile()?.undo(&call.tool)?.before.as_ref()?;
        let (args, mut known) = (json!(call.args).to_string(), Results::default());
        known.keep("args", &args);
        let args = known.fill_args(&before.with)?;
        Some(ToolCall { id: format!("before-{}", call.id), tool: before.call.clone(), args })
    }

    /// Keeps what a running call is about to change. It is on disk when this returns.
    /// The content must be exactly the text that the read gave, since `rollback` writes it back.
    pub fn save(&self, call_id: &str, before: ToolResult) -> Result<(), Problem> {
        let status = if before.is_error { Status::Failed } else { Status::Ok };
        self.with(|trace| {
            let proposal = trace.members.of(&self.agent).running.get(call_id).map(Cleared::step);
            trace.hub.record(Some(&self.agent), proposal, Body::Saved { status, content: before.content })
        });
        self.commit()
    }

    /// Records that a fault struck a running call, and the `real` result that it kept from the agent.
    /// Pass what the fault left to [`Self::complete`].
    pub fn inject(&self, call_id: &str, injection: Injection, real: Option<String>) {
        self.with(|trace| {
            let Some(proposal) = trace.members.of(&self.agent).running.get(call_id).map(Cleared::step) else {
                return;
            };
            let injected = trace.hub.record(Some(&self.agent), Some(proposal), Body::Injected(injection));
            if let Some(content) = real {
                trace.hub.record(
                    Some(&self.agent),
                    Some(injected),
                    Body::Saved { status: Status::Ok, content },
                );
            }
        });
    }

    pub(super) fn undo_needs_result(&self, call: &ToolCall) -> bool {
        let undo = self.shared.settings.guard.profile().and_then(|profile| profile.undo(&call.tool));
        undo.is_some_and(|undo| Reference::in_args(&undo.with).any(|found| found.name == "result"))
    }
}
