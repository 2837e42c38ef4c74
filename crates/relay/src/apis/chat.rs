//! OpenAI's Chat Completions.

use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::{
    Api, Arguments, Layout, RUN_IT_YOURSELF, Shape, refuse_options, refuse_other_tools, vet_message,
};
use crate::json::{extend, is_blank, kind, list, set, take, text};
use crate::streams::{ChatStream, Stream};

pub struct Chat;

impl Api for Chat {
    fn layout(&self) -> Layout {
        Layout { name: "chat", system: None, history: "messages", parts: "/choices/0/message/tool_calls" }
    }

    fn vet_request(&self, request: &Value) -> Result<(), Flaw> {
        if !request["n"].is_null() && request["n"] != 1 {
            let cause = "`n` must be 1, since the guard cannot know which choice the agent will act on";
            return Err(Flaw::new(cause, "send a request for each choice"));
        }
        let options = [
            ("functions", "is deprecated, and is not guarded", "offer them under `tools`"),
            ("web_search_options", "has the provider search out of the guard's sight", RUN_IT_YOURSELF),
        ];
        refuse_options(request, &options)?;
        refuse_other_tools(request, |kind| matches!(kind, "function" | "custom"))
    }

    fn vet_item(&self, item: &Value) -> Result<(), Flaw> {
        vet_message(item, &[])
    }

    fn vet_reply(&self, reply: &Value) -> Result<(), String> {
        let [choice] = list(&reply["choices"]) else {
            return Err("it does not have exactly one choice".into());
        };
        let message = &choice["message"];
        if !message.is_object() || !choice["delta"].is_null() && choice["delta"] != json!({}) {
            return Err("its choice is not one message".into());
        }
        if !is_blank(&message["function_call"]) {
            return Err("it has a `function_call`, which is deprecated".into());
        }
        let is_plain = |call: &Value| match kind(call) {
            "" | "function" => call["function"].is_object() && call["custom"].is_null(),
            "custom" => call["custom"].is_object() && call["function"].is_null(),
            _ => false,
        };
        let calls = &message["tool_calls"];
        if calls.is_null() || calls.as_array().is_some_and(|calls| calls.iter().all(is_plain)) {
            return Ok(());
        }
        Err("a call is neither a function's nor a custom tool's".into())
    }

    fn shape(&self, part: &Value) -> Option<Shape> {
        Some(match kind(part) {
            "custom" => Shape { id: "id", holder: "/custom", arguments: Arguments::FreeText },
            _ => Shape { id: "id", holder: "/function", arguments: Arguments::Quoted },
        })
    }

    fn is_cut_short(&self, reply: &Value) -> bool {
        matches!(text(&reply["choices"][0], "finish_reason"), "length" | "content_filter")
    }

    fn said(&self, reply: &Value, _request: &Value) -> Vec<Value> {
        let mut message = reply["choices"][0]["message"].clone();
        set(&mut message, "role", "assistant");
        // The API takes back no message that has neither.
        if message["content"].is_null() && is_blank(&message["tool_calls"]) {
            set(&mut message, "content", "");
        }
        vec![message]
    }

    fn refusal(&self, call: &Value, text: &str) -> Value {
        json!({"role": "tool", "tool_call_id": call["id"], "content": text})
    }

    fn end_with(&self, reply: &mut Value, text: &str) {
        let is_cut_short = self.is_cut_short(reply);
        let Some(choice) = reply.pointer_mut("/choices/0") else { return };
        if !is_cut_short {
            set(choice, "finish_reason", "stop");
        }
        let Some(message) = choice.get_mut("message") else { return };
        take(message, "tool_calls");
        let more = match &message["content"] {
            Value::Array(_) => json!([{"type": "text", "text": text}]),
            before if is_blank(before) => json!(text),
            _ => json!(format!("\n\n{text}")),
        };
        extend(message, json!({"content": more}));
    }

    fn stream(&self) -> Box<dyn Stream> {
        Box::<ChatStream>::default()
    }
}
