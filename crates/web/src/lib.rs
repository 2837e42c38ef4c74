//! What every HTTP door shares: listening, knowing the caller, reading a body safely, and calling upstream.

mod access;
mod body;
mod listen;

use std::net::IpAddr;
use std::time::Duration;

pub use access::{Access, Need};
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
pub use body::{read_bytes, read_json, read_up_to};
pub use listen::{Listener, MOST_THREADS, allow_many_connections, runtime, stop_signal};
use serde_json::json;
use tiltyard_input::Problem;
use tiltyard_live::Unplaced;
pub use url::Url;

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

/// It follows no redirect, since that would take a key to a host that nobody configured.
pub fn client(upstream: &Url) -> Result<reqwest::Client, Problem> {
    tiltyard_wait::prepare_tls();
    let builder = reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(Duration::from_secs(10));
    if is_loopback(upstream) { builder.no_proxy() } else { builder }.build().map_err(|fault| {
        Problem::new(
            "",
            format!("cannot make an HTTP client: {fault}"),
            "check the system's certificates and proxy settings",
        )
    })
}

fn is_loopback(url: &Url) -> bool {
    let name = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    name == "localhost" || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}
