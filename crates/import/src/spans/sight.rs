//! What one span saw: a model's prompt and answer, or a tool's run.

use std::mem;

use tiltyard_input::Flaw;
use tiltyard_trace::{Call, ToolResult};

use super::attributes::Attributes;
use super::conversation;
use super::span::Span;
use crate::content::{self, Role};
use crate::json::{Json, Object};
use crate::pairing::Entry;
use crate::tools::Tools;
use crate::{blocks, calls, unread};

/// Google's Agent Development Kit keeps its content under names of its own.
const ADK_REQUEST: &str = "gcp.vertex.agent.llm_request";
const ADK_RESPONSE: &str = "gcp.vertex.agent.llm_response";
const ADK_ARGUMENTS: &str = "gcp.vertex.agent.tool_call_args";
const ADK_RESULT: &str = "gcp.vertex.agent.tool_response";

pub enum Sight {
    Model(Exchange),
    Agent(Exchange),
    Tool {
        call: Call,
        result: Option<ToolResult>,
    },
    /// The texts that a retriever found.
    Documents(Vec<String>),
    /// A step of a framework, and what it was asked. The outermost may have the user's request.
    Chain {
        request: String,
    },
    Nothing,
}

#[derive(Default)]
pub struct Exchange {
    pub input: Vec<Entry>,
    pub output: Vec<Entry>,
    /// The model called a tool, or may have, and `output` does not show the call.
    pub hides_call: bool,
    /// Why some of the messages could not be read.
    pub unread: Option<Flaw>,
}

pub fn read(span: &mut Span, tools: &mut Tools) -> Sight {
    let operation = span.attributes.text(&["openinference.span.kind"]).to_ascii_lowercase();
    let gen_ai = span.attributes.text(&["gen_ai.operation.name"]);
    let is = |names: &[&str]| names.contains(&&*operation) || names.contains(&&*gen_ai);
    let attributes = &mut span.attributes;
    let is_unmarked = operation.is_empty() && gen_ai.is_empty();
    let is_tool = is(&["tool", "execute_tool"])
        || attributes.text(&["mcp.method.name"]) == "tools/call"
        || (is_unmarked && attributes.has("gen_ai.tool.name"));
    let names_model =
        ["gen_ai.request.model", "gen_ai.system", "gen_ai.provider.name", "gen_ai.input.messages"];
    if is_tool {
        read_tool(span, tools)
    } else if is(&["llm", "chat", "text_completion", "generate_content", "call_llm"]) {
        Sight::Model(read_exchange(span, tools, true))
    } else if is(&["invoke_agent", "invoke_workflow"]) {
        Sight::Agent(read_exchange(span, tools, false))
    } else if is(&["retriever"]) {
        let found = attributes.take_list("retrieval.documents").into_iter();
        Sight::Documents(found.map(|document| document.text(&["document.content"])).collect())
    } else if is(&["agent", "chain"]) {
        Sight::Chain { request: read_request(attributes) }
    } else if attributes.has("gen_ai.output.messages")
        || (is_unmarked
            && attributes.text(&["llm.request.type"]) != "embedding"
            && names_model.iter().any(|name| attributes.has(name)))
    {
        Sight::Model(read_exchange(span, tools, true))
    } else {
        Sight::Nothing
    }
}

