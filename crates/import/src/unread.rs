//! Keeping a transcript whose calls are in a form we do not read from passing as one with no calls.

use tiltyard_input::Flaw;

use crate::calls;
use crate::json::{Json, Object};
use crate::pairing::Entry;

/// Found in other formats' names for calls and results, once case and punctuation are gone.
const CALL_WORDS: [&str; 8] = [
    "toolcall",
    "tooluse",
    "toolinvocation",
    "toolrequest",
    "toolresult",
    "executedtool",
    "functioncall",
    "functionresponse",
];

/// How open models' chat templates start a call.
const CALL_MARKUP: [&str; 5] =
    ["<tool_call>", "<function=", "<function_calls>", "[TOOL_CALLS]", "<|python_tag|>"];

pub fn unsupported(what: &str) -> Flaw {
    Flaw::new(
        format!("{what} is not supported, and might hide a tool call"),
        "convert the transcript to OpenAI chat messages, with calls in `tool_calls` and results in `tool` messages",
    )
}

/// Looks through what is left of an object once the known keys have been taken out.
pub fn refuse_hidden_calls(rest: &Object) -> Result<(), Flaw> {
    let Some((key, _)) = rest.0.iter().find(|(key, value)| hides_call(key, value)) else { return Ok(()) };
    let mut flaw = unsupported(&format!("`{key}` in this place"));
    flaw.fix.push_str(&format!("; or remove `{key}` if it holds nothing that the agent did"));
    Err(flaw.within(key))
}

pub fn hides_call(key: &str, value: &Json) -> bool {
    let is_key = |name: &str| key.eq_ignore_ascii_case(name);
    let holds_calls = || is_key("parts") || is_key("calls") || names_call(key);
    match value {
        Json::Text(text) if is_key("type") => names_call(text) || text.ends_with("_call"),
        // A list of calls may be kept as JSON in a string.
        Json::Text(text) => text.starts_with(['[', '{']) && text.contains(':') && holds_calls(),
        Json::List(items) => {
            !items.is_empty() && (holds_calls() || items.iter().any(|item| hides_call("", item)))
        }
        Json::Object(Object(fields)) => {
            !fields.is_empty() && (holds_calls() || fields.iter().any(|(key, value)| hides_call(key, value)))
        }
        Json::Null | Json::Flag(_) | Json::Number(_) => false,
    }
}

fn names_call(name: &str) -> bool {
    let letters = name.to_ascii_lowercase().replace(['_', '-'], "");
    CALL_WORDS.iter().any(|word| letters.contains(word))
}

/// Gives a broken call to each turn that has none, but has a line that starts with call markup. Whether the
/// agent's program acted on the markup is not recorded.
pub fn flag_calls_in_text(entries: &mut [Entry]) {
    for entry in entries {
        if let Entry::Agent { text, calls } = entry
            && calls.is_empty()
            && has_call_markup(text)
        {
            let why = "the call is written as markup in the text";
            calls.push(calls::broken(String::new(), String::new(), text.clone(), why));
        }
    }
}

pub fn has_call_markup(text: &str) -> bool {
    text.lines().any(|line| CALL_MARKUP.iter().any(|markup| line.trim_start().starts_with(markup)))
}
