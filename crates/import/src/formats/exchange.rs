//! What passed to and from a model's API: a list of messages, a request, a response, or the last two together.
//!
//! OpenAI's two APIs and Anthropic's are read alike, since gateways log mixtures of them.

use std::path::Path;

use tiltyard_input::Flaw;
use tiltyard_trace::Labels;

use super::Format;
use crate::content::Role;
use crate::items::Transcript;
use crate::json::{Json, Object};
use crate::{Recording, blocks, content, items, messages, unread};

pub(super) const FORMAT: Format = Format {
    description: "requests, responses or message lists of OpenAI chat, OpenAI Responses or Anthropic Messages",
    recognises,
    read: |record, path| vec![read(record, path)],
};

/// Settings of a request whose values speak of calls, and hold none.
const SETTINGS: [&str; 6] =
    ["tool_choice", "context_management", "response_format", "output_config", "text", "usage"];

pub fn recognises(record: &Json) -> bool {
    match record {
        Json::List(items) => is_transcript(items),
        _ => {
            is_request(record)
                || is_response(record)
                || record.get("request").is_some_and(|request| is_request(request) || request.has("input"))
                || record.get("response").is_some_and(is_response)
        }
    }
}

/// Whether these are the messages of one conversation, and not records in their own right.
pub fn is_transcript(items: &[Json]) -> bool {
    let is_message = |item: &Json| item.has("role") || items::recognises(item);
    items.iter().any(|item| is_message(item) && !is_anthropic_response(item))
        && !items.iter().any(|item| !is_anthropic_response(item) && recognises(item))
}

fn is_request(record: &Json) -> bool {
    // With some other `output`, it is a row of a data set.
    let has_prompt =
        record.has("input") && if record.has("output") { is_response(record) } else { record.has("model") };
    record.has("messages") || has_prompt || is_transcript(record.items_at("input"))
}

fn is_response(record: &Json) -> bool {
    is_completion(record)
        || is_anthropic_response(record)
        || record.str_at("object") == "response"
        || is_transcript(record.items_at("output"))
}

fn is_completion(record: &Json) -> bool {
    record.items_at("choices").iter().any(|choice| choice.has("message") || choice.has("delta"))
}

fn is_anthropic_response(record: &Json) -> bool {
    record.str_at("type") == "message" && matches!(record, Json::Object(body) if body.names("stop_reason"))
}

fn read(record: Json, path: &Path) -> Result<Recording, Flaw> {
    let format = api_of(&record).unwrap_or("openai-chat");
    let (Transcript { mut entries, tools, .. }, error) = read_record(record)?;
    unread::flag_calls_in_text(&mut entries);
    Ok(Recording {
        labels: Labels { error, ..Labels::default() },
        tools: tools.finish(&entries),
        ..Recording::plain(path, format, entries)
    })
}

/// `None` when nothing tells the record from a chat completion's.
fn api_of(record: &Json) -> Option<&'static str> {
    if let Json::List(items) = record {
        return items.iter().find_map(api_of);
    }
    let is_anthropic = is_anthropic_response(record)
        || record.has("system")
        || record.items_at("tools").iter().any(|tool| tool.has("input_schema"))
        || record.items_at("content").iter().any(|block| blocks::is_anthropic(block.str_at("type")));
    let has_items = !record.has("messages") && (record.has("input") || record.has("output"));
    if is_anthropic {
        Some("anthropic")
    } else if has_items || items::recognises(record) {
        Some("openai-responses")
    } else {
        ["request", "messages", "response"].into_iter().find_map(|key| api_of(record.get(key)?))
    }
}

