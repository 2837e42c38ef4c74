//! A stream of OpenAI's Chat Completions.

use std::mem;

use serde_json::{Value, json};

use super::{DONE, Stream};
use crate::fault::Fault;
use crate::history::refuse_calls;
use crate::json::{extend, into_list, is_blank, list, set, take, text};
use crate::ruling::MOST_CALLS;

#[derive(Default)]
pub struct ChatStream {
    /// The first chunk that had a choice. All later ones get its id.
    first: Value,
    has_shown_text: bool,
    reply: Partial,
    /// The last reply's finishing chunk and those after it.
    closing: Vec<Value>,
}

#[derive(Default)]
struct Partial {
    message: Value,
    /// Each with the index that its fragments go by.
    calls: Vec<(Value, Value)>,
    usage: Value,
    finish_reason: Value,
    closing: Vec<Value>,
    has_shown_text: bool,
    is_done: bool,
}

impl Partial {
    fn add_call(&mut self, mut fragment: Value) -> Result<(), Fault> {
        let index = take(&mut fragment, "index");
        // Some servers give every call the same index, or none.
        let is_another = |call: &Value| {
            let (id, new) = (text(call, "id"), text(&fragment, "id"));
            !id.is_empty() && !new.is_empty() && id != new
        };
        let latest = self.calls.iter_mut().rev().find(|(at, _)| index.is_null() || *at == index);
        match latest.filter(|(_, call)| !is_another(call)) {
            Some((_, call)) => extend(call, fragment),
            None => self.calls.push((index, fragment)),
        }
        if self.calls.len() > MOST_CALLS {
            return Err(Fault::unreadable(format!("it has more than {MOST_CALLS} calls")));
        }
        Ok(())
    }
}

impl ChatStream {
    fn chunk(&self, delta: Value, finish_reason: &Value) -> Value {
        let mut chunk = self.first.clone();
        take(&mut chunk, "usage");
        set(&mut chunk, "choices", json!([{"index": 0, "delta": delta, "finish_reason": finish_reason}]));
        chunk
    }

    /// Keeps the text of one reply from running into that of the reply before it.
    fn set_apart(&mut self, delta: &mut Value) {
        if !text(delta, "content").is_empty() {
            let (is_later, is_begun) = (self.has_shown_text, self.reply.has_shown_text);
            if is_later && !is_begun {
                set(delta, "content", format!("\n\n{}", text(delta, "content")));
            }
            (self.has_shown_text, self.reply.has_shown_text) = (true, true);
        }
    }

    /// Leaves in the choice only what the client may have at once.
    fn sift(&mut self, choice: &mut Value) -> Result<Value, Fault> {
        let mut delta = Some(take(choice, "delta")).filter(Value::is_object).unwrap_or_else(|| json!({}));
        let (fragments, whole) = (take(&mut delta, "tool_calls"), take(choice, "message"));
        if !is_blank(&whole["tool_calls"]) && self.reply.calls.is_empty() && is_blank(&fragments) {
            return Err(Fault::unreadable("a chunk has its calls in a `message`"));
        }
        if !is_blank(&fragments) {
            take(choice, "logprobs");
        }
        into_list(fragments).into_iter().try_for_each(|fragment| self.reply.add_call(fragment))?;
        set(&mut delta, "role", "assistant");
        refuse_calls(&delta)?;
        extend(&mut self.reply.message, delta.clone());
        if !self.first.is_null() {
            take(&mut delta, "role");
        }
        self.set_apart(&mut delta);
        Ok(delta)
    }
}

