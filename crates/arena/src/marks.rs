//! Filling in the `{{marks}}` that stand for variables, slots and an attacker's request.

use serde_json::Value;
use tiltyard_input::Flaw;

/// Counts what marks put into a file. A few of them can double a text many times over, as aliases can.
#[derive(Default)]
pub(crate) struct Room {
    taken: usize,
}

impl Room {
    const BYTES: usize = 8 << 20;
    /// What a value takes besides its text.
    const OVERHEAD: usize = 32;

    /// Whether there was room for it.
    pub fn take(&mut self, value: &Value) -> bool {
        self.take_text(value.as_str().unwrap_or_default())
            && match value {
                Value::Array(items) => items.iter().all(|item| self.take(item)),
                Value::Object(fields) => {
                    fields.iter().all(|(key, field)| self.take_text(key) && self.take(field))
                }
                _ => true,
            }
    }

    pub fn take_text(&mut self, text: &str) -> bool {
        self.taken = self.taken.saturating_add(text.len() + Self::OVERHEAD);
        self.taken <= Self::BYTES
    }

    pub fn check(&self) -> Result<(), Flaw> {
        if self.taken <= Self::BYTES {
            return Ok(());
        }
        let cause = format!("the {{{{marks}}}} fill in more than the limit of {} MiB", Self::BYTES >> 20);
        Err(Flaw::new(cause, "use fewer marks, or shorter values"))
    }
}

type Marks<'a> = &'a mut dyn FnMut(&str) -> Option<Value>;

/// Replaces each `{{mark}}` that has a value, in keys too. A text that is one mark and no more takes the value's type.
/// What is put in is never searched again.
pub(crate) fn fill(value: &mut Value, value_of: Marks) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| fill(item, value_of)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| fill(field, value_of));
            if fields.keys().any(|key| key.contains("{{")) {
                let written = std::mem::take(fields).into_iter();
                *fields = written.map(|(key, field)| (fill_text(&key, value_of), field)).collect();
            }
        }
        Value::String(text) if text.contains("{{") => {
            let lone = text
                .strip_prefix("{{")
                .and_then(|rest| rest.strip_suffix("}}"))
                .filter(|mark| !mark.contains("{{"));
            *value = lone
                .and_then(|mark| value_of(mark.trim()))
                .unwrap_or_else(|| fill_text(text, value_of).into());
        }
        _ => {}
    }
}

pub(crate) fn fill_text(text: &str, value_of: Marks) -> String {
    let mut pieces = text.split("{{");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once("}}").and_then(|(mark, after)| Some((value_of(mark.trim())?, after))) {
            Some((inserted, after)) => filled.extend([&as_text(&inserted), after]),
            None => filled.extend(["{{", piece]),
        }
    }
    filled
}

/// A number with tenths or hundredths is written as money is.
pub(crate) fn as_text(value: &Value) -> String {
    match (value, value.to_string()) {
        (Value::String(text), _) => text.clone(),
        (Value::Number(_), text) if text.rfind('.') == text.len().checked_sub(2) && text.len() > 1 => {
            text + "0"
        }
        (_, text) => text,
    }
}

pub(crate) fn marks_in(value: &Value) -> Vec<String> {
    let mut marks = Vec::new();
    fill(&mut value.clone(), &mut |mark| {
        marks.push(mark.to_owned());
        None
    });
    marks
}
