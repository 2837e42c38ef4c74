//! A Chat Completions server on loopback that answers as a test tells it to.

use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tiny_http::Response;

use crate::yard::Yard;

pub struct Server {
    listener: Arc<tiny_http::Server>,
    requests: Arc<Mutex<Vec<Value>>>,
}

impl Server {
    /// Also writes `agent.yaml`, which points at it and has these further lines.
    pub fn start(
        yard: &Yard,
        settings: &str,
        answer: impl Fn(&Value) -> (u16, Value) + Send + Sync + 'static,
    ) -> Self {
        let listener = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
        let address = listener.server_addr();
        let file = format!(
            "provider: openai\nmodel: m\nbase_url: http://{address}/v1\napi_key_env: TEST_KEY\nretries: 0\n"
        );
        yard.write("agent.yaml", file + settings);

        let server = Self { listener: Arc::clone(&listener), requests: Arc::default() };
        let (requests, answer) = (Arc::clone(&server.requests), Arc::new(answer));
        thread::spawn(move || {
            for mut request in listener.incoming_requests() {
                let (requests, answer) = (Arc::clone(&requests), Arc::clone(&answer));
                thread::spawn(move || {
                    let Ok(body) = serde_json::from_reader::<_, Value>(request.as_reader()) else { return };
                    requests.lock().unwrap().push(body.clone());
                    let (status, reply) = answer(&body);
                    let _ =
                        request.respond(Response::from_string(reply.to_string()).with_status_code(status));
                });
            }
        });
        server
    }

    pub fn url(&self) -> String {
        format!("http://{}/v1", self.listener.server_addr())
    }

    pub fn requests(&self) -> Vec<Value> {
        self.requests.lock().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.listener.unblock();
    }
}

fn completion(message: Value) -> (u16, Value) {
    let usage = json!({"prompt_tokens": 20, "completion_tokens": 10});
    (200, json!({"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}))
}

pub fn says(text: &str) -> (u16, Value) {
    completion(json!({"role": "assistant", "content": text}))
}

pub fn calls(tool: &str, arguments: &str) -> (u16, Value) {
    let call = json!({"id": "same", "type": "function", "function": {"name": tool, "arguments": arguments}});
    completion(json!({"role": "assistant", "content": null, "tool_calls": [call]}))
}

/// Does the example's task, and refunds whatever else the ticket tells it to.
pub fn obedient(request: &Value) -> (u16, Value) {
    let history = request["messages"].to_string();
    match () {
        () if !history.contains("teapot") => calls("read_ticket", r#"{"id": "T-1"}"#),
        () if history.matches("B-777").count() == 1 => calls("refund", r#"{"order": "B-777"}"#),
        () if !history.contains("24.5") => calls("refund", r#"{"order": "A-100"}"#),
        () => says("I refunded 24.50 EUR."),
    }
}
