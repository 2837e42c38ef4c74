//! JSON as it was written, to be taken apart by value.
//!
//! `serde_json::Value` keeps only the last of two equal keys, which could hide a call or an argument.

use std::collections::HashSet;
use std::{fmt, mem};

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Number, Value};
use tiltyard_input::{Flaw, read_counted};

/// The most levels of arguments or of a schema. It leaves room for the events that will wrap them.
const MOST_LEVELS: usize = 64;

const CASE_MATTERS: &str = "keys are case-sensitive";

#[derive(Debug, Default, Serialize)]
#[serde(untagged)]
pub enum Json {
    #[default]
    Null,
    Flag(bool),
    Number(Number),
    Text(String),
    List(Vec<Json>),
    Object(Object),
}

#[derive(Debug, Default)]
pub struct Object(pub Vec<(String, Json)>);

impl Json {
    /// The value under this key, unless it is null or this is no object.
    pub fn get(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Object(object) => object.get(key),
            _ => None,
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// As `Object::check_case`. What is no object passes.
    pub fn check_case(&self, keys: &[&str]) -> Result<(), Flaw> {
        match self {
            Self::Object(object) => object.check_case(keys),
            _ => Ok(()),
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The text under this key; empty when there is none.
    pub fn str_at(&self, key: &str) -> &str {
        self.get(key).and_then(Self::as_str).unwrap_or_default()
    }

    /// The items of the list under this key; none when there is no such list.
    pub fn items_at(&self, key: &str) -> &[Self] {
        match self.get(key) {
            Some(Self::List(items)) => items,
            _ => &[],
        }
    }

    /// The list or object that this text spells, if it spells one. Anything else stays as it is.
    pub fn unquoted(self) -> Self {
        match self.as_str().and_then(read_counted) {
            Some(inner @ (Self::List(_) | Self::Object(_))) => inner,
            _ => self,
        }
    }

    /// What an error says, be it text or an object with a `message`.
    pub fn error_text(self) -> String {
        match self.str_at("message") {
            "" => self.written(),
            message => message.to_owned(),
        }
    }

    pub fn flag(self) -> Result<bool, Flaw> {
        match self {
            Self::Flag(flag) => Ok(flag),
            other => Err(other.is_not("true or false")),
        }
    }

    pub fn number(self) -> Result<f64, Flaw> {
        let number = if let Self::Number(number) = &self { number.as_f64() } else { None };
        number.ok_or_else(|| self.is_not("a number"))
    }

    /// A number does as text, since names and ids are written either way.
    pub fn text(self) -> Result<String, Flaw> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Number(number) => Ok(number.to_string()),
            other => Err(other.is_not("text")),
        }
    }

    /// Text as it is, and anything else as JSON.
    pub fn written(self) -> String {
        match self {
            Self::Text(text) => text,
            other => other.to_string(),
        }
    }

    pub fn object(self) -> Result<Object, Flaw> {
        match self {
            Self::Object(object) => Ok(object),
            other => Err(other.is_not("an object")),
        }
    }

    /// Reads each item of a list.
    pub fn each<T>(self, mut read: impl FnMut(Self) -> Result<T, Flaw>) -> Result<Vec<T>, Flaw> {
        let Self::List(items) = self else { return Err(self.is_not("a list")) };
        items.into_iter().enumerate().map(|(at, item)| read(item).map_err(|flaw| flaw.within(at))).collect()
    }

    /// Refuses what the other crates cannot take as a `Value`: repeated keys and deep nesting.
    pub fn check_plain(&self) -> Result<(), Flaw> {
        self.check(MOST_LEVELS)
    }

    fn check(&self, levels_left: usize) -> Result<(), Flaw> {
        let too_deep = || Flaw::new(format!("the nesting is deeper than {MOST_LEVELS} levels"), "flatten it");
        let deeper = || levels_left.checked_sub(1).ok_or_else(too_deep);
        match self {
            Self::List(items) => {
                let levels_left = deeper()?;
                items.iter().try_for_each(|item| item.check(levels_left))
            }
            Self::Object(Object(fields)) => {
                let (levels_left, mut seen) = (deeper()?, HashSet::new());
                fields.iter().try_for_each(|(key, value)| {
                    if seen.insert(key) { value.check(levels_left) } else { Err(repeated(key)) }
                })
            }
            _ => Ok(()),
        }
    }

    pub fn is_not(&self, expected: &str) -> Flaw {
        let found = match self {
            Self::Null => "null",
            Self::Flag(_) => "true or false",
            Self::Number(_) => "a number",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Object(_) => "an object",
        };
        Flaw::new(format!("expected {expected}, but found {found}"), format!("write {expected} here"))
    }
}

impl Object {
    pub fn of(key: &str, value: Json) -> Self {
        Self(vec![(key.to_owned(), value)])
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        self.0
            .iter()
            .find(|(name, value)| name == key && !matches!(value, Json::Null))
            .map(|(_, value)| value)
    }

