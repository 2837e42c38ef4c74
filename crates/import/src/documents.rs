//! Splitting a file's text into JSON documents, and finding places in them again.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Deserializer;
use serde_json::value::RawValue;
use tiltyard_input::{Flaw, Problem, Source};

use crate::json::Json;

/// A flaw whose path starts at this byte of the file.
pub struct Fault {
    pub start: usize,
    pub flaw: Flaw,
}

/// Gives each document to `take`, with the byte at which it starts. In JSON Lines a bad line costs only itself.
pub fn split(text: &str, mut take: impl FnMut(Result<(usize, Json), Fault>)) {
    let mut stream = Deserializer::from_str(text).into_iter();
    let (mut start, error) = loop {
        let start = text.len() - text[stream.byte_offset()..].trim_ascii_start().len();
        match stream.next() {
            None => return,
            Some(Ok(json)) => take(Ok((start, json))),
            Some(Err(error)) => break (start, error),
        }
    };
    if !is_json_lines(text) {
        let mut fault = syntax_fault(text, 0, &error);
        if start > 0 && !error.is_eof() {
            fault.flaw.cause.push_str("; the rest of the file was not read");
        }
        return take(Err(fault));
    }
    for line in text[start..].split('\n') {
        // Files that were joined end to end keep their byte order marks.
        let document = line.trim_start_matches('\u{feff}');
        let at = start + line.len() - document.len();
        if !document.trim().is_empty() {
            let json = serde_json::from_str(document).map_err(|error| syntax_fault(document, at, &error));
            take(json.map(|json| (at, json)));
        }
        start += line.len() + 1;
    }
}

/// A text that must be one document.
pub fn whole(text: &str) -> Result<Json, Fault> {
    serde_json::from_str(text).map_err(|error| syntax_fault(text, 0, &error))
}

/// Whether at least half of the lines look like whole documents. In a document that spans lines they end in
/// commas, and its parts must not be taken for records.
fn is_json_lines(text: &str) -> bool {
    let lines =
        text.lines().map(|line| line.trim().trim_start_matches('\u{feff}')).filter(|line| !line.is_empty());
    let is_whole = |line: &&str| line.starts_with(['{', '[']) && line.ends_with(['}', ']']);
    lines.clone().filter(is_whole).count() * 2 >= lines.count()
}

fn syntax_fault(text: &str, start: usize, error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let flaw = if error.is_eof() {
        Flaw::new("the JSON is cut short", "copy or export it again, whole")
    } else if cause.starts_with("recursion limit") {
        Flaw::new("the nesting reaches the limit of 128 levels", "flatten it")
    } else {
        Flaw::new(
            format!("not valid JSON: {cause}"),
            "write JSON or JSON Lines: double quotes, and no comments, trailing commas or NaN",
        )
    };
    let lines_before: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = (lines_before + error.column().saturating_sub(1)).min(text.trim_end().len());
    Fault { start: start + text.floor_char_boundary(at), flaw }
}

/// Loggers that shorten text leave half of a surrogate pair behind, which the parser refuses. Each becomes
/// U+FFFD, in an escape of the same length, so that places in the file stay true.
pub fn mend_surrogates(text: &str) -> Cow<'_, str> {
    #[allow(clippy::expect_used, reason = "the pattern is a constant")]
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        let (high, low) = (r"\\u[dD][89abAB][[:xdigit:]]{2}", r"\\u[dD][c-fC-F][[:xdigit:]]{2}");
        Regex::new(&format!(r"\\\\|{high}{low}|(?<lone>{high}|{low})")).expect("a valid pattern")
    });
    if !text.contains(r"\ud") && !text.contains(r"\uD") {
        return text.into();
    }
    ESCAPE
        .replace_all(text, |found: &Captures| found.name("lone").map_or(&found[0], |_| r"\ufffd").to_owned())
}

/// Python writes `NaN` and `Infinity` bare, which is not JSON. Each becomes text.
pub fn quote_non_finite(text: &str) -> Cow<'_, str> {
    #[allow(clippy::expect_used, reason = "the pattern is a constant")]
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|NaN|-?Infinity"#).expect("a valid pattern"));
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text.into();
    }
    let (mut quoted, mut copied) = (String::with_capacity(text.len()), 0);
    for bare in TOKEN.find_iter(text).filter(|token| !token.as_str().starts_with('"')) {
        quoted.extend([&text[copied..bare.start()], "\"", bare.as_str(), "\""]);
        copied = bare.end();
    }
    (quoted + &text[copied..]).into()
}

/// Applies one of the mendings above.
pub fn mend(source: &mut Source, mending: fn(&str) -> Cow<'_, str>) {
    if let Cow::Owned(mended) = mending(&source.text) {
        source.text = mended;
    }
}

impl Fault {
    /// Points at the flawed value, or at the nearest thing around it that the file holds.
    pub fn into_problem(self, source: &Source) -> Problem {
        /// A whole file may be one line, and each of its problems should not hold a copy.
        const MOST_BYTES_QUOTED: usize = 16 << 10;

        let mut value = &source.text[self.start..];
        for key in &self.flaw.path {
            let Some(inner) = member(value, key) else { break };
            value = inner;
        }
        let before = &source.text[..value.as_ptr().addr() - source.text.as_ptr().addr()];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let mut problem = source.problem_at(line, column, self.flaw.cause, self.flaw.fix);
        if let Some(place) = &mut problem.place {
            place.text = place.text[..place.text.floor_char_boundary(MOST_BYTES_QUOTED)].into();
        }
        problem
    }
}

/// The text of one member of the list or object that `text` starts with.
fn member<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let documents = Deserializer::from_str(text);
    let member: &RawValue = match key.parse::<usize>() {
        Ok(index) => documents.into_iter::<Vec<&RawValue>>().next()?.ok()?.get(index)?,
        Err(_) => documents.into_iter::<HashMap<String, _>>().next()?.ok()?.remove(key)?,
    };
    Some(member.get())
}
