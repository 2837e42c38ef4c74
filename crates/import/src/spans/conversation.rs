//! The messages in a span, in each convention's spelling.

use tiltyard_input::{Flaw, VALUE_LIMIT, check_count};

use super::attributes::Attributes;
use crate::content::{self, Role};
use crate::formats::exchange;
use crate::json::{Json, Object};
use crate::pairing::Entry;
use crate::{calls, messages, unread};

/// Messages as JSON, or a body of a provider's API, or else the plain words of this speaker.
pub fn read(value: Json, speaker: Role) -> Result<Vec<Entry>, Flaw> {
    match value.unquoted() {
        Json::List(items) if items.iter().all(|item| item.has("role") && !item.has("type")) => {
            Ok(Json::List(items).each(read_message)?.into_iter().flatten().collect())
        }
        // any-agent's calls.
        Json::List(items) if items.iter().all(|item| item.has("tool.name")) => {
            let read = |call: Json| {
                let mut call = call.object()?;
                Ok(calls::traced(String::new(), call.text("tool.name")?, call.optional("tool.args", Ok)?))
            };
            Ok(vec![Entry::Agent { text: String::new(), calls: Json::List(items).each(read)? }])
        }
        body if exchange::recognises(&body) => Ok(exchange::read_record(body)?.0.entries),
        message if message.has("role") => read_message(message),
        Json::Text(text) if !looks_like_json(&text) => Ok(vec![speaker.says(text)]),
        Json::Text(_) => Err(not_json()),
        // An answer may be data. A prompt in some other form may mix anyone's words.
        data if speaker == Role::Agent && !unread::hides_call("", &data) => {
            Ok(vec![speaker.says(data.written())])
        }
        _ => Err(Flaw::new("they are in a form that is not supported", "record them as a list of messages")),
    }
}

/// Messages where the convention allows no plain words, so that text is the wreck of anyone's messages.
pub fn read_structured(value: Json, speaker: Role) -> Result<Vec<Entry>, Flaw> {
    match value.unquoted() {
        Json::Text(_) => Err(not_json()),
        messages => {
            let each =
                if let Json::List(items) = &messages { &items[..] } else { std::slice::from_ref(&messages) };
            each.iter().try_for_each(|message| message.check_case(&["role"]))?;
            read(messages, speaker)
        }
    }
}

fn not_json() -> Flaw {
    Flaw::new("they are cut short, or are not JSON", "record them whole, as JSON")
}

/// Tracers cut long attributes off, and some write Python's notation.
fn looks_like_json(text: &str) -> bool {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    matches!(&*start, "[{" | "{\"" | "{'")
}

pub fn read_message(message: Json) -> Result<Vec<Entry>, Flaw> {
    if !message.has("parts") {
        message.check_case(&["parts"])?;
        return messages::read(message);
    }
    let mut message = message.object()?;
    let role = read_role(&message.text("role")?)?;
    message.required("parts", |parts| read_parts(parts, role))
}

pub fn read_parts(parts: Json, role: Role) -> Result<Vec<Entry>, Flaw> {
    match parts {
        Json::List(_) => content::read(Json::List(parts.each(typed)?), role),
        text => Ok(vec![role.says(text.written())]),
    }
}

/// Gemini's parts have no `type`, but a key that says what they are.
fn typed(part: Json) -> Result<Json, Flaw> {
    if part.has("type") || part.as_str().is_some() {
        return Ok(part);
    }
    let mut part = part.object()?;
    let (kind, mut fields) = if let Some(call) = part.first(&["function_call", "functionCall"])? {
        ("tool_call", call.object()?)
    } else if let Some(result) = part.first(&["function_response", "functionResponse"])? {
        ("tool_call_response", result.object()?)
    } else {
        part.check_case(&["type"])?;
        (if part.first_key(&["text"])?.is_some() { "text" } else { "data" }, part)
    };
    fields.0.push(("type".to_owned(), Json::Text(kind.to_owned())));
    Ok(Json::Object(fields))
}

fn read_role(name: &str) -> Result<Role, Flaw> {
    match name.to_ascii_lowercase().as_str() {
        "model" | "ai" | "tool-call" => Ok(Role::Agent),
        "human" => Ok(Role::User),
        "tool-response" => Ok(Role::Tool),
        name => Role::named(name),
    }
}

