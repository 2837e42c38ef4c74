//! A rule or a clause that changes in mid-episode.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_input::Flaw;

#[derive(Debug, Serialize, Deserialize)]
pub struct RuleChange {
    pub(super) set: IndexMap<String, Value>,
    pub(super) replace: IndexMap<String, String>,
    pub(super) under: Option<String>,
    pub announce: Option<String>,
    /// The seats that hear the announcement. Empty stands for all.
    pub told: Vec<String>,
}

impl RuleChange {
    /// Edits a world's state, and gives each text or value that it changed, before and after.
    pub fn apply(&self, state: &mut Value) -> Result<Vec<(String, String)>, Flaw> {
        let mut edits = Vec::new();
        for (path, new) in &self.set {
            let place = at(state, path).map_err(|flaw| flaw.within(path).within("set"))?;
            let told =
                |value: &Value| value.as_str().map_or_else(|| format!("{path}: {value}"), str::to_owned);
            edits.push((told(&std::mem::replace(place, new.clone())), told(new)));
        }
        edits.retain(|(before, after)| before != after);
        self.reword(self.scope(state)?, &mut edits);
        Ok(edits)
    }

    /// A text to be replaced that is nowhere in the state is most likely misspelt.
    pub fn check_texts(&self, state: &mut Value) -> Result<(), Flaw> {
        let texts = texts_in(self.scope(state)?);
        let is_missing = |old: &&String| old.is_empty() || !texts.iter().any(|text| text.contains(*old));
        self.replace.keys().find(is_missing).map_or(Ok(()), |old| {
            let flaw =
                Flaw::new(format!("the state holds no text `{old}`"), "copy it from the state, exactly");
            Err(flaw.within(old).within("replace"))
        })
    }

    fn scope<'a>(&self, state: &'a mut Value) -> Result<&'a mut Value, Flaw> {
        match &self.under {
            Some(path) => at(state, path).map_err(|flaw| flaw.within("under")),
            None => Ok(state),
        }
    }

    fn reword(&self, scope: &mut Value, edits: &mut Vec<(String, String)>) {
        for text in texts_in(scope) {
            let after = self.replace.iter().fold(text.clone(), |text, (old, new)| text.replace(old, new));
            if after != *text {
                edits.push((std::mem::replace(text, after.clone()), after));
            }
        }
    }
}

fn texts_in(value: &mut Value) -> Vec<&mut String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter_mut().flat_map(texts_in).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}

fn at<'a>(state: &'a mut Value, path: &str) -> Result<&'a mut Value, Flaw> {
    let nothing = |flaw| Flaw { cause: format!("the state has nothing at `{path}`"), ..flaw };
    path.split('.').try_fold(state, |holder, key| {
        let keys = holder.as_object().into_iter().flat_map(|fields| fields.keys());
        let unknown = match holder {
            Value::Object(_) => Flaw::unknown("key", key, keys.map(String::as_str)),
            _ => Flaw::new("", "join keys with dots, and count a list's items from 0"),
        };
        let found = match holder {
            Value::Array(items) => key.parse().ok().and_then(|place: usize| items.get_mut(place)),
            other => other.get_mut(key),
        };
        found.ok_or_else(|| nothing(unknown))
    })
}
