//! What a client says first, and what the servers say of themselves, as one.

use serde_json::{Value, json};

use super::connection::Connection;
use crate::upstream::Hello;
use crate::wire::{
    Answer, CAPABILITIES, CLIENT_INFO, Era, Fault, LEGACY, MODERN, Object, VERSION, identity, meta, object,
    text_at,
};

/// The fields of a greeting that are the proxy's to give.
const OURS: [&str; 6] =
    ["protocolVersion", "supportedVersions", "capabilities", "serverInfo", "instructions", "_meta"];

/// From `initialize`. A client that asks for a revision unknown here is offered the newest.
pub fn legacy_hello(params: &Object) -> Hello {
    let mut hello = Hello::new(Era::Legacy, None, None);
    hello.params.extend(params.clone());
    if !LEGACY.contains(&text_at(params, "protocolVersion")) {
        hello.params.insert("protocolVersion".to_owned(), LEGACY[0].into());
    }
    hello
}

/// From any modern request.
pub fn modern_hello(params: &Object) -> Hello {
    Hello::new(Era::Modern, meta(params, CAPABILITIES), meta(params, CLIENT_INFO))
}

/// The revision that a modern request names.
pub fn stated_version(params: &Object) -> Result<&str, Fault> {
    let has_capabilities = meta(params, CAPABILITIES).is_some_and(Value::is_object);
    let version = meta(params, VERSION).and_then(Value::as_str).filter(|_| has_capabilities);
    version.ok_or_else(|| {
        Fault::invalid(format!(
            "`_meta` needs `{VERSION}` and `{CAPABILITIES}`, unless `initialize` came first"
        ))
    })
}

pub fn check_version(version: &str) -> Result<(), Fault> {
    if version == MODERN {
        return Ok(());
    }
    let fault = Fault::new(Fault::UNSUPPORTED_VERSION, "Unsupported protocol version");
    Err(fault.with(json!({"supported": [MODERN], "requested": version})))
}

impl Connection {
    /// The answer to `initialize` or `server/discover`.
    pub(super) fn greeting(&self) -> Answer {
        let (mut greeting, mut capabilities, mut instructions) = (Object::new(), json!({}), Vec::new());
        let mut version = text_at(&self.hello.params, "protocolVersion").to_owned();
        for server in self.upstreams.iter().filter_map(|upstream| upstream.latest()) {
            let mut own = server.greeting.get("capabilities").cloned().unwrap_or_default();
            if let (true, Some(own)) = (server.era != self.peer.era, own.as_object_mut()) {
                own.retain(|name, _| name != "tasks" && name != "extensions");
            }
            merge(&mut capabilities, own);
            instructions.push(text_at(&server.greeting, "instructions").to_owned());
            if self.upstreams.len() == 1 {
                greeting.clone_from(&server.greeting);
                greeting.retain(|key, _| !OURS.contains(&&**key));
                if server.era == Era::Legacy {
                    text_at(&server.greeting, "protocolVersion").clone_into(&mut version);
                }
            }
        }
        instructions.retain(|text| !text.is_empty());
        if !instructions.is_empty() {
            greeting.insert("instructions".to_owned(), instructions.join("\n\n").into());
        }
        self.peer.screen(&mut greeting)?;
        let ours = match self.peer.era {
            Era::Legacy => {
                json!({"protocolVersion": version, "capabilities": capabilities, "serverInfo": identity()})
            }
            Era::Modern => json!({"supportedVersions": [MODERN], "capabilities": capabilities}),
        };
        greeting.extend(object(ours));
        Ok(greeting)
    }
}

/// The proxy can do what any of its servers can.
fn merge(all: &mut Value, own: Value) {
    match (all, own) {
        (Value::Object(all), Value::Object(own)) => {
            own.into_iter().for_each(|(key, value)| merge(all.entry(key).or_insert(Value::Null), value));
        }
        (all @ (Value::Null | Value::Bool(false)), own) => *all = own,
        _ => {}
    }
}
