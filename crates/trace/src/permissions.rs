use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Args, Pattern};

/// What an owner allows, by tool name. A name may hold one `*`. Tools that no entry covers are allowed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Permissions(Arc<IndexMap<String, Permission>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Permission {
    Allow,
    /// A person must approve each call.
    Ask,
    Deny,
    /// Allowed when the arguments match this pattern, and denied otherwise.
    Only(Pattern),
}

impl Permission {
    /// Whether a call with these arguments may run with nobody asked.
    pub fn allows(&self, args: &Args) -> bool {
        match self {
            Self::Allow => true,
            Self::Ask | Self::Deny => false,
            Self::Only(pattern) => pattern.matches(&args.clone().into()),
        }
    }
}

impl Permissions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn for_tool(&self, tool: &str) -> Option<&Permission> {
        most_specific(&self.0, tool)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The first entry that covers none of these tools, which is most likely a misspelling.
    pub fn first_unused(&self, tools: &[&str]) -> Option<&str> {
        self.names().find(|name| !tools.iter().any(|tool| covers(name, tool)))
    }

    /// Each tool and argument that an `only` entry names.
    pub fn limited_arguments(&self) -> impl Iterator<Item = (&str, &str)> {
        let limited = self.0.iter().filter_map(|(tool, permission)| match permission {
            Permission::Only(pattern) => Some((tool.as_str(), pattern)),
            _ => None,
        });
        limited.flat_map(|(tool, pattern)| pattern.fields().map(move |argument| (tool, argument)))
    }

    /// These entries, with `overrides` replacing those of the same name.
    pub fn overridden_by(&self, overrides: &Self) -> Self {
        let entries = self.0.iter().chain(overrides.0.iter());
        Self(Arc::new(entries.map(|(name, permission)| (name.clone(), permission.clone())).collect()))
    }
}

/// The entry for this exact name, else the longest one with a `*` that covers it.
pub fn most_specific<'a, T>(entries: &'a IndexMap<String, T>, name: &str) -> Option<&'a T> {
    entries.get(name).or_else(|| {
        let covering = entries.iter().filter(|(pattern, _)| covers(pattern, name));
        covering.max_by_key(|(pattern, _)| pattern.len()).map(|(_, entry)| entry)
    })
}

/// Whether a name fits a pattern, which may hold one `*` for any text.
pub fn covers(pattern: &str, name: &str) -> bool {
    // The guard tries long lists of patterns on every call, and most differ at once.
    if !pattern.starts_with('*') && pattern.as_bytes().first() != name.as_bytes().first() {
        return false;
    }
    match pattern.split_once('*') {
        Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == name,
    }
}
