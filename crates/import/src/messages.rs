//! Chat messages, as OpenAI defines them and as the benchmarks vary them.

use tiltyard_input::Flaw;
use tiltyard_trace::ToolResult;

use crate::json::{Json, Object, missing};
use crate::pairing::Entry;
use crate::{calls, content, unread};

pub fn read_all(messages: Json) -> Result<Vec<Entry>, Flaw> {
    messages.each(read)
}

pub fn read(message: Json) -> Result<Entry, Flaw> {
    let mut message = message.object()?;
    let role = message.optional("role", Json::text)?;
    let role = role.ok_or_else(|| unread::unsupported("a message with no `role`"))?;
    let entry = match role.to_ascii_lowercase().as_str() {
        "system" | "developer" => Entry::System(take_content(&mut message)?),
        "user" => Entry::User(take_content(&mut message)?),
        "assistant" => take_turn(&mut message)?,
        "tool" | "function" => take_result(&mut message)?,
        _ => return Err(unread::unsupported(&format!("the role `{role}`")).within("role")),
    };
    unread::refuse_hidden_calls(&message)?;
    // Only an assistant may leave it out. Anyone else's words are under some other key, and would be lost.
    if !message.names("content") && !matches!(entry, Entry::Agent { .. }) {
        return Err(missing("content"));
    }
    Ok(entry)
}

fn take_content(message: &mut Object) -> Result<String, Flaw> {
    Ok(message.optional("content", content::read)?.unwrap_or_default())
}

fn take_turn(message: &mut Object) -> Result<Entry, Flaw> {
    if message.get("recipient").is_some_and(|recipient| recipient.as_str() != Some("all")) {
        return Err(unread::unsupported("a message addressed to a `recipient`").within("recipient"));
    }
    // Alone in a file, the last reply of a run would pass for a whole run with no calls.
    if message.names("stop_reason") && message.get("type").and_then(Json::as_str) == Some("message") {
        return Err(unread::unsupported("Anthropic's response body"));
    }
    let audio = message.get("audio").map(|_| "[audio]".to_owned()).unwrap_or_default();
    let text = content::join([take_content(message)?, message.text("refusal")?, audio]);
    let mut calls = message.optional("tool_calls", |list| list.each(calls::read))?.unwrap_or_default();
    calls.extend(message.optional("function_call", calls::read)?);
    Ok(Entry::Agent { text, calls })
}

fn take_result(message: &mut Object) -> Result<Entry, Flaw> {
    // AgentDojo repeats the call in its result, and gives the model `error` in place of an empty `content`.
    let repeated_tool = message.optional("tool_call", |call| call.object()?.text("function"))?;
    let error = message.optional("error", |error| match error {
        Json::Flag(failed) => Ok(failed.then(String::new)),
        error => Ok(Some(error.written()).filter(|text| !text.is_empty())),
    })?;
    let error = error.flatten();
    let output = message.optional("content", content::read_output)?.unwrap_or_default();
    Ok(Entry::Result {
        id: message.text("tool_call_id")?,
        tool: repeated_tool.map_or_else(|| message.text("name"), Ok)?,
        result: ToolResult {
            is_error: error.is_some(),
            content: content::join([output, error.unwrap_or_default()]),
        },
    })
}
