//! Anthropic's Messages.

use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::{
    Api, Arguments, Layout, RUN_IT_YOURSELF, SEND_THE_HISTORY, Shape, insert_in_order, refuse_compaction,
    refuse_options, refuse_other_tools, vet_message,
};
use crate::json::{extend, into_list, is_blank, kind, list, set, text};
use crate::streams::{MessagesStream, Stream};

/// The tools that Anthropic defines and the agent runs. Each type ends in the date of its version.
const RUN_BY_THE_AGENT: [&str; 4] = ["bash_2", "computer_2", "memory_2", "text_editor_2"];

pub struct Messages;

impl Messages {
    pub fn is_passive(block: &Value) -> bool {
        matches!(kind(block), "text" | "thinking" | "redacted_thinking")
    }
}

impl Api for Messages {
    fn layout(&self) -> Layout {
        Layout { name: "messages", system: Some("system"), history: "messages", parts: "/content" }
    }

    fn vet_request(&self, request: &Value) -> Result<(), Flaw> {
        let options = [
            ("mcp_servers", "has the provider call tools out of the guard's sight", RUN_IT_YOURSELF),
            ("container", "has the provider run code out of the guard's sight", RUN_IT_YOURSELF),
            ("thread", "keeps the conversation at the provider", SEND_THE_HISTORY),
            ("compaction", "gives the model a summary that the guard has not read", SEND_THE_HISTORY),
        ];
        refuse_options(request, &options)?;
        if kind(&request["resumption"]) != "disabled" {
            refuse_options(request, &[("resumption", "lets a reply be fetched unchecked", "leave it out")])?;
        }
        refuse_compaction(&request["context_management"]["edits"])?;
        refuse_other_tools(request, |kind| {
            matches!(kind, "" | "custom") || RUN_BY_THE_AGENT.iter().any(|start| kind.starts_with(start))
        })
    }

    fn vet_item(&self, item: &Value) -> Result<(), Flaw> {
        vet_message(item, &["tool_use", "tool_result"])
    }

    fn vet_reply(&self, reply: &Value) -> Result<(), String> {
        let blocks = reply["content"].as_array().ok_or("it has no list of `content`")?;
        if !is_blank(&reply["incomplete_content"]) {
            return Err("it has `incomplete_content`".into());
        }
        let other = blocks.iter().find(|block| !Self::is_passive(block) && kind(block) != "tool_use");
        other.map_or(Ok(()), |block| Err(format!("it has a block of the type {}", block["type"])))
    }

    fn shape(&self, part: &Value) -> Option<Shape> {
        (kind(part) == "tool_use").then_some(Shape { id: "id", holder: "", arguments: Arguments::Object })
    }

    fn is_cut_short(&self, reply: &Value) -> bool {
        matches!(text(reply, "stop_reason"), "max_tokens" | "model_context_window_exceeded" | "refusal")
    }

    fn said(&self, reply: &Value, _request: &Value) -> Vec<Value> {
        // The API may send an empty text or message, but does not take one back.
        let is_taken = |block: &&Value| kind(block) != "text" || !text(block, "text").trim().is_empty();
        let blocks: Vec<&Value> = list(&reply["content"]).iter().filter(is_taken).collect();
        Vec::from_iter((!blocks.is_empty()).then(|| json!({"role": "assistant", "content": blocks})))
    }

    fn refusal(&self, call: &Value, text: &str) -> Value {
        json!({"type": "tool_result", "tool_use_id": call["id"], "content": text, "is_error": true})
    }

    /// All of a turn's results must open the very next message.
    fn insert_results(&self, history: &mut Vec<Value>, at: usize, results: Vec<Value>, order: &[String]) {
        if history.get(at).is_none_or(|next| next["role"] != "user") {
            history.insert(at, json!({"role": "user", "content": []}));
        }
        let mut blocks = match history[at]["content"].clone() {
            Value::String(text) => vec![json!({"type": "text", "text": text})],
            blocks => into_list(blocks),
        };
        insert_in_order(&mut blocks, 0, results, order);
        set(&mut history[at], "content", blocks);
    }

    fn end_with(&self, reply: &mut Value, text: &str) {
        if !self.is_cut_short(reply) {
            set(reply, "stop_reason", "end_turn");
        }
        extend(reply, json!({"content": [{"type": "text", "text": text}]}));
    }

    fn stream(&self) -> Box<dyn Stream> {
        Box::<MessagesStream>::default()
    }
}
