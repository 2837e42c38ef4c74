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
use tiltyard_mcp::headers;
use tiltyard_mcp::wire::{
    CASED_LEVELS, Era, Fault, LEGACY, MODERN, Message, Object, Request, SERVER_INFO, VERSION, identity, meta,
    object, refuse_lookalikes, text_at,
};
use tiltyard_trace::{ToolResult, ToolSpec};
use tiltyard_web::read_json;
use tokio::sync::{mpsc, oneshot};

/// Further calls wait their turn in their own requests.
const QUEUED_CALLS: usize = 64;

pub struct PendingCall {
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
    calls: mpsc::Sender<PendingCall>,
    has_connected: Arc<AtomicBool>,
}

impl Endpoint {
    pub fn open(
        secret: &str,
        tools: &[ToolSpec],
        has_connected: &Arc<AtomicBool>,
    ) -> (Router, mpsc::Receiver<PendingCall>) {
        let (calls, pending) = mpsc::channel(QUEUED_CALLS);
        let tools = tools.iter().map(definition).collect();
        let endpoint = Arc::new(Self { tools, calls, has_connected: Arc::clone(has_connected) });
        (Router::new().route(&format!("/{secret}/mcp"), post(receive)).with_state(endpoint), pending)
    }

    async fn answer(&self, era: Era, Request { method, params, .. }: &Request) -> Result<Object, Fault> {
        let capabilities = json!({"tools": {}});
        let mut result = object(match (era, &**method) {
            (Era::Legacy, "initialize") => {
                let version = LEGACY.into_iter().find(|&known| known == text_at(params, "protocolVersion"));
                json!({"protocolVersion": version.unwrap_or(LEGACY[0]), "capabilities": capabilities, "serverInfo": identity()})
            }
            (Era::Legacy, "ping") => json!({}),
            (Era::Modern, "server/discover") => {
                json!({"supportedVersions": [MODERN], "capabilities": capabilities, "_meta": {SERVER_INFO: identity()}})
            }
            (_, "tools/list") => json!({"tools": self.tools}),
            (_, "tools/call") => self.call(params).await?,
            _ => return Err(Fault::no_method(method)),
        });
        if era == Era::Modern {
            result.insert("resultType".to_owned(), "complete".into());
            if method != "tools/call" {
                result.extend(object(json!({"ttlMs": 0, "cacheScope": "private"})));
            }
        }
        Ok(result)
    }

    async fn call(&self, params: &Object) -> Result<Value, Fault> {
        refuse_lookalikes(params, ["name", "arguments"]).map_err(Fault::invalid)?;
        let tool = params
            .get("name")
            .and_then(Value::as_str)
            .ok_or_else(|| Fault::invalid("the call names no tool"))?;
        let arguments =
            params.get("arguments").filter(|given| !given.is_null()).cloned().unwrap_or_else(|| json!({}));
        let (answer, answered) = oneshot::channel();
        // If it cannot be sent it is dropped, and so goes unanswered.
        _ = self.calls.send(PendingCall { tool: tool.to_owned(), arguments, answer }).await;
        let Answer { result, news } = answered.await.map_err(|_| Fault::internal("the episode is over"))?;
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
    let reply =
        |status: StatusCode, id, answer| (status, Json(Message::Reply { id, answer })).into_response();
    let request = match read_json(&headers, body, CASED_LEVELS).await.map(Message::from_json) {
        Ok(Ok(Message::Request(request))) => request,
        Ok(Ok(_)) => return StatusCode::ACCEPTED.into_response(),
        Ok(Err(why)) => {
            return reply(StatusCode::BAD_REQUEST, Value::Null, Err(Fault::new(Fault::INVALID_REQUEST, why)));
        }
        Err(refused) => {
            return reply(refused.status, Value::Null, Err(Fault::new(Fault::PARSE, refused.message)));
        }
    };
    let era = match check_headers(&headers, &request).and_then(|()| era_of(&request)) {
        Ok(era) => era,
        Err(fault) => return reply(StatusCode::BAD_REQUEST, request.id, Err(fault)),
    };
    let answer = endpoint.answer(era, &request).await;
    let is_unknown = era == Era::Modern && answer.as_ref().is_err_and(|fault| fault.code == Fault::NO_METHOD);
    reply(if is_unknown { StatusCode::NOT_FOUND } else { StatusCode::OK }, request.id, answer)
}

/// Only the body is acted on, so a header may be left out. It may not say something else.
fn check_headers(given: &HeaderMap, Request { method, params, .. }: &Request) -> Result<(), Fault> {
    let stated = [
        (headers::METHOD, Some(method.as_str())),
        (headers::NAME, headers::name_of(method, params)),
        (headers::PROTOCOL_VERSION, meta(params, VERSION).and_then(Value::as_str)),
    ];
    let sent = stated.into_iter().filter(|(name, text)| text.is_some() && given.contains_key(*name));
    let wanted: Vec<_> = sent.map(|(name, text)| (name.to_owned(), text.map(str::to_owned))).collect();
    headers::check(given, &wanted)
}

fn era_of(request: &Request) -> Result<Era, Fault> {
    match meta(&request.params, VERSION) {
        None => Ok(Era::Legacy),
        Some(version) if version == MODERN => Ok(Era::Modern),
        Some(version) => {
            Err(Fault::new(Fault::UNSUPPORTED_VERSION, "this protocol version is not supported")
                .with(json!({"supported": [MODERN], "requested": version})))
        }
    }
}
