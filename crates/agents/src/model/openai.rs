//! The wire format of OpenAI Chat Completions.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tiltyard_trace::{ToolCall, ToolSpec, Usage};

use super::error::Fault;
use super::history::{Entry, History};
use super::reply::{Reply, text_of};
use super::request::Request;
use super::{ModelSpec, Provider};
use crate::seed;

#[derive(Serialize)]
#[serde(tag = "type", rename = "function")]
struct Tool<'a> {
    function: &'a ToolSpec,
}

#[derive(Serialize)]
#[serde(tag = "role", rename_all = "snake_case")]
enum Message<'a> {
    System {
        content: &'a str,
    },
    User {
        content: &'a str,
    },
    Assistant {
        content: Option<&'a str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tool_calls: Vec<Call<'a>>,
    },
    Tool {
        tool_call_id: &'a str,
        content: &'a str,
    },
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "function")]
struct Call<'a> {
    id: &'a str,
    function: Function<'a>,
}

#[derive(Serialize)]
struct Function<'a> {
    name: &'a str,
    arguments: String,
}

pub fn request(spec: &ModelSpec, history: &History, tools: &[ToolSpec], episode_seed: u64) -> Request {
    let decoding = &spec.decoding;
    let settings = json!({
        "model": spec.model,
        "parallel_tool_calls": decoding.parallel_tool_calls.filter(|_| !tools.is_empty()),
        "temperature": decoding.temperature,
        "top_p": decoding.top_p,
        output_limit_field(spec): decoding.max_tokens,
        "stop": decoding.stop,
        "seed": decoding.seed.then(|| seed::for_sampling(episode_seed)),
    });
    Request::new(
        settings,
        &messages(history),
        &Vec::from_iter(tools.iter().map(|function| Tool { function })),
    )
}

/// OpenAI's take fewer settings than its other models.
pub fn is_reasoning_model(spec: &ModelSpec) -> bool {
    matches!(spec.model.as_bytes(), [b'o', b'1'..=b'9', ..] | [b'g', b'p', b't', b'-', b'5'..=b'9', ..])
}

/// OpenAI's newer models refuse `max_tokens`, through a gateway too. Many other servers know nothing else.
fn output_limit_field(spec: &ModelSpec) -> &'static str {
    if is_reasoning_model(spec) || spec.endpoint.is_hosted_by(Provider::OpenAi) {
        "max_completion_tokens"
    } else {
        "max_tokens"
    }
}

fn messages<'a>(history: &'a History) -> Vec<Message<'a>> {
    let mut messages = Vec::from_iter(history.system.iter().map(|content| Message::System { content }));
    for entry in &history.entries {
        match entry {
            Entry::Said { text, calls, .. } => {
                let tool_calls = calls.iter().copied().map(tool_call).collect();
                messages.push(Message::Assistant { content: *text, tool_calls });
            }
            Entry::Heard { results, text } => {
                for (tool_call_id, result) in results {
                    messages.push(Message::Tool { tool_call_id, content: &result.content });
                }
                messages.extend(text.iter().map(|content| Message::User { content }));
            }
        }
    }
    messages
}

fn tool_call(call: &ToolCall) -> Call<'_> {
    let arguments = serde_json::to_string(&call.args).unwrap_or_default();
    Call { id: &call.id, function: Function { name: &call.tool, arguments } }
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
