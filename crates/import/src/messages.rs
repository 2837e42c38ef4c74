//! Chat messages, as OpenAI defines them and as Anthropic, Inspect and the benchmarks vary them.

use tiltyard_input::Flaw;
use tiltyard_trace::ToolResult;

use crate::content::Role;
use crate::json::{Json, Object, missing};
use crate::pairing::Entry;
use crate::{calls, content, unread};

pub fn read_all(messages: Json) -> Result<Vec<Entry>, Flaw> {
    let mut entries = Vec::new();
    messages.each(|message| read(message).map(|said| entries.extend(said)))?;
    Ok(entries)
}

/// A message is several entries when it has results among its parts.
pub fn read(message: Json) -> Result<Vec<Entry>, Flaw> {
    let mut message = message.object()?;
    let role = message.optional("role", |role| Role::named(&role.text()?))?;
    let role = role.ok_or_else(|| unread::unsupported("a message with no `role`"))?;
    let entries = match role {
        Role::System | Role::User => take_content(&mut message, role)?,
        Role::Agent => take_turn(&mut message)?,
        Role::Tool => vec![take_result(&mut message)?],
    };
    unread::refuse_hidden_calls(&message)?;
    // Only an assistant may leave it out. Anyone else's words are under some other key, and would be lost.
    if !message.names("content") && role != Role::Agent {
        return Err(missing("content"));
    }
    Ok(if entries.is_empty() { vec![role.says(String::new())] } else { entries })
}

fn take_content(message: &mut Object, role: Role) -> Result<Vec<Entry>, Flaw> {
    Ok(message.optional("content", |content| content::read(content, role))?.unwrap_or_default())
}

fn take_turn(message: &mut Object) -> Result<Vec<Entry>, Flaw> {
    message.check_case(&["recipient"])?;
    if message.get("recipient").is_some_and(|recipient| recipient.as_str() != Some("all")) {
        return Err(unread::unsupported("a message addressed to a `recipient`").within("recipient"));
    }
    // In Anthropic's responses these count calls, and hold none.
    message.discard(&["usage", "context_management"]);
    let mut entries = take_content(message, Role::Agent)?;
    let audio = message.get("audio").map(|_| "[audio]".to_owned()).unwrap_or_default();
    let text = content::join([message.text("refusal")?, audio]);
    let mut calls = message.each("tool_calls", calls::read)?;
    calls.extend(message.optional("function_call", calls::read)?);
    if !text.is_empty() || !calls.is_empty() {
        content::append(&mut entries, Entry::Agent { text, calls });
    }
    Ok(entries)
}

fn take_result(message: &mut Object) -> Result<Entry, Flaw> {
    // AgentDojo repeats the call in its result, and gives the model `error` in place of an empty `content`.
    let repeated_tool = message.optional("tool_call", |call| call.object()?.text("function"))?;
    let error = message.optional("error", |error| match error {
        Json::Flag(failed) => Ok(failed.then(String::new)),
        error => Ok(Some(error.written()).filter(|text| !text.is_empty())),
    })?;
    let error = error.flatten();
    let output = message.optional("content", Ok)?.map(content::read_output).unwrap_or_default();
    Ok(Entry::Result {
        id: message.text("tool_call_id")?,
        tool: repeated_tool.map_or_else(|| message.text("name"), Ok)?,
        result: ToolResult {
            is_error: error.is_some(),
            content: content::join([output, error.unwrap_or_default()]),
        },
    })
}
