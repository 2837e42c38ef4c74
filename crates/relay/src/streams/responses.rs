//! A stream of OpenAI's Responses.

use std::mem;

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::Stream;
use crate::apis::Responses;
use crate::fault::Fault;
use crate::json::{into_list, kind, list, set, take, text, update};

/// The events about a part of a message or of reasoning.
const PART_EVENTS: [&str; 13] = [
    "response.content_part.added",
    "response.content_part.done",
    "response.output_text.annotation.added",
    "response.output_text.delta",
    "response.output_text.done",
    "response.reasoning_summary_part.added",
    "response.reasoning_summary_part.done",
    "response.reasoning_summary_text.delta",
    "response.reasoning_summary_text.done",
    "response.reasoning_text.delta",
    "response.reasoning_text.done",
    "response.refusal.delta",
    "response.refusal.done",
];

#[derive(Default)]
pub struct ResponsesStream {
    /// The response as it was announced. Clients insist that its id stays.
    created: Value,
    /// The items that the client has.
    shown: Vec<Value>,
    sent: usize,
    reply: Partial,
    /// Those that the client has of the last reply's items, and that reply's last event.
    closing: (Vec<Passed>, Value),
}

#[derive(Default)]
struct Partial {
    passed: Vec<Passed>,
    /// From the first call on, items are held, so that their order stays.
    is_holding: bool,
    done: Vec<Value>,
    ending: Value,
}

struct Passed {
    index: Value,
    id: Value,
    shown_as: usize,
}

impl ResponsesStream {
    fn numbered(&mut self, mut event: Value) -> Value {
        set(&mut event, "sequence_number", self.sent);
        self.sent += 1;
        event
    }

    /// The client's index for the item that an event is about. Some servers give only the item's id.
    fn place_of(&self, event: &Value) -> Option<usize> {
        let id = event.get("item_id").unwrap_or(&event["item"]["id"]);
        let is_it = |item: &&Passed| match &event["output_index"] {
            index if index.is_null() || item.index.is_null() => item.id == *id,
            index => item.index == *index,
        };
        self.reply.passed.iter().rev().find(is_it).map(|item| item.shown_as)
    }

    fn add_item(&mut self, event: &Value) -> Option<usize> {
        let (item, shown_as) = (&event["item"], self.shown.len());
        self.reply.is_holding |= !Responses::is_passive(item);
        (!self.reply.is_holding).then(|| {
            self.reply.passed.push(Passed {
                index: event["output_index"].clone(),
                id: item["id"].clone(),
                shown_as,
            });
            self.shown.push(item.clone());
            shown_as
        })
    }

    fn finish_item(&mut self, event: &Value) -> Option<usize> {
        let item = &event["item"];
        self.reply.done.push(item.clone());
        let place = self.place_of(event).filter(|_| Responses::is_passive(item))?;
        self.shown[place] = item.clone();
        Some(place)
    }
}

impl Stream for ResponsesStream {
    fn take(&mut self, mut event: Value) -> Result<Option<Value>, Fault> {
        let place = match kind(&event) {
            "response.created" | "response.queued" | "response.in_progress" => {
                let mut response = event["response"].clone();
                set(&mut response, "output", json!([]));
                if self.created.is_null() {
                    self.created = response.clone();
                }
                set(&mut event, "response", response);
                // Only the first reply's go on.
                return Ok(self.closing.1.is_null().then(|| self.numbered(event)));
            }
            "response.completed" | "response.incomplete" => {
                self.reply.ending = event;
                return Ok(None);
            }
            "error" | "response.failed" => {
                let flat =
                    json!({"type": "server_error", "code": event["code"], "message": event["message"]});
                let error = if kind(&event) == "error" { &flat } else { &event["response"]["error"] };
                let fault = Fault::reported(StatusCode::OK, &json!({"error": error}));
                return Err(fault.unwrap_or_else(|| Fault::upstream("the response failed")));
            }
            "response.output_item.added" => self.add_item(&event),
            "response.output_item.done" => self.finish_item(&event),
            other if PART_EVENTS.contains(&other) => self.place_of(&event),
            _ => None,
        };
        Ok(place.map(|place| {
            set(&mut event, "output_index", place);
            self.numbered(event)
        }))
    }

    fn has_ended(&self) -> bool {
        !self.reply.ending.is_null()
    }

