//! Messages as HTTP responses. They are streams, but for a modern answer that comes alone: its status matters.

use std::convert::Infallible;
use std::sync::Weak;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use serde_json::Value;
use tiltyard_web::Rejection;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::timeout;

use super::clients::Notices;
use crate::proxy::job::RequestJob;
use crate::wire::{Era, Fault, Message};

/// Intermediaries drop a connection that is silent for long.
const KEEP_ALIVE: Duration = Duration::from_secs(10);
const COMMENT: &[u8] = b":\n\n";

/// A request that is turned away before any server hears of it.
pub struct Refusal(StatusCode, Box<Message>);

impl Refusal {
    pub fn bad(id: Value, fault: Fault) -> Self {
        Self(StatusCode::BAD_REQUEST, Box::new(Message::Reply { id, answer: Err(fault) }))
    }
}

impl From<Rejection> for Refusal {
    fn from(Rejection { status, message, fix }: Rejection) -> Self {
        let code = if status.is_server_error() { Fault::INTERNAL } else { Fault::INVALID_REQUEST };
        Self(status, Self::bad(Value::Null, Fault::new(code, format!("{message}; {fix}"))).1)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let challenge = (self.0 == StatusCode::UNAUTHORIZED).then_some([("www-authenticate", "Bearer")]);
        (self.0, challenge, Json(self.1)).into_response()
    }
}

/// Cancels its request when the connection goes, which is how a modern client says so.
struct CancelOnDrop(Weak<RequestJob>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.upgrade().inspect(|job| job.cancel());
    }
}

/// `messages` ends when the request has been served.
pub async fn reply(era: Era, job: Weak<RequestJob>, mut messages: UnboundedReceiver<Message>) -> Response {
    let watch = (era == Era::Modern).then(|| CancelOnDrop(job));
    let first = match timeout(KEEP_ALIVE, messages.recv()).await {
        Ok(Some(Message::Reply { id, answer })) if era == Era::Modern => {
            let status = match answer.as_ref().map_err(|fault| fault.code) {
                Err(Fault::NO_METHOD) => StatusCode::NOT_FOUND,
                Err(Fault::UNSUPPORTED_VERSION..=Fault::HEADER_MISMATCH) => StatusCode::BAD_REQUEST,
                _ => StatusCode::OK,
            };
            return (status, Json(Message::Reply { id, answer })).into_response();
        }
        Ok(Some(message)) => event(&message),
        Ok(None) | Err(_) => COMMENT.to_vec(),
    };
    let rest = stream::unfold((messages, watch), async |(mut messages, watch)| {
        Some((next_event(messages.recv()).await?, (messages, watch)))
    });
    events(first, rest)
}

pub fn notices(notices: Notices) -> Response {
    let rest =
        stream::unfold(notices, async |mut notices| Some((next_event(notices.recv()).await?, notices)));
    events(COMMENT.to_vec(), rest)
}

async fn next_event(next: impl Future<Output = Option<Message>>) -> Option<Vec<u8>> {
    timeout(KEEP_ALIVE, next)
        .await
        .map_or_else(|_| Some(COMMENT.to_vec()), |message| message.as_ref().map(event))
}

fn event(message: &Message) -> Vec<u8> {
    [b"event: message\ndata: ", &*message.line(), b"\n"].concat()
}

fn events(first: Vec<u8>, rest: impl Stream<Item = Vec<u8>> + Send + 'static) -> Response {
    let headers =
        [("content-type", "text/event-stream"), ("cache-control", "no-cache"), ("x-accel-buffering", "no")];
    (headers, Body::from_stream(stream::iter([first]).chain(rest).map(Ok::<_, Infallible>))).into_response()
}