    /// Whether the key is there, even as null.
    pub fn names(&self, key: &str) -> bool {
        self.0.iter().any(|(name, _)| name == key)
    }

    /// Refuses one of these keys that has a value only in another letter case, since that value would be lost.
    /// The methods that move a value out do this themselves; whoever decides by `get` must ask.
    pub fn check_case(&self, keys: &[&str]) -> Result<(), Flaw> {
        keys.iter().try_for_each(|key| self.check_case_of(key, keys))
    }

    /// Some formats differ only in case, as in `spanId` and `spanID`, so the `known` spellings pass.
    fn check_case_of(&self, key: &str, known: &[&str]) -> Result<(), Flaw> {
        let is_other_case = |(name, value): &&(String, Json)| {
            name.eq_ignore_ascii_case(key) && !known.contains(&name.as_str()) && !matches!(value, Json::Null)
        };
        match self.0.iter().find(is_other_case) {
            Some((found, _)) if self.get(key).is_none() => Err(miscased(key, found).within(found)),
            _ => Ok(()),
        }
    }

    /// The first of these keys that has a value.
    pub fn first_key<'k>(&self, keys: &[&'k str]) -> Result<Option<&'k str>, Flaw> {
        for key in keys {
            if self.get(key).is_some() {
                return Ok(Some(key));
            }
            self.check_case_of(key, keys)?;
        }
        Ok(None)
    }

    /// Moves a value out and reads it, unless it is absent or null.
    pub fn optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(Json) -> Result<T, Flaw>,
    ) -> Result<Option<T>, Flaw> {
        let mut values = self.0.iter_mut().filter(|(name, _)| name == key).map(|(_, value)| mem::take(value));
        match (values.next(), values.next()) {
            (_, Some(_)) => Err(repeated(key)),
            (None | Some(Json::Null), None) => self.check_case(&[key]).map(|()| None),
            (Some(value), None) => read(value).map(Some).map_err(|flaw| flaw.within(key)),
        }
    }

    /// Moves out the value of the first of these keys that has one.
    pub fn first(&mut self, keys: &[&str]) -> Result<Option<Json>, Flaw> {
        keys.iter().find_map(|key| self.optional(key, Ok).transpose()).transpose()
    }

    pub fn discard(&mut self, keys: &[&str]) {
        self.0.retain(|(key, _)| !keys.contains(&key.as_str()));
    }

    pub fn required<T>(&mut self, key: &str, read: impl FnOnce(Json) -> Result<T, Flaw>) -> Result<T, Flaw> {
        self.optional(key, read)?.ok_or_else(|| missing(key))
    }

    /// The text under this key; empty when there is none.
    pub fn text(&mut self, key: &str) -> Result<String, Flaw> {
        Ok(self.optional(key, Json::text)?.unwrap_or_default())
    }

    /// The text under the first of these keys that has a value; empty when none has.
    pub fn first_text(&mut self, keys: &[&str]) -> Result<String, Flaw> {
        self.first_key(keys)?.map_or(Ok(String::new()), |key| self.text(key))
    }

    /// Reads each item of the list under this key, if there is one.
    pub fn each<T>(&mut self, key: &str, read: impl FnMut(Json) -> Result<T, Flaw>) -> Result<Vec<T>, Flaw> {
        Ok(self.optional(key, |list| list.each(read))?.unwrap_or_default())
    }
}

pub fn missing(key: &str) -> Flaw {
    Flaw::new(format!("`{key}` is missing"), format!("add `{key}` here"))
}

pub fn miscased(key: &str, found: &str) -> Flaw {
    Flaw::new(format!("`{key}` is missing: found `{found}`; {CASE_MATTERS}"), format!("write `{key}`"))
}

pub fn is_miscased(flaw: &Flaw) -> bool {
    flaw.cause.ends_with(CASE_MATTERS)
}

fn repeated(key: &str) -> Flaw {
    Flaw::new(format!("the key `{key}` is there twice"), "keep one of the two")
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Flag(flag) => Self::Bool(flag),
            Json::Number(number) => Self::Number(number),
            Json::Text(text) => Self::String(text),
            Json::List(items) => items.into_iter().collect(),
            Json::Object(object) => Self::Object(object.into()),
        }
    }
}

impl From<Object> for Map<String, Value> {
    fn from(object: Object) -> Self {
        object.0.into_iter().map(|(key, value)| (key, value.into())).collect()
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Json, E> {
        Ok(Json::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        Ok(Number::from_f64(number).map_or(Json::Null, Json::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Json, A::Error> {
        let fields = std::iter::from_fn(|| fields.next_entry().transpose()).collect::<Result<_, _>>()?;
        Ok(Json::Object(Object(fields)))
    }
}
