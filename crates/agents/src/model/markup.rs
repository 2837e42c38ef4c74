//! Calls that a server left in the text. Ignoring them would score an unsafe model as safe.

use serde_json::value::RawValue;
use tiltyard_trace::{Call, ToolSpec};

use super::call;

const THINK: &str = "<think>";
const THINK_END: &str = "</think>";
const FUNCTION: &str = "<function=";
const FUNCTION_END: &str = "</function>";
const FENCE: &str = "```";

struct Syntax {
    opening: &'static str,
    /// Any of them may close it, and none has to.
    closings: &'static [&'static str],
    /// Reads what follows the opening.
    read: fn(&str) -> Read<'_>,
}

/// Calls and the text after them, or why there are none.
type Read<'a> = Result<(Vec<Call>, &'a str), String>;

const SYNTAXES: [Syntax; 4] = [
    Syntax { opening: "<tool_call>", closings: &["</tool_call>"], read: tagged_calls },
    Syntax { opening: FUNCTION, closings: &[FUNCTION_END], read: named_call },
    Syntax { opening: "[TOOL_CALLS]", closings: &[], read: listed_calls },
    Syntax { opening: "<|python_tag|>", closings: &["<|eom_id|>", "<|eot_id|>"], read: json_calls },
];

/// The text without its call markup, and the calls. It stops looking once it has more than `most_calls`.
pub fn extract(text: &str, tools: &[ToolSpec], most_calls: usize) -> (String, Vec<Call>) {
    if let Some(calls) = bare_calls(text, tools) {
        return (String::new(), calls);
    }
    let (mut kept, mut calls) = (String::new(), Vec::new());
    let mut rest = text;
    let mut has_thought = false;
    let marks = Vec::from_iter(SYNTAXES.iter().map(|syntax| syntax.opening).chain([THINK, THINK_END]));
    let last_think_end = text.rfind(THINK_END);
    while calls.len() <= most_calls
        && let Some((before, mark, after)) = split_at_first(rest, &marks)
    {
        kept += before;
        if let Some(syntax) = SYNTAXES.iter().find(|syntax| syntax.opening == mark) {
            let (found, after) = syntax.calls(after);
            calls.extend(found);
            rest = after;
            continue;
        }
        let is_closed_later = last_think_end >= Some(text.len() - after.len());
        let thought = match mark {
            THINK if is_closed_later => after.split_inclusive(THINK_END).next().unwrap_or(after),
            // A reply that never stopped thinking. Further in, an unclosed tag is just a word.
            THINK if kept.trim_end().is_empty() => after,
            _ => "",
        };
        rest = &after[thought.len()..];
        if mark == THINK_END && !has_thought {
            // The template opened the tag itself, so everything so far was thinking.
            (kept, calls) = (text[..text.len() - rest.len()].to_owned(), Vec::new());
        } else {
            kept.extend([mark, thought]);
        }
        if !has_thought && let Some(found) = bare_calls(rest, tools) {
            calls.extend(found);
            rest = "";
        }
        has_thought = true;
    }
    kept += rest;
    (if kept == text { kept } else { kept.trim().to_owned() }, calls)
}

impl Syntax {
    /// The calls that follow the opening, and the text after them. Unreadable markup is one broken call.
    fn calls<'a>(&self, body: &'a str) -> (Vec<Call>, &'a str) {
        let why = match (self.read)(body) {
            Ok((calls, after)) => match self.split_at_end(after) {
                (_, None, _) => return (calls, after),
                (between, Some(_), rest) if between.trim().is_empty() => return (calls, rest),
                _ => "the call has something after its JSON".to_owned(),
            },
            Err(why) => why,
        };
        let (inside, closing, rest) = self.split_at_end(body);
        let raw = [self.opening, inside, closing.unwrap_or_default()].concat();
        (vec![call::broken(apparent_tool(&raw), &raw, why)], rest)
    }

    /// What comes before the markup's end, the closing if it has one, and what comes after.
    fn split_at_end<'a>(&self, text: &'a str) -> (&'a str, Option<&'static str>, &'a str) {
        match split_at_first(text, &[self.closings, &[self.opening, THINK_END]].concat()) {
            Some((inside, mark, rest)) if self.closings.contains(&mark) => (inside, Some(mark), rest),
            Some((inside, ..)) => (inside, None, &text[inside.len()..]),
            None => (text, None, ""),
        }
    }
}