fn read_tool(span: &mut Span, tools: &mut Tools) -> Sight {
    let attributes = &mut span.attributes;
    let mut tool = attributes.text(&["gen_ai.tool.name", "tool.name", "tool_call.function.name"]);
    if tool.is_empty() {
        tool =
            span.name.trim_start_matches("execute_tool").trim_start_matches("tools/call").trim().to_owned();
    }
    // The kit sums up calls that ran side by side in one more span.
    if tool == "(merged tools)" {
        return Sight::Nothing;
    }
    tools.describe(&tool, attributes.text(&["gen_ai.tool.description", "tool.description"]));

    // With capture off, the kit writes `{}` for both the arguments and the result.
    if matches!(&*attributes.text(&[ADK_RESULT]), "" | "{}") {
        attributes.take(&[ADK_RESULT]);
        if attributes.text(&[ADK_ARGUMENTS]) == "{}" {
            attributes.take(&[ADK_ARGUMENTS]);
        }
    }
    let arguments = attributes.take(&[
        "gen_ai.tool.call.arguments",
        "gen_ai.tool.args",
        "tool_arguments",
        "tool_call.function.arguments",
        ADK_ARGUMENTS,
        "input.value",
    ]);
    let output =
        attributes.take(&["gen_ai.tool.call.result", "gen_ai.output", "tool_response", "output.value"]);
    let mut result =
        output.or_else(|| attributes.take(&[ADK_RESULT]).map(Json::unquoted)).map(blocks::read_output);
    if let Some(error) = span.error.clone() {
        result = Some(ToolResult { content: result.map_or(error, |result| result.content), is_error: true });
    }
    let id = attributes.text(&["gen_ai.tool.call.id", "tool_call.id", "tool.id"]);
    Sight::Tool { call: calls::traced(id, tool, arguments), result }
}

fn read_exchange(span: &mut Span, tools: &mut Tools, is_model: bool) -> Exchange {
    let mut exchange = Exchange::default();
    let attributes = &mut span.attributes;
    let (mut told, mut answered) = (Vec::new(), Vec::new());
    for (name, event) in mem::take(&mut span.events) {
        if name == "gen_ai.choice" {
            answered.push(conversation::read_event(&name, event));
        } else if name.starts_with("gen_ai.") && name.ends_with(".message") {
            told.push(conversation::read_event(&name, event));
        } else if name.starts_with("gen_ai.") {
            attributes.add_missing(event);
        }
    }
    let mut request =
        attributes.take(&[ADK_REQUEST]).and_then(|body| body.unquoted().object().ok()).unwrap_or_default();
    let mut config =
        exchange.take(&mut request, "config").and_then(|config| config.object().ok()).unwrap_or_default();
    take_definitions(attributes, &mut config, tools);

    let system = attributes.take(&["gen_ai.system_instructions"]).map(Json::unquoted);
    if let Some(system) = system.or_else(|| exchange.take(&mut config, "system_instruction")) {
        exchange.input = exchange.keep([conversation::read_parts(system, Role::System)]);
    }
    let reasons = attributes.text(&[
        "gen_ai.response.finish_reasons",
        "gen_ai.completion.0.finish_reason",
        "llm.finish_reason",
    ]);
    let response = attributes.take(&[ADK_RESPONSE]).and_then(|body| body.unquoted().object().ok());
    let response = response.and_then(|mut response| exchange.take(&mut response, "content"));

    if let Some(input) = take_messages(attributes, &INPUT, exchange.take(&mut request, "contents"), is_model)
    {
        told = vec![input];
    }
    if let Some(output) = take_messages(attributes, &OUTPUT, response, is_model) {
        answered = vec![output];
    }
    let is_unread = answered.iter().any(Result::is_err);
    let input = exchange.keep(told);
    exchange.input.extend(input);
    exchange.output = exchange.keep(answered);
    // A model may answer with JSON that looks like anyone's messages.
    exchange.output.retain(|entry| !is_model || !matches!(entry, Entry::User(_) | Entry::System(_)));

    let has_markup =
        |entry: &Entry| matches!(entry, Entry::Agent { text, .. } if unread::has_call_markup(text));
    exchange.hides_call = is_model
        && exchange.output.iter().all(|entry| entry.calls().is_empty())
        && (is_unread
            || reasons.contains("tool")
            || reasons.contains("function_call")
            || exchange.output.iter().any(has_markup));
    exchange
}

impl Exchange {
    /// The value under this key of a body. The first flaw is noted.
    fn take(&mut self, body: &mut Object, key: &str) -> Option<Json> {
        body.optional(key, Ok).unwrap_or_else(|flaw| {
            self.unread.get_or_insert(flaw);
            None
        })
    }

