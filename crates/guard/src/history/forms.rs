//! The shapes that several rules are written in.
//!
//! They are read by hand, since all that serde says of an untagged enum is that no variant matched.

use std::fmt;
use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use tiltyard_trace::Decision;

/// What becomes of a call that breaks a rule.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Then {
    Ask,
    #[default]
    Deny,
}

impl From<Then> for Decision {
    fn from(then: Then) -> Self {
        match then {
            Then::Ask => Self::Ask,
            Then::Deny => Self::Deny,
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}

impl<T> OneOrMore<T> {
    pub fn items(&self) -> &[T] {
        match self {
            Self::One(item) => std::slice::from_ref(item),
            Self::More(items) => items,
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for OneOrMore<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Array(items) if items.is_empty() => {
                Err(Error::custom("this list is empty; put something in it, or remove it"))
            }
            list @ Value::Array(_) => Vec::deserialize(list).map(Self::More).map_err(Error::custom),
            lone => T::deserialize(lone).map(Self::One).map_err(Error::custom),
        }
    }
}

/// `false`, `true` or settings.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum Switch<T> {
    /// Always false: `true` is read as the default settings.
    #[schemars(description = "`false` switches it off.")]
    Off(bool),
    On(T),
}

impl<T> Switch<T> {
    pub fn on(&self) -> Option<&T> {
        match self {
            Self::On(settings) => Some(settings),
            Self::Off(_) => None,
        }
    }
}

impl<T: Default> Default for Switch<T> {
    fn default() -> Self {
        Self::On(T::default())
    }
}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for Switch<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SwitchVisitor(PhantomData))
    }
}

struct SwitchVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de> + Default> Visitor<'de> for SwitchVisitor<T> {
    type Value = Switch<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true, false or a map of settings")
    }

    fn visit_bool<E: Error>(self, is_on: bool) -> Result<Switch<T>, E> {
        Ok(if is_on { Switch::default() } else { Switch::Off(false) })
    }

    fn visit_map<A: MapAccess<'de>>(self, settings: A) -> Result<Switch<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(settings)).map(Switch::On)
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "usize")]
#[schemars(inline)]
pub struct Between<const LEAST: usize, const MOST: usize>(pub usize);

impl<const LEAST: usize, const MOST: usize> TryFrom<usize> for Between<LEAST, MOST> {
    type Error = String;

    fn try_from(number: usize) -> Result<Self, String> {
        if (LEAST..=MOST).contains(&number) {
            Ok(Self(number))
        } else {
            Err(format!("{number} is out of range; write a number from {LEAST} to {MOST}"))
        }
    }
}