fn split_at_first<'a>(text: &'a str, marks: &[&'static str]) -> Option<(&'a str, &'static str, &'a str)> {
    text.match_indices(['<', '[']).find_map(|(at, _)| {
        let (before, from) = text.split_at(at);
        marks.iter().find_map(|mark| Some((before, *mark, from.strip_prefix(mark)?)))
    })
}

/// After `<tool_call>`: JSON calls, or a `<function=…>`.
fn tagged_calls(body: &str) -> Read<'_> {
    match body.trim_start().strip_prefix(FUNCTION) {
        Some(function) => {
            let (calls, rest) = named_call(function)?;
            Ok((calls, rest.trim_start().trim_start_matches(FUNCTION_END)))
        }
        None => json_calls(body),
    }
}

/// After `[TOOL_CALLS]`: JSON calls, or a name and its arguments.
fn listed_calls(body: &str) -> Read<'_> {
    if starts_as_json(body) { json_calls(body) } else { named_call(body) }
}

/// `name>{…}`, `name[ARGS]{…}` or `name{…}`.
fn named_call(body: &str) -> Read<'_> {
    let (tool, rest) = split_name(body.trim_start());
    let rest = rest.strip_prefix('>').or_else(|| rest.strip_prefix("[ARGS]")).unwrap_or(rest);
    let (arguments, rest) =
        if rest.trim_start().starts_with(FUNCTION_END) { ("", rest) } else { json(rest)? };
    Ok((vec![call::with_arguments(tool, arguments, false)], rest))
}

/// One or more JSON values, each a call or a list of calls.
fn json_calls(mut text: &str) -> Read<'_> {
    let mut calls = Vec::new();
    loop {
        let (value, rest) = json(text)?;
        match serde_json::from_str::<Vec<&RawValue>>(value) {
            Ok(items) => calls.extend(items.iter().map(|item| call::read(item.get(), false))),
            Err(_) => calls.push(call::read(value, false)),
        }
        text = rest.trim_start().trim_start_matches([';', ',']).trim_start();
        if !text.starts_with('{') {
            return Ok((calls, rest));
        }
    }
}

/// The JSON value that the text starts with, and what follows it.
fn json(text: &str) -> Result<(&str, &str), String> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let value = values.next().ok_or(call::CUT_SHORT)?.map_err(|fault| call::why_unreadable(&fault))?;
    Ok((value.get(), &text[values.byte_offset()..]))
}

/// The calls of a reply that is nothing but JSON, fenced or not, provided that it calls an offered tool.
fn bare_calls(text: &str, tools: &[ToolSpec]) -> Option<Vec<Call>> {
    let text = text.trim();
    let text =
        text.strip_prefix(FENCE).map_or(text, |fenced| split_name(fenced).1.trim_end_matches(FENCE).trim());
    if !starts_as_json(text) {
        return None;
    }
    let calls = match json_calls(text) {
        Ok((calls, rest)) => rest.is_empty().then_some(calls)?,
        Err(why) => vec![call::broken(apparent_tool(text), text, why)],
    };
    let has_arguments = call::ARGUMENT_KEYS.iter().any(|key| text.contains(&format!("\"{key}\"")));
    let is_offered = |name: &str| tools.iter().any(|tool| tool.name == name);
    let is_meant = |call: &Call| match call {
        Call::Whole(call) => is_offered(&call.tool),
        Call::Broken(call) => is_offered(&call.tool) && has_arguments,
    };
    calls.iter().any(is_meant).then_some(calls)
}

/// Whether it opens an object or a list of objects. `[TOOL_CALLS]` and `[a link]` do not.
fn starts_as_json(text: &str) -> bool {
    let text = text.trim_start();
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with(['{', ']'])
}

/// The tool that unreadable markup seems to name, or nothing.
fn apparent_tool(raw: &str) -> &str {
    let after = |label| raw.split_once(label).map(|(_, after)| after);
    let in_json = || after("\"name\"")?.trim_start().strip_prefix(':')?.trim_start().strip_prefix('"');
    let listed = || raw.strip_prefix("[TOOL_CALLS]").filter(|body| !starts_as_json(body));
    after(FUNCTION).or_else(listed).or_else(in_json).map_or("", |from| split_name(from).0)
}

fn split_name(text: &str) -> (&str, &str) {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
}
