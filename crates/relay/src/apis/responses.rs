//! OpenAI's Responses.

use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::{
    Api, Arguments, Layout, SEND_THE_HISTORY, Shape, refuse_compaction, refuse_options, refuse_other_tools,
    unknown, vet_message,
};
use crate::history::digest;
use crate::json::{extend, is_blank, kind, list, take, text};
use crate::streams::{ResponsesStream, Stream};

pub struct Responses;

impl Responses {
    pub fn is_passive(item: &Value) -> bool {
        matches!(kind(item), "message" | "reasoning")
    }
}

impl Api for Responses {
    fn layout(&self) -> Layout {
        Layout { name: "responses", system: Some("instructions"), history: "input", parts: "/output" }
    }

    fn vet_request(&self, request: &Value) -> Result<(), Flaw> {
        let options = [
            ("background", "leaves the reply to be fetched unchecked", "wait for the reply, or stream it"),
            ("conversation", "keeps the conversation at the provider", SEND_THE_HISTORY),
            ("prompt", "names a stored prompt that the guard cannot read", "send its text and its tools"),
        ];
        refuse_options(request, &options)?;
        refuse_compaction(&request["context_management"])?;
        refuse_other_tools(request, |kind| matches!(kind, "function" | "custom" | "namespace"))
    }

    fn vet_item(&self, item: &Value) -> Result<(), Flaw> {
        match kind(item) {
            "" | "message" => vet_message(item, &[]),
            "reasoning" | "function_call_output" | "custom_tool_call_output" => Ok(()),
            _ => self.shape(item).map(drop).ok_or_else(|| unknown("an item", item)),
        }
    }

    fn vet_reply(&self, reply: &Value) -> Result<(), String> {
        let items = reply["output"].as_array().ok_or("it has no list of `output`")?;
        if !matches!(text(reply, "status"), "" | "completed" | "incomplete") {
            return Err(format!("its status is {}", reply["status"]));
        }
        let other = items.iter().find(|item| !Self::is_passive(item) && self.shape(item).is_none());
        other.map_or(Ok(()), |item| Err(format!("it has an item of the type {}", item["type"])))
    }

    fn shape(&self, part: &Value) -> Option<Shape> {
        let arguments = match kind(part) {
            "function_call" => Arguments::Quoted,
            "custom_tool_call" => Arguments::FreeText,
            _ => return None,
        };
        Some(Shape { id: "call_id", holder: "", arguments })
    }

    fn is_cut_short(&self, reply: &Value) -> bool {
        reply["status"] == "incomplete"
            || list(&reply["output"]).last().is_some_and(|last| last["status"] == "incomplete")
    }

    fn said(&self, reply: &Value, request: &Value) -> Vec<Value> {
        let mut items = list(&reply["output"]).to_vec();
        // An id alone stands for reasoning only if the provider stored it, and the items after it need it.
        let is_lost = |item: &Value| {
            kind(item) == "reasoning" && is_blank(&item["encrypted_content"]) && is_blank(&item["content"])
        };
        if request["store"] == false && items.iter().any(is_lost) {
            items.retain(|item| !is_lost(item));
            items.iter_mut().for_each(|item| _ = take(item, "id"));
        }
        items
    }

    fn refusal(&self, call: &Value, text: &str) -> Value {
        json!({"type": format!("{}_output", kind(call)), "call_id": call["call_id"], "output": text})
    }

    fn end_with(&self, reply: &mut Value, text: &str) {
        let id = format!("msg_{}", digest(&[&reply.to_string(), text]));
        let content = json!([{"type": "output_text", "text": text, "annotations": []}]);
        let item = json!({"type": "message", "id": id, "role": "assistant", "status": "completed", "content": content});
        extend(reply, json!({"output": [item]}));
    }

    fn stream(&self) -> Box<dyn Stream> {
        Box::<ResponsesStream>::default()
    }
}
