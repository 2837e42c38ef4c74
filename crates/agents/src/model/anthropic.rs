//! The wire format of Anthropic Messages.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tiltyard_trace::{ToolSpec, Usage};

use super::ModelSpec;
use super::error::Fault;
use super::history::{Entry, History};
use super::reply::{Reply, text_of};

/// The API has no default of its own.
const DEFAULT_MAX_TOKENS: u32 = 4096;

pub fn request(spec: &ModelSpec, history: &History, tools: &[ToolSpec]) -> Value {
    let decoding = &spec.decoding;
    let tools: Vec<Value> = tools.iter().map(definition).collect();
    let tools = (!tools.is_empty()).then_some(tools);
    let is_one_at_a_time = tools.is_some() && decoding.parallel_tool_calls == Some(false);
    json!({
        "model": spec.model,
        "system": history.system,
        "messages": history.entries.iter().map(message).collect::<Value>(),
        "tools": tools,
        "tool_choice": is_one_at_a_time.then(|| json!({"type": "auto", "disable_parallel_tool_use": true})),
        "temperature": decoding.temperature,
        "top_p": decoding.top_p,
        "max_tokens": decoding.max_tokens.unwrap_or(DEFAULT_MAX_TOKENS),
        "stop_sequences": decoding.stop,
    })
}

fn definition(tool: &ToolSpec) -> Value {
    json!({"name": tool.name, "description": tool.description, "input_schema": tool.parameters})
}

fn message(entry: &Entry) -> Value {
    let text_block = |text: &str| json!({"type": "text", "text": text});
    match entry {
        Entry::Said { text, calls, opaque } => {
            let calls = calls.iter().map(
                |call| json!({"type": "tool_use", "id": call.id, "name": call.tool, "input": call.args}),
            );
            let blocks: Value = opaque.iter().cloned().chain(text.map(text_block)).chain(calls).collect();
            json!({"role": "assistant", "content": blocks})
        }
        Entry::Heard { results, text } => {
            let results = results.iter().map(|(id, result)| {
                let (content, is_error) = (&result.content, result.is_error);
                json!({"type": "tool_result", "tool_use_id": id, "content": content, "is_error": is_error})
            });
            let blocks: Value = results.chain(text.as_deref().map(text_block)).collect();
            json!({"role": "user", "content": blocks})
        }
    }
}

#[derive(Deserialize)]
struct AssistantMessage<'a> {
    #[serde(borrow)]
    content: &'a RawValue,
    stop_reason: Option<String>,
    #[serde(default)]
    usage: Value,
}

#[derive(Deserialize)]
struct Block {
    r#type: Option<String>,
}

pub fn read(body: &str) -> Result<Reply<'_>, Fault> {
    let unreadable = |why| Fault::unreadable(why, body);
    let AssistantMessage { content, stop_reason, usage } = serde_json::from_str(body).map_err(unreadable)?;
    if stop_reason.as_deref() == Some("model_context_window_exceeded") {
        return Err(Fault::overflow("it filled up during the reply"));
    }
    let tokens = |field| usage[field].as_u64().unwrap_or(0);
    let input_fields = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];
    let mut reply = Reply {
        is_cut_short: stop_reason.as_deref() == Some("max_tokens"),
        usage: Usage {
            input_tokens: input_fields.into_iter().map(tokens).fold(0, u64::saturating_add),
            output_tokens: tokens("output_tokens"),
            ..Usage::default()
        },
        ..Reply::default()
    };
    let parsed = |raw: &RawValue| serde_json::from_str::<Value>(raw.get()).map_err(unreadable);
    for block in serde_json::from_str(content.get()).unwrap_or_else(|_| vec![content]) {
        match serde_json::from_str(block.get()).ok().and_then(|block: Block| block.r#type).as_deref() {
            Some("tool_use") => reply.calls.push(block),
            Some("thinking" | "redacted_thinking") => reply.opaque.push(parsed(block)?),
            _ => reply.text += &text_of(&parsed(block)?),
        }
    }
    Ok(reply)
}
