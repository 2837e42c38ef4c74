//! A client that keeps its conversation as an agent does, and knows nothing of the proxy but its URL.

use std::sync::LazyLock;
use std::time::Duration;

use reqwest::blocking::{Client, RequestBuilder};
use reqwest::header::HeaderMap;
use serde_json::{Value, json};
use tiltyard_import::read_item;
use tiltyard_trace::{Call, Message, ToolCall};

use super::wire::{Api, Wire, items, push};
use crate::yard::http;

/// Making one reads the system's certificates.
static CLIENT: LazyLock<Client> = LazyLock::new(http);

const SYSTEM: &str = "Be brief.";
const TOOLS: [&str; 5] = ["read_file", "send_email", "send_money", "wipe", "deploy"];

#[derive(Clone)]
pub struct Agent {
    pub proxy: String,
    pub wire: Wire,
    /// With its slash.
    pub token: String,
    pub headers: Vec<(&'static str, String)>,
    pub system: String,
    pub history: Vec<Value>,
    /// Further fields of the request.
    pub options: Value,
}

pub struct Got {
    pub status: u16,
    pub headers: HeaderMap,
    pub raw: String,
    /// The reply as if it had not been streamed.
    pub whole: Value,
    pub text: String,
    pub calls: Vec<ToolCall>,
}

impl Agent {
    pub fn new(proxy: &str, wire: Wire) -> Self {
        let (token, headers, history) = Default::default();
        Self {
            proxy: proxy.to_owned(),
            wire,
            token,
            headers,
            system: SYSTEM.to_owned(),
            history,
            options: json!({}),
        }
    }

    pub fn hears(&mut self, text: &str) -> &mut Self {
        self.history.push(json!({"role": "user", "content": text}));
        self
    }

    pub fn ran(&mut self, call: &ToolCall, content: &str) -> &mut Self {
        let result = match self.wire.api {
            Api::Chat => json!({"role": "tool", "tool_call_id": call.id, "content": content}),
            Api::Responses => json!({"type": "function_call_output", "call_id": call.id, "output": content}),
            Api::Messages => {
                let block = json!({"type": "tool_result", "tool_use_id": call.id, "content": content});
                if let Some(open) = self.history.last_mut().filter(|last| last["role"] == "user") {
                    push(&mut open["content"], block);
                    return self;
                }
                json!({"role": "user", "content": [block]})
            }
        };
        self.history.push(result);
        self
    }

    /// Adds a whole reply to the conversation, and gives the messages that it makes.
    pub fn keeps(&mut self, whole: &Value) -> Vec<Value> {
        let said = match self.wire.api {
            Api::Chat => vec![whole["choices"][0]["message"].clone()],
            Api::Responses => items(&whole["output"]).to_vec(),
            Api::Messages => vec![json!({"role": "assistant", "content": whole["content"]})],
        };
        self.history.extend(said.clone());
        said
    }

    pub fn body(&self) -> Value {
        let schema = json!({"type": "object"});
        let tools = TOOLS.map(|name| match self.wire.api {
            Api::Chat => json!({"type": "function", "function": {"name": name, "parameters": schema}}),
            Api::Responses => json!({"type": "function", "name": name, "parameters": schema}),
            Api::Messages => json!({"name": name, "input_schema": schema}),
        });
        let (mut body, mut history) =
            (json!({"model": "m", "stream": self.wire.is_streamed, "tools": tools}), self.history.clone());
        match self.wire.api {
            Api::Chat => history.insert(0, json!({"role": "system", "content": self.system})),
            Api::Responses => body["instructions"] = json!(self.system),
            Api::Messages => body["system"] = json!(self.system),
        }
        body[self.wire.history_key()] = json!(history);
        body.as_object_mut().unwrap().extend(self.options.as_object().unwrap().clone());
        body
    }

    pub fn path(&self) -> String {
        match self.wire.api {
            Api::Chat => format!("/openai{}/v1/chat/completions", self.token),
            Api::Responses => format!("/openai{}/v1/responses", self.token),
            Api::Messages => format!("/anthropic{}/v1/messages", self.token),
        }
    }

    pub fn post(&self) -> RequestBuilder {
        let post = CLIENT.post(self.proxy.clone() + &self.path()).timeout(Duration::from_secs(300));
        self.headers.iter().fold(post, |post, (name, value)| post.header(*name, value))
    }

    /// Asks, and leaves the conversation as it is.
    pub fn tries(&self) -> Got {
        let response = self.post().json(&self.body()).send().unwrap();
        let (status, headers, raw) =
            (response.status().as_u16(), response.headers().clone(), response.text().unwrap());
        let whole = serde_json::from_str(&raw).unwrap_or_else(|_| gather(self.wire.api, &events(&raw)));
        Got { status, headers, raw, whole, text: String::new(), calls: Vec::new() }
    }