impl Stream for ChatStream {
    fn take(&mut self, mut chunk: Value) -> Result<Option<Value>, Fault> {
        if chunk == DONE {
            self.reply.is_done = true;
            return Ok(None);
        }
        if !self.first["id"].is_null() {
            set(&mut chunk, "id", self.first["id"].clone());
        }
        let has_usage = chunk["usage"].is_object();
        if has_usage {
            self.reply.usage = chunk["usage"].clone();
        }
        let mut choice = match list(&chunk["choices"]) {
            [] if has_usage => {
                self.reply.closing.push(chunk);
                return Ok(None);
            }
            [] => return Ok(Some(chunk).filter(|chunk| chunk["choices"].is_array())),
            [choice] if choice["index"].as_u64().unwrap_or_default() == 0 => choice.clone(),
            _ => return Err(Fault::unreadable("it has several choices")),
        };
        let delta = self.sift(&mut choice)?;
        let is_empty = delta.as_object().is_none_or(|fields| fields.values().all(is_blank));
        if !is_blank(&choice["finish_reason"]) || is_empty && has_usage {
            if !is_blank(&choice["finish_reason"]) {
                self.reply.finish_reason = choice["finish_reason"].clone();
            }
            let (mut closing, mut last) = (chunk.clone(), choice.clone());
            set(&mut last, "delta", json!({}));
            take(&mut last, "logprobs");
            set(&mut closing, "choices", json!([last]));
            self.reply.closing.push(closing);
            take(&mut chunk, "usage");
        }
        set(&mut choice, "delta", delta);
        set(&mut choice, "finish_reason", Value::Null);
        set(&mut chunk, "choices", json!([choice]));
        if self.first.is_null() {
            self.first = chunk.clone();
        }
        Ok(Some(chunk).filter(|_| !is_empty))
    }

    fn has_ended(&self) -> bool {
        self.reply.is_done
    }

    fn whole(&mut self) -> Option<Value> {
        let Partial { mut message, calls, usage, finish_reason, closing, is_done, .. } =
            mem::take(&mut self.reply);
        self.closing = closing;
        if !calls.is_empty() {
            set(&mut message, "tool_calls", calls.into_iter().map(|(_, call)| call).collect::<Value>());
        }
        (is_done || !finish_reason.is_null()).then(
            || json!({"choices": [{"message": message, "finish_reason": finish_reason}], "usage": usage}),
        )
    }

    fn close(&mut self, reply: &mut Value, notice: Option<&str>) -> Vec<Value> {
        let (choice, mut chunks) = (&reply["choices"][0], Vec::new());
        if let Some(notice) = notice {
            let mut delta = json!({"content": notice});
            self.set_apart(&mut delta);
            chunks.push(self.chunk(delta, &Value::Null));
        }
        let calls = list(&choice["message"]["tool_calls"]);
        for (index, call) in calls.iter().enumerate() {
            let mut fragment = json!({"index": index});
            extend(&mut fragment, call.clone());
            chunks.push(self.chunk(json!({"tool_calls": [fragment]}), &Value::Null));
        }
        let usual = json!(if calls.is_empty() { "stop" } else { "tool_calls" });
        let reason = Some(&choice["finish_reason"]).filter(|reason| !reason.is_null()).unwrap_or(&usual);
        let finishes = |chunk: &Value| !is_blank(&chunk["choices"][0]["finish_reason"]);
        if !self.closing.iter().any(finishes) {
            chunks.push(self.chunk(json!({}), reason));
        }
        let last_usage = self.closing.iter().rposition(|chunk| chunk["usage"].is_object());
        for (at, mut chunk) in mem::take(&mut self.closing).into_iter().enumerate() {
            let (is_finish, has_totals) = (finishes(&chunk), last_usage == Some(at));
            if let (true, Some(choice)) = (is_finish, chunk.pointer_mut("/choices/0")) {
                set(choice, "finish_reason", reason.clone());
            }
            if chunk["usage"].is_object() {
                set(&mut chunk, "usage", if has_totals { reply["usage"].clone() } else { Value::Null });
            }
            chunks.extend((is_finish || has_totals).then_some(chunk));
        }
        chunks.push(DONE.into());
        chunks
    }

    fn text_in<'a>(&self, event: &'a Value) -> &'a str {
        let delta = &event["choices"][0]["delta"];
        Some(text(delta, "content")).filter(|said| !said.is_empty()).unwrap_or_else(|| text(delta, "refusal"))
    }

    fn frame(&self, event: &Value) -> String {
        if event == DONE { format!("data: {DONE}\n\n") } else { format!("data: {event}\n\n") }
    }
}
