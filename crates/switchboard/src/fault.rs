//! Errors, in the forms that A2A's two bindings give them.

use a2a::{A2AError, ERROR_INFO_TYPE, PROTOCOL_DOMAIN, error_reason};
use axum::http::StatusCode;
use serde_json::{Map, Value, json};
use tiltyard_input::{Flaw, Problem};
use tiltyard_live::Unplaced;
use tiltyard_web::Rejection;

/// What A2A has no error for. These codes lie outside the range that JSON-RPC keeps for itself.
#[derive(Clone, Copy)]
pub enum Reason {
    Denied = -31001,
    Held = -31002,
    AmbiguousJob = -31003,
    TooMany = -31004,
    AgentFailed = -31005,
    /// The HTTP status says why.
    NotServed = -31006,
}

pub struct Fault {
    pub status: StatusCode,
    code: i32,
    reason: &'static str,
    domain: &'static str,
    message: String,
    details: Box<Map<String, Value>>,
}

impl Fault {
    pub fn new(kind: Reason, message: impl Into<String>) -> Self {
        let (status, reason) = match kind {
            Reason::Denied => (StatusCode::FORBIDDEN, "DENIED"),
            Reason::Held => (StatusCode::FORBIDDEN, "HELD"),
            Reason::AmbiguousJob => (StatusCode::CONFLICT, "AMBIGUOUS_JOB"),
            Reason::TooMany => (StatusCode::TOO_MANY_REQUESTS, "TOO_MANY_REQUESTS"),
            Reason::AgentFailed => (StatusCode::BAD_GATEWAY, "AGENT_FAILED"),
            Reason::NotServed => (StatusCode::SERVICE_UNAVAILABLE, "NOT_SERVED"),
        };
        Self {
            status,
            code: kind as i32,
            reason,
            domain: "tiltyard",
            message: message.into(),
            details: Box::default(),
        }
    }

    pub fn with(mut self, name: &str, detail: &str) -> Self {
        self.details.insert(name.to_owned(), detail.into());
        self
    }

    pub fn is(&self, kind: Reason) -> bool {
        self.code == kind as i32
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    pub fn as_rpc(&self) -> Value {
        json!({"code": self.code, "message": self.message, "data": [self.info()]})
    }

    /// As `google.rpc.Status`.
    pub fn as_rest(&self) -> Value {
        let status = match self.status.as_u16() {
            400 | 413 => "INVALID_ARGUMENT",
            401 => "UNAUTHENTICATED",
            403 => "PERMISSION_DENIED",
            404 => "NOT_FOUND",
            409 => "ABORTED",
            429 => "RESOURCE_EXHAUSTED",
            501 => "UNIMPLEMENTED",
            502 | 503 => "UNAVAILABLE",
            _ => "INTERNAL",
        };
        json!({"error": {"code": self.status.as_u16(), "status": status, "message": self.message, "details": [self.info()]}})
    }

    fn info(&self) -> Value {
        json!({"@type": ERROR_INFO_TYPE, "reason": self.reason, "domain": self.domain, "metadata": self.details})
    }
}

impl From<A2AError> for Fault {
    fn from(error: A2AError) -> Self {
        let status =
            StatusCode::from_u16(error.http_status_code()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let (code, reason) = (error.code, error_reason(error.code));
        Self {
            status,
            code,
            reason,
            domain: PROTOCOL_DOMAIN,
            message: error.message,
            details: Box::default(),
        }
    }
}

impl From<Rejection> for Fault {
    fn from(Rejection { status, message, fix }: Rejection) -> Self {
        Self { status, ..Self::new(Reason::NotServed, format!("{message}; {fix}")) }
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Rejection::from(problem).into()
    }
}

impl From<Unplaced> for Fault {
    fn from(unplaced: Unplaced) -> Self {
        match unplaced {
            Unplaced::Ambiguous { cause, fix } => Self::new(Reason::AmbiguousJob, format!("{cause}; {fix}")),
            Unplaced::Fault(problem) => problem.into(),
        }
    }
}

impl From<Flaw> for Fault {
    fn from(flaw: Flaw) -> Self {
        A2AError::invalid_params(described(flaw)).into()
    }
}

pub fn described(Flaw { path, cause, fix }: Flaw) -> String {
    if path.is_empty() { format!("{cause}; {fix}") } else { format!("{}: {cause}; {fix}", path.join(".")) }
}
