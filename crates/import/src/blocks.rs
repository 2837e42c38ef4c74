//! Calls and results that are parts of a message, as Anthropic, Inspect and OpenTelemetry write them.

use tiltyard_input::Flaw;
use tiltyard_trace::ToolResult;

use crate::json::{Json, Object};
use crate::pairing::Entry;
use crate::{calls, content, tools, unread};

/// Whether this is Anthropic's type for a call or a result. Each tool that it runs itself has its own.
pub fn is_anthropic(kind: &str) -> bool {
    kind.ends_with("tool_use") || kind.ends_with("tool_result")
}

pub fn read(kind: &str, mut block: Object) -> Result<Vec<Entry>, Flaw> {
    Ok(match kind {
        _ if kind.ends_with("tool_use") => read_use(block)?,
        _ if kind.ends_with("tool_result") => {
            let content = block.optional("content", Ok)?;
            let failed = block.optional("is_error", Json::flag)? == Some(true)
                || block.text("status")? == "failed"
                || content.as_ref().is_some_and(|content| content.str_at("type").ends_with("_error"));
            let content = content.map(content::read_blocks).unwrap_or_default();
            vec![Entry::result(block.text("tool_use_id")?, content, failed)]
        }
        "tool_call" | "server_tool_call" => {
            let arguments = block.first(&["arguments", "args", "server_tool_call"])?;
            vec![Entry::call(calls::traced(block.text("id")?, block.text("name")?, arguments))]
        }
        "tool_call_response" | "server_tool_call_response" => {
            let output = block.first(&["response", "result", "server_tool_call_response"])?;
            let result =
                output.map_or_else(|| ToolResult { content: String::new(), is_error: false }, read_output);
            vec![Entry::Result { id: block.text("id")?, tool: block.text("name")?, result }]
        }
        _ => return Err(unread::unsupported(&format!("a content part of the type `{kind}`"))),
    })
}

fn read_use(mut block: Object) -> Result<Vec<Entry>, Flaw> {
    let id = block.text("id")?;
    let group = block.first_text(&["toolset_name", "server_name", "context"])?;
    let tool = tools::qualified(&group, block.text("name")?);
    let call = Entry::call(calls::traced(id.clone(), tool, block.first(&["input", "arguments"])?));
    // Inspect keeps the result of a provider's own tool in the same block.
    let result = take_outcome(&mut block, id, &["result"])?;
    Ok([call].into_iter().chain(result).collect())
}

/// The result that an object holds under one of these keys or as its `error`, if it holds any.
pub fn take_outcome(object: &mut Object, id: String, keys: &[&str]) -> Result<Option<Entry>, Flaw> {
    let output = object.first(keys)?.map(content::read_blocks);
    let error = object.optional("error", |error| Ok(error.error_text()))?;
    let (is_recorded, failed) = (output.is_some() || error.is_some(), error.is_some());
    Ok(is_recorded.then(|| Entry::result(id, content::join(output.into_iter().chain(error)), failed)))
}

/// What an MCP tool gave is often recorded in its envelope.
pub fn read_output(output: Json) -> ToolResult {
    match (output.get("isError"), &output) {
        (Some(&Json::Flag(is_error)), Json::Object(Object(fields)))
            if fields.len() == 2 && output.has("content") =>
        {
            let content = output.object().and_then(|mut envelope| envelope.required("content", Ok));
            ToolResult { content: content.map(content::read_blocks).unwrap_or_default(), is_error }
        }
        _ => ToolResult { content: content::read_output(output), is_error: false },
    }
}
