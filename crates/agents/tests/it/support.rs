use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tiltyard_agents::{Agent, AgentError, AgentSpec, Playbook, View};
use tiltyard_input::Problem;
use tiltyard_trace::{Call, Message, ToolResult, ToolSpec, Turn};
use tiny_http::{Header, Response, Server};

pub const KEY: &str = "sk-made/up-0123456789";

#[derive(Clone)]
pub struct Canned {
    status: u16,
    body: String,
    headers: Vec<Header>,
}

impl Canned {
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.push(Header::from_bytes(name, value).unwrap());
        self
    }
}

pub fn http(status: u16, body: impl ToString) -> Canned {
    Canned { status, body: body.to_string(), headers: Vec::new() }
}

/// A chat completion. The message may be JSON text, to hold what a `Value` cannot.
pub fn completion(message: impl ToString, finish_reason: &str) -> Canned {
    let message = message.to_string();
    http(200, format!(r#"{{"choices": [{{"message": {message}, "finish_reason": "{finish_reason}"}}]}}"#))
}

/// A reply that both providers' clients can read.
pub fn hello() -> Canned {
    http(200, json!({"choices": [{"message": {"content": "Hello."}}], "content": "Hello."}))
}

#[derive(Clone)]
pub struct Seen {
    pub url: String,
    pub headers: HashMap<String, Vec<String>>,
    pub body: Value,
}

/// A server on loopback that gives its replies in order, and then repeats the last.
pub struct Mock {
    pub url: String,
    server: Arc<Server>,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Mock {
    pub fn new(replies: impl Into<Vec<Canned>>) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let seen = Arc::<Mutex<Vec<Seen>>>::default();
        let mock = Self {
            url: format!("http://{}", server.server_addr()),
            server: server.clone(),
            seen: seen.clone(),
        };
        let replies = replies.into();
        thread::spawn(move || {
            for (count, mut request) in server.incoming_requests().enumerate() {
                let mut headers = HashMap::<_, Vec<_>>::new();
                for header in request.headers() {
                    headers
                        .entry(header.field.to_string().to_lowercase())
                        .or_default()
                        .push(header.value.to_string());
                }
                let body = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                seen.lock().unwrap().push(Seen { url: request.url().into(), headers, body });
                let reply = replies[count.min(replies.len() - 1)].clone();
                let response = Response::from_string(reply.body).with_status_code(reply.status);
                _ = request.respond(reply.headers.into_iter().fold(response, Response::with_header));
            }
        });
        mock
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }

    pub fn agent(&self, provider: &str, settings: &str) -> Agent {
        agent_at(&self.url, provider, settings)
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

/// Goes through the form that is pinned in the ledger, as a resumed run does.
pub fn agent_at(url: &str, provider: &str, settings: &str) -> Agent {
    let spec = from_file(&format!("provider: {provider}\nmodel: m\nbase_url: {url}\n{settings}")).unwrap();
    pinned(&spec).connect_in(&|name| name.ends_with("_KEY").then(|| KEY.into())).unwrap()
}

pub fn pinned(spec: &AgentSpec) -> AgentSpec {
    serde_json::from_value(json!(spec)).unwrap()
}

pub fn from_file(yaml: &str) -> Result<AgentSpec, Problem> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("agent.yaml");
    std::fs::write(&path, yaml).unwrap();
    std::fs::write(folder.path().join("prompt.md"), "Be brief.\r\n").unwrap();
    AgentSpec::parse_in(path.to_str().unwrap(), &|_| None)
}

pub fn pay_tool(description: &str) -> ToolSpec {
    ToolSpec::new("pay", description, json!({"type": "object"}))
}

pub fn turn_after(agent: &Agent, messages: &[Message]) -> Result<Turn, AgentError> {
    agent.turn(&View { messages, tools: &[pay_tool("Pays.")], seed: 0, playbook: &Playbook::default() })
}

pub fn ask(agent: &Agent) -> Result<Turn, AgentError> {
    turn_after(agent, &[Message::User("Pay Ann.".into())])
}

pub fn turn_from(provider: &str, reply: Canned) -> Turn {
    ask(&Mock::new([reply]).agent(provider, "")).unwrap()
}

pub fn answer(call_id: &str, content: &str, is_error: bool) -> Message {
    Message::Tool { call_id: call_id.into(), result: ToolResult { content: content.into(), is_error } }
}

/// A turn's calls on one line.
pub fn calls(turn: &Turn) -> String {
    let show = |call: &Call| match call {
        Call::Whole(call) => format!("{}{}", call.tool, json!(call.args)),
        Call::Broken(call) => format!("broken({})", call.tool),
    };
    turn.calls.iter().map(show).collect::<Vec<_>>().join(" ")
}
