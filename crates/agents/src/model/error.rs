//! Why a model gave no turn, in words that are short and safe to record.

use std::time::Duration;

use serde_json::Value;
use tiltyard_input::{clipped, printable};

const MOST_CHARACTERS_OF_CAUSE: usize = 300;

/// How servers say that a conversation does not fit, in lower case.
const OVERFLOW_WORDINGS: [&str; 9] = [
    "context_length_exceeded",
    "exceed_context_size",
    "context length",
    "context size",
    "context window",
    "context limit",
    "prompt is too long",
    "input is too long",
    "exceeds the maximum number of tokens",
];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{url}: {cause}; {fix}")]
pub struct AgentError {
    pub kind: ErrorKind,
    pub url: String,
    pub cause: String,
    pub fix: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The same request may succeed later.
    Transient { retry_after: Option<Duration> },
    /// The conversation does not fit the model's context.
    ContextOverflow,
    /// The server refused the request, or its reply cannot be read.
    Permanent,
}

/// An error whose cause may still be long, or hold a secret that the server echoed.
pub struct Fault {
    kind: ErrorKind,
    cause: String,
    fix: String,
}

impl Fault {
    pub fn transient(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Transient { retry_after: None }, ..Self::permanent(cause, fix) }
    }

    pub fn permanent(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Permanent, cause: cause.into(), fix: fix.into() }
    }

    pub fn overflow(detail: &str) -> Self {
        Self {
            kind: ErrorKind::ContextOverflow,
            cause: format!("the conversation does not fit the model's context ({detail})"),
            fix: "give the server a larger context, or use a model that has one".into(),
        }
    }

    /// A reply that is no error, and not in the provider's format either.
    pub fn unreadable(why: impl std::fmt::Display, body: &str) -> Self {
        let shown = serde_json::from_str::<Value>(body).map_or_else(|_| body.into(), |json| json.to_string());
        Self::permanent(
            format!("the reply cannot be read ({why}): {shown}"),
            "check the base URL, and that the server speaks this provider's API",
        )
    }

    /// The error that a response reports by its status or in its body, if it reports one.
    pub fn reported(
        status: u16,
        body: &str,
        retry_after: Option<Duration>,
        key_variable: &str,
    ) -> Option<Self> {
        let json: Value = serde_json::from_str(body).unwrap_or_default();
        let is_success = (200..300).contains(&status);
        let error = error_in(&json).or((!is_success).then_some(&json))?;
        let said = [&error["message"], &error["detail"], error].into_iter().find_map(Value::as_str);
        let said =
            said.map_or_else(|| if error.is_null() { body.into() } else { error.to_string() }, String::from);

        let meant = if is_success { status_within(error).unwrap_or(status) } else { status };
        let wording = format!("{said} {} {}", error["code"], error["type"]).to_lowercase();
        // A limit on tokens a minute can be worded much like an overflow.
        if meant != 429 && OVERFLOW_WORDINGS.iter().any(|known| wording.contains(known)) {
            return Some(Self::overflow(&said));
        }
        let asked = retry_after.map(|wait| format!(", retry after {:.1} s", wait.as_secs_f64()));
        let label = if is_success { "an error under HTTP" } else { "HTTP" };
        let cause = format!("{label} {status}{}: {said}", asked.unwrap_or_default());
        let transient = ErrorKind::Transient { retry_after };
        let (kind, fix) = match meant {
            300..=399 => {
                (ErrorKind::Permanent, "redirects are not followed, so give the final base URL".into())
            }
            401 | 403 => (ErrorKind::Permanent, format!("check the key in {key_variable}")),
            404 | 405 => (ErrorKind::Permanent, "check the base URL and the model's name".into()),
            429 => (transient, "run fewer episodes at once, or check the account's quota".into()),
            408 | 409 | 500..=599 => (transient, "check the server's health, or try again later".into()),
            _ => (ErrorKind::Permanent, "check the model's name and the agent's settings".into()),
        };
        Some(Self { kind, cause, fix })
    }

    pub fn into_error(self, url: String, secrets: &[String]) -> AgentError {
        // Secrets go first: one that was cut in half would not be found.
        let cause = secrets.iter().fold(self.cause, |cause, secret| cause.replace(secret, "[hidden]"));
        let line = clipped(&Vec::from_iter(cause.split_whitespace()).join(" "), MOST_CHARACTERS_OF_CAUSE);
        let cause = printable(line.trim_end_matches(['.', ':'])).into_owned();
        AgentError { kind: self.kind, url, cause, fix: self.fix }
    }
}

fn error_in(body: &Value) -> Option<&Value> {
    let is_filled = |error: &&Value| {
        error.as_str().is_some_and(|text| !text.is_empty())
            || error.as_object().is_some_and(|fields| !fields.is_empty())
    };
    let nested =
        [&body["error"], &body[0]["error"], &body["choices"][0]["error"]].into_iter().find(is_filled);
    nested.or((body["object"] == "error").then_some(body))
}

/// The status that a gateway meant, when it had already sent 200.
fn status_within(error: &Value) -> Option<u16> {
    match error["type"].as_str() {
        Some("rate_limit_error") => Some(429),
        Some("overloaded_error" | "api_error" | "server_error") => Some(500),
        _ => error["code"].to_string().trim_matches('"').parse().ok(),
    }
}