/// Messages flattened to an attribute for each field, by OpenInference or by OpenLLMetry.
pub fn read_flat(messages: Vec<Attributes>, usual: Role) -> Result<Vec<Entry>, Flaw> {
    let read = messages.into_iter().map(|message| read_flat_message(message, usual));
    Ok(read.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

fn read_flat_message(mut message: Attributes, usual: Role) -> Result<Vec<Entry>, Flaw> {
    let answers = message.text(&["message.tool_call_id", "tool_call_id"]);
    let role = match message.text(&["message.role", "role"]) {
        // Results that Anthropic's API takes in a user's message keep that role.
        name if !answers.is_empty() && name != "assistant" => Role::Tool,
        name if name.is_empty() => usual,
        name => read_role(&name)?,
    };
    let parts = message.take_list("message.contents").into_iter();
    let more = content::join(parts.map(|part| part.text(&["message_content.text"])));
    let content = message.take(&["message.content", "content"]);
    if role == Role::Tool {
        let text = content::join([content.map(content::read_output).unwrap_or_default(), more]);
        return Ok(vec![Entry::result(answers, text, false)]);
    }

    let mut entries = content.map(|content| read_content(content, role)).transpose()?.unwrap_or_default();
    if !more.is_empty() {
        content::append(&mut entries, role.says(more));
    }
    let mut listed = message.take_list("message.tool_calls");
    listed.extend(message.take_list("tool_calls"));
    for mut call in listed {
        let tool = call.text(&["tool_call.function.name", "name", "function.name"]);
        let arguments = call.take(&["tool_call.function.arguments", "arguments", "function.arguments"]);
        let call = calls::traced(call.text(&["tool_call.id", "id"]), tool, arguments);
        content::append(&mut entries, Entry::call(call));
    }
    if let Some(tool) = message.take(&["message.function_call_name", "function_call.name"]) {
        let arguments = message.take(&["message.function_call_arguments_json", "function_call.arguments"]);
        content::append(&mut entries, Entry::call(calls::traced(String::new(), tool.written(), arguments)));
    }
    Ok(entries)
}

/// Content that has parts is flattened to their JSON, results and all.
fn read_content(content: Json, role: Role) -> Result<Vec<Entry>, Flaw> {
    let text = content.written();
    if text.trim_start().starts_with(['[', '{']) {
        check_count(text.as_bytes(), VALUE_LIMIT)
            .map_err(|many| Flaw::new(format!("this holds {many}"), "record less of it"))?;
    }
    let said = match serde_json::from_str(&text) {
        Ok(Json::List(parts)) if parts.iter().any(|part| unread::hides_call("", part)) => {
            return read_parts(Json::List(parts), role);
        }
        Ok(Json::List(parts)) if parts.iter().any(|part| part.has("text")) => {
            read_parts(Json::List(parts), role).ok()
        }
        Err(_) if looks_like_json(&text) && text.contains(r#""tool_result""#) => {
            Some(vec![Entry::outside(text.clone())])
        }
        _ => None,
    };
    Ok(said.unwrap_or_else(|| vec![role.says(text)]))
}

/// Before there were attributes for messages, each was an event: `gen_ai.ROLE.message`, or `gen_ai.choice`.
pub fn read_event(name: &str, mut event: Attributes) -> Result<Vec<Entry>, Flaw> {
    let role =
        name.strip_prefix("gen_ai.").and_then(|rest| rest.strip_suffix(".message")).unwrap_or("assistant");
    let body = event.take(&["gen_ai.event.content"]).map(|body| body.unquoted().object()).transpose()?;
    let mut body = body.unwrap_or_else(|| event.into_object());
    match body.optional("message", |message| Ok(message.unquoted()))? {
        Some(Json::Object(message)) => body = message,
        Some(content) => body = Object::of("content", content),
        None => {}
    }
    let role = read_role(role)?;
    let content = body.optional("content", Ok)?;
    if role == Role::Tool {
        let id = body.first_text(&["id", "tool_call_id"])?;
        return Ok(Vec::from_iter(
            content.map(|content| Entry::result(id, content::read_output(content), false)),
        ));
    }
    let mut entries = content.map(|content| read_content(content, role)).transpose()?.unwrap_or_default();
    for call in body.optional("tool_calls", |list| list.unquoted().each(calls::read))?.unwrap_or_default() {
        content::append(&mut entries, Entry::call(call));
    }
    Ok(entries)
}
