//! An A2A agent on loopback that answers as a test tells it to.

use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tiny_http::{Response, Server};

pub enum Answer {
    Result(Value),
    Raw(u16, String),
    /// The connection stays open.
    Never,
}

pub struct Fake {
    pub url: String,
    listener: Arc<Server>,
    requests: Arc<Mutex<Vec<Value>>>,
}

/// `HERE` stands for the agent's own URL.
pub fn card(binding: &str) -> Value {
    let interface = json!({"url": "HERE/a2a", "protocolBinding": binding, "protocolVersion": "1.0"});
    json!({"name": "Fake", "version": "1", "supportedInterfaces": [interface], "capabilities": {}})
}

pub fn card_with_tools() -> Value {
    let mut card = card("JSONRPC");
    card["capabilities"] = json!({"extensions": [{"uri": "urn:tiltyard:seat:1"}]});
    card
}

pub fn message(parts: Value) -> Value {
    json!({"messageId": "m", "role": "ROLE_AGENT", "parts": parts})
}

pub fn answers(parts: Value) -> Answer {
    Answer::Result(json!({"message": message(parts)}))
}

pub fn task(state: &str, said: Option<&str>, artifact: Value) -> Value {
    let message = said.map(|text| message(json!([{"text": text}])));
    json!({
        "id": "t/1", "contextId": "theirs", "status": {"state": format!("TASK_STATE_{state}"), "message": message},
        "artifacts": [{"artifactId": "a", "parts": artifact}],
    })
}

impl Fake {
    /// A request is its `method` in either binding, its `params`, and its `headers` in lower case.
    pub fn start(card: Value, mut answer: impl FnMut(&Value) -> Answer + Send + 'static) -> Self {
        let listener = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let url = format!("http://{}", listener.server_addr());
        let card = card.to_string().replace("HERE", &url);
        let fake = Self { url, listener: Arc::clone(&listener), requests: Arc::default() };
        let requests = Arc::clone(&fake.requests);
        thread::spawn(move || {
            let mut unanswered = Vec::new();
            for mut request in listener.incoming_requests() {
                let body: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                let is_rpc = body["jsonrpc"] == "2.0";
                let route = format!("{} {}", request.method(), request.url());
                let mut seen = if is_rpc { body } else { json!({"method": route, "params": body}) };
                for header in request.headers() {
                    seen["headers"][header.field.to_string().to_lowercase()] = header.value.as_str().into();
                }
                let answer = match &*route {
                    "GET /.well-known/agent-card.json" => Answer::Raw(200, card.clone()),
                    _ if route.ends_with(".json") => Answer::Raw(404, String::new()),
                    _ => {
                        requests.lock().unwrap().push(seen.clone());
                        answer(&seen)
                    }
                };
                let (status, body) = match answer {
                    Answer::Result(result) if is_rpc => {
                        (200, json!({"jsonrpc": "2.0", "id": seen["id"], "result": result}).to_string())
                    }
                    Answer::Result(result) => (200, result.to_string()),
                    Answer::Raw(status, body) => (status, body),
                    Answer::Never => {
                        unanswered.push(request);
                        continue;
                    }
                };
                _ = request.respond(Response::from_string(body).with_status_code(status));
            }
        });
        fake
    }

    /// All but those for its card.
    pub fn requests(&self) -> Value {
        json!(*self.requests.lock().unwrap())
    }

    /// One field of each message that it was sent.
    pub fn sent(&self, field: &str) -> Vec<Value> {
        let requests = self.requests.lock().unwrap();
        requests.iter().filter_map(|request| Some(request["params"].get("message")?[field].clone())).collect()
    }
}

impl Drop for Fake {
    fn drop(&mut self) {
        self.listener.unblock();
    }
}
