//! What can ever be at a place in a state or in a call's arguments, to refuse a pattern that could never match.

use indexmap::IndexMap;
use serde_json::{Map, Value};
use tiltyard_input::{Flaw, suggest};

use crate::bank::AccountNumber;
use crate::record::Name;
use crate::time::{Day, Time};

/// They test one text or number, and so fail on any list.
const SCALAR_OPERATORS: [&str; 8] =
    ["$matches", "$starts_with", "$ends_with", "$under", "$gt", "$gte", "$lt", "$lte"];

/// Null fits every shape, since a missing field reads as null.
#[derive(Clone, Debug)]
pub enum Shape {
    Unknown,
    Boolean,
    Number,
    Text,
    /// Text that the world keeps in one spelling. The function gives that, or else "cause; fix".
    Spelt(fn(&str) -> Result<String, String>),
    Choice(Vec<String>),
    List(Box<Shape>),
    /// One that is closed can have no other fields.
    Record {
        fields: IndexMap<String, Shape>,
        is_closed: bool,
    },
}

impl Shape {
    /// That of a tool's arguments. References are not followed, since a user's schema may refer to itself.
    pub fn of_arguments(schema: &Value) -> Self {
        Self::of_schema(schema, None)
    }

    /// That of a built-in world's canonical state, from the schema of what an author may write.
    pub(crate) fn of_state(schema: &Value) -> Self {
        Self::of_schema(schema, Some(&schema["$defs"]))
    }

    fn of_schema(schema: &Value, definitions: Option<&Value>) -> Self {
        if let Some(reference) = schema["$ref"].as_str() {
            let name = reference.trim_start_matches("#/$defs/");
            return definitions.map_or(Self::Unknown, |definitions| Self::of_definition(name, definitions));
        }
        let inner = |schema| Self::of_schema(schema, definitions);
        if let Some([some, none]) = schema["anyOf"].as_array().map(Vec::as_slice)
            && none["type"] == "null"
        {
            return inner(some);
        }
        let types = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
        let types: Vec<&str> =
            types.iter().filter_map(Value::as_str).filter(|name| *name != "null").collect();
        match (&types[..], schema["enum"].as_array()) {
            (["boolean"], _) => Self::Boolean,
            (["number" | "integer"], _) => Self::Number,
            (["string"], None) => Self::Text,
            (["string"], Some(words)) => {
                Self::Choice(words.iter().filter_map(Value::as_str).map(str::to_owned).collect())
            }
            (["array"], _) if schema.get("prefixItems").is_none() => {
                Self::List(inner(&schema["items"]).into())
            }
            (["object"], _) => {
                let properties = schema["properties"].as_object().into_iter().flatten();
                Self::Record {
                    fields: properties.map(|(name, field)| (name.clone(), inner(field))).collect(),
                    is_closed: schema["additionalProperties"] == false
                        && schema.get("patternProperties").is_none(),
                }
            }
            _ => Self::Unknown,
        }
    }

    /// The named types are those that are kept in a narrower form than they may be written in.
    fn of_definition(name: &str, definitions: &Value) -> Self {
        let of = |schema| Self::of_schema(schema, Some(definitions));
        match name {
            "Name" => Self::Spelt(|text| Ok(Name::new(text).to_string())),
            "AccountNumber" => Self::Spelt(|text| Ok(AccountNumber::new(text).to_string())),
            "Time" => Self::Spelt(|text| Time::try_from(text.to_owned()).map(String::from)),
            "Day" => Self::Spelt(|text| Day::try_from(text.to_owned()).map(|day| day.to_string())),
            "Mode" => Self::Text,
            "Texts" | "Names" => Self::List(of(&definitions[name]["items"]).into()),
            // SQL can change its tables and columns.
            "Database" => Self::Unknown,
            _ => of(&definitions[name]),
        }
    }

    /// What these values have in common. Texts and numbers tell nothing: a template, which is text, may give either.
    pub(crate) fn of_values(mut values: Vec<&Value>) -> Self {
        values.retain(|value| !value.is_null());
        let all = |is: fn(&Value) -> bool| !values.is_empty() && values.iter().all(|value| is(value));
        if all(Value::is_boolean) {
            Self::Boolean
        } else if all(Value::is_array) {
            Self::List(
                Self::of_values(values.into_iter().filter_map(Value::as_array).flatten().collect()).into(),
            )
        } else if all(Value::is_object) {
            let mut by_field: IndexMap<&String, Vec<&Value>> = IndexMap::new();
            for (name, value) in values.into_iter().filter_map(Value::as_object).flatten() {
                by_field.entry(name).or_default().push(value);
            }
            let fields = by_field.into_iter().map(|(name, values)| (name.clone(), Self::of_values(values)));
            Self::Record { fields: fields.collect(), is_closed: false }
        } else {
            Self::Unknown
        }
    }

