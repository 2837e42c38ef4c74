//! The items of OpenAI's Responses API. One of an unknown type may be an action, so it is a broken call.

use std::collections::HashMap;

use serde_json::Value;
use tiltyard_input::{Flaw, typed};
use tiltyard_trace::{Call, Message};

use crate::json::{Json, Object};
use crate::pairing::{Entry, unpaired};
use crate::tools::{self, Tools};
use crate::{blocks, calls, content, messages};

/// The calls of built-in tools. A tool is named after its type, less `_call`.
const BUILT_IN: [&str; 13] = [
    "apply_patch_call",
    "clock_call",
    "code_interpreter_call",
    "computer_call",
    "file_search_call",
    "image_generation_call",
    "local_shell_call",
    "program",
    "shell_call",
    "tool_search_call",
    "video_metadata_call",
    "video_read_call",
    "web_search_call",
];

/// These hold no action, and no words that can be read as anyone's.
const INERT: [&str; 6] = [
    "compaction",
    "compaction_trigger",
    "current_time_reminder",
    "mcp_approval_response",
    "reasoning",
    "reasoning_deadline",
];

/// What a built-in call records besides its arguments.
const BOOKKEEPING: [&str; 9] = [
    "status",
    "id",
    "caller",
    "created_by",
    "environment",
    "execution",
    "fingerprint",
    "container_id",
    "pending_safety_checks",
];

/// Whether only the Responses API has items such as this.
pub fn recognises(item: &Json) -> bool {
    let kind = item.str_at("type");
    let is_typed_text = |part: &Json| matches!(part.str_at("type"), "input_text" | "output_text");
    BUILT_IN.contains(&kind)
        || matches!(kind, "function_call" | "custom_tool_call" | "mcp_call" | "mcp_approval_request")
        || kind.ends_with("_call_output")
        || item.items_at("content").iter().any(is_typed_text)
}

/// One message or item of any provider's, on its own. Its ids stay as they were written.
pub fn read_item(item: &Value) -> Result<Vec<Message>, Flaw> {
    let mut transcript = Transcript::default();
    transcript.add_item(typed(item)?)?;
    Ok(transcript.entries.into_iter().map(unpaired).collect())
}

/// A conversation that is being read.
#[derive(Default)]
pub struct Transcript {
    pub entries: Vec<Entry>,
    pub tools: Tools,
    /// The MCP calls that awaited approval, by id. Each is recorded again when it runs.
    asked: HashMap<String, Call>,
}

impl Transcript {
    /// Chat messages are items too.
    pub fn add_items(&mut self, items: Json) -> Result<(), Flaw> {
        items.each(|item| self.add_item(item)).map(drop)
    }

    fn add_item(&mut self, item: Json) -> Result<(), Flaw> {
        let kind = item.str_at("type");
        if kind.is_empty() && !item.has("role") {
            item.check_case(&["role", "type"])?;
        }
        if matches!(kind, "" | "message") || (item.has("role") && kind != "additional_tools") {
            return messages::read(item).map(|entries| self.entries.extend(entries));
        }
        let mut item = item.object()?;
        let kind = item.text("type")?;
        let id = item.first_text(&["call_id", "id"])?;
        match &*kind {
            kind if INERT.contains(&kind) => {}
            "item_reference" if id.starts_with("msg_") || id.starts_with("rs_") => {}
            "additional_tools" | "configuration_update" | "mcp_list_tools" => self.take_tools(&mut item)?,
            "function_call" | "custom_tool_call" => {
                let (name, arguments) = match &*kind {
                    "function_call" => (item.text("name")?, item.optional("arguments", Ok)?),
                    _ => calls::take_custom(&mut item)?,
                };
                let tool = tools::qualified(&item.text("namespace")?, name);
                // One that was broken off may not have got to its arguments.
                let is_unfinished = matches!(&*item.text("status")?, "incomplete" | "in_progress");
                self.add_call(if is_unfinished { calls::traced } else { calls::new }(id, tool, arguments));
            }
            "mcp_call" | "mcp_approval_request" => self.add_mcp_call(&kind, id, item)?,
            kind if BUILT_IN.contains(&kind) => self.add_built_in(kind, id, item)?,
            kind if kind.ends_with("_output") && !id.is_empty() => self.add_output(id, item)?,
            "item_reference" => {
                let why = "it refers to a stored item, which may be a call";
                self.add_call(calls::broken(id.clone(), kind, id, why));
            }
            _ => {
                let why = format!("the item type `{kind}` is not known");
                self.add_call(calls::broken(id, kind, Json::Object(without_nulls(item)).to_string(), why));
            }
        }
        Ok(())
    }

    /// A call joins the text and the calls just before it in one turn.
    fn add_call(&mut self, call: Call) {
        content::append(&mut self.entries, Entry::call(call));
    }

    fn take_tools(&mut self, item: &mut Object) -> Result<(), Flaw> {
        let server = item.text("server_label")?;
        self.tools.is_partial = true;
        item.optional("tools", |list| self.tools.read_list(&server, list)).map(drop)
    }

    fn add_mcp_call(&mut self, kind: &str, id: String, mut item: Object) -> Result<(), Flaw> {
        let tool = tools::qualified(&item.text("server_label")?, item.text("name")?);
        let id = item.optional("approval_request_id", Json::text)?.unwrap_or(id);
        let call = calls::new(id.clone(), tool, item.optional("arguments", Ok)?);
        if kind == "mcp_approval_request" {
            self.asked.insert(id, call.clone());
            self.add_call(call);
            return Ok(());
        }
        if self.asked.remove(&id).as_ref() != Some(&call) {
            self.add_call(call);
        }
        self.entries.extend(blocks::take_outcome(&mut item, id, &["output"])?);
        Ok(())
    }

    fn add_built_in(&mut self, kind: &str, id: String, mut item: Object) -> Result<(), Flaw> {
        // A generated image is its `result`.
        item.discard(&["result"]);
        let outcome = blocks::take_outcome(&mut item, id.clone(), &["results", "outputs"])?;
        item.discard(&BOOKKEEPING);
        let mut item = without_nulls(item);
        let arguments = match &item.0[..] {
            [] if kind != "clock_call" => None,
            [(key, only)] if key == "arguments" || matches!(only, Json::Object(_)) => {
                item.0.pop().map(|(_, only)| only)
            }
            _ => Some(Json::Object(item)),
        };
        self.add_call(calls::new(id, kind.trim_end_matches("_call").to_owned(), arguments));
        self.entries.extend(outcome);
        Ok(())
    }

    fn add_output(&mut self, id: String, mut item: Object) -> Result<(), Flaw> {
        item.check_case(&["tools"])?;
        if item.names("tools") {
            self.take_tools(&mut item)?;
        }
        let failed = item.text("status")? == "failed";
        let output = item.first(&["output", "result"])?.map(content::read_blocks);
        self.entries.push(Entry::result(id, output.unwrap_or_default(), failed));
        Ok(())
    }
}

fn without_nulls(mut item: Object) -> Object {
    item.0.retain(|(_, value)| !matches!(value, Json::Null));
    item
}
