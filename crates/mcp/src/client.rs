//! A small blocking client, for commands that call servers themselves. It checks nothing.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tiltyard_input::Problem;
use tiltyard_trace::{Args, ToolResult, ToolSpec};

use crate::servers::Server;
use crate::upstream::{Asker, Greeted, Hello, Loss, Stray, Upstream};
use crate::wire::{Era, Fault, Message, Object, object, text_at};
use crate::{headers, names};

const CALL_PATIENCE: Duration = Duration::from_secs(300);

/// Dropping it ends the servers that it started.
pub struct Client {
    upstreams: Vec<Upstream>,
    tools: Vec<Tool>,
}

struct Tool {
    shown: String,
    upstream: usize,
    definition: Value,
}

impl Client {
    /// Connects in either era, and lists every tool.
    pub fn connect(servers: &[Server]) -> Result<Self, Problem> {
        let refuse: Stray = Arc::new(|link, message| {
            if let Message::Request(request) = message {
                link.post(Message::Reply { id: request.id, answer: Err(Fault::no_method(&request.method)) });
            }
        });
        let upstreams = Upstream::connect_all(servers, &Hello::new(Era::Legacy, None, None), &refuse)?;
        let list = |upstream: &Upstream| Ok(upstream.live()?.list("tools/list", "tools")?.0);
        let lists = upstreams.iter().map(list).collect::<Result<Vec<_>, Loss>>()?;
        let server_names: Vec<&str> = servers.iter().map(|server| &*server.name).collect();
        let mut tools = Vec::new();
        for (upstream, list) in lists.iter().enumerate() {
            for (definition, name) in list.iter().filter_map(|tool| Some((tool, tool["name"].as_str()?))) {
                let holders = lists.iter().filter(|list| list.iter().any(|other| other["name"] == name));
                let shown = names::shown(name, server_names[upstream], &server_names, holders.count() > 1);
                tools.push(Tool { shown, upstream, definition: definition.clone() });
            }
        }
        Ok(Self { upstreams, tools })
    }

    /// Under the names that the proxy gives them.
    pub fn tools(&self) -> Vec<ToolSpec> {
        self.tools.iter().map(|tool| spec_of(&tool.shown, &tool.definition)).collect()
    }

    /// A refusal by the server is a result with `is_error`. After a `Problem` the call may or may not have run.
    pub fn call(&self, tool: &str, args: &Args) -> Result<ToolResult, Problem> {
        let is_qualified = |known: &&Tool| {
            let own = known.definition["name"].as_str().unwrap_or_default();
            names::qualified(&self.upstreams[known.upstream].server.name, own) == tool
        };
        let found = self.tools.iter().find(|known| known.shown == tool);
        let Some(found) = found.or_else(|| self.tools.iter().find(is_qualified)) else {
            return Ok(ToolResult { content: format!("no server has a tool `{tool}`"), is_error: true });
        };
        Ok(call(&*self.upstreams[found.upstream].live()?, &found.definition, args, CALL_PATIENCE)?)
    }
}

impl From<Loss> for Problem {
    fn from(loss: Loss) -> Self {
        Self::new("", loss.why, "check that the server runs, and its command or address")
    }
}

/// A call that no agent is party to.
pub(crate) fn call(
    server: &Greeted,
    tool: &Value,
    args: &Args,
    patience: Duration,
) -> Result<ToolResult, Loss> {
    let params = object(json!({"name": tool["name"], "arguments": args}));
    let headers = headers::of_arguments(&tool["inputSchema"], Some(args));
    match server.request("tools/call", params, &headers, Asker::Tiltyard).answer(patience)? {
        Err(fault) => Ok(ToolResult { content: fault.message, is_error: true }),
        Ok(result) if matches!(text_at(&result, "resultType"), "" | "complete") => {
            Ok(ToolResult { content: text_of(&result), is_error: is_error(&result) })
        }
        Ok(_) => Err(server.link.loss("wants further input or polling, which only an agent can give", true)),
    }
}

pub(crate) fn is_error(result: &Object) -> bool {
    result.get("isError").is_some_and(|flag| flag == true)
}

/// Its text, or else its structured content.
pub(crate) fn text_of(result: &Object) -> String {
    let blocks = result.get("content").and_then(Value::as_array).into_iter().flatten();
    let texts: Vec<&str> =
        blocks.filter_map(|block| block["text"].as_str().or(block["resource"]["text"].as_str())).collect();
    match result.get("structuredContent") {
        Some(structured) if texts.is_empty() => structured.to_string(),
        _ => texts.join("\n"),
    }
}

pub(crate) fn spec_of(shown: &str, tool: &Value) -> ToolSpec {
    let schema = tool.get("inputSchema").filter(|schema| !schema.is_null());
    let schema = schema.cloned().unwrap_or_else(|| json!({"type": "object"}));
    let annotations = serde_json::from_value(tool["annotations"].clone()).unwrap_or_default();
    let returns = tool.get("outputSchema").filter(|schema| schema.is_object()).cloned().map(Into::into);
    ToolSpec {
        annotations,
        returns,
        ..ToolSpec::new(shown, tool["description"].as_str().unwrap_or_default(), schema)
    }
}
