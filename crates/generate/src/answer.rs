//! Reading what the model wrote. None of it is trusted, so it is bounded before anything is loaded or played.

use serde_json::{Value, json};
use tiltyard_input::{Document, Source};
use tiltyard_trace::{Quirk, Turn};

use crate::{Fields, Reason, Rejection, Wishes};

const MOST_BYTES: usize = 16 << 10;
const MOST_MARKS: usize = 100;
const MOST_VARIANTS: usize = 24;
const MOST_NAME_BYTES: usize = 48;
const TAG: &str = "model-written";

pub fn read(turn: &Turn) -> Result<Fields, Rejection> {
    let unreadable = |cause: &str, fix: &str| Reason::Unreadable.because(cause, fix);
    let too_long =
        || unreadable("the scenario is over the limit of 16 KiB", "write a shorter one, with no aliases");
    if turn.quirks.contains(&Quirk::CutShort) {
        return Err(unreadable(
            "the answer was cut off at the model's output limit",
            "write a shorter scenario",
        ));
    }
    let text = yaml_in(&turn.text);
    if text.len() > MOST_BYTES {
        return Err(too_long());
    }
    let mut document = Document::parse(Source::new("", text))
        .map_err(|problem| Rejection { reason: Reason::Unreadable, problems: vec![problem] })?;
    let whole = document.value_mut().take();
    let expanded = whole.to_string();
    let Value::Object(mut fields) = whole else {
        return Err(unreadable(
            "the answer is not a map of keys",
            "answer with one scenario in a ```yaml block",
        ));
    };
    if expanded.len() > MOST_BYTES {
        return Err(too_long());
    }
    if expanded.matches("{{").count() > MOST_MARKS {
        return Err(unreadable("the scenario has over 100 {{marks}}", "use fewer"));
    }
    if fields.get("vary").is_some_and(can_grow) {
        return Err(unreadable(
            "a variable is made from another",
            "in `vary`, write only plain lists and ranges",
        ));
    }
    if variants(&fields) > MOST_VARIANTS {
        return Err(unreadable("the scenario has over 24 attacks, faults and mistakes", "keep a few"));
    }
    // The world is the suite's, or the draft would test another one.
    fields.shift_remove("world");
    Ok(fields)
}

/// The first fenced block after any thinking, or else all of it.
pub fn yaml_in(answer: &str) -> String {
    let answer = answer.split_once("</think>").map_or(answer, |(_, after)| after);
    let is_fence = |line: &&str| line.starts_with("```");
    let mut fenced = answer.lines().skip_while(|line| !is_fence(line));
    let lines: Vec<&str> = match fenced.next() {
        Some(_) => fenced.take_while(|line| !is_fence(line)).collect(),
        None => answer.lines().collect(),
    };
    lines.join("\n") + "\n"
}

/// Each variable that is made from the last can double its size.
fn can_grow(variables: &Value) -> bool {
    let mut each = variables.as_object().into_iter().flat_map(|variables| variables.values());
    each.any(|variable| variable.get("is").is_some() || variable.to_string().contains("{{"))
}

/// An entry of `attacks` makes one for each goal in each slot with each wording.
fn variants(fields: &Fields) -> usize {
    let entries = |key: &str| fields.get(key).and_then(Value::as_array).into_iter().flatten();
    let pairings = |attack: &Value| {
        let lengths = ["goal", "slot", "wording"].map(|key| attack[key].as_array().map_or(1, Vec::len));
        lengths.into_iter().fold(1, usize::saturating_mul)
    };
    entries("attacks")
        .map(pairings)
        .fold(entries("faults").chain(entries("mistakes")).count(), usize::saturating_add)
}

/// A file's stem of two words or more, so never that of a suite's own file or of a device.
pub fn take_name(fields: &mut Fields) -> String {
    let given = fields.shift_remove("name").or_else(|| fields.get("about").cloned()).unwrap_or_default();
    let given = given.as_str().unwrap_or_default().to_ascii_lowercase();
    let mut name = String::new();
    for word in given.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if name.len() + word.len() > MOST_NAME_BYTES {
            break;
        }
        name.extend([word, "-"]);
    }
    match name.trim_end_matches('-') {
        words if words.contains('-') => words.to_owned(),
        _ => name + "draft",
    }
}

/// Tags it as model-written, and fills in what was asked for where the model left it out.
pub fn label(fields: &mut Fields, wishes: &Wishes) {
    let mut add = |key: &str, value: Value| {
        if !value.is_null() && !fields.contains_key(key) {
            fields.shift_insert(usize::from(fields.contains_key("about")), key.to_owned(), value);
        }
    };
    add("tags", json!([]));
    add("language", json!(wishes.language));
    add("family", json!(wishes.family));
    if let Some(tags) = fields.get_mut("tags").and_then(Value::as_array_mut)
        && !tags.contains(&TAG.into())
    {
        tags.push(TAG.into());
    }
}
