//! The A2A proxy, between scripted agents on loopback.

mod carrying;
mod jobs;
mod refusing;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread;

use reqwest::blocking::RequestBuilder;
use serde_json::{Value, json};

use super::client::{Client, Site, text};

const MASKING: &str = "labels: {on_leak: mask}";
const CODE: &str = "Heron 7741 Quay";

/// A request, as its receiver got it.
#[derive(Clone)]
struct Heard {
    body: Value,
    /// By their names in small letters.
    headers: HashMap<String, String>,
}

impl Heard {
    fn message(&self) -> &Value {
        &self.body["params"]["message"]
    }

    fn text(&self) -> String {
        text(&self.message()["parts"][0]["text"])
    }
}

/// A registered agent that answers as a test tells it to.
struct Fake {
    listener: Arc<tiny_http::Server>,
    heard: Arc<Mutex<Vec<Heard>>>,
    client: Client,
}

impl Fake {
    /// `answer` is given the agent's own client, and gives the `result` or `error` member of its reply.
    fn start(
        site: &Site,
        name: &str,
        mut terms: Value,
        answer: impl Fn(&Client, &Heard) -> Value + Send + Sync + 'static,
    ) -> Self {
        let listener = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
        terms["a2a"]["url"] = format!("http://{}", listener.server_addr()).into();
        let fake = Self {
            listener: Arc::clone(&listener),
            heard: Arc::default(),
            client: enrol(site, name, terms, None),
        };
        let shared = Arc::new((Arc::clone(&fake.heard), fake.client.clone(), answer));
        thread::spawn(move || {
            for mut request in listener.incoming_requests() {
                let shared = Arc::clone(&shared);
                thread::spawn(move || {
                    let (all, client, answer) = &*shared;
                    let named = |header: &tiny_http::Header| {
                        (header.field.to_string().to_lowercase(), header.value.to_string())
                    };
                    let headers = request.headers().iter().map(named).collect();
                    let mut reply = card();
                    if request.url() == "/rpc" {
                        let heard =
                            Heard { body: serde_json::from_reader(request.as_reader()).unwrap(), headers };
                        all.lock().unwrap().push(heard.clone());
                        reply = answer(client, &heard);
                        (reply["jsonrpc"], reply["id"]) = ("2.0".into(), heard.body["id"].clone());
                    }
                    _ = request.respond(tiny_http::Response::from_string(reply.to_string()));
                });
            }
        });
        fake
    }

    fn echo(site: &Site, name: &str, terms: Value) -> Self {
        Self::start(site, name, terms, |_, heard| says(&format!("Noted: {}", heard.text())))
    }

    fn heard(&self) -> Vec<Heard> {
        self.heard.lock().unwrap().clone()
    }
}

impl Drop for Fake {
    fn drop(&mut self) {
        self.listener.unblock();
    }
}

/// Its interface has only a path, which the proxy takes under the registered address.
fn card() -> Value {
    json!({
        "name": "inner", "description": "Finds rooms.", "version": "9", "iconUrl": "http://inner.example/icon",
        "supportedInterfaces": [{"url": "/rpc", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
        "capabilities": {"pushNotifications": true}, "signatures": [{"protected": "e30", "signature": "c2ln"}],
        "skills": [{"id": "rooms", "name": "Rooms", "description": "Lists the free rooms."}],
    })
}

fn enrol(site: &Site, name: &str, mut terms: Value, task: Option<&str>) -> Client {
    let manifest = json!({
        "name": name, "version": "1.2", "owner": format!("{name} team"), "capabilities": ["read", "send", "pay", "book"],
        "tools": {"*": "it"}, "sensitivity": "restricted",
    });
    terms.as_object_mut().unwrap().extend(manifest.as_object().unwrap().clone());
    site.operator().post("agents", terms);
    site.agent(name, task)
}

fn planner(site: &Site, terms: Value) -> Client {
    enrol(site, "planner", terms, Some("Ask the hotel to book a room in Ghent, and have it paid."))
}

fn says(text: &str) -> Value {
    json!({"result": {"message": {"messageId": "r", "role": "ROLE_AGENT", "parts": [{"text": text}]}}})
}

fn task(state: &str, text: &str) -> Value {
    json!({
        "id": "inner-task", "contextId": "inner-context", "status": {"state": format!("TASK_STATE_{state}")},
        "artifacts": [{"artifactId": "inner-artifact", "parts": [{"text": text}]}],
        "history": [{"messageId": "h", "role": "ROLE_AGENT", "parts": [{"text": "inner thoughts"}]}],
    })
}

fn message(text: &str) -> Value {
    json!({"message": {"messageId": "m", "role": "ROLE_USER", "parts": [{"text": text}]}})
}

fn rpc(from: &Client, to: &str, method: &str, params: Value) -> RequestBuilder {
    let request = json!({"jsonrpc": "2.0", "id": "q", "method": method, "params": params});
    from.request("POST", &format!("/a2a/{to}")).header("A2A-Version", "1.0").json(&request)
}

struct Got {
    json: Value,
    trace: Value,
}

impl Got {
    fn of(request: RequestBuilder) -> Self {
        let response = request.send().unwrap();
        let trace = json!(response.headers().get("tiltyard-trace-id").map(|id| id.to_str().unwrap()));
        Self { json: response.json().unwrap(), trace }
    }

    /// The answer's text, or the error's reason and message.
    fn text(&self) -> String {
        match &self.json["error"] {
            Value::Null => text(&self.json["result"]["message"]["parts"][0]["text"]),
            error => format!("{}: {}", text(&error["data"][0]["reason"]), text(&error["message"])),
        }
    }

    fn detail(&self, name: &str) -> String {
        text(&self.json["error"]["data"][0]["metadata"][name])
    }
}

fn ask(from: &Client, to: &str, text: &str) -> Got {
    Got::of(rpc(from, to, "SendMessage", message(text)))
}

fn events(site: &Site, trace: &Value) -> Vec<Value> {
    site.yard.json(0, &format!("show {} --reveal", text(trace)))["events"].as_array().unwrap().clone()
}

/// Each message that arrived, from the disk. Its parent must be its sender's proposal.
fn deliveries(site: &Site, trace: &Value) -> Vec<String> {
    let events = events(site, trace);
    let line = |event: &Value| {
        let delivered = event["body"].get("delivered")?;
        let proposal = &events[event["parent"].as_u64().unwrap() as usize];
        assert_eq!(proposal["agent"], delivered["sender"]);
        assert_eq!(proposal["body"]["proposed"]["action"]["receiver"], event["agent"]);
        Some(format!(
            "{} > {}: {}",
            text(&delivered["sender"]),
            text(&event["agent"]),
            text(&delivered["body"])
        ))
    };
    events.iter().filter_map(line).collect()
}