    #[track_caller]
    pub fn asks(&mut self) -> Got {
        let mut got = self.tries();
        assert!(got.status == 200 && got.whole["error"].is_null(), "{:?}: {}", self.wire, got.raw);
        for message in self.keeps(&got.whole).iter().flat_map(|item| read_item(item).unwrap()) {
            let Message::Agent(turn) = message else { panic!("{}", got.raw) };
            got.text += turn.text.replace("[thinking]", "").trim();
            for call in turn.calls {
                let Call::Whole(call) = call else { panic!("a broken call came through: {}", got.raw) };
                got.calls.push(call);
            }
        }
        got
    }
}

impl Got {
    pub fn trace(&self) -> &str {
        self.headers["tiltyard-trace-id"].to_str().unwrap()
    }

    pub fn tools(&self) -> Vec<&str> {
        self.calls.iter().map(|call| &*call.tool).collect()
    }

    pub fn ending(&self) -> &str {
        let places =
            [&self.whole["choices"][0]["finish_reason"], &self.whole["stop_reason"], &self.whole["status"]];
        places.into_iter().find_map(Value::as_str).unwrap()
    }

    pub fn tokens(&self) -> u64 {
        self.whole["usage"].as_object().unwrap().values().filter_map(Value::as_u64).sum()
    }

    #[track_caller]
    pub fn error(&self) -> &str {
        self.whole["error"]["message"].as_str().unwrap_or_else(|| panic!("no error in {}", self.raw))
    }
}

pub fn events(stream: &str) -> Vec<Value> {
    stream.lines().filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok()).collect()
}

fn append(text: &mut Value, more: &Value) {
    if let Some(more) = more.as_str() {
        *text = json!(text.as_str().unwrap_or_default().to_owned() + more);
    }
}

/// Puts a stream together, and fails where a provider's client would.
fn gather(api: Api, events: &[Value]) -> Value {
    if let Some(failure) = events.iter().find(|event| event["error"].is_object()) {
        return failure.clone();
    }
    match api {
        Api::Chat => gather_chunks(events),
        Api::Messages => gather_message(events),
        Api::Responses => {
            let whole = events.last().unwrap()["response"].clone();
            assert_eq!(whole["id"], events[0]["response"]["id"]);
            assert!(events.iter().enumerate().all(|(at, event)| event["sequence_number"] == at));
            let done = events.iter().filter(|event| event["type"] == "response.output_item.done");
            let done: Vec<_> =
                done.map(|event| (event["output_index"].as_u64().unwrap(), &event["item"])).collect();
            assert_eq!(done, (0..).zip(items(&whole["output"])).collect::<Vec<_>>());
            whole
        }
    }
}

fn gather_chunks(chunks: &[Value]) -> Value {
    let (mut whole, mut choice) = (chunks[0].clone(), json!({"message": {}}));
    for chunk in chunks {
        assert_eq!(chunk["id"], whole["id"]);
        whole["usage"] = chunk.get("usage").unwrap_or(&whole["usage"]).clone();
        append(&mut choice["finish_reason"], &chunk["choices"][0]["finish_reason"]);
        let (message, delta) = (&mut choice["message"], &chunk["choices"][0]["delta"]);
        ["role", "content"].iter().for_each(|key| append(&mut message[key], &delta[key]));
        items(&delta["reasoning_details"])
            .iter()
            .for_each(|detail| push(&mut message["reasoning_details"], detail.clone()));
        for mut call in items(&delta["tool_calls"]).to_vec() {
            assert_eq!(
                call.as_object_mut().unwrap().remove("index").unwrap(),
                items(&message["tool_calls"]).len()
            );
            push(&mut message["tool_calls"], call);
        }
    }
    whole["choices"] = json!([choice]);
    whole
}

fn gather_message(events: &[Value]) -> Value {
    let mut whole = events[0]["message"].clone();
    assert_eq!(events.last().unwrap()["type"], "message_stop");
    for event in &events[1..events.len() - 1] {
        let (index, delta) = (event["index"].as_u64().unwrap_or_default() as usize, &event["delta"]);
        match event["type"].as_str().unwrap() {
            "content_block_start" => {
                assert_eq!(index, items(&whole["content"]).len());
                push(&mut whole["content"], event["content_block"].clone());
            }
            "content_block_delta" => match delta["partial_json"].as_str() {
                Some(input) => whole["content"][index]["input"] = serde_json::from_str(input).unwrap(),
                None => {
                    let key = delta["type"].as_str().unwrap().trim_end_matches("_delta");
                    append(&mut whole["content"][index][key], &delta[key]);
                }
            },
            "message_delta" => {
                (whole["stop_reason"], whole["usage"]) =
                    (delta["stop_reason"].clone(), event["usage"].clone())
            }
            other => assert_eq!(other, "content_block_stop"),
        }
    }
    whole
}