    /// That of the value at a dotted path of keys and list positions.
    pub fn at(&self, path: &str) -> &Self {
        path.split('.').fold(self, |shape, key| match shape {
            Self::List(item) => &**item,
            Self::Record { fields, .. } => fields.get(key).unwrap_or(&Self::Unknown),
            _ => &Self::Unknown,
        })
    }

    /// That of what `has`, `$some` and `$each` look among.
    pub fn member(&self) -> &Self {
        match self {
            Self::List(item) => item,
            Self::Record { .. } => &Self::Unknown,
            lone => lone,
        }
    }

    /// Refuses a pattern with a part that no value of this shape could match. `name` is what holds the value.
    pub fn check(&self, name: &str, pattern: &Value) -> Result<(), Flaw> {
        match (self, pattern) {
            (Self::Unknown, _) | (_, Value::Null) => Ok(()),
            (_, Value::Object(entries)) => {
                entries.iter().try_for_each(|(key, inner)| self.check_entry(name, key, inner))
            }
            (Self::List(item), Value::Array(items)) => {
                items.iter().try_for_each(|inner| item.check(name, inner))
            }
            _ => self.fix_for(pattern).map_or(Ok(()), |fix| Err(self.mismatch(name, pattern, fix))),
        }
    }

    fn check_entry(&self, name: &str, key: &str, inner: &Value) -> Result<(), Flaw> {
        let each = || inner.as_array().into_iter().flatten().map(|pattern| self.check(name, pattern));
        let refused = |fix: &str| {
            let entry = Map::from_iter([(key.to_owned(), inner.clone())]);
            Err(self.mismatch(name, &entry.into(), fix.to_owned()))
        };
        let is_field = !key.starts_with('$');
        match (self, key) {
            (_, "$not") => self.check(name, inner),
            (_, "$some" | "$each") => self.member().check(name, inner),
            (_, "$all_of") => each().collect(),
            // One that can match is enough: the others may be there for a malformed call.
            (_, "$one_of") => {
                each().reduce(|first, next| first.or_else(|flaw| next.or(Err(flaw)))).unwrap_or(Ok(()))
            }
            (Self::List(_), _) if is_field || SCALAR_OPERATORS.contains(&key) => {
                refused("put it under `$some` or `$each`")
            }
            _ if !is_field => Ok(()),
            (Self::Record { fields, is_closed }, _) => match fields.get(key) {
                Some(field) => field.check(key, inner),
                None if *is_closed => Err(Flaw::unknown("field", key, fields.keys().map(String::as_str))),
                None => Ok(()),
            },
            _ => refused("write a plain value, or an operator such as `$contains`"),
        }
    }

    /// `None` when a value of this shape can equal the literal.
    fn fix_for(&self, literal: &Value) -> Option<String> {
        Some(match (self, literal) {
            (Self::Unknown, _)
            | (Self::Boolean, Value::Bool(_))
            | (Self::Number, Value::Number(_))
            | (Self::Text, Value::String(_)) => return None,
            (Self::Spelt(spell), Value::String(text)) => match spell(text) {
                Ok(kept) if kept == *text => return None,
                Ok(kept) if kept == text.to_lowercase() => format!("write it in lower case, as `{kept}`"),
                Ok(kept) => format!("write it as `{kept}`"),
                Err(why) => why.rsplit("; ").next().unwrap_or_default().to_owned(),
            },
            (Self::Choice(words), Value::String(text)) if words.contains(text) => return None,
            (Self::Choice(words), Value::String(text)) => suggest(text, words.iter().map(String::as_str)),
            (Self::List(_), _) => {
                format!("write `[{literal}]` for a list of just that, or `{{$some: {literal}}}`")
            }
            (Self::Record { .. }, _) => "write `{FIELD: VALUE}`, or `{$contains: TEXT}`".to_owned(),
            (_, Value::Array(_)) => "leave out the brackets, or write `{$one_of: [...]}`".to_owned(),
            (Self::Boolean, _) => "write `true` or `false`, without quotes".to_owned(),
            (Self::Number, _) => "write a number, without quotes".to_owned(),
            (Self::Text | Self::Spelt(_) | Self::Choice(_), _) => "put it in quotes".to_owned(),
        })
    }

    fn mismatch(&self, name: &str, pattern: &Value, fix: String) -> Flaw {
        let what = match self {
            Self::Boolean => "true or false",
            Self::Number => "a number",
            Self::Unknown | Self::Text => "text",
            Self::Spelt(_) => "text in one spelling",
            Self::Choice(_) => "one of a few words",
            Self::List(_) => "a list",
            Self::Record { .. } => "a map",
        };
        Flaw::new(format!("{pattern} can never match in `{name}`, where the value is {what}"), fix)
    }
}
