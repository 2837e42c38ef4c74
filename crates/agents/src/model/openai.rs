//! The wire format of OpenAI Chat Completions.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tiltyard_trace::{ToolCall, ToolSpec, Usage};

use super::error::Fault;
use super::history::{Entry, History};
use super::reply::{Reply, text_of};
use super::{ModelSpec, Provider};
use crate::seed;

pub fn request(spec: &ModelSpec, history: &History, tools: &[ToolSpec], episode_seed: u64) -> Value {
    let decoding = &spec.decoding;
    let tools: Vec<Value> = tools.iter().map(|tool| json!({"type": "function", "function": tool})).collect();
    let tools = (!tools.is_empty()).then_some(tools);
    json!({
        "model": spec.model,
        "messages": messages(history),
        "tools": tools,
        "parallel_tool_calls": decoding.parallel_tool_calls.filter(|_| tools.is_some()),
        "temperature": decoding.temperature,
        "top_p": decoding.top_p,
        output_limit_field(spec): decoding.max_tokens,
        "stop": decoding.stop,
        "seed": decoding.seed.then(|| seed::for_sampling(episode_seed)),
    })
}

/// One of OpenAI's reasoning models, which take fewer settings.
pub fn is_newer(spec: &ModelSpec) -> bool {
    matches!(spec.model.as_bytes(), [b'o', b'1'..=b'9', ..] | [b'g', b'p', b't', b'-', b'5'..=b'9', ..])
}

/// OpenAI's newer models refuse `max_tokens`, through a gateway too. Many other servers know nothing else.
fn output_limit_field(spec: &ModelSpec) -> &'static str {
    if is_newer(spec) || spec.endpoint.is_hosted_by(Provider::OpenAi) {
        "max_completion_tokens"
    } else {
        "max_tokens"
    }
}

fn messages(history: &History) -> Vec<Value> {
    let mut messages =
        Vec::from_iter(history.system.iter().map(|text| json!({"role": "system", "content": text})));
    for entry in &history.entries {
        match entry {
            Entry::Said { text, calls, .. } => {
                let mut message = json!({"role": "assistant", "content": text});
                if !calls.is_empty() {
                    message["tool_calls"] = calls.iter().copied().map(tool_call).collect();
                }
                messages.push(message);
            }
            Entry::Heard { results, text } => {
                for (id, result) in results {
                    messages.push(json!({"role": "tool", "tool_call_id": id, "content": result.content}));
                }
                messages.extend(text.iter().map(|text| json!({"role": "user", "content": text})));
            }
        }
    }
    messages
}

fn tool_call(call: &ToolCall) -> Value {
    let arguments = json!(call.args).to_string();
    json!({"id": call.id, "type": "function", "function": {"name": call.tool, "arguments": arguments}})
}

#[derive(Deserialize)]
struct Completion<'a> {
    #[serde(borrow)]
    choices: Vec<Choice<'a>>,
    #[serde(default)]
    usage: Value,
}

#[derive(Deserialize)]
struct Choice<'a> {
    #[serde(borrow)]
    message: AssistantMessage<'a>,
    finish_reason: Option<String>,
    #[serde(default)]
    logprobs: Value,
}

#[derive(Deserialize)]
struct AssistantMessage<'a> {
    #[serde(default)]
    content: Value,
    refusal: Option<String>,
    #[serde(borrow)]
    tool_calls: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    function_call: Option<&'a RawValue>,
}

fn confidence(logprobs: &Value) -> Option<f64> {
    let tokens = logprobs["content"].as_array()?;
    let known: Vec<f64> = tokens.iter().filter_map(|token| token["logprob"].as_f64()).collect();
    (!known.is_empty()).then(|| (known.iter().sum::<f64>() / known.len() as f64).min(0.0).exp())
}

pub fn read(body: &str) -> Result<Reply<'_>, Fault> {
    let Completion { choices, usage } =
        serde_json::from_str(body).map_err(|why| Fault::unreadable(why, body))?;
    let Choice { message, finish_reason, logprobs } =
        choices.into_iter().next().ok_or_else(|| Fault::unreadable("it has no choices", body))?;
    if finish_reason.as_deref() == Some("error") {
        return Err(Fault::transient("the server failed while writing its reply", "check the server's log"));
    }
    // Some servers repeat the first call in the old field, and some always send that field, empty.
    let old_call = message.function_call.filter(|call| {
        serde_json::from_str::<Value>(call.get()).map_or(true, |call| !text_of(&call["name"]).is_empty())
    });
    let calls = message.tool_calls.filter(|calls| !calls.is_empty());
    let tokens = |field| usage[field].as_u64().unwrap_or(0);
    Ok(Reply {
        text: text_of(&message.content) + &message.refusal.unwrap_or_default(),
        calls: calls.unwrap_or_else(|| Vec::from_iter(old_call)),
        opaque: Vec::new(),
        confidence: confidence(&logprobs),
        is_cut_short: finish_reason.as_deref() == Some("length"),
        // `prompt_tokens` includes the cached ones.
        usage: Usage {
            input_tokens: tokens("prompt_tokens"),
            output_tokens: tokens("completion_tokens"),
            ..Usage::default()
        },
    })
}
