//! The body of a request for a turn.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

/// Its two long fields go straight to text: building them as values took a quarter of an episode's time.
#[derive(Serialize)]
pub struct Request {
    #[serde(flatten)]
    settings: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tools: Option<Box<RawValue>>,
}

impl Request {
    pub fn new(settings: Value, messages: &[impl Serialize], tools: &[impl Serialize]) -> Self {
        Self {
            settings: if let Value::Object(settings) = settings { settings } else { Map::new() },
            // Neither can fail, since every key in them is text.
            messages: to_raw_value(messages).ok(),
            tools: to_raw_value(tools).ok().filter(|_| !tools.is_empty()),
        }
    }

    /// These fields take the place of any of the same name.
    pub fn with(mut self, extra: &Map<String, Value>) -> Self {
        self.messages.take_if(|_| extra.contains_key("messages"));
        self.tools.take_if(|_| extra.contains_key("tools"));
        self.settings.extend(extra.clone());
        // Null stands for a setting that is unset, or that `extra` removes.
        self.settings.retain(|_, value| !value.is_null());
        self
    }
}
