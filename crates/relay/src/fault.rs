//! Whatever goes wrong, as the error that the client's own provider would send.

use axum::Json;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tiltyard_input::{Flaw, Problem};
use tiltyard_web::Rejection;

use crate::Provider;
use crate::json::set;

pub struct Fault {
    status: StatusCode,
    cause: Cause,
    headers: Box<HeaderMap>,
}

enum Cause {
    Own(String),
    /// The upstream's own body, which has an object under `error`.
    Reported(Value),
}

impl Fault {
    pub fn new(status: StatusCode, cause: impl AsRef<str>, fix: &str) -> Self {
        let message = format!("Tiltyard: {}; {fix}", cause.as_ref());
        Self { status, cause: Cause::Own(message), headers: Box::default() }
    }

    pub fn refusal(cause: impl AsRef<str>, fix: &str) -> Self {
        Self::new(StatusCode::BAD_REQUEST, cause, fix)
    }

    pub fn upstream(cause: impl AsRef<str>) -> Self {
        Self::new(StatusCode::BAD_GATEWAY, cause, "check the upstream's URL, and that it is running")
    }

    /// The model's reply may hold a call that the guard cannot see.
    pub fn unreadable(why: impl AsRef<str>) -> Self {
        let cause = format!("the model's reply cannot be checked: {}", why.as_ref());
        Self::new(StatusCode::BAD_GATEWAY, cause, "none of its calls was passed on")
    }

    /// Nobody is left to read it.
    pub fn hung_up() -> Self {
        Self::refusal("the client hung up", "send the request again")
    }

    /// The error that a body or an event reports, if it reports one.
    pub fn reported(status: StatusCode, body: &Value) -> Option<Self> {
        let body = match &body["error"] {
            Value::Object(_) if !status.is_success() => body.clone(),
            // What stands beside it in a reply that claims success may be a call.
            error @ Value::Object(_) => json!({"error": error}),
            Value::String(message) if !message.is_empty() => {
                json!({"error": {"type": "api_error", "message": message}})
            }
            _ => return None,
        };
        let status = if status.is_success() { StatusCode::BAD_GATEWAY } else { status };
        Some(Self { status, cause: Cause::Reported(body), headers: Box::default() })
    }

    pub fn with_headers(self, headers: HeaderMap) -> Self {
        Self { headers: Box::new(headers), ..self }
    }

    /// Servers repeat a key that they reject.
    pub fn hiding(mut self, secrets: &[String]) -> Self {
        fn hide(value: &mut Value, secret: &str) {
            match value {
                Value::String(text) => *text = text.replace(secret, "[hidden]"),
                Value::Array(items) => items.iter_mut().for_each(|item| hide(item, secret)),
                Value::Object(fields) => fields.values_mut().for_each(|field| hide(field, secret)),
                _ => {}
            }
        }
        for secret in secrets {
            match &mut self.cause {
                Cause::Own(message) => *message = message.replace(secret, "[hidden]"),
                Cause::Reported(body) => hide(body, secret),
            }
        }
        self
    }

    pub fn body(&self, provider: Provider) -> Value {
        let kind = match (self.status.as_u16(), provider) {
            (401, _) => "authentication_error",
            (403, _) => "permission_error",
            (429, _) => "rate_limit_error",
            (404, Provider::Anthropic) => "not_found_error",
            (413, Provider::Anthropic) => "request_too_large",
            (..500, _) => "invalid_request_error",
            (_, Provider::Anthropic) => "api_error",
            (_, Provider::OpenAi) => "server_error",
        };
        let mut body = match (&self.cause, provider) {
            (Cause::Reported(body), _) => body.clone(),
            (Cause::Own(message), Provider::Anthropic) => {
                json!({"error": {"type": kind, "message": message}})
            }
            (Cause::Own(message), Provider::OpenAi) => {
                json!({"error": {"type": kind, "message": message, "param": null, "code": null}})
            }
        };
        if provider == Provider::Anthropic {
            set(&mut body, "type", "error");
        }
        body
    }

    pub fn response(self, provider: Provider) -> Response {
        let body = Json(self.body(provider));
        (self.status, *self.headers, body).into_response()
    }
}

impl From<Rejection> for Fault {
    fn from(rejection: Rejection) -> Self {
        Self::new(rejection.status, rejection.message, &rejection.fix)
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Rejection::from(problem).into()
    }
}

/// Of something in the request.
impl From<Flaw> for Fault {
    fn from(Flaw { path, cause, fix }: Flaw) -> Self {
        Self::refusal(if path.is_empty() { cause } else { format!("at `{}`, {cause}", path.join(".")) }, &fix)
    }
}
