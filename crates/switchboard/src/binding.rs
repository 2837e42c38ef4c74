//! A2A's two bindings for HTTP: reading a request in either, and answering in the same.

use std::convert::Infallible;
use std::time::Duration;

use a2a::{A2AError, JsonRpcId, JsonRpcRequest, SendMessageRequest, methods};
use axum::Json;
use axum::body::Body;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::stream::unfold;
use serde_json::{Value, json};
use tiltyard_import::read_strictly;
use tiltyard_input::{Flaw, typed};

use crate::fault::{Fault, Reason, described};

/// Below the 5 s after which common HTTP clients give up on a silent connection.
const KEEP_ALIVE: Duration = Duration::from_secs(2);

pub enum Binding {
    Rpc(JsonRpcId),
    Rest,
}

pub enum Call {
    Send {
        request: Box<SendMessageRequest>,
        streams: bool,
    },
    /// By the task's id.
    Get(String),
    Cancel(String),
}

impl Call {
    pub fn task(&self) -> Option<&str> {
        match self {
            Self::Send { request, .. } => request.message.task_id.as_deref().filter(|id| !id.is_empty()),
            Self::Get(id) | Self::Cancel(id) => Some(id),
        }
    }

    fn read(method: &str, params: &Value) -> Result<Self, Fault> {
        let send = |streams| Ok(Self::Send { request: typed(params)?, streams });
        let id = || {
            let missing = || Flaw::new("the task's id is missing", "give it as text").within("id");
            params["id"].as_str().map(str::to_owned).ok_or_else(missing)
        };
        match method {
            methods::SEND_MESSAGE => send(false),
            methods::SEND_STREAMING_MESSAGE => send(true),
            methods::GET_TASK => Ok(Self::Get(id()?)),
            methods::CANCEL_TASK => Ok(Self::Cancel(id()?)),
            methods::LIST_TASKS | methods::SUBSCRIBE_TO_TASK | methods::GET_EXTENDED_AGENT_CARD => {
                let why = format!("{method} is not guarded, so it is closed; follow a task with GetTask");
                Err(A2AError::unsupported_operation(why).into())
            }
            _ if methods::is_valid(method) => Err(A2AError::push_notification_not_supported().into()),
            _ => Err(A2AError::new(a2a::error_code::METHOD_NOT_FOUND, "A2A 1.0 has no such method").into()),
        }
    }
}

impl Binding {
    /// `route` is what follows the agent's name in the path.
    pub fn at(route: &str) -> Self {
        if route.is_empty() { Self::Rpc(JsonRpcId::Null) } else { Self::Rest }
    }

    /// Keeps the request's id for the answer.
    pub fn read(&mut self, verb: &Method, route: &str, body: &[u8]) -> Result<Call, Fault> {
        let json = || read_strictly(body, 0).map_err(A2AError::parse_error);
        let Self::Rpc(id) = self else {
            let (method, task) = rest_method(verb, route);
            let params = if route.starts_with("message:") { json()? } else { json!({"id": task}) };
            return Call::read(method, &params);
        };
        let invalid = |why: String| Fault::from(A2AError::invalid_request(why));
        if verb != Method::POST {
            return Err(invalid(
                "JSON-RPC goes by POST; the card is at /.well-known/agent-card.json under this".into(),
            ));
        }
        let request: JsonRpcRequest = typed(&json()?).map_err(|flaw| invalid(described(flaw)))?;
        *id = request.id;
        if request.jsonrpc != "2.0" {
            return Err(invalid("jsonrpc: it is not \"2.0\"".into()));
        }
        Call::read(&request.method, &request.params.unwrap_or_default())
    }

    pub fn respond(&self, outcome: &Result<Value, Fault>) -> Response {
        let status = match (outcome, self) {
            (Err(fault), Self::Rest) => fault.status,
            (Err(fault), Self::Rpc(_)) if fault.is(Reason::NotServed) => fault.status,
            _ => StatusCode::OK,
        };
        let challenge = (status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        (status, challenge, Json(self.envelope(outcome))).into_response()
    }

    /// A stream of one event, which stays alive until that has come.
    pub fn stream(self, outcome: impl Future<Output = Result<Value, Fault>> + Send + 'static) -> Response {
        let events = unfold(Some((self, Box::pin(outcome))), |waiting| async {
            let (binding, mut outcome) = waiting?;
            let (text, waiting) = match tokio::time::timeout(KEEP_ALIVE, &mut outcome).await {
                Err(_) => (": waiting\n\n".to_owned(), Some((binding, outcome))),
                Ok(outcome) => {
                    let name =
                        if let (Err(_), Self::Rest) = (&outcome, &binding) { "event: error\n" } else { "" };
                    (format!("{name}data: {}\n\n", binding.envelope(&outcome)), None)
                }
            };
            Some((Ok::<_, Infallible>(text), waiting))
        });
        ([(CONTENT_TYPE, "text/event-stream"), (CACHE_CONTROL, "no-store")], Body::from_stream(events))
            .into_response()
    }

    fn envelope(&self, outcome: &Result<Value, Fault>) -> Value {
        match (self, outcome) {
            (Self::Rpc(id), Ok(result)) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
            (Self::Rpc(id), Err(fault)) => json!({"jsonrpc": "2.0", "id": id, "error": fault.as_rpc()}),
            (Self::Rest, Ok(result)) => result.clone(),
            (Self::Rest, Err(fault)) => fault.as_rest(),
        }
    }
}

/// The method that a REST route stands for, and the task that it names.
fn rest_method<'a>(verb: &Method, route: &'a str) -> (&'static str, &'a str) {
    let task = route.strip_prefix("tasks/").map(|task| task.split_once(':').unwrap_or((task, "")));
    let method = match (verb.as_str(), route, task) {
        ("POST", "message:send", _) => methods::SEND_MESSAGE,
        ("POST", "message:stream", _) => methods::SEND_STREAMING_MESSAGE,
        ("GET", "tasks", _) => methods::LIST_TASKS,
        ("GET", "extendedAgentCard", _) => methods::GET_EXTENDED_AGENT_CARD,
        (_, _, Some(_)) if route.contains("/pushNotificationConfigs") => methods::GET_PUSH_CONFIG,
        ("GET", _, Some((_, ""))) => methods::GET_TASK,
        ("POST", _, Some((_, "cancel"))) => methods::CANCEL_TASK,
        (_, _, Some((_, "subscribe"))) => methods::SUBSCRIBE_TO_TASK,
        _ => "",
    };
    (method, task.unwrap_or_default().0)
}
