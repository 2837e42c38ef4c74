//! A declared world's state, and the paths into it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use minijinja::value::{Enumerator, Object, Serde};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tiltyard_input::{Flaw, suggest};
use tiltyard_trace::Changes;

use crate::changes::{Section, Sectioned};

/// The top-level keys never change.
#[derive(Clone, Debug, Serialize)]
pub struct State(IndexMap<Arc<str>, Section<Part>>);

#[derive(Debug, Serialize)]
#[serde(transparent)]
struct Part {
    json: Value,
    /// The same for templates, converted when one first asks.
    #[serde(skip)]
    view: OnceLock<minijinja::Value>,
}

impl From<Value> for Part {
    fn from(json: Value) -> Self {
        Self { json, view: OnceLock::new() }
    }
}

// A part is cloned only to be changed, which would make its view stale.
impl Clone for Part {
    fn clone(&self) -> Self {
        self.json.clone().into()
    }
}

impl State {
    pub(super) fn new(sections: Map<String, Value>) -> Self {
        Self(sections.into_iter().map(|(key, json)| (key.into(), Part::from(json).into())).collect())
    }

    pub(super) fn get(&self, path: &Path) -> Option<&Value> {
        let mut keys = path.keys();
        let section = &self.0.get(keys.next()?)?.json;
        keys.try_fold(section, |value, key| value.get(key))
    }

    pub(super) fn get_mut(&mut self, path: &Path) -> Option<&mut Value> {
        let mut keys = path.keys();
        let part = &mut **self.0.get_mut(keys.next()?)?;
        part.view.take();
        keys.try_fold(&mut part.json, |value, key| value.get_mut(key))
    }
}

impl Sectioned for State {
    fn changes_since(&self, before: &Self) -> Changes {
        let pairs = self.0.iter().zip(before.0.values());
        pairs.flat_map(|((key, section), before)| section.changes_since(before, key)).collect()
    }
}

impl Object for State {
    fn get_value(self: &Arc<Self>, key: &minijinja::Value) -> Option<minijinja::Value> {
        let part = self.0.get(key.as_str()?)?;
        Some(part.view.get_or_init(|| Serde(&part.json).into()).clone())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.0.keys().map(|key| Arc::clone(key).into()).collect())
    }
}

/// Keys into the state, joined by dots.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(rename = "StatePath")]
pub struct Path(String);

impl Path {
    fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.split('.')
    }

    pub(super) fn within<'a>(&self, state: &'a mut Value) -> Option<&'a mut Value> {
        self.keys().try_fold(state, |value, key| value.get_mut(key))
    }
}

impl TryFrom<String> for Path {
    type Error = String;

    fn try_from(path: String) -> Result<Self, String> {
        if path.contains('{') || path.split('.').any(str::is_empty) {
            return Err(format!(
                "`{path}` is not a path; write keys of the state joined by dots, with no template"
            ));
        }
        Ok(Self(path))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a tool does with a path.
#[derive(Clone, Debug)]
pub enum Use {
    Reads(Path),
    NeedsList(Path),
    Sets(Path),
}

/// Finds the first path that a tool names and the state lacks.
pub fn check(state: &Value, uses: &[(&str, &Use)]) -> Result<(), Flaw> {
    // What a tool sets may take any shape later, so only its presence is checked.
    let is_set = |keys: &[&str]| {
        uses.iter().any(|(_, used)| matches!(used, Use::Sets(path) if path.keys().eq(keys.iter().copied())))
    };
    'uses: for (tool, used) in uses {
        let (Use::Reads(path) | Use::NeedsList(path) | Use::Sets(path)) = used;
        let flaw = |keys: &[&str], cause: &str, fix: String| Flaw {
            path: keys.iter().map(ToString::to_string).collect(),
            cause: format!("the tool `{tool}` uses `{path}`, {cause}"),
            fix,
        };
        let (mut value, mut keys) = (state, Vec::new());
        for key in path.keys() {
            let Some(inner) = value.get(key) else {
                let known = value.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
                let fix = format!("add `{key}` to the state, or correct the tool: {}", suggest(key, known));
                return Err(flaw(&keys, "which the state lacks", fix));
            };
            value = inner;
            keys.push(key);
            if is_set(&keys) {
                continue 'uses;
            }
        }
        if matches!(used, Use::NeedsList(_)) && !value.is_array() {
            return Err(flaw(&keys, "which is not a list", "make it a list, such as []".to_owned()));
        }
    }
    Ok(())
}
