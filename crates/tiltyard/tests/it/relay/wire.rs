//! One reply, as each API would write it.

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Api {
    Chat,
    Responses,
    Messages,
}

#[derive(Clone, Copy, Debug)]
pub struct Wire {
    pub api: Api,
    pub is_streamed: bool,
}

pub const CHAT: Wire = Wire { api: Api::Chat, is_streamed: false };
pub const RESPONSES: Wire = Wire { api: Api::Responses, is_streamed: false };
pub const MESSAGES: Wire = Wire { api: Api::Messages, is_streamed: false };
pub const STREAMS: [Wire; 3] = [CHAT.streamed(), RESPONSES.streamed(), MESSAGES.streamed()];
pub const WIRES: [Wire; 6] = [CHAT, RESPONSES, MESSAGES, STREAMS[0], STREAMS[1], STREAMS[2]];

#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    /// With this signature.
    Thinking(&'static str),
    /// An id, a tool and arguments.
    Call(String, &'static str, String),
    /// The reply ends here for want of room.
    Cut,
}

pub fn text(text: &str) -> Part {
    Part::Text(text.to_owned())
}

/// With an id that no other call has.
pub fn call(tool: &'static str, arguments: &str) -> Part {
    Part::Call(format!("call_{:016x}", fastrand::u64(..)), tool, arguments.to_owned())
}

impl Wire {
    const fn streamed(self) -> Self {
        Self { is_streamed: true, ..self }
    }

    pub fn history_key(self) -> &'static str {
        if self.api == Api::Responses { "input" } else { "messages" }
    }

    pub fn write(self, parts: &[Part]) -> String {
        let whole = self.whole(parts);
        if !self.is_streamed {
            return whole.to_string();
        }
        match self.api {
            Api::Chat => sse(&chunks(&whole)) + "data: [DONE]\n\n",
            Api::Responses => sse(&response_events(&whole)),
            Api::Messages => sse(&message_events(&whole)),
        }
    }

    /// It uses 20 tokens in and 10 out, and has a field that no API defines.
    pub fn whole(self, parts: &[Part]) -> Value {
        let (id, is_cut) = (format!("r_{}", fastrand::u64(..)), matches!(parts.last(), Some(Part::Cut)));
        let has_calls = parts.iter().any(|part| matches!(part, Part::Call(..)));
        let ending = |names: [&'static str; 3]| names[if is_cut { 2 } else { usize::from(has_calls) }];
        let usage = json!({"input_tokens": 20, "output_tokens": 10});
        let items: Vec<Value> = parts.iter().filter_map(|part| self.item(part)).collect();
        match self.api {
            Api::Chat => {
                let mut message = json!({"role": "assistant", "content": null});
                for item in items {
                    match (item.as_str(), item.get("id")) {
                        (Some(more), _) => {
                            message["content"] =
                                json!(message["content"].as_str().unwrap_or("").to_owned() + more)
                        }
                        (_, Some(_)) => push(&mut message["tool_calls"], item),
                        _ => message["reasoning_details"] = json!([item]),
                    }
                }
                let choice = json!({"index": 0, "message": message, "finish_reason": ending(["stop", "tool_calls", "length"])});
                json!({"id": id, "novel": 1, "choices": [choice], "usage": {"prompt_tokens": 20, "completion_tokens": 10}})
            }
            Api::Responses => {
                let status = ending(["completed", "completed", "incomplete"]);
                json!({"id": id, "novel": 1, "status": status, "output": items, "usage": usage})
            }
            Api::Messages => {
                let reason = ending(["end_turn", "tool_use", "max_tokens"]);
                json!({"id": id, "novel": 1, "role": "assistant", "content": items, "stop_reason": reason, "usage": usage})
            }
        }
    }

    fn item(self, part: &Part) -> Option<Value> {
        let own = fastrand::u64(..);
        Some(match (part, self.api) {
            (Part::Cut, _) => return None,
            (Part::Text(text), Api::Chat) => json!(text),
            (Part::Text(text), Api::Messages) => json!({"type": "text", "text": text}),
            (Part::Text(text), Api::Responses) => {
                let content = json!([{"type": "output_text", "text": text}]);
                json!({"type": "message", "id": format!("msg_{own}"), "role": "assistant", "content": content})
            }
            (Part::Thinking(seal), Api::Chat) => json!({"signature": seal}),
            (Part::Thinking(seal), Api::Messages) => {
                json!({"type": "thinking", "thinking": "", "signature": seal})
            }
            (Part::Thinking(seal), Api::Responses) => {
                json!({"type": "reasoning", "id": format!("rs_{own}"), "summary": [], "encrypted_content": seal})
            }
            (Part::Call(id, name, arguments), Api::Chat) => {
                json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}, "novel": 2})
            }
            (Part::Call(id, name, arguments), Api::Responses) => json!({
                "type": "function_call", "id": format!("fc_{own}"), "call_id": id, "name": name, "arguments": arguments, "novel": 2,
            }),
            (Part::Call(id, name, arguments), Api::Messages) => {
                // Text stays text where an object would lose what is wrong with it.
                let object = tiltyard_import::read_strictly(arguments.as_bytes(), 0).ok();
                let input = object.filter(|_| !self.is_streamed).unwrap_or_else(|| json!(arguments));
                json!({"type": "tool_use", "id": id, "name": name, "input": input, "novel": 2})
            }
        })
    }
}

