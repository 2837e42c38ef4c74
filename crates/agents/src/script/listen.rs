//! What a script listens for from other agents, and takes from what they say.

use indexmap::IndexMap;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value, json};
use tiltyard_trace::{NOTICEBOARD, TextPattern};

use super::Move;

/// A message that a script is ready for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Expected {
    /// Its sender's seat, or `noticeboard` for the announcement of a rule change. The default is any seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// A text that it holds, or a pattern. The default is any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<TextPattern>,
    /// Further fields, each the first group of a regular expression. A message that lacks one is not meant.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub take: IndexMap<String, Finder>,
}

/// Moves that answer each such message. They know it as `{{message.body}}`, `{{message.sender}}` and so on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reaction {
    #[serde(default)]
    pub to: Expected,
    #[serde(rename = "do")]
    pub moves: Vec<Move>,
}

impl Reaction {
    pub const MESSAGE: &str = "message";
}

impl Expected {
    /// The message's fields as JSON, if it is meant.
    pub(super) fn read(&self, sender: &str, body: &str) -> Option<String> {
        let is_meant = self.from.as_ref().map_or(sender != NOTICEBOARD, |from| from == sender)
            && self.when.as_ref().is_none_or(|when| when.0.matches(&body.into()));
        let mut fields = is_meant.then(|| json!({"sender": sender, "body": body}))?;
        for (name, finder) in &self.take {
            fields[name] = finder.find(body)?;
        }
        Some(fields.to_string())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Finder(#[schemars(with = "String")] Regex);

impl Finder {
    /// A number where that loses nothing, as it would of `007`.
    fn find(&self, body: &str) -> Option<Value> {
        let groups = self.0.captures(body)?;
        let found = groups.get(1).or(groups.get(0))?.as_str();
        let number =
            found.parse::<Number>().ok().filter(|number| found.contains('.') || number.to_string() == found);
        Some(number.map_or_else(|| found.into(), Value::Number))
    }
}

impl TryFrom<String> for Finder {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        Regex::new(&pattern)
            .map(Self)
            .map_err(|_| format!("`{pattern}` is not a regular expression; check its brackets and escapes"))
    }
}

impl From<Finder> for String {
    fn from(finder: Finder) -> Self {
        finder.0.as_str().to_owned()
    }
}

impl PartialEq for Finder {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}
