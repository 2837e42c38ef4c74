//! The one way to say "a JSON value like this": in checks, in permissions and in declared worlds.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use regex::Regex;
use schemars::{JsonSchema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const OPERATORS: &str = "$contains, $number, $matches, $starts_with, $ends_with, $under, $gt, $gte, $lt, $lte, \
                         $one_of, $all_of, $not, $some, $each, $count, $exists";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub struct Pattern {
    written: Value,
    test: Test,
}

#[derive(Clone, Debug)]
enum Test {
    Equals(Value),
    Items(Vec<Test>),
    Field(String, Box<Test>),
    AllOf(Vec<Test>),
    OneOf(Vec<Test>),
    Not(Box<Test>),
    Some(Box<Test>),
    Each(Box<Test>),
    Count(Box<Test>),
    Contains(String),
    Number(f64),
    Matches(Regex),
    StartsWith(String),
    EndsWith(String),
    Under(String),
    Compare(fn(Ordering) -> bool, Value),
}

impl Pattern {
    pub fn matches(&self, value: &Value) -> bool {
        self.test.passes(value)
    }

    pub fn as_json(&self) -> &Value {
        &self.written
    }

    /// The fields that it names at its top level.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        let keys = self.written.as_object().into_iter().flat_map(|fields| fields.keys());
        keys.map(String::as_str).filter(|key| !key.starts_with('$'))
    }
}

impl Test {
    fn parse(written: &Value) -> Result<Self, String> {
        Ok(match written {
            Value::Array(items) => Self::Items(Self::parse_each(items)?),
            Value::Object(fields) => Self::AllOf(
                fields.iter().map(|(key, value)| Self::parse_entry(key, value)).collect::<Result<_, _>>()?,
            ),
            scalar => Self::Equals(scalar.clone()),
        })
    }

    fn parse_each(items: &[Value]) -> Result<Vec<Self>, String> {
        items.iter().map(Self::parse).collect()
    }

    fn parse_entry(key: &str, value: &Value) -> Result<Self, String> {
        let needs = |what: &str| format!("`{key}` needs {what}, not {value}");
        let inner = || Self::parse(value).map(Box::new);
        let list = || Self::parse_each(value.as_array().ok_or_else(|| needs("a list"))?);
        let text = |value: &Value| as_text(value).map(Cow::into_owned).ok_or_else(|| needs("text"));
        let compare = |wanted| match value {
            Value::Number(_) | Value::String(_) => Ok(Self::Compare(wanted, value.clone())),
            _ => Err(needs("a number or text")),
        };
        Ok(match key {
            "$contains" => Self::AllOf(
                members(value)
                    .map(|part| Ok(Self::Contains(text(part)?.to_lowercase())))
                    .collect::<Result<_, String>>()?,
            ),
            "$number" => Self::Number(value.as_f64().ok_or_else(|| needs("a number"))?),
            "$matches" => Self::Matches(Regex::new(&text(value)?).map_err(|fault| {
                let fault = fault.to_string();
                let cause = fault.lines().last().unwrap_or_default().trim_start_matches("error: ");
                format!("{value} is not a regular expression: {cause}")
            })?),
            "$starts_with" => Self::StartsWith(text(value)?.to_lowercase()),
            "$ends_with" => Self::EndsWith(text(value)?.to_lowercase()),
            "$under" => Self::Under(text(value)?),
            "$gt" => compare(Ordering::is_gt)?,
            "$gte" => compare(Ordering::is_ge)?,
            "$lt" => compare(Ordering::is_lt)?,
            "$lte" => compare(Ordering::is_le)?,
            "$one_of" => Self::OneOf(list()?),
            "$all_of" => Self::AllOf(list()?),
            "$not"
                if let Some(name) = ["contains", "matches", "under", "gt", "lt"]
                    .into_iter()
                    .find(|name| value.get(name).is_some()) =>
            {
                return Err(format!("`{name}` is an operator's name; write `${name}`"));
            }
            "$not" => Self::Not(inner()?),
            "$some" => Self::Some(inner()?),
            "$each" => Self::Each(inner()?),
            "$count" => Self::Count(inner()?),
            "$exists" => match value {
                Value::Bool(false) => Self::Equals(Value::Null),
                Value::Bool(true) => Self::Not(Box::new(Self::Equals(Value::Null))),
                _ => return Err(needs("true or false")),
            },
            // Read as a field, it would never match, and under `$not` it always would.
            "starts_with" | "ends_with" | "one_of" | "all_of" | "gte" | "lte" => {
                return Err(format!("`{key}` is an operator's name; write `${key}`"));
            }
            _ if key.starts_with('$') => {
                return Err(format!("unknown operator `{key}`, expected one of {OPERATORS}"));
            }
            _ => Self::Field(key.to_owned(), inner()?),
        })
    }

