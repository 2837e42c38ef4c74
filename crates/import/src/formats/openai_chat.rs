//! OpenAI chat transcripts: a list of messages, bare or in a request, perhaps with the response beside it.

use std::path::Path;

use serde_json::{Value, json};
use tiltyard_input::Flaw;
use tiltyard_trace::{Labels, ToolSpec};

use super::Format;
use crate::json::{Json, Object};
use crate::pairing::Entry;
use crate::{Recording, content, messages, unread};

pub const FORMAT: Format = Format {
    description: r#"OpenAI chat transcripts, as {"messages": […]} or a list of messages"#,
    recognises,
    read: |record, path| vec![read(record, path)],
};

fn recognises(record: &Json) -> bool {
    match record {
        Json::List(items) => items.iter().any(|item| item.has("role")) && !items.iter().any(recognises),
        _ => {
            record.has("messages")
                || record.get("request").is_some_and(|request| request.has("messages"))
                || is_response(record)
        }
    }
}

fn is_response(record: &Json) -> bool {
    let is_choice = |choice: &Json| choice.has("message") || choice.has("delta");
    matches!(record.get("choices"), Some(Json::List(choices)) if choices.iter().any(is_choice))
}

#[derive(Default)]
struct Transcript {
    entries: Vec<Entry>,
    tools: Vec<ToolSpec>,
    error: Option<String>,
}

fn read(record: Json, path: &Path) -> Result<Recording, Flaw> {
    let Transcript { mut entries, tools, error } = match record {
        Json::List(_) => Transcript { entries: messages::read_all(record)?, ..Transcript::default() },
        _ if is_response(&record) => {
            return Err(Flaw::new(
                "this is a chat completion response, which does not say what the agent was asked",
                r#"put it beside its request in one record: {"request": …, "response": …}"#,
            ));
        }
        _ => read_exchange(record.object()?)?,
    };
    unread::flag_calls_in_text(&mut entries);
    Ok(Recording {
        labels: Labels { error, ..Labels::default() },
        tools: Some(tools).filter(|tools| !tools.is_empty()),
        ..Recording::plain(path, "openai-chat", entries)
    })
}

fn read_exchange(mut record: Object) -> Result<Transcript, Flaw> {
    let mut transcript = if record.get("messages").is_some() {
        take_request(&mut record)?
    } else {
        record.required("request", |request| {
            let mut request = request.object()?;
            let transcript = take_request(&mut request)?;
            unread::refuse_hidden_calls(&request).map(|()| transcript)
        })?
    };
    record.optional("response", |response| add_response(&mut transcript, response))?;
    unread::refuse_hidden_calls(&record)?;
    Ok(transcript)
}

fn take_request(request: &mut Object) -> Result<Transcript, Flaw> {
    let mut entries = request.required("messages", messages::read_all)?;
    if entries.is_empty() {
        return Err(
            Flaw::new("the transcript has no messages", "check how it was exported").within("messages")
        );
    }
    if let Some(system) = request.optional("system", content::read)? {
        entries.insert(0, Entry::System(system));
    }
    let mut tools = Vec::new();
    for key in ["tools", "functions"] {
        tools.extend(request.optional(key, |list| list.each(read_tool))?.into_iter().flatten().flatten());
    }
    // In a request this only says which function the model must call.
    if request.get("function_call").is_some_and(|choice| !choice.has("arguments")) {
        request.optional("function_call", Ok)?;
    }
    Ok(Transcript { entries, tools, error: None })
}

fn add_response(transcript: &mut Transcript, response: Json) -> Result<(), Flaw> {
    if response.has("role") {
        transcript.entries.push(messages::read(response)?);
    } else if response.has("choices") {
        let choices = response.object()?.required("choices", |choices| {
            choices.each(|choice| choice.object()?.required("message", messages::read))
        })?;
        if choices.len() > 1 {
            let flaw = Flaw::new("the response has several choices", "keep the one that the agent acted on");
            return Err(flaw.within("choices"));
        }
        transcript.entries.extend(choices);
    } else if let Some(error) = response.get("error") {
        let message = error.get("message").unwrap_or(error);
        transcript.error = Some(message.as_str().map_or_else(|| message.to_string(), str::to_owned));
    } else {
        return Err(Flaw::new(
            "a response in this form is not supported",
            "give the body of a chat completion, or add the reply to `messages`",
        ));
    }
    Ok(())
}

/// `None` for a tool with no name, which the provider runs itself.
fn read_tool(tool: Json) -> Result<Option<ToolSpec>, Flaw> {
    let mut tool = tool.object()?;
    if let Some(spec) = tool.optional("function", |function| read_spec(function.object()?))? {
        return Ok(Some(spec));
    }
    if let Some(spec) = tool.optional("custom", |custom| read_spec(custom.object()?))? {
        let schema =
            json!({"type": "object", "properties": {"input": {"type": "string"}}, "required": ["input"]});
        return Ok(Some(ToolSpec { parameters: schema.into(), ..spec }));
    }
    tool.names("name").then(|| read_spec(tool)).transpose()
}

fn read_spec(mut spec: Object) -> Result<ToolSpec, Flaw> {
    let schema = spec.optional("parameters", |schema| schema.check_plain().map(|()| Value::from(schema)))?;
    Ok(ToolSpec {
        name: spec.required("name", Json::text)?,
        description: spec.text("description")?,
        parameters: schema.unwrap_or_else(|| json!({"type": "object"})).into(),
    })
}
