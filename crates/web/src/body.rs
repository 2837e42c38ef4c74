//! Reading a request's body, within the limits on size and time.

use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::http::header::{CONTENT_ENCODING, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use serde_json::Value;
use tiltyard_import::{MESSAGE_LIMIT, read_strictly};

use crate::{Rejection, bad_request};

const LONGEST_UPLOAD: Duration = Duration::from_secs(60);

pub async fn read_bytes(headers: &HeaderMap, body: Body) -> Result<Bytes, Rejection> {
    read_up_to(MESSAGE_LIMIT, headers, body).await
}

pub async fn read_up_to(most_bytes: usize, headers: &HeaderMap, body: Body) -> Result<Bytes, Rejection> {
    let too_large = || {
        let message = format!("the body is cut short, or larger than {} MiB", most_bytes >> 20);
        Rejection::new(StatusCode::PAYLOAD_TOO_LARGE, message, "send less at once")
    };
    let too_slow = |_| {
        let message = format!("the body did not arrive within {} seconds", LONGEST_UPLOAD.as_secs());
        Rejection::new(StatusCode::SERVICE_UNAVAILABLE, message, "send it again")
    };
    let declared = headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if declared > Some(most_bytes) {
        return Err(too_large());
    }
    tokio::time::timeout(LONGEST_UPLOAD, to_bytes(body, most_bytes))
        .await
        .map_err(too_slow)?
        .map_err(|_| too_large())
}

/// Takes plain JSON in UTF-8 and nothing else. See [`read_strictly`] for `cased_levels`.
pub async fn read_json(headers: &HeaderMap, body: Body, cased_levels: usize) -> Result<Value, Rejection> {
    let mut types = headers.get_all(CONTENT_TYPE).iter().map(|kind| kind.to_str().unwrap_or_default());
    let is_json = types.next().is_some_and(is_plain_json) && types.next().is_none();
    if !is_json || headers.get_all(CONTENT_ENCODING).iter().any(|encoding| encoding != "identity") {
        let fix = "send `Content-Type: application/json`, in UTF-8 and not compressed";
        return Err(Rejection::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "the body is not plain JSON", fix));
    }
    let bytes = read_bytes(headers, body).await?;
    read_strictly(&bytes, cased_levels).map_err(|why| bad_request(why, "send JSON that reads only one way"))
}

fn is_plain_json(content_type: &str) -> bool {
    let content_type = content_type.to_ascii_lowercase().replace([' ', '"'], "");
    matches!(
        &*content_type,
        "application/json" | "application/json;charset=utf-8" | "application/json;charset=utf8"
    )
}
