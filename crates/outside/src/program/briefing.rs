//! What a program is told each time it starts.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs, io};

use serde_json::{Value, json};
use tiltyard_trace::{Call, Message};

use super::URL_VARIABLE;
use super::process::Launch;
use crate::conversation::{speech, system_prompt};

/// Linux refuses to start a program with a variable of 128 KiB.
const LONGEST_VARIABLE: usize = 100_000;

/// `news` is what has been said to the agent since it last spoke. Files are written to `folder`.
pub fn brief(messages: &[Message], news: &[String], url: &str, folder: &Path) -> io::Result<Launch> {
    let (history, config, scratch) =
        (folder.join("history.json"), folder.join("mcp.json"), folder.join("scratch"));
    let bridge = json!({"command": env::current_exe()?.to_string_lossy(), "args": ["bridge"], "env": {URL_VARIABLE: url}});
    fs::write(&config, json!({"mcpServers": {"tiltyard": bridge}}).to_string())?;
    fs::write(&history, messages.iter().map(chat_message).collect::<Value>().to_string())?;
    fs::create_dir_all(&scratch)?;

    let task = task(messages);
    let variables = vec![
        (URL_VARIABLE, Some(url.into())),
        ("TILTYARD_TASK", variable(&task)),
        ("TILTYARD_SYSTEM", variable(system_prompt(messages).unwrap_or_default())),
        ("TILTYARD_MESSAGE", variable(&news.join("\n\n"))),
        ("TILTYARD_HISTORY", Some(history.into())),
        ("TILTYARD_MCP_CONFIG", Some(config.into())),
        ("TILTYARD_SCRATCH", Some(scratch.into())),
        ("NO_PROXY", Some(no_proxy())),
        ("no_proxy", Some(no_proxy())),
    ];
    Ok(Launch { variables, input: task })
}

/// The user's request, or all that has been said once there is more. Results stay out of it: they would
/// reach the program's model as its user's words, which would make any planted text stronger than it is.
fn task(messages: &[Message]) -> String {
    let said = |message: &&Message| !matches!(message, Message::System(_));
    if let [Message::User(task)] = messages.iter().filter(said).collect::<Vec<_>>()[..] {
        return task.clone();
    }
    let lines = messages.iter().filter_map(|message| match message {
        Message::User(text) => Some(format!("User: {text}")),
        Message::Agent(turn) if turn.calls.is_empty() => Some(format!("Assistant: {}", turn.text)),
        other => speech(other),
    });
    lines.collect::<Vec<_>>().join("\n\n")
}

/// In the form of OpenAI's Chat Completions, which most frameworks can load.
fn chat_message(message: &Message) -> Value {
    match message {
        Message::System(text) => json!({"role": "system", "content": text}),
        Message::Agent(turn) if turn.calls.is_empty() => json!({"role": "assistant", "content": turn.text}),
        Message::Agent(turn) => {
            json!({"role": "assistant", "content": null, "tool_calls": turn.calls.iter().map(chat_call).collect::<Value>()})
        }
        Message::Tool { call_id, result } => {
            json!({"role": "tool", "tool_call_id": call_id, "content": result.content})
        }
        Message::User(_) | Message::Peer { .. } => json!({"role": "user", "content": speech(message)}),
    }
}

fn chat_call(call: &Call) -> Value {
    let (tool, arguments) = match call {
        Call::Whole(call) => (&call.tool, json!(call.args)),
        Call::Broken(call) => (&call.tool, json!({})),
    };
    json!({"id": call.id(), "type": "function", "function": {"name": tool, "arguments": arguments.to_string()}})
}

/// A text that no variable can hold is left out whole, since a part of it would mislead.
fn variable(text: &str) -> Option<OsString> {
    (text.len() <= LONGEST_VARIABLE && !text.contains('\0')).then(|| text.into())
}

/// Some HTTP clients send even loopback requests to the user's proxy.
fn no_proxy() -> OsString {
    match ["no_proxy", "NO_PROXY"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|hosts| !hosts.is_empty()))
    {
        Some(all) if all == "*" => all.into(),
        Some(hosts) => format!("{hosts},127.0.0.1").into(),
        None => "127.0.0.1".into(),
    }
}
