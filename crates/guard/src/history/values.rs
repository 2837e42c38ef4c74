//! Finding an argument's values, and telling whether two are the same.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_trace::Args;

use crate::Effect;
use crate::call::Call;
use crate::tools::Role;

/// The values at a dotted path, with every list on the way opened. There is always one: what is missing is null.
pub fn values_at<'a>(args: &'a Args, path: &str) -> Vec<&'a Value> {
    let mut found = Vec::new();
    look_in(args, path, &mut found);
    found
}

fn look_in<'a>(fields: &'a Args, path: &str, found: &mut Vec<&'a Value>) {
    let (name, rest) = match path.split_once('.') {
        Some((name, rest)) if !fields.contains_key(path) => (name, Some(rest)),
        _ => (path, None),
    };
    open(fields.get(name).unwrap_or(&Value::Null), rest, found);
}

fn open<'a>(value: &'a Value, rest: Option<&str>, found: &mut Vec<&'a Value>) {
    match (value, rest) {
        (Value::Array(items), _) if !items.is_empty() => {
            items.iter().for_each(|item| open(item, rest, found))
        }
        (Value::Object(fields), Some(path)) => look_in(fields, path, found),
        (Value::Array(_), _) | (_, Some(_)) => found.push(&Value::Null),
        (_, None) => found.push(value),
    }
}

/// A value as text, in which `5`, `5.0` and `"5"` are alike.
pub fn spelling(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string().into(),
        other => other.to_string().into(),
    }
}

/// Stands for a value. Its key is secret, so nobody can craft a collision.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(u64);

impl Digest {
    pub fn of(value: impl Hash) -> Self {
        let (own, shared) = crate::snapshot::seed();
        Self(foldhash::quality::SeedableRandomState::with_seed(*own, shared).hash_one(value))
    }

    /// Another memo does not make another payment.
    pub fn of_call(call: &Call) -> Self {
        if call.conduct.effect != Effect::Pay {
            return Self::of((call.tool, Self::of_fields(call.args)));
        }
        let is_a_note = |name: &str| {
            let mut own =
                call.values.iter().filter(|value| value.argument == name && value.is_whole).peekable();
            own.peek().is_some() && own.all(|value| value.role == Role::Content)
        };
        let mut args = call.args.clone();
        args.retain(|name, _| !is_a_note(name));
        Self::of((call.tool, Self::of_fields(&args)))
    }

    pub fn of_value(value: &Value) -> Self {
        match value {
            Value::Object(fields) => Self::of_fields(fields),
            Value::Array(items) => {
                items.iter().fold(Self(0), |all, item| Self::of((all, Self::of_value(item))))
            }
            scalar => Self::of(spelling(scalar)),
        }
    }

    /// In any order, and with a null the same as a field left out.
    fn of_fields(fields: &Args) -> Self {
        let given = fields.iter().filter(|(_, value)| !value.is_null());
        Self(given.map(|(name, value)| Self::of((name, Self::of_value(value))).0).fold(1, u64::wrapping_add))
    }
}
