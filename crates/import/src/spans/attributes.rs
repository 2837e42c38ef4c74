//! A span's attributes, as plain JSON under their dotted names.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use tiltyard_input::Flaw;

use crate::json::{Json, Object, miscased};

/// The first name that was sought in a span, its events or their lists, and is there only in another letter case.
pub type Miscased = Rc<OnceCell<Flaw>>;

/// Of two with one name the last stands, as OpenTelemetry specifies.
pub struct Attributes {
    values: BTreeMap<String, Json>,
    /// The names with a capital letter, which none that we read has. Most spans have none.
    capitalised: Vec<String>,
    miscased: Miscased,
}

impl Attributes {
    fn new(values: BTreeMap<String, Json>, miscased: &Miscased) -> Self {
        let has_capital = |name: &&String| name.bytes().any(|byte| byte.is_ascii_uppercase());
        let capitalised = values.keys().filter(has_capital).cloned().collect();
        Self { values, capitalised, miscased: Rc::clone(miscased) }
    }

    /// They are an object, or a list of `{key, value}`.
    pub fn take_from(owner: &mut Object, miscased: &Miscased) -> Result<Self, Flaw> {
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
        Ok(Self::new(all, miscased))
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn get(&self, name: &str) -> Option<&Json> {
        self.values.get(name).or_else(|| self.absent(name))
    }

    /// The value of the first of these that is there, written out; empty when none is.
    pub fn text(&self, names: &[&str]) -> String {
        let value = names.iter().find_map(|name| self.get(name));
        value.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned)).unwrap_or_default()
    }

    /// Moves out the value of the first of these that is there.
    pub fn take(&mut self, names: &[&str]) -> Option<Json> {
        names.iter().find_map(|name| self.values.remove(*name).or_else(|| self.absent(name)))
    }

    /// Moves out a list that was flattened to `NAME.0.…`, `NAME.1.…`. An item's names lose that start.
    pub fn take_list(&mut self, name: &str) -> Vec<Self> {
        for (start, rest) in self.capitalised.iter().filter_map(|found| found.split_at_checked(name.len())) {
            let is_item = matches!(rest.as_bytes(), [b'.', b'0'..=b'9', ..]);
            if is_item && start != name && start.eq_ignore_ascii_case(name) {
                self.miscased.get_or_init(|| miscased(name, start));
            }
        }
        let mut items: BTreeMap<u64, BTreeMap<String, Json>> = BTreeMap::new();
        // `:` follows the digits.
        for (key, value) in self.values.extract_if(format!("{name}.0")..format!("{name}.:"), |_, _| true) {
            if let Some((index, rest)) = key[name.len() + 1..].split_once('.')
                && let Ok(index) = index.parse()
            {
                items.entry(index).or_default().insert(rest.to_owned(), value);
            }
        }
        items.into_values().map(|item| Self::new(item, &self.miscased)).collect()
    }

    pub fn add_missing(&mut self, others: Self) {
        self.capitalised.extend(others.capitalised);
        for (name, value) in others.values {
            self.values.entry(name).or_insert(value);
        }
    }

    pub fn into_object(self) -> Object {
        Object(self.values.into_iter().collect())
    }

    /// `None`, once it has noted whether the name is there in another letter case.
    fn absent<T>(&self, name: &str) -> Option<T> {
        if let Some(found) = self.capitalised.iter().find(|found| found.eq_ignore_ascii_case(name)) {
            self.miscased.get_or_init(|| miscased(name, found));
        }
        None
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
