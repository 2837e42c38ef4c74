//! A span's attributes, as plain JSON under their dotted names.

use std::collections::BTreeMap;

use tiltyard_input::Flaw;

use crate::json::{Json, Object};

/// Of two with one name the last stands, as OpenTelemetry specifies.
#[derive(Default)]
pub struct Attributes(BTreeMap<String, Json>);

impl Attributes {
    /// They are an object, or a list of `{key, value}`.
    pub fn take_from(owner: &mut Object) -> Result<Self, Flaw> {
        let mut all = BTreeMap::new();
        for key in ["attributes", "tags", "fields"] {
            let read = |attributes| match attributes {
                Json::Object(Object(fields)) => Ok(fields),
                pairs => pairs.each(read_pair),
            };
            all.extend(owner.optional(key, read)?.unwrap_or_default());
        }
        // OpenInference puts a marker in place of what it was told to hide.
        all.retain(|_, value| {
            !matches!(value, Json::Null) && !matches!(value.as_str(), Some("" | "__REDACTED__"))
        });
        Ok(Self(all))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn get(&self, name: &str) -> Option<&Json> {
        self.0.get(name)
    }

    /// The value of the first of these that is there, written out; empty when none is.
    pub fn text(&self, names: &[&str]) -> String {
        let value = names.iter().find_map(|name| self.get(name));
        value.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)).unwrap_or_default()
    }

    /// Moves out the value of the first of these that is there.
    pub fn take(&mut self, names: &[&str]) -> Option<Json> {
        names.iter().find_map(|name| self.0.remove(*name))
    }

    /// Moves out a list that was flattened to `NAME.0.…`, `NAME.1.…`. An item's names lose that start.
    pub fn take_list(&mut self, name: &str) -> Vec<Self> {
        let mut items: BTreeMap<u64, Self> = BTreeMap::new();
        // `:` follows the digits.
        for (key, value) in self.0.extract_if(format!("{name}.0")..format!("{name}.:"), |_, _| true) {
            if let Some((index, rest)) = key[name.len() + 1..].split_once('.')
                && let Ok(index) = index.parse()
            {
                items.entry(index).or_default().0.insert(rest.to_owned(), value);
            }
        }
        items.into_values().collect()
    }

    pub fn add_missing(&mut self, others: Self) {
        for (name, value) in others.0 {
            self.0.entry(name).or_insert(value);
        }
    }

    pub fn into_object(self) -> Object {
        Object(self.0.into_iter().collect())
    }
}

fn read_pair(pair: Json) -> Result<(String, Json), Flaw> {
    let mut pair = pair.object()?;
    Ok((pair.required("key", Json::text)?, pair.optional("value", read_value)?.unwrap_or_default()))
}

/// OTLP wraps each value in an object that names its type.
fn read_value(value: Json) -> Result<Json, Flaw> {
    let Json::Object(mut wrapper) = value else { return Ok(value) };
    let Some((kind, value)) = wrapper.0.pop() else { return Ok(Json::Null) };
    let read = match (&*kind, value) {
        ("arrayValue" | "array_value", list) => list.object()?.each("values", read_value).map(Json::List),
        ("kvlistValue" | "kvlist_value", list) => {
            list.object()?.each("values", read_pair).map(|fields| Json::Object(Object(fields)))
        }
        ("intValue" | "int_value", Json::Text(digits)) => {
            Ok(digits.parse().map_or(Json::Text(digits), Json::Number))
        }
        (_, value) => Ok(value),
    };
    read.map_err(|flaw| flaw.within(kind))
}
