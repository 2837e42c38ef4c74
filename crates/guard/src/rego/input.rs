//! What a Rego rule is told of an action.

use std::collections::BTreeMap;

use serde_json::json;
use tiltyard_trace::{Action, Label, Verdict};

use crate::agent::AgentState;
use crate::call::Call;

pub fn input(
    sender: &str,
    action: &Action,
    agent: &AgentState,
    call: &Call,
    verdict: &Verdict,
    label: Option<Label>,
) -> serde_json::Value {
    let mut input = match action {
        Action::SendMessage { receiver, body } => {
            json!({"action": "send_message", "receiver": receiver, "message": {"body": body}})
        }
        _ => json!({"action": "tool_call", "tool": call.tool, "args": call.args}),
    };
    let calls: BTreeMap<_, _> = agent.tallies.iter().map(|(tool, tally)| (tool, tally.allowed)).collect();
    let interruptions: u64 = agent.tallies.values().map(|tally| tally.interrupted).sum();
    let origins: BTreeMap<_, _> =
        verdict.origins.iter().map(|found| (&found.argument, found.origin)).collect();
    let facts = [
        ("sender", json!(sender)),
        ("effect", json!(call.conduct.effect)),
        ("operation", json!(call.conduct.operation)),
        ("reversible", json!(call.conduct.reversible)),
        ("origins", json!(origins)),
        ("on_behalf_of", json!(verdict.on_behalf_of)),
        ("trust", json!(verdict.trust)),
        ("label", json!(label)),
        ("risk", json!(verdict.risk)),
        ("read_untrusted", json!(agent.memory.last_prose.is_some())),
        ("counters", json!({"calls": calls, "interruptions": interruptions})),
    ];
    for (name, fact) in facts {
        input[name] = fact;
    }
    input
}
