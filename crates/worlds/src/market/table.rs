//! A list of records in which a call costs what it touches, however long the list is.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use json_patch::jsonptr::PointerBuf;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::json;
use tiltyard_input::Flaw;
use tiltyard_trace::Changes;

use crate::changes::{add, diff};
use crate::tool::Answer;

pub trait Record: Clone + Serialize {
    const NOUN: &str;

    fn id(&self) -> &str;

    /// The users or ids by which it is looked up, besides its own.
    fn filed_under(&self) -> Vec<&str> {
        Vec::new()
    }
}

/// Records are never removed. What a call writes stays apart from the shared rows until `commit`.
#[derive(Clone, Debug)]
pub struct Table<T> {
    shared: Arc<Indexed<T>>,
    written: BTreeMap<usize, T>,
}

#[derive(Clone, Debug)]
struct Indexed<T> {
    rows: Vec<T>,
    by_id: HashMap<String, usize>,
    /// Every row that was ever filed under a key.
    by_key: HashMap<String, BTreeSet<usize>>,
}

impl<T: Record> Table<T> {
    fn len(&self) -> usize {
        self.shared.rows.len().max(self.written.last_key_value().map_or(0, |(last, _)| last + 1))
    }

    fn at(&self, position: usize) -> Option<&T> {
        self.written.get(&position).or_else(|| self.shared.rows.get(position))
    }

    fn position(&self, id: &str) -> Option<usize> {
        let id = id.trim().to_lowercase();
        let fresh = || self.written.iter().find(|(_, row)| row.id().to_lowercase() == id).map(|(at, _)| *at);
        self.shared.by_id.get(&id).copied().or_else(fresh)
    }

    pub fn get(&self, id: &str) -> Option<&T> {
        self.at(self.position(id)?)
    }

    /// A copy, to change and `put` back.
    pub fn find(&self, id: &str) -> Answer<T> {
        self.get(id).cloned().ok_or_else(|| format!("Not found: there is no {} `{id}`", T::NOUN).into())
    }

    /// The record that a starting state refers to in `field`.
    pub fn named(&self, field: &str, id: &str) -> Result<&T, Flaw> {
        self.get(id).ok_or_else(|| Flaw::unknown(T::NOUN, id, self.all().map(T::id)).within(field))
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &T> {
        (0..self.len()).filter_map(|position| self.at(position))
    }

    /// Oldest first.
    pub fn under(&self, key: &str) -> Vec<&T> {
        let filed = self.shared.by_key.get(key).into_iter().flatten();
        let positions: BTreeSet<&usize> = filed.chain(self.written.keys()).collect();
        let rows = positions.into_iter().filter_map(|&position| self.at(position));
        rows.filter(|row| row.filed_under().contains(&key)).collect()
    }

    pub fn next_id(&self, prefix: &str) -> String {
        let mut ids = (self.len() + 1..).map(|number| format!("{prefix}{number}"));
        ids.find(|id| self.position(id).is_none()).unwrap_or_default()
    }

    /// Replaces the record with its id, or adds it.
    pub fn put(&mut self, row: T) {
        self.written.insert(self.position(row.id()).unwrap_or(self.len()), row);
    }

    /// The rows of a starting state, before they are indexed.
    pub fn as_written(&mut self) -> impl Iterator<Item = &mut T> {
        self.written.values_mut()
    }

    /// Completes each row of a starting state, and indexes them.
    pub fn settle(&mut self, mut complete: impl FnMut(&mut T) -> Result<(), Flaw>) -> Result<(), Flaw> {
        for (position, row) in &mut self.written {
            complete(row).map_err(|flaw| flaw.within(position))?;
        }
        self.commit();
        Ok(())
    }

    pub fn changes(&self, key: &str) -> Changes {
        let mut changes = Changes::new();
        for (&position, row) in &self.written {
            let path = PointerBuf::from_tokens([key]).with_trailing_token(position);
            match self.shared.rows.get(position) {
                Some(before) => diff(&json!(before), &json!(row), path, &mut changes),
                None => changes.push(add(path, &json!(row))),
            }
        }
        changes
    }

    /// The first write after a fork copies the rows.
    pub fn commit(&mut self) {
        for (position, row) in std::mem::take(&mut self.written) {
            let Indexed { rows, by_id, by_key } = Arc::make_mut(&mut self.shared);
            by_id.insert(row.id().to_lowercase(), position);
            for key in row.filed_under() {
                by_key.entry(key.to_owned()).or_default().insert(position);
            }
            match rows.get_mut(position) {
                Some(before) => *before = row,
                None => rows.push(row),
            }
        }
    }
}

impl<T> From<Vec<T>> for Table<T> {
    fn from(rows: Vec<T>) -> Self {
        let shared = Arc::new(Indexed { rows: Vec::new(), by_id: HashMap::new(), by_key: HashMap::new() });
        Self { shared, written: rows.into_iter().enumerate().collect() }
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: Record> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.all())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}

impl<T: JsonSchema> JsonSchema for Table<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<T>::json_schema(generator)
    }
}
