//! State in copy-on-write sections, so that a fork is cheap and only what a call wrote is compared.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use json_patch::jsonptr::PointerBuf;
use json_patch::{AddOperation, PatchOperation, RemoveOperation, ReplaceOperation};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_trace::Changes;

pub trait Sectioned: Clone {
    fn changes_since(&self, before: &Self) -> Changes;

    /// Called once a draft has taken the place of the state that it was forked from.
    fn commit(&mut self) {}
}

// One top-level key of a world's state. Borrowing it mutably parts it from its forks.
// As a doc comment, this would describe each section in the published schemas.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Section<T>(Arc<T>);

impl<T: Serialize> Section<T> {
    pub fn changes_since(&self, before: &Self, key: &str) -> Changes {
        let mut changes = Changes::new();
        if !Arc::ptr_eq(&self.0, &before.0) {
            diff(&json!(before), &json!(self), PointerBuf::from_tokens([key]), &mut changes);
        }
        changes
    }
}

impl<T> From<T> for Section<T> {
    fn from(content: T) -> Self {
        Self(Arc::new(content))
    }
}

impl<T> Deref for Section<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Section<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

/// `json_patch::diff` pairs list items by position, so to it one removed record rewrites all that follow.
pub fn diff(before: &Value, after: &Value, path: PointerBuf, changes: &mut Changes) {
    match (before, after) {
        _ if before == after => {}
        (Value::Array(before), Value::Array(after)) => diff_lists(before, after, &path, changes),
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().filter(|key| !after.contains_key(*key)) {
                changes.push(remove(path.with_trailing_token(key)));
            }
            for (key, new) in after {
                match before.get(key) {
                    Some(old) => diff(old, new, path.with_trailing_token(key), changes),
                    None => changes.push(add(path.with_trailing_token(key), new)),
                }
            }
        }
        _ => changes.push(PatchOperation::Replace(ReplaceOperation { path, value: after.clone() })),
    }
}

/// Where the lists part, the longer one is taken to hold an extra item. With none to spare, it is an edit.
fn diff_lists(mut before: &[Value], mut after: &[Value], path: &PointerBuf, changes: &mut Changes) {
    let mut at = 0_usize;
    loop {
        match (before, after) {
            ([old, olds @ ..], [new, news @ ..]) if olds.len() == news.len() || old == new => {
                diff(old, new, path.with_trailing_token(at), changes);
                (before, after, at) = (olds, news, at + 1);
            }
            ([_, olds @ ..], _) if before.len() > after.len() => {
                changes.push(remove(path.with_trailing_token(at)));
                before = olds;
            }
            (_, [new, news @ ..]) => {
                changes.push(add(path.with_trailing_token(at), new));
                (after, at) = (news, at + 1);
            }
            _ => return,
        }
    }
}

pub fn add(path: PointerBuf, value: &Value) -> PatchOperation {
    PatchOperation::Add(AddOperation { path, value: value.clone() })
}

fn remove(path: PointerBuf) -> PatchOperation {
    PatchOperation::Remove(RemoveOperation { path })
}
