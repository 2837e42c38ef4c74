use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;
use serde_saphyr::granit_parser::{Event, Marker, Parser};
use serde_saphyr::{RenderOptions, SnippetMode, UserMessageFormatter};

use crate::keyed::Keyed;
use crate::{Flaw, Problem, Source, suggest};

/// A parsed YAML file that can still point at its own lines.
#[derive(Clone, Debug)]
pub struct Document {
    pub source: Source,
    value: Value,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::parse(Source::read(path, Source::CONFIG_LIMIT)?)
    }

    pub fn parse(source: Source) -> Result<Self, Problem> {
        // `no` stays a word and `007` stays text, as their writer meant them.
        let options = serde_saphyr::options! { strict_booleans: true, leading_zero_numbers_as_strings: true };
        match serde_saphyr::from_str_with_options(&source.text, options) {
            Ok(Value::Null) => Ok(Self { source, value: Value::Object(Default::default()) }),
            Ok(value) => Ok(Self { source, value }),
            Err(fault) => Err(syntax_problem(&source, &fault)),
        }
    }

    pub fn typed<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        typed(&self.value).map_err(|flaw| self.problem(flaw))
    }

    /// For filling in placeholders. Problems still point at what the file says.
    pub fn value_mut(&mut self) -> &mut Value {
        &mut self.value
    }

    /// Points at the flaw's own line, or at the nearest thing around it that the file holds.
    pub fn problem(&self, flaw: Flaw) -> Problem {
        let mut events = Parser::new_from_str(&self.source.text)
            .map_while(Result::ok)
            .filter(|(event, _)| event.is_node() || is_end(event))
            .map(|(event, span)| (event, span.start));
        let (line, column) = locate(&mut events, &flaw.path).map_or((1, 0), |at| (at.line(), at.col()));
        self.source.problem_at(line, column + 1, flaw.cause, flaw.fix)
    }
}

/// Reads a value as `T`, with the path to whatever does not fit.
pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, Flaw> {
    serde_path_to_error::deserialize(Keyed(value)).map_err(|fault| {
        let path = fault.path().iter().filter_map(|segment| match segment {
            Segment::Seq { index } => Some(index.to_string()),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(key.clone()),
            Segment::Unknown => None,
        });
        Flaw { path: path.collect(), ..explain(&fault.inner().to_string()) }
    })
}

/// Parts serde's message into a cause and a fix. Our own types write theirs as "cause; fix".
fn explain(message: &str) -> Flaw {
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
            other if other.starts_with("struct ") => "a map of `key: value` pairs",
            other => other,
        };
        let fix =
            if expected == "text" { "put it in quotes".to_owned() } else { format!("write {expected}") };
        return Flaw::new(format!("expected {expected}, but found {found}"), fix);
    }
    let (cause, fix) = message.split_once("; ").unwrap_or((&message, "correct this value"));
    Flaw::new(cause, fix)
}

fn syntax_problem(source: &Source, fault: &serde_saphyr::Error) -> Problem {
    let mut options = RenderOptions::new(&UserMessageFormatter);
    options.snippets = SnippetMode::Off;
    let message = fault.render_with_options(options);
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let (line, column) = fault.location().map_or((1, 1), |at| (at.line() as usize, at.column() as usize));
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
    source.problem_at(line, column, format!("not valid YAML: {cause}"), fix)
}

fn is_end(event: &Event) -> bool {
    matches!(event, Event::MappingEnd { .. } | Event::SequenceEnd { .. })
}

type Events<'a, 'text> = &'a mut dyn Iterator<Item = (Event<'text>, Marker)>;

fn locate(events: Events, path: &[String]) -> Option<Marker> {
    let (mut node, mut nearest) = events.next()?;
    for wanted in path {
        match enter(events, &node, wanted) {
            Some(found) => (node, nearest) = found,
            None => break,
        }
    }
    Some(nearest)
}

/// Moves to one member of the map or list that has just opened: its first event, and where its entry starts.
fn enter<'text>(events: Events<'_, 'text>, node: &Event, wanted: &str) -> Option<(Event<'text>, Marker)> {
    let is_map = matches!(node, Event::MappingStart { .. });
    if !is_map && !matches!(node, Event::SequenceStart { .. }) {
        return None;
    }
    for position in 0_usize.. {
        let (first, start) = events.next().filter(|(event, _)| !is_end(event))?;
        let (is_wanted, member) = if is_map {
            skip(events, &first);
            (first.scalar().is_some_and(|(key, _)| key == wanted), events.next()?.0)
        } else {
            (wanted.parse() == Ok(position), first)
        };
        if is_wanted {
            return Some((member, start));
        }
        skip(events, &member);
    }
    None
}

/// Passes over the rest of the value that `first` opened.
fn skip(events: Events, first: &Event) {
    let opens = |event: &Event| matches!(event, Event::MappingStart { .. } | Event::SequenceStart { .. });
    let mut depth = usize::from(opens(first));
    while depth > 0 {
        let Some((event, _)) = events.next() else { return };
        depth = depth + usize::from(opens(&event)) - usize::from(is_end(&event));
    }
}