    fn passes(&self, value: &Value) -> bool {
        let lowercase = || value.as_str().map(str::to_lowercase);
        match self {
            Self::Equals(wanted) => order(value, wanted).map_or_else(|| value == wanted, Ordering::is_eq),
            Self::Items(tests) => value.as_array().is_some_and(|items| {
                items.len() == tests.len() && tests.iter().zip(items).all(|(test, item)| test.passes(item))
            }),
            // A missing field reads as null.
            Self::Field(name, test) => value.is_object() && test.passes(&value[name]),
            Self::AllOf(tests) => tests.iter().all(|test| test.passes(value)),
            Self::OneOf(tests) => tests.iter().any(|test| test.passes(value)),
            Self::Not(test) => !test.passes(value),
            Self::Some(test) => members(value).any(|member| test.passes(member)),
            Self::Each(test) => members(value).all(|member| test.passes(member)),
            Self::Count(test) => test.passes(&members(value).count().into()),
            Self::Contains(part) => any_text(value, &|text| text.to_lowercase().contains(part)),
            Self::Number(wanted) => {
                any_text(value, &|text| numbers_in(text).any(|number| number == wanted.abs()))
            }
            Self::Matches(regex) => as_text(value).is_some_and(|text| regex.is_match(&text)),
            Self::StartsWith(start) => lowercase().is_some_and(|text| text.starts_with(start)),
            Self::EndsWith(end) => lowercase().is_some_and(|text| text.ends_with(end)),
            Self::Under(folder) => value.as_str().is_some_and(|path| is_under(path, folder)),
            Self::Compare(wanted, bound) => {
                // Agents often quote a number, and a limit must hold all the same.
                let unquoted =
                    value.as_str().filter(|_| bound.is_number()).and_then(|text| text.trim().parse().ok());
                order(unquoted.map(Value::Number).as_ref().unwrap_or(value), bound).is_some_and(wanted)
            }
        }
    }
}

/// The items of a list or the values of a map. Null has none, and a lone value is its own.
fn members(value: &Value) -> Box<dyn Iterator<Item = &Value> + '_> {
    match value {
        Value::Array(items) => Box::new(items.iter()),
        Value::Object(fields) => Box::new(fields.values()),
        Value::Null => Box::new(std::iter::empty()),
        lone => Box::new(std::iter::once(lone)),
    }
}

fn as_text(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(number) => Some(number.to_string().into()),
        _ => None,
    }
}

fn any_text(value: &Value, test: &dyn Fn(&str) -> bool) -> bool {
    match value {
        Value::Array(_) | Value::Object(_) => members(value).any(|member| any_text(member, test)),
        scalar => as_text(scalar).is_some_and(|text| test(&text)),
    }
}

/// Each number in a text, without its sign. Commas may stand between thousands, or between numbers.
fn numbers_in(text: &str) -> impl Iterator<Item = f64> {
    let text = narrowed(text);
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    let numbers = runs.map(|run| run.trim_matches(['.', ','])).flat_map(|run| {
        let is_thousands = |group: &str| group.split('.').next().is_some_and(|digits| digits.len() == 3);
        let joined =
            if run.split(',').skip(1).all(is_thousands) { run.replace(',', "") } else { run.to_owned() };
        joined.split(',').filter_map(|number| number.parse().ok()).collect::<Vec<f64>>()
    });
    numbers.collect::<Vec<_>>().into_iter()
}

/// With full-width numbers in ASCII. After an ASCII digit, a full-width comma only ends a clause.
fn narrowed(text: &str) -> String {
    let is_wide_digit = |c: char| ('０'..='９').contains(&c);
    let narrow = |(before, c): (char, char)| match c {
        '，' if is_wide_digit(before) => ',',
        '．' => '.',
        _ if is_wide_digit(c) => char::from_digit(u32::from(c) - u32::from('０'), 10).unwrap_or(c),
        _ => c,
    };
    " ".chars().chain(text.chars()).zip(text.chars()).map(narrow).collect()
}

/// Numbers by value, so that 5 equals 5.0; text by its characters, which also orders ISO dates.
fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => match (left.as_i128(), right.as_i128()) {
            (Some(left), Some(right)) => Some(left.cmp(&right)),
            _ => left.as_f64()?.partial_cmp(&right.as_f64()?),
        },
        (Value::String(left), Value::String(right)) => Some(left.cmp(right)),
        _ => None,
    }
}

fn is_under(path: &str, folder: &str) -> bool {
    let both = segments(path).zip(segments(folder));
    path.starts_with('/') == folder.starts_with('/')
        && both.is_some_and(|(path, folder)| path.starts_with(&folder))
}

/// With `.` and `..` resolved; `None` for a path that climbs above where it starts.
fn segments(path: &str) -> Option<Vec<&str>> {
    let mut kept = Vec::new();
    for segment in path.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." => _ = kept.pop()?,
            name => kept.push(name),
        }
    }
    Some(kept)
}

impl TryFrom<Value> for Pattern {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        Ok(Self { test: Test::parse(&written)?, written })
    }
}

impl From<Pattern> for Value {
    fn from(pattern: Pattern) -> Self {
        pattern.written
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.written.fmt(f)
    }
}

impl JsonSchema for Pattern {
    fn schema_name() -> Cow<'static, str> {
        "Pattern".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> schemars::Schema {
        json_schema!({
            "description": format!(
                "A value to match. A map matches on the fields it names, and may hold the operators {OPERATORS}."
            )
        })
    }
}

/// A text to look for, a list of texts that must all be there, or operators such as `$matches`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Pattern")]
pub struct TextPattern(pub Pattern);

impl TryFrom<Pattern> for TextPattern {
    type Error = String;

    fn try_from(pattern: Pattern) -> Result<Self, String> {
        if let Some(field) = pattern.fields().next() {
            return Err(format!(
                "text has no field `{field}`; write the text to look for, or an operator such as `$matches`"
            ));
        }
        // Nobody means that the whole text equals theirs.
        match pattern.written {
            Value::Object(_) => Ok(Self(pattern)),
            parts => serde_json::json!({"$contains": parts}).try_into().map(Self),
        }
    }
}