    /// The entries that could be read. The first flaw is noted.
    fn keep(&mut self, read: impl IntoIterator<Item = Result<Vec<Entry>, Flaw>>) -> Vec<Entry> {
        let mut note = |flaw| {
            self.unread.get_or_insert(flaw);
            Vec::new()
        };
        read.into_iter().flat_map(|entries| entries.unwrap_or_else(&mut note)).collect()
    }
}

/// The names under which the conventions keep one side of an exchange.
struct Side {
    speaker: Role,
    whole: &'static str,
    flat: [&'static str; 2],
    /// Looser forms, for when there is nothing better.
    last_resorts: &'static [&'static str],
}

const INPUT: Side = Side {
    speaker: Role::User,
    whole: "gen_ai.input.messages",
    flat: ["llm.input_messages", "gen_ai.prompt"],
    last_resorts: &["gen_ai.prompt", "input.value"],
};

const OUTPUT: Side = Side {
    speaker: Role::Agent,
    whole: "gen_ai.output.messages",
    flat: ["llm.output_messages", "gen_ai.completion"],
    last_resorts: &["gen_ai.completion", "gen_ai.output", "output.value"],
};

fn take_messages(
    attributes: &mut Attributes,
    side: &Side,
    in_body: Option<Json>,
    is_model: bool,
) -> Option<Result<Vec<Entry>, Flaw>> {
    if let Some(messages) = attributes.take(&[side.whole]).or(in_body) {
        return Some(conversation::read_structured(messages, side.speaker));
    }
    match side.flat.iter().map(|name| attributes.take_list(name)).find(|messages| !messages.is_empty()) {
        Some(messages) => Some(conversation::read_flat(messages, side.speaker)),
        None => attributes
            .take(side.last_resorts)
            .filter(|_| is_model)
            .map(|value| conversation::read(value, side.speaker)),
    }
}

/// A definition that cannot be read costs only its schema, so it is passed over.
fn take_definitions(attributes: &mut Attributes, config: &mut Object, tools: &mut Tools) {
    let mut found = Vec::new();
    if let Some(Json::List(listed)) = attributes.take(&["gen_ai.tool.definitions"]).map(Json::unquoted) {
        found = listed;
    }
    found.extend(
        attributes.take_list("llm.tools").iter_mut().filter_map(|tool| tool.take(&["tool.json_schema"])),
    );
    found.extend(
        attributes
            .take_list("llm.request.functions")
            .into_iter()
            .map(|tool| Json::Object(tool.into_object())),
    );
    let declared = config.each("tools", |group| group.object()?.each("function_declarations", Ok));
    found.extend(declared.into_iter().flatten().flatten().map(|mut tool| {
        lower_types(&mut tool);
        tool
    }));
    for tool in found {
        tools.read("", tool.unquoted()).ok();
    }
}

/// Gemini writes a schema's types in capitals.
fn lower_types(schema: &mut Json) {
    match schema {
        Json::List(items) => items.iter_mut().for_each(lower_types),
        Json::Object(Object(fields)) => fields.iter_mut().for_each(|(key, value)| match value {
            Json::Text(kind) if key == "type" => kind.make_ascii_lowercase(),
            value => lower_types(value),
        }),
        _ => {}
    }
}

/// What a chain was asked, where that is plainly one request; else empty.
fn read_request(attributes: &mut Attributes) -> String {
    if attributes.text(&["llm.input_messages.0.message.role"]) == "user" {
        return attributes.text(&["llm.input_messages.0.message.content"]);
    }
    match attributes.take(&["input.value"]).map(Json::unquoted) {
        Some(Json::Text(text)) if !text.starts_with(['{', '[']) => text,
        Some(input) => {
            let messages =
                input.items_at("messages").iter().map(|message| message.get("kwargs").unwrap_or(message));
            let asked = messages
                .filter(|message| message.str_at("role") == "user" || message.str_at("type") == "human");
            let named = ["input", "query", "question", "task"].map(|key| input.str_at(key));
            content::join(
                named.into_iter().chain(asked.map(|message| message.str_at("content"))).map(str::to_owned),
            )
        }
        None => String::new(),
    }
}
