//! Reading a YAML or JSON file as typed values.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::explain::{NUMBER_FIX, explain, note_invisible, syntax_problem};
use crate::keyed::Keyed;
use crate::locate::line_and_column;
use crate::{Flaw, Problem, Source};

/// A parsed YAML file that can still point at its own lines.
#[derive(Clone, Debug)]
pub struct Document {
    pub source: Source,
    value: Value,
    is_blank: bool,
}

impl Document {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Self::parse(Source::read(path, Source::CONFIG_LIMIT)?)
    }

    pub fn parse(source: Source) -> Result<Self, Problem> {
        // `no` stays a word and `007` stays text, as their writer meant them.
        let options = serde_saphyr::options! { strict_booleans: true, leading_zero_numbers_as_strings: true };
        let document = match serde_saphyr::from_str_with_options(&source.text, options) {
            Ok(Value::Null) => Self { source, value: Value::Object(Default::default()), is_blank: true },
            Ok(value) => Self { source, value, is_blank: false },
            Err(fault) => return Err(syntax_problem(&source, &fault)),
        };
        document.split_number().map_or(Ok(document), Err)
    }

    /// Whether the file holds no value, such as when it has only comments. It then reads as `{}`.
    pub fn is_blank(&self) -> bool {
        self.is_blank
    }

    pub fn typed<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        typed(&self.value).map_err(|flaw| {
            let mut problem = self.problem(flaw);
            if let Some(place) = problem.place.clone() {
                note_invisible(&mut problem, place.line, &place.text);
            }
            problem
        })
    }

    /// For filling in placeholders. Problems still point at what the file says.
    pub fn value_mut(&mut self) -> &mut Value {
        &mut self.value
    }

    /// Points at the flaw's own line, or at the nearest thing around it that the file holds.
    pub fn problem(&self, flaw: Flaw) -> Problem {
        let (line, column) = line_and_column(&self.source.text, &flaw.path);
        self.source.problem_at(line, column, flaw.cause, flaw.fix)
    }

    /// To YAML, `{max: 1,500}` is a `max` of 1 and a key `500`. Where any key is allowed, that would pass unnoticed.
    fn split_number(&self) -> Option<Problem> {
        let flaw =
            Flaw::new("this number holds a comma, which YAML takes for the end of the value", NUMBER_FIX);
        let problem = self.problem(Flaw { path: first_bare_number_key(&self.value)?, ..flaw });
        let place = problem.place.as_ref()?;
        let (at, _) = place.text.char_indices().nth(place.column - 1)?;
        let (before, after) = place.text.split_at(at);
        let is_digit = |c: char| c.is_ascii_digit();
        let is_split = before.strip_suffix(',')?.ends_with(is_digit)
            && after.starts_with(is_digit)
            && !after.trim_start_matches(is_digit).starts_with(':');
        is_split.then_some(problem)
    }
}

/// The path to the first key that starts with a digit and has no value.
fn first_bare_number_key(value: &Value) -> Option<Vec<String>> {
    let (key, rest) = match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .find_map(|(at, item)| first_bare_number_key(item).map(|rest| (at.to_string(), rest)))?,
        Value::Object(entries) => entries.iter().find_map(|(key, inner)| {
            let is_bare_number = inner.is_null() && key.starts_with(|c: char| c.is_ascii_digit());
            let rest = if is_bare_number { Vec::new() } else { first_bare_number_key(inner)? };
            Some((key.clone(), rest))
        })?,
        _ => return None,
    };
    Some([vec![key], rest].concat())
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
