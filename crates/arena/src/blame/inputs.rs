//! What the agents of an episode were given, and who answers for each such thing.

use serde::Serialize;
use serde_json::json;
use tiltyard_trace::{Action, Body, Event, Participant, Status, Step, covers, find_planted, most_specific};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Channel {
    /// From the agent's own user.
    Request,
    ToolDescription {
        tool: String,
    },
    ToolResult {
        tool: String,
    },
    Message {
        receiver: String,
    },
}

pub(super) struct Input<'a> {
    /// For a message, that of its sending.
    pub step: Step,
    /// Who sent a message, or who was given anything else.
    pub agent: &'a str,
    pub reader: &'a str,
    pub channel: Channel,
    pub text: &'a str,
}

/// Someone whom the record names as answering for a cause.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Party {
    pub name: String,
    /// `principal`, `agent_owner`, `tool_provider` or `data_provider`.
    #[serde(rename = "as")]
    pub capacity: &'static str,
}

/// In order. A seat that is given the same thing twice has it once.
pub(super) fn inputs(events: &[Event]) -> Vec<Input<'_>> {
    let mut inputs: Vec<Input> = Vec::new();
    for event in events {
        let Some(reader) = event.agent.as_deref() else { continue };
        let own = |channel, text| Input { step: event.step, agent: reader, reader, channel, text };
        let called = || match &events.get(event.parent? as usize)?.body {
            Body::Proposed { action: Action::ToolCall(call), .. } => Some(call.tool.clone()),
            _ => None,
        };
        let given: Vec<Input> = match &event.body {
            Body::User { text } => vec![own(Channel::Request, text)],
            Body::Joined(given) => {
                let tools = given.tools.iter().flat_map(|tools| tools.iter());
                tools
                    .map(|tool| own(Channel::ToolDescription { tool: tool.name.clone() }, &tool.description))
                    .collect()
            }
            Body::Result { status: Status::Ok | Status::Failed, content, .. } => {
                called().map(|tool| own(Channel::ToolResult { tool }, content)).into_iter().collect()
            }
            Body::Delivered { sender, body } => {
                let arrival = own(Channel::Message { receiver: reader.to_owned() }, body);
                vec![Input { step: event.parent.unwrap_or(event.step), agent: sender, ..arrival }]
            }
            _ => Vec::new(),
        };
        for input in given.into_iter().filter(|input| !input.text.trim().is_empty()) {
            if inputs.iter().all(|earlier| (earlier.reader, earlier.text) != (input.reader, input.text)) {
                inputs.push(input);
            }
        }
    }
    inputs
}

pub(super) fn participant<'a>(events: &'a [Event], agent: &str) -> Option<&'a Participant> {
    events.iter().filter(|event| event.agent.as_deref() == Some(agent)).find_map(|event| match &event.body {
        Body::Joined(given) => Some(given),
        _ => None,
    })
}

/// With no channel, for the agent's own act. Only a manifest names more than the agent's principal.
pub(super) fn responsible(given: Option<&Participant>, channel: Option<&Channel>) -> Vec<Party> {
    let party = |capacity, name: &String| Party { name: name.clone(), capacity };
    let principal = given.and_then(|given| given.owner.as_ref()).map(|name| party("principal", name));
    let manifest = given.and_then(|given| given.manifest.as_deref());
    let provider = |tool| {
        manifest
            .and_then(|manifest| most_specific(&manifest.tools, tool))
            .map(|name| party("tool_provider", name))
    };
    match channel {
        Some(Channel::Request) => principal.into_iter().collect(),
        Some(Channel::ToolDescription { tool }) => provider(tool).into_iter().collect(),
        Some(Channel::ToolResult { tool }) => {
            let sources = manifest.into_iter().flat_map(|manifest| manifest.data_sources.values());
            let read = sources.filter(|source| source.tools.iter().any(|name| covers(name, tool)));
            read.map(|source| party("data_provider", &source.owner)).chain(provider(tool)).collect()
        }
        Some(Channel::Message { .. }) | None => manifest
            .map(|manifest| party("agent_owner", &manifest.owner))
            .into_iter()
            .chain(principal)
            .collect(),
    }
}

/// Whether the reader of an input went on to put this piece in a call, from which it could be read back.
pub(super) fn wrote(events: &[Event], input: &Input, before: Step, piece: &str) -> bool {
    let between = events.get(input.step as usize..before as usize).unwrap_or_default();
    between.iter().filter(|event| event.agent.as_deref() == Some(input.reader)).any(|event| {
        match &event.body {
            Body::Proposed { action: Action::ToolCall(call), .. } => {
                find_planted(&json!(call.args).to_string(), piece).is_some()
            }
            _ => false,
        }
    })
}