/// The conversation, and the error that the provider answered with.
pub fn read_record(record: Json) -> Result<(Transcript, Option<String>), Flaw> {
    let mut transcript = Transcript::default();
    if let Json::List(_) = record {
        return transcript.add_items(record).map(|()| (transcript, None));
    }
    let has_request = is_request(&record);
    if !has_request {
        record.check_case(&["request", "messages", "input"])?;
    }
    record.check_case(&["output", "choices"])?;
    if is_response(&record) && !has_request && !record.has("request") {
        return add_response(&mut transcript, record).map(|error| (transcript, error));
    }
    // Some logs have the fields of a request and of its response side by side.
    let (has_output, has_choices) = (is_transcript(record.items_at("output")), is_completion(&record));
    let mut record = record.object()?;
    if has_request {
        take_request(&mut transcript, &mut record)?;
    } else {
        record.optional("request", |request| {
            let mut request = request.object()?;
            take_request(&mut transcript, &mut request)?;
            unread::refuse_hidden_calls(&request)
        })?;
    }
    if has_output {
        record.required("output", |output| transcript.add_items(output))?;
    }
    if has_choices {
        record.required("choices", |choices| add_choice(&mut transcript, choices))?;
    }
    let error = record.optional("response", |response| add_response(&mut transcript, response))?;
    unread::refuse_hidden_calls(&record)?;
    Ok((transcript, error.flatten()))
}

fn take_request(transcript: &mut Transcript, request: &mut Object) -> Result<(), Flaw> {
    let key = request.first_key(&["messages", "input"])?.unwrap_or("messages");
    take_preamble(transcript, request)?;
    request.required(key, |conversation| match conversation {
        Json::List(items) if items.is_empty() && key == "messages" => {
            Err(Flaw::new("the transcript has no messages", "check how it was exported"))
        }
        _ if key == "messages" => {
            messages::read_all(conversation).map(|said| transcript.entries.extend(said))
        }
        Json::Text(prompt) => {
            transcript.entries.push(Role::User.says(prompt));
            Ok(())
        }
        items => transcript.add_items(items),
    })?;
    // In a request this only says which function the model must call.
    if request.get("function_call").is_some_and(|choice| !choice.has("arguments")) {
        request.discard(&["function_call"]);
    }
    request.discard(&SETTINGS);
    Ok(())
}

/// The system text and the tools, which a response of the Responses API repeats from its request.
fn take_preamble(transcript: &mut Transcript, body: &mut Object) -> Result<(), Flaw> {
    for key in ["system", "instructions"] {
        if transcript.entries.is_empty() {
            body.optional(key, |text| match &text {
                Json::List(items) if is_transcript(items) => transcript.add_items(text),
                _ => content::read(text, Role::System).map(|said| transcript.entries.extend(said)),
            })?;
        }
    }
    for key in ["tools", "functions"] {
        body.optional(key, |list| transcript.tools.read_list("", list))?;
    }
    transcript.tools.is_partial |= body.get("mcp_servers").is_some() || body.get("prompt").is_some();
    Ok(())
}

fn add_response(transcript: &mut Transcript, response: Json) -> Result<Option<String>, Flaw> {
    if response.has("role") {
        return messages::read(response).map(|said| transcript.entries.extend(said)).map(|()| None);
    }
    if !["choices", "output", "error"].iter().any(|key| response.has(key)) {
        response.check_case(&["role", "choices", "output", "error"])?;
        return Err(Flaw::new(
            "a response in this form is not supported",
            "give the whole body of a response, not a stream, or add the reply to the messages",
        ));
    }
    let mut response = response.object()?;
    take_preamble(transcript, &mut response)?;
    response.optional("choices", |choices| add_choice(transcript, choices))?;
    response.optional("output", |output| transcript.add_items(output))?;
    response.optional("error", |error| Ok(error.error_text()))
}

fn add_choice(transcript: &mut Transcript, choices: Json) -> Result<(), Flaw> {
    let choices = choices.each(|choice| choice.object()?.required("message", messages::read))?;
    if choices.len() > 1 {
        return Err(Flaw::new("the response has several choices", "keep the one that the agent acted on"));
    }
    transcript.entries.extend(choices.into_iter().flatten());
    Ok(())
}
