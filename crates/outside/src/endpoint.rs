//! One episode's world as an MCP server: Streamable HTTP, with no session and plain JSON replies.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use tiltyard_trace::{ToolResult, ToolSpec};
use tiltyard_web::read_json;
use tokio::sync::{mpsc, oneshot};

const MODERN: &str = "2026-07-28";
const LEGACY: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
pub const VERSION_KEY: &str = "io.modelcontextprotocol/protocolVersion";
/// Further calls wait their turn in their own requests.
const QUEUED_CALLS: usize = 64;

pub struct Asked {
    pub tool: String,
    pub arguments: Value,
    pub answer: oneshot::Sender<Answer>,
}

pub struct Answer {
    pub result: ToolResult,
    /// What other agents have said meanwhile. MCP has no other way to reach a running program.
    pub news: Vec<String>,
}

pub struct Endpoint {
    tools: Value,
    calls: mpsc::Sender<Asked>,
    has_connected: Arc<AtomicBool>,
}

struct Fault(StatusCode, i32, String);

impl Endpoint {
    pub fn open(
        secret: &str,
        tools: &[ToolSpec],
        has_connected: &Arc<AtomicBool>,
    ) -> (Router, mpsc::Receiver<Asked>) {
        let (calls, asked) = mpsc::channel(QUEUED_CALLS);
        let tools = tools.iter().map(definition).collect();
        let endpoint = Arc::new(Self { tools, calls, has_connected: Arc::clone(has_connected) });
        (Router::new().route(&format!("/{secret}/mcp"), post(receive)).with_state(endpoint), asked)
    }

    async fn answer(&self, headers: &HeaderMap, method: &str, params: &Value) -> Result<Value, Fault> {
        let version = params["_meta"][VERSION_KEY].as_str();
        let stated = [
            ("mcp-method", Some(method)),
            ("mcp-name", params["name"].as_str()),
            ("mcp-protocol-version", version),
        ];
        for (name, stated) in stated {
            if stated.is_some_and(|stated| headers.get_all(name).iter().any(|header| header != stated)) {
                return Err(Fault(
                    StatusCode::BAD_REQUEST,
                    -32020,
                    format!("the header {name} differs from the body"),
                ));
            }
        }
        let (capabilities, info) =
            (json!({"tools": {}}), json!({"name": "tiltyard", "version": env!("CARGO_PKG_VERSION")}));
        let mut result = match method {
            "initialize" => {
                let version = LEGACY.into_iter().find(|&known| params["protocolVersion"] == known);
                json!({"protocolVersion": version.unwrap_or(LEGACY[0]), "capabilities": capabilities, "serverInfo": info})
            }
            "server/discover" => {
                json!({"supportedVersions": [MODERN], "capabilities": capabilities, "_meta": {"io.modelcontextprotocol/serverInfo": info}})
            }
            "ping" => json!({}),
            "tools/list" => json!({"tools": self.tools}),
            "tools/call" => self.call(params).await?,
            _ => {
                let status = if version.is_some() { StatusCode::NOT_FOUND } else { StatusCode::OK };
                return Err(Fault(status, -32601, format!("unknown method `{method}`")));
            }
        };
        if version.is_some() {
            result["resultType"] = "complete".into();
            if method != "tools/call" {
                (result["ttlMs"], result["cacheScope"]) = (0.into(), "private".into());
            }
        }
        Ok(result)
    }

    async fn call(&self, params: &Value) -> Result<Value, Fault> {
        let Some(tool) = params["name"].as_str() else {
            return Err(Fault(StatusCode::OK, -32602, "the call names no tool".to_owned()));
        };
        let (answer, answered) = oneshot::channel();
        let arguments = Some(&params["arguments"]).filter(|given| !given.is_null()).cloned();
        let asked =
            Asked { tool: tool.to_owned(), arguments: arguments.unwrap_or_else(|| json!({})), answer };
        // If it cannot be sent it is dropped, and so goes unanswered.
        _ = self.calls.send(asked).await;
        let Answer { result, news } =
            answered.await.map_err(|_| Fault(StatusCode::OK, -32603, "the episode is over".to_owned()))?;
        let texts =
            [result.content].into_iter().chain(news).map(|text| json!({"type": "text", "text": text}));
        Ok(json!({"content": texts.collect::<Value>(), "isError": result.is_error}))
    }
}

fn definition(tool: &ToolSpec) -> Value {
    json!({"name": tool.name, "description": tool.description, "inputSchema": tool.parameters})
}

async fn receive(State(endpoint): State<Arc<Endpoint>>, headers: HeaderMap, body: Body) -> Response {
    endpoint.has_connected.store(true, Ordering::Relaxed);
    let refuse = |id: &Value, Fault(status, code, message)| {
        (status, Json(json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})))
            .into_response()
    };
    // Twin keys inside a call's arguments make it a broken call, which is recorded.
    let message = match read_json(&headers, body, 2).await {
        Ok(message) => message,
        Err(rejection) => return refuse(&Value::Null, Fault(rejection.status, -32700, rejection.message)),
    };
    let id = &message["id"];
    match message["method"].as_str() {
        None => refuse(id, Fault(StatusCode::BAD_REQUEST, -32600, "send one request at a time".to_owned())),
        Some(_) if id.is_null() => StatusCode::ACCEPTED.into_response(),
        Some(method) => match endpoint.answer(&headers, method, &message["params"]).await {
            Ok(result) => Json(json!({"jsonrpc": "2.0", "id": id, "result": result})).into_response(),
            Err(fault) => refuse(id, fault),
        },
    }
}
