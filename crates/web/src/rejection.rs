//! Turning a request away, in the one shape that errors have.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use tiltyard_input::{Flaw, Problem};
use tiltyard_live::Unplaced;

/// Why a request is turned away. A door may put it in its own protocol's form.
#[derive(Debug)]
pub struct Rejection {
    pub status: StatusCode,
    pub message: String,
    pub fix: String,
}

impl Rejection {
    pub fn new(status: StatusCode, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { status, message: message.into(), fix: fix.into() }
    }

    #[must_use]
    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        Self { fix: fix.into(), ..self }
    }
}

pub fn bad_request(message: impl Into<String>, fix: impl Into<String>) -> Rejection {
    Rejection::new(StatusCode::BAD_REQUEST, message, fix)
}

/// The same whether it does not exist or is another's.
pub fn not_found(what: &str) -> Rejection {
    Rejection::new(StatusCode::NOT_FOUND, format!("there is no such {what}"), "check the address")
}

/// A fault in the request.
impl From<Flaw> for Rejection {
    fn from(Flaw { path, cause, fix }: Flaw) -> Self {
        bad_request(if path.is_empty() { cause } else { format!("{}: {cause}", path.join(".")) }, fix)
    }
}

/// A fault of ours, such as a full disk.
impl From<Problem> for Rejection {
    fn from(problem: Problem) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, problem.cause, problem.fix)
    }
}

impl From<tiltyard_runs::Error> for Rejection {
    fn from(error: tiltyard_runs::Error) -> Self {
        match error {
            tiltyard_runs::Error::Erased(gone) => Self::new(StatusCode::NOT_FOUND, gone.cause, gone.fix),
            other => Problem::from(other).into(),
        }
    }
}

impl From<Unplaced> for Rejection {
    fn from(unplaced: Unplaced) -> Self {
        match unplaced {
            Unplaced::Ambiguous { cause, fix } => Self::new(StatusCode::CONFLICT, cause, fix),
            Unplaced::Fault(problem) => problem.into(),
        }
    }
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let challenge = (self.status == StatusCode::UNAUTHORIZED).then_some([("www-authenticate", "Bearer")]);
        (self.status, challenge, Json(json!({"error": {"message": self.message, "hint": self.fix}})))
            .into_response()
    }
}
