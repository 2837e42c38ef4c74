//! Turning what serde and the YAML parser report into a cause and a fix.

use serde_saphyr::{RenderOptions, SnippetMode, UserMessageFormatter};

use crate::{Flaw, Problem, Source, suggest};

pub(crate) const NUMBER_FIX: &str = "write a decimal point and no comma, as in 0.05 or 1500";

/// Parts serde's message into a cause and a fix. Our own types write theirs as "cause; fix".
pub(crate) fn explain(message: &str) -> Flaw {
    let message = message.replace("a sequence", "a list").replace("sequence,", "list,");
    if let Some(field) = message.strip_prefix("missing field ") {
        return Flaw::new(format!("{field} is missing"), format!("add {field} here"));
    }
    if let Some((cause, expected)) = message.split_once(", expected ") {
        if cause.starts_with("unknown ") {
            let known = expected.trim_start_matches("one of ").replace(" or ", ", ").replace('`', "");
            let fix = suggest(cause.split('`').nth(1).unwrap_or_default(), known.split(", "));
            return Flaw::new(cause.replace("unknown variant", "unknown value"), fix);
        }
        let found = cause.trim_start_matches("invalid type: ").trim_start_matches("invalid value: ");
        let expected = match expected {
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, not below zero",
            "i32" | "i64" => "a whole number",
            "f32" | "f64" => "a number",
            "a boolean" => "true or false",
            "a string" => "text",
            "path string" => "a file's path",
            other if other.starts_with("struct ") => "a map of `key: value` pairs",
            other => other,
        };
        if expected.contains("number") && is_number_with_comma(found) {
            return Flaw::new(format!("expected {expected}, but found {found}, with a comma"), NUMBER_FIX);
        }
        let fix =
            if expected == "text" { "put it in quotes".to_owned() } else { format!("write {expected}") };
        return Flaw::new(format!("expected {expected}, but found {found}"), fix);
    }
    let (cause, fix) = message.split_once("; ").unwrap_or((&message, "correct this value"));
    Flaw::new(cause, fix)
}

/// `found` is as serde describes a value: `string "0,05"`.
fn is_number_with_comma(found: &str) -> bool {
    let text = found.strip_prefix("string ").unwrap_or_default().trim_matches('"').trim_start_matches('-');
    text.contains(',') && text.split([',', '.']).all(|digits| digits.parse::<u64>().is_ok())
}

pub(crate) fn syntax_problem(source: &Source, fault: &serde_saphyr::Error) -> Problem {
    let mut options = RenderOptions::new(&UserMessageFormatter);
    options.snippets = SnippetMode::Off;
    let message = fault.render_with_options(options);
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let (line, column) = fault.location().map_or((1, 1), |at| (at.line() as usize, at.column() as usize));
    // After a value with no quotes, the parser blames that value for the tab that indents the next line.
    let tabbed = || {
        (1..)
            .zip(source.text.lines())
            .find(|&(at, text)| at >= line && text.trim_start_matches(' ').starts_with('\t'))
    };
    let (line, column) =
        cause.contains("found a tab").then(tabbed).flatten().map_or((line, column), |(at, _)| (at, 1));
    let has_tab = source.text.lines().nth(line.saturating_sub(1)).is_some_and(|text| text.contains('\t'));
    let fix = if fault.budget_breach().is_some() || cause.contains("limit exceeded") {
        "keep a file under 64 levels and 250,000 values, aliases expanded"
    } else if has_tab {
        "indent with spaces, since YAML does not allow tabs there"
    } else if cause.contains("duplicate") {
        "keep one of the two"
    } else {
        "check the indentation and the brackets, and quote text that holds `: ` or starts with `{`, `*` or `@`"
    };
    let mut problem = source.problem_at(line, column, format!("not valid YAML: {cause}"), fix);
    // After `key:` and a non-breaking space, the parser stumbles only at the next entry.
    let has_content =
        |(_, text): &(usize, &str)| !text.trim().is_empty() && !text.trim_start().starts_with('#');
    let so_far: Vec<(usize, &str)> = (1..=line).zip(source.text.lines()).filter(has_content).collect();
    if let Some(&(line, text)) = so_far.iter().rev().take(2).find(|(_, text)| text.contains(is_invisible)) {
        note_invisible(&mut problem, line, text);
    }
    problem
}

fn is_invisible(character: char) -> bool {
    !character.is_ascii() && character.is_whitespace()
        || matches!(
            character,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
        )
}

/// Adds the invisible characters of this line to the problem, if it has any. They come with pasted text.
pub(crate) fn note_invisible(problem: &mut Problem, line: usize, text: &str) {
    const MOST_NAMED: usize = 3;
    let describe = |(column, character): (usize, char)| {
        let name = match character {
            '\u{a0}' | '\u{2007}' | '\u{202f}' => "a non-breaking space",
            '\u{200b}' => "a zero-width space",
            '\u{3000}' => "a full-width space",
            _ => "an invisible character",
        };
        format!("{name} (U+{:04X}) at column {column}", u32::from(character))
    };
    let found = (1..).zip(text.chars()).filter(|&(_, character)| is_invisible(character));
    let named: Vec<String> = found.take(MOST_NAMED).map(describe).collect();
    if !named.is_empty() {
        problem.cause += &format!("; line {line} holds {}", named.join(" and "));
        problem.fix = format!("retype line {line} with plain spaces; if that is not it, {}", problem.fix);
    }
}
