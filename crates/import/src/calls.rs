//! One tool call. A call that cannot be read is kept as broken: never dropped, and never repaired.

use tiltyard_input::{Flaw, VALUE_LIMIT, check_count};
use tiltyard_trace::{Args, BrokenCall, Call, ToolCall};

use crate::json::{Json, Object};

const NOT_RECORDED: &str = "its arguments were not recorded";

/// The call has its source's id, which may be empty.
pub fn read(call: Json) -> Result<Call, Flaw> {
    let Json::Object(mut call) = call else {
        return Ok(broken(String::new(), String::new(), call.written(), "the call is not an object"));
    };
    let id = call.text("id")?;
    let named = match call.optional("custom", |custom| take_custom(&mut custom.object()?))? {
        Some(named) => named,
        None => take_function(&mut call)?,
    };
    // Inspect records empty arguments in place of those that it could not parse.
    if let Some(error) = call.optional("parse_error", Json::text)? {
        return Ok(broken(id, named.0, error, "its arguments could not be parsed when it was made"));
    }
    Ok(match named {
        (tool, None) => {
            call.0.retain(|(key, value)| key != "type" && !matches!(value, Json::Null));
            let rest = if call.0.is_empty() { String::new() } else { Json::Object(call).to_string() };
            broken(id, tool, rest, NOT_RECORDED)
        }
        (tool, arguments) => new(id, tool, arguments),
    })
}

pub fn new(id: String, tool: String, arguments: Option<Json>) -> Call {
    match arguments {
        None => broken(id, tool, String::new(), NOT_RECORDED),
        Some(arguments) if tool.is_empty() => broken(id, tool, arguments.written(), "the call names no tool"),
        Some(arguments) => match parse(arguments) {
            Ok(args) => Call::Whole(ToolCall { id, tool, args }),
            Err((raw, why)) => broken(id, tool, raw, why),
        },
    }
}

/// For calls in spans, where empty text means that the arguments were left out, not that there were none.
pub fn traced(id: String, tool: String, arguments: Option<Json>) -> Call {
    new(id, tool, arguments.filter(|arguments| arguments.as_str().is_none_or(|text| !text.trim().is_empty())))
}

pub fn tool(call: &Call) -> &str {
    match call {
        Call::Whole(call) => &call.tool,
        Call::Broken(call) => &call.tool,
    }
}

pub fn id_and_tool(call: &mut Call) -> (&mut String, &String) {
    match call {
        Call::Whole(call) => (&mut call.id, &call.tool),
        Call::Broken(call) => (&mut call.id, &call.tool),
    }
}

pub fn broken(id: String, tool: String, raw: String, why: impl Into<String>) -> Call {
    Call::Broken(BrokenCall { id, tool, raw, why: why.into() })
}

/// A tool's name, and its arguments as they were written.
type Named = (String, Option<Json>);

fn take_function(call: &mut Object) -> Result<Named, Flaw> {
    let name_and_arguments = |from: &mut Object| Ok((from.text("name")?, from.optional("arguments", Ok)?));
    let function = call.optional("function", |function| match function {
        Json::Object(mut function) => name_and_arguments(&mut function),
        name => Ok((name.text()?, None)),
    })?;
    match function {
        // AgentDojo and Inspect have the name in `function`, and the arguments beside it.
        Some((name, None)) => Ok((name, call.optional("args", Ok)?.or(call.optional("arguments", Ok)?))),
        Some(named) => Ok(named),
        None => name_and_arguments(call),
    }
}

/// A custom tool takes free text, which becomes its one argument.
pub fn take_custom(custom: &mut Object) -> Result<Named, Flaw> {
    let input = custom.optional("input", Ok)?;
    Ok((custom.text("name")?, input.map(|input| Json::Object(Object::of("input", input)))))
}

/// Arguments are an object, or its JSON in a string. The error is what was written, and why it will not do.
fn parse(arguments: Json) -> Result<Args, (String, String)> {
    match arguments {
        Json::Text(text) if text.trim().is_empty() => Ok(Args::new()),
        Json::Text(text) if let Err(many) = check_count(text.as_bytes(), VALUE_LIMIT) => {
            Err((text, format!("its arguments hold {many}")))
        }
        Json::Text(text) => match serde_json::from_str(&text) {
            Ok(parsed) => into_args(parsed).map_err(|(_, why)| (text, why)),
            Err(error) if error.is_eof() => Err((text, "its arguments are cut short".to_owned())),
            Err(error) => Err((text, format!("its arguments are not valid JSON: {error}"))),
        },
        other => into_args(other),
    }
}

fn into_args(arguments: Json) -> Result<Args, (String, String)> {
    match (arguments.check_plain(), arguments) {
        (Ok(()), Json::Object(object)) => Ok(object.into()),
        (Ok(()), other) => Err((other.to_string(), "its arguments are not an object".to_owned())),
        (Err(flaw), other) => Err((other.to_string(), format!("in its arguments, {}", flaw.cause))),
    }
}