pub fn push(list: &mut Value, item: Value) {
    match list.as_array_mut() {
        Some(list) => list.push(item),
        None => *list = json!([item]),
    }
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn sse(events: &[Value]) -> String {
    events.iter().map(|event| format!("data: {event}\n\n")).collect()
}

fn halves(text: &Value) -> [&str; 2] {
    let text = text.as_str().unwrap_or_default();
    text.split_at(text.floor_char_boundary(text.len() / 2)).into()
}

fn chunks(whole: &Value) -> Vec<Value> {
    let (choice, message) = (&whole["choices"][0], &whole["choices"][0]["message"]);
    let mut deltas = vec![json!({"role": "assistant", "reasoning_details": message["reasoning_details"]})];
    deltas.extend(halves(&message["content"]).map(|half| json!({"content": half})));
    for (index, call) in items(&message["tool_calls"]).iter().enumerate() {
        let ([start, rest], mut first) = (halves(&call["function"]["arguments"]), call.clone());
        (first["index"], first["function"]["arguments"]) = (json!(index), json!(start));
        deltas.push(json!({"tool_calls": [first]}));
        deltas.push(json!({"tool_calls": [{"index": index, "function": {"arguments": rest}}]}));
    }
    let chunk = |choice: Value| json!({"id": whole["id"], "novel": 1, "choices": [choice]});
    let mut chunks: Vec<Value> =
        deltas.iter().map(|delta| chunk(json!({"index": 0, "delta": delta}))).collect();
    chunks.push(chunk(json!({"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]})));
    chunks.push(json!({"id": whole["id"], "choices": [], "usage": whole["usage"]}));
    chunks
}

fn response_events(whole: &Value) -> Vec<Value> {
    let mut events = vec![json!({"type": "response.created", "response": {"id": whole["id"], "output": []}})];
    for (at, item) in items(&whole["output"]).iter().enumerate() {
        let mut add = |kind: &str, key: &str, value: Value| {
            events.push(json!({"type": format!("response.{kind}"), "output_index": at, "item_id": item["id"], key: value}));
        };
        add(
            "output_item.added",
            "item",
            json!({"type": item["type"], "id": item["id"], "name": item["name"]}),
        );
        if item["type"] == "message" {
            halves(&item["content"][0]["text"])
                .into_iter()
                .for_each(|half| add("output_text.delta", "delta", json!(half)));
        } else if item["type"] == "function_call" {
            halves(&item["arguments"])
                .into_iter()
                .for_each(|half| add("function_call_arguments.delta", "delta", json!(half)));
            add("function_call_arguments.done", "arguments", item["arguments"].clone());
        }
        add("output_item.done", "item", item.clone());
    }
    events
        .push(json!({"type": format!("response.{}", whole["status"].as_str().unwrap()), "response": whole}));
    events
}

fn message_events(whole: &Value) -> Vec<Value> {
    let usage = json!({"input_tokens": 20, "output_tokens": 1});
    let message = json!({"id": whole["id"], "novel": 1, "role": "assistant", "content": [], "usage": usage});
    let mut events = vec![json!({"type": "message_start", "message": message})];
    for (index, block) in items(&whole["content"]).iter().enumerate() {
        let (key, kind, field, empty) = match block["type"].as_str().unwrap() {
            "text" => ("text", "text_delta", "text", json!("")),
            "thinking" => ("signature", "signature_delta", "signature", json!("")),
            _ => ("input", "input_json_delta", "partial_json", json!({})),
        };
        let mut start = block.clone();
        start[key] = empty;
        events.push(json!({"type": "content_block_start", "index": index, "content_block": start}));
        let pieces =
            if key == "signature" { vec![block[key].as_str().unwrap()] } else { halves(&block[key]).into() };
        let delta = |piece| json!({"type": "content_block_delta", "index": index, "delta": {"type": kind, field: piece}});
        events.extend(pieces.into_iter().map(delta));
        events.push(json!({"type": "content_block_stop", "index": index}));
    }
    let delta = json!({"stop_reason": whole["stop_reason"]});
    events.push(json!({"type": "message_delta", "delta": delta, "usage": {"output_tokens": 10}}));
    events.push(json!({"type": "message_stop"}));
    events
}
