//! A request that the proxy can guard, taken apart.

use std::sync::Arc;

use serde_json::{Value, json};
use tiltyard_import::read_tools;
use tiltyard_input::Flaw;
use tiltyard_trace::ToolSpec;

use crate::apis::Api;
use crate::json::{into_list, refuse_miscased, set};

const MOST_ITEMS: usize = 100_000;

pub struct Request {
    pub api: &'static dyn Api,
    /// All of it but `items`.
    pub body: Value,
    /// The conversation's messages.
    pub items: Vec<Value>,
    /// `None` when it lists none.
    pub tools: Option<Arc<[ToolSpec]>>,
    pub is_streamed: bool,
}

impl Request {
    pub fn read(api: &'static dyn Api, mut body: Value) -> Result<Self, Flaw> {
        if !body.is_object() {
            return Err(Flaw::new("the body is not one JSON object", "send one request at a time"));
        }
        refuse_miscased(&body)?;
        api.vet_request(&body)?;
        let wrong =
            |key: &str, shape| Flaw::new(format!("this is not {shape}"), format!("send {shape}")).within(key);
        let is_streamed = match body["stream"] {
            Value::Null => false,
            Value::Bool(is_streamed) => is_streamed,
            _ => return Err(wrong("stream", "true or false")),
        };
        let tools = match &body["tools"] {
            Value::Null => Vec::new(),
            tools @ Value::Array(_) => read_tools(tools).map_err(|flaw| flaw.within("tools"))?,
            _ => return Err(wrong("tools", "a list")),
        };
        let key = api.layout().history;
        let items = match (key, body.get_mut(key)) {
            (_, Some(items @ Value::Array(_))) => into_list(items.take()),
            ("input", Some(Value::String(text))) => vec![json!({"role": "user", "content": text})],
            ("input", None | Some(Value::Null)) => Vec::new(),
            _ => return Err(wrong(key, "a list")),
        };
        if items.len() > MOST_ITEMS {
            return Err(
                Flaw::new(format!("there are more than {MOST_ITEMS} messages"), "send fewer").within(key)
            );
        }
        Ok(Self { api, body, items, tools: (!tools.is_empty()).then(|| tools.into()), is_streamed })
    }

    /// What to send upstream, with these messages after its own.
    pub fn followed_by(&self, more: &[Value]) -> Value {
        let (mut body, key) = (self.body.clone(), self.api.layout().history);
        let is_as_sent = match body.get(key) {
            Some(Value::String(_)) => self.items.len() + more.len() == 1,
            Some(_) => false,
            None => self.items.len() + more.len() == 0,
        };
        if !is_as_sent {
            set(&mut body, key, [&self.items, more].concat());
        }
        body
    }
}
