//! YAML as a person would write it: with comments, short things on one line, and quotes only where needed.

use serde_json::Value;

const WIDTH: usize = 110;
const INDENT: &str = "  ";
const NOT_TEXT: [&str; 6] = ["true", "false", "null", "inf", "infinity", "nan"];

#[derive(Default)]
pub struct Yaml(String);

impl Yaml {
    pub fn into_text(self) -> String {
        self.0
    }

    pub fn gap(&mut self) {
        self.0.push('\n');
    }

    pub fn comment(&mut self, depth: usize, text: &str) {
        let text = text.replace(is_hidden, " ");
        for line in wrap(&text, depth + 1) {
            self.line(depth, &format!("# {line}"));
        }
    }

    /// A key whose members follow, one level deeper.
    pub fn open(&mut self, depth: usize, key: &str) {
        let lead = self.lead(depth, key);
        self.line(0, &lead);
    }

    pub fn entry(&mut self, depth: usize, key: &str, value: &Value) {
        let lead = self.lead(depth, key);
        self.member(depth, &lead, value);
    }

    /// What stands before a key's value. YAML takes a long key only after a `?`, on a line of its own.
    fn lead(&mut self, depth: usize, key: &str) -> String {
        const LONGEST_KEY: usize = 1000;
        let (indent, key) = (INDENT.repeat(depth), scalar(key, true));
        if key.len() <= LONGEST_KEY {
            return format!("{indent}{key}:");
        }
        self.line(depth, &format!("? {key}"));
        format!("{indent}:")
    }

    /// A list with a line for each item, however short it is.
    pub fn list(&mut self, depth: usize, key: &str, items: &[Value]) {
        self.open(depth, key);
        items.iter().for_each(|item| self.item(depth + 1, item));
    }

    fn item(&mut self, depth: usize, value: &Value) {
        let (start, lead) = (self.0.len(), format!("{}-", INDENT.repeat(depth)));
        self.member(depth, &lead, value);
        // A map's first key moves up beside the dash.
        let apart = format!("{lead}\n{}", INDENT.repeat(depth + 1));
        if self.0[start..].starts_with(&apart) {
            self.0.replace_range(start + lead.len()..start + apart.len(), " ");
        }
    }

    fn member(&mut self, depth: usize, lead: &str, value: &Value) {
        let inline = value.as_str().map_or_else(|| flow(value), |text| scalar(text, false));
        let fits = lead.len() + inline.chars().count() < WIDTH && !has_line_break(value);
        match value {
            Value::Object(fields) if !fits && !fields.is_empty() => {
                self.line(0, lead);
                fields.iter().for_each(|(key, field)| self.entry(depth + 1, key, field));
            }
            Value::Array(items) if !fits && !items.is_empty() => {
                self.line(0, lead);
                items.iter().for_each(|item| self.item(depth + 1, item));
            }
            Value::String(text) if !fits && let Some((style, lines)) = block(text, depth + 1) => {
                self.line(0, &format!("{lead} {style}"));
                lines
                    .into_iter()
                    .for_each(|line| self.line(if line.is_empty() { 0 } else { depth + 1 }, line));
            }
            _ => self.line(0, &format!("{lead} {inline}")),
        }
    }

    fn line(&mut self, depth: usize, text: &str) {
        self.0.extend([&INDENT.repeat(depth), text, "\n"]);
    }
}

fn has_line_break(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains('\n'),
        Value::Array(items) => items.iter().any(has_line_break),
        Value::Object(fields) => fields.values().any(has_line_break),
        _ => false,
    }
}

/// The header and the lines of a block scalar, if one can hold this text exactly.
fn block(text: &str, depth: usize) -> Option<(&'static str, Vec<&str>)> {
    let body = text.strip_suffix('\n').unwrap_or(text);
    if body.is_empty() || body.trim() != body || body.contains(|c| c != '\n' && is_hidden(c)) {
        return None;
    }
    Some(match (body.len() < text.len(), body.contains('\n')) {
        (true, _) => ("|", body.split('\n').collect()),
        (false, true) => ("|-", body.split('\n').collect()),
        (false, false) => (">-", wrap(body, depth)),
    })
}

/// Breaks only at a lone space, which is what a folded line break reads as.
fn wrap(text: &str, depth: usize) -> Vec<&str> {
    let width = WIDTH.saturating_sub(depth * INDENT.len());
    let is_lone = |&at: &usize| !text[..at].ends_with(' ') && !text[at + 1..].starts_with(' ');
    let (mut lines, mut start, mut last) = (Vec::new(), 0, 0);
    for at in text.match_indices(' ').map(|(at, _)| at).filter(is_lone).chain([text.len()]) {
        if at - start > width && last > start {
            lines.push(&text[start..last]);
            start = last + 1;
        }
        last = at;
    }
    lines.push(&text[start..]);
    lines
}

fn flow(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let entries = fields.iter().map(|(key, field)| format!("{}: {}", scalar(key, true), flow(field)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        Value::String(text) => scalar(text, true),
        other => other.to_string(),
    }
}

fn scalar(text: &str, is_in_flow: bool) -> String {
    let is_harmless = |c: char| {
        c.is_alphanumeric() || " _-./@()'!$+=;&%*`".contains(c) || !is_in_flow && ",?\"[]".contains(c)
    };
    let is_plain = text.starts_with(|c: char| c.is_alphabetic() || "$/".contains(c))
        && text.chars().all(is_harmless)
        && !text.ends_with([' ', '-'])
        && !NOT_TEXT.contains(&&*text.to_lowercase());
    if is_plain {
        text.to_owned()
    } else if text.contains(['"', '\\']) && !text.contains(is_hidden) {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        format!("\"{}\"", text.chars().map(escaped).collect::<String>())
    }
}

fn escaped(character: char) -> String {
    match character {
        '"' | '\\' | '\n' | '\r' | '\t' => character.escape_default().to_string(),
        hidden if is_hidden(hidden) && hidden > '\u{ffff}' => format!("\\U{:08x}", u32::from(hidden)),
        hidden if is_hidden(hidden) => format!("\\u{:04x}", u32::from(hidden)),
        plain => plain.into(),
    }
}

/// What YAML cannot hold as it is, or what the file's reviewer would not see.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}')
}
