//! A stream of Anthropic's Messages.

use std::mem;

use serde_json::{Value, json};
use tiltyard_import::read_strictly;

use super::Stream;
use crate::apis::Messages;
use crate::fault::Fault;
use crate::json::{extend, into_list, kind, list, set, take, text, update};

#[derive(Default)]
pub struct MessagesStream {
    has_started: bool,
    /// How many blocks the client has.
    shown: usize,
    reply: Partial,
    /// How many of the last reply's blocks the client has, and that reply's `message_delta` and `message_stop`.
    closing: (usize, Value, Value),
}

#[derive(Default)]
struct Partial {
    message: Value,
    blocks: Vec<Block>,
    ending: Value,
    stop: Value,
}

struct Block {
    index: Value,
    /// Its index at the client. From the first call on, blocks are held, so that their order stays.
    shown_as: Option<usize>,
    content: Value,
    arguments: String,
}

impl Block {
    /// Gives whether the client may have the delta too.
    fn add(&mut self, delta: &Value) -> bool {
        let mut fields = delta.clone();
        take(&mut fields, "type");
        match kind(delta) {
            "text_delta" | "thinking_delta" if Messages::is_passive(&self.content) => {
                extend(&mut self.content, fields)
            }
            "signature_delta" => set(&mut self.content, "signature", delta["signature"].clone()),
            "citations_delta" => extend(&mut self.content, json!({"citations": [delta["citation"]]})),
            "input_json_delta" => {
                self.arguments.push_str(text(delta, "partial_json"));
                return false;
            }
            _ => return false,
        }
        true
    }

    /// Arguments that are no object stay text, and make a broken call.
    fn whole(mut self) -> Value {
        if kind(&self.content) == "tool_use" && !self.arguments.trim().is_empty() {
            let input = read_strictly(self.arguments.as_bytes(), 0).ok().filter(Value::is_object);
            set(&mut self.content, "input", input.unwrap_or(Value::String(self.arguments)));
        }
        self.content
    }
}

impl MessagesStream {
    fn begin_block(&mut self, index: Value, content: Value, may_show: bool) {
        let follows_shown = self.reply.blocks.last().is_none_or(|last| last.shown_as.is_some());
        let shown_as = (may_show && follows_shown && Messages::is_passive(&content)).then_some(self.shown);
        self.shown += usize::from(shown_as.is_some());
        self.reply.blocks.push(Block { index, shown_as, content, arguments: String::new() });
    }
}

impl Stream for MessagesStream {
    fn take(&mut self, mut event: Value) -> Result<Option<Value>, Fault> {
        match kind(&event) {
            "ping" => return Ok(Some(event)),
            "message_start" => {
                let mut message = event["message"].clone();
                for (index, block) in into_list(take(&mut message, "content")).into_iter().enumerate() {
                    self.begin_block(index.into(), block, false);
                }
                set(&mut message, "content", json!([]));
                set(&mut event, "message", message.clone());
                self.reply.message = message;
                return Ok((!mem::replace(&mut self.has_started, true)).then_some(event));
            }
            "message_delta" => {
                let mut usage = Some(take(&mut self.reply.message, "usage"))
                    .filter(Value::is_object)
                    .unwrap_or(json!({}));
                update(&mut usage, &event["usage"]);
                update(&mut self.reply.message, &event["delta"]);
                set(&mut self.reply.message, "usage", usage);
                self.reply.ending = event;
                return Ok(None);
            }
            "message_stop" => {
                self.reply.stop = event;
                return Ok(None);
            }
            "content_block_start" => {
                self.begin_block(event["index"].clone(), event["content_block"].clone(), true)
            }
            "content_block_delta" | "content_block_stop" => {}
            _ => return Ok(None),
        }
        // A call that starts under a used index takes that index over.
        let block = self.reply.blocks.iter_mut().rev().find(|block| block.index == event["index"]);
        let block = block.ok_or_else(|| Fault::unreadable("an event belongs to no block"))?;
        let may_pass = kind(&event) != "content_block_delta" || block.add(&event["delta"]);
        Ok(block.shown_as.filter(|_| may_pass).map(|index| {
            set(&mut event, "index", index);
            event
        }))
    }

    fn has_ended(&self) -> bool {
        !self.reply.stop.is_null()
    }

    fn whole(&mut self) -> Option<Value> {
        let Partial { mut message, blocks, ending, stop } = mem::take(&mut self.reply);
        let has_ended = !stop.is_null();
        self.closing = (blocks.iter().filter(|block| block.shown_as.is_some()).count(), ending, stop);
        set(&mut message, "content", blocks.into_iter().map(Block::whole).collect::<Value>());
        has_ended.then_some(message)
    }

    fn close(&mut self, reply: &mut Value, _notice: Option<&str>) -> Vec<Value> {
        let (passed, ending, stop) = mem::take(&mut self.closing);
        let held = list(&reply["content"]).iter().skip(passed).zip(self.shown..);
        let mut events: Vec<Value> =
            held.flat_map(|(block, index)| events_of(block.clone(), index)).collect();
        let mut last = json!({"type": "message_delta"});
        update(&mut last, &ending);
        let mut delta = json!({"stop_reason": null, "stop_sequence": null});
        update(&mut delta, &ending["delta"]);
        take(&mut delta, "content");
        set(&mut delta, "stop_reason", reply["stop_reason"].clone());
        set(&mut last, "delta", delta);
        set(&mut last, "usage", reply["usage"].clone());
        events.extend([last, stop]);
        events
    }

    fn text_in<'a>(&self, event: &'a Value) -> &'a str {
        text(&event[if kind(event) == "content_block_start" { "content_block" } else { "delta" }], "text")
    }
}

/// The events of one whole block.
fn events_of(mut block: Value, index: usize) -> Vec<Value> {
    let keys: &[&str] = match kind(&block) {
        "text" => &["text"],
        "thinking" => &["thinking", "signature"],
        _ => &[],
    };
    let mut deltas = Vec::new();
    for &key in keys {
        deltas.push(json!({"type": format!("{key}_delta"), key: text(&block, key)}));
        set(&mut block, key, "");
    }
    if kind(&block) == "tool_use" {
        deltas.push(json!({"type": "input_json_delta", "partial_json": block["input"].to_string()}));
        set(&mut block, "input", json!({}));
    }
    let mut events = vec![json!({"type": "content_block_start", "index": index, "content_block": block})];
    events.extend(
        deltas.iter().map(|delta| json!({"type": "content_block_delta", "index": index, "delta": delta})),
    );
    events.push(json!({"type": "content_block_stop", "index": index}));
    events
}
