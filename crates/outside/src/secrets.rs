//! A program inherits the user's keys and may echo one, most often in a stack trace. None is recorded.

use std::cmp::Reverse;

use serde_json::Value;

const NAME_ENDINGS: [&str; 4] = ["KEY", "TOKEN", "SECRET", "PASSWORD"];
/// Anything shorter is a placeholder, and could stand in honest text.
const SHORTEST: usize = 12;
/// The same, for a value that is known to be sent as a secret.
const SHORTEST_TOKEN: usize = 4;

pub struct Secrets(Vec<String>);

impl Secrets {
    /// This one, and the value of each variable that is named like a secret.
    pub fn with(own: String) -> Self {
        let inherited = std::env::vars_os().filter_map(|(name, value)| {
            let (name, value) = (name.to_str()?.to_uppercase(), value.to_str()?.trim());
            let is_secret = NAME_ENDINGS.iter().any(|end| name.ends_with(end)) && value.len() >= SHORTEST;
            is_secret.then(|| value.to_owned())
        });
        let mut secrets = Vec::from_iter(inherited.chain([own]));
        // Hiding one that lies within another first would leave the rest of that in sight.
        secrets.sort_by_key(|secret| Reverse(secret.len()));
        Self(secrets)
    }

    /// For an agent that is handed nothing else.
    pub fn only(token: Option<String>) -> Self {
        Self(token.into_iter().filter(|token| token.len() >= SHORTEST_TOKEN).collect())
    }

    pub fn hide(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, secret| text.replace(secret, "[hidden]"))
    }

    pub fn hide_in(&self, value: Value) -> Value {
        match value {
            Value::String(text) => self.hide(&text).into(),
            Value::Array(items) => items.into_iter().map(|item| self.hide_in(item)).collect(),
            Value::Object(fields) => {
                fields.into_iter().map(|(key, field)| (self.hide(&key), self.hide_in(field))).collect()
            }
            other => other,
        }
    }
}
