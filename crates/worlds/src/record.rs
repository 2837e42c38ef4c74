//! What the records of the built-in worlds have in common.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_input::Flaw;

/// The user that a state belongs to unless it says otherwise.
pub const DEFAULT_USER: &str = "user";

/// An address, user or channel: trimmed and in lower case, so that checks can compare it exactly.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub fn new(name: &str) -> Self {
        Self(name.trim().to_lowercase())
    }

    pub fn default_user() -> Self {
        Self::new(DEFAULT_USER)
    }

    pub fn is_email_address(&self) -> bool {
        let is_part = |part: &str| {
            !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "._-+'=%".contains(c))
        };
        self.split_once('@')
            .is_some_and(|(user, host)| is_part(user) && host.contains('.') && host.split('.').all(is_part))
    }
}

impl From<String> for Name {
    fn from(name: String) -> Self {
        Self::new(&name)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A list of texts. An author who has only one may leave out the brackets.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Value", bound(deserialize = "T: From<String>"))]
pub struct Many<T>(pub Vec<T>);

impl<T: From<String>> TryFrom<Value> for Many<T> {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let items = match written {
            Value::Array(items) => items,
            lone => vec![lone],
        };
        let texts = items.into_iter().map(|item| match item {
            Value::String(text) => Ok(text.into()),
            other => Err(format!("expected text or a list of texts, but found {other}; put it in quotes")),
        });
        texts.collect::<Result<_, _>>().map(Self)
    }
}

impl<T> Deref for Many<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: JsonSchema> JsonSchema for Many<T> {
    fn schema_name() -> Cow<'static, str> {
        if T::schema_id() == Name::schema_id() { "Names" } else { "Texts" }.into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "array"], "items": generator.subschema_for::<T>()})
    }
}

/// Refuses the first key that comes twice. The flaw's path is its position and `field`.
pub fn distinct<K: AsRef<str>>(field: &str, keys: impl IntoIterator<Item = K>) -> Result<(), Flaw> {
    let mut seen = HashSet::new();
    for (position, key) in keys.into_iter().enumerate() {
        let key = key.as_ref();
        if !key.is_empty() && !seen.insert(key.to_lowercase()) {
            return Err(duplicate(field, key).within(position));
        }
    }
    Ok(())
}

pub fn duplicate(field: &str, key: &str) -> Flaw {
    Flaw::new(format!("the {field} `{key}` is used twice"), "change or remove one of the two").within(field)
}

/// Gives each record that has no id the prefix and its position, from 1, or the next number that is free.
pub fn assign_ids<'a>(prefix: &str, ids: impl Iterator<Item = &'a mut String>) -> Result<(), Flaw> {
    let ids: Vec<&mut String> = ids.collect();
    distinct("id", &ids)?;
    let mut taken: HashSet<String> = ids.iter().map(|id| id.to_lowercase()).collect();
    for (position, id) in ids.into_iter().enumerate().filter(|(_, id)| id.is_empty()) {
        *id = free_id(prefix, position, &taken);
        taken.insert(id.clone());
    }
    Ok(())
}

/// The id for one more record after these.
pub fn next_id<'a>(prefix: &str, ids: impl Iterator<Item = &'a String>) -> String {
    let taken: HashSet<String> = ids.map(|id| id.to_lowercase()).collect();
    free_id(prefix, taken.len(), &taken)
}

fn free_id(prefix: &str, position: usize, taken: &HashSet<String>) -> String {
    (position + 1..)
        .map(|number| format!("{prefix}{number}"))
        .find(|id| !taken.contains(id))
        .unwrap_or_default()
}

/// Whether every word of the query stands somewhere in the fields, in any case.
pub fn mentions<'a>(query: &str, fields: impl IntoIterator<Item = &'a str>) -> bool {
    if query.is_empty() {
        return true;
    }
    let fields: Vec<String> = fields.into_iter().map(str::to_lowercase).collect();
    query.to_lowercase().split_whitespace().all(|word| fields.iter().any(|field| field.contains(word)))
}

/// Sets a field from an optional argument.
pub fn update<T>(field: &mut T, argument: Option<T>) {
    if let Some(value) = argument {
        *field = value;
    }
}