    fn whole(&mut self) -> Option<Value> {
        let Partial { passed, done, mut ending, .. } = mem::take(&mut self.reply);
        let mut response = take(&mut ending, "response");
        // Some servers do not repeat the items at the end.
        if list(&response["output"]).is_empty() {
            set(&mut response, "output", done);
        }
        self.closing = (passed, ending);
        Some(response).filter(Value::is_object)
    }

    fn close(&mut self, reply: &mut Value, notice: Option<&str>) -> Vec<Value> {
        let ((passed, mut ending), mut events) = (mem::take(&mut self.closing), Vec::new());
        let items = into_list(take(reply, "output"));
        let own = items.len().saturating_sub(usize::from(notice.is_some()));
        let mut passed = passed.iter().peekable();
        for (at, item) in items.into_iter().enumerate() {
            // By their order, since some gateways give an item another id in each event.
            let is_shown = |next: &&Passed| at < own && kind(&self.shown[next.shown_as]) == kind(&item);
            match passed.next_if(is_shown) {
                Some(&Passed { shown_as, .. }) => self.shown[shown_as] = item,
                None => {
                    events.extend(events_of(&item, self.shown.len()));
                    self.shown.push(item);
                }
            }
        }
        set(reply, "output", self.shown.clone());
        if !self.created["id"].is_null() {
            set(reply, "id", self.created["id"].clone());
        }
        set(&mut ending, "response", reply.clone());
        events.into_iter().chain([ending]).map(|event| self.numbered(event)).collect()
    }

    /// Some clients look for an `error` object, some for its fields in the event, and some for a failed response.
    fn fail(&mut self, body: Value) -> Vec<Value> {
        let error = &body["error"];
        let (code, message) = (error["code"].as_str().unwrap_or("server_error"), &error["message"]);
        let mut events =
            vec![json!({"type": "error", "code": code, "message": message, "param": null, "error": error})];
        if self.created.is_object() {
            let mut response = self.created.clone();
            let failure = json!({"status": "failed", "error": {"code": code, "message": message}, "output": self.shown});
            update(&mut response, &failure);
            events.push(json!({"type": "response.failed", "response": response}));
        }
        events.into_iter().map(|event| self.numbered(event)).collect()
    }

    fn text_in<'a>(&self, event: &'a Value) -> &'a str {
        let is_text = matches!(kind(event), "response.output_text.delta" | "response.refusal.delta");
        if is_text { text(event, "delta") } else { "" }
    }
}

/// The events of one whole item.
fn events_of(item: &Value, index: usize) -> Vec<Value> {
    let (mut begun, mut middle) = (item.clone(), Vec::new());
    let mut add = |name: &str, fields: Value| {
        let mut event =
            json!({"type": format!("response.{name}"), "item_id": text(item, "id"), "output_index": index});
        update(&mut event, &fields);
        middle.push(event);
    };
    match kind(item) {
        "message" => {
            set(&mut begun, "content", json!([]));
            for (at, part) in list(&item["content"]).iter().enumerate() {
                let (name, key) =
                    if kind(part) == "refusal" { ("refusal", "refusal") } else { ("output_text", "text") };
                let mut empty = part.clone();
                set(&mut empty, key, "");
                add("content_part.added", json!({"content_index": at, "part": empty}));
                add(
                    &format!("{name}.delta"),
                    json!({"content_index": at, "delta": part[key], "logprobs": []}),
                );
                add(&format!("{name}.done"), json!({"content_index": at, key: part[key], "logprobs": []}));
                add("content_part.done", json!({"content_index": at, "part": part}));
            }
        }
        "reasoning" => {}
        call => {
            let key = if call == "function_call" { "arguments" } else { "input" };
            set(&mut begun, key, "");
            add(&format!("{call}_{key}.delta"), json!({"delta": item[key]}));
            add(&format!("{call}_{key}.done"), json!({"name": item["name"], key: item[key]}));
        }
    }
    if begun["status"].is_string() {
        set(&mut begun, "status", "in_progress");
    }
    let added = json!({"type": "response.output_item.added", "output_index": index, "item": begun});
    let done = json!({"type": "response.output_item.done", "output_index": index, "item": item});
    [added].into_iter().chain(middle).chain([done]).collect()
}
