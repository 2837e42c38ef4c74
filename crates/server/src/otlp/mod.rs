//! OTLP over HTTP: any exporter's spans, as a side-car's report.
//!
//! A request is taken apart into spans (`protobuf` gives them the form of JSON ones). They wait on disk for the
//! rest of their trace (`inbox`), and then what is new in its conversation is recorded (`news`).

mod inbox;
mod news;
mod protobuf;

use std::io::Read;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use flate2::read::MultiGzDecoder;
use serde::Serialize;
use serde_json::Value;
use tiltyard_import::{MESSAGE_LIMIT, check_span, read_strictly};
use tiltyard_web::{Rejection, bad_request, blocking, read_bytes};
use utoipa::ToSchema;

pub use self::inbox::Inbox;
use crate::Shared;
use crate::request::Anyone;

pub const PROTOBUF: &str = "application/x-protobuf";
const MOST_SPANS: usize = 10_000;
/// The bit of a span's `flags` that says that its parent is in another process.
const HAS_REMOTE_PARENT: u64 = 0x200;

/// One that can be read.
pub struct Span {
    trace: String,
    /// Nothing in its process encloses it, so it ends last.
    is_root: bool,
    json: Value,
}

/// A span as JSON, or why it cannot be had so.
type Unpacked = Result<Value, String>;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ExportedSpans {
    /// Only where spans were rejected. The others are kept, so the request is not to be sent again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    partial_success: Option<PartialSuccess>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PartialSuccess {
    /// A count, which OTLP writes as text.
    rejected_spans: String,
    error_message: String,
}

/// Take OpenTelemetry GenAI or OpenInference spans, as OTLP/HTTP. The body may be compressed with gzip
#[utoipa::path(post, path = "/v1/traces", tag = "side-car",
    request_body(description = "An `ExportTraceServiceRequest`", content((Object = "application/json"), ("application/x-protobuf"))),
    responses((status = 200, description = "The spans are on disk", content((ExportedSpans = "application/json"), ("application/x-protobuf")))))]
pub async fn export_spans(
    caller: Result<Anyone, Rejection>,
    api: Shared,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let is_protobuf = media_type(&headers) == PROTOBUF;
    let rejected = async { receive(caller?, api, headers, body).await }.await;
    let summary = |rejected: Vec<String>| rejected.first().map(|why| (rejected.len(), why.clone()));
    match (rejected.map(summary), is_protobuf) {
        (Ok(rejected), true) => protobuf::success(rejected),
        (Err(rejection), true) => protobuf::failure(rejection),
        (Ok(rejected), false) => {
            let told = |(count, error_message): (usize, _)| PartialSuccess {
                rejected_spans: count.to_string(),
                error_message,
            };
            Json(ExportedSpans { partial_success: rejected.map(told) }).into_response()
        }
        (Err(rejection), false) => rejection.into_response(),
    }
}

/// Gives a reason for each span that is rejected.
async fn receive(
    Anyone(caller): Anyone,
    api: Shared,
    headers: HeaderMap,
    body: Body,
) -> Result<Vec<String>, Rejection> {
    let unsupported = |what, fix| Rejection::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, what, fix);
    let unpack = match &*media_type(&headers) {
        PROTOBUF => protobuf::spans,
        "application/json" => json_spans,
        _ => {
            return Err(unsupported(
                "the body is not OTLP",
                "send application/x-protobuf or application/json",
            ));
        }
    };
    let encodings = headers.get_all(CONTENT_ENCODING).iter().filter(|encoding| *encoding != "identity");
    let is_compressed = match &encodings.collect::<Vec<_>>()[..] {
        [] => false,
        [only] if only.as_bytes().eq_ignore_ascii_case(b"gzip") => true,
        _ => return Err(unsupported("the body's compression is not taken", "use gzip, or none")),
    };
    let (slot, bytes) = (api.load.admit(&caller)?, read_bytes(&headers, body).await?);
    blocking(move || {
        let (_slot, bytes) = (slot, if is_compressed { inflate(&bytes)? } else { bytes });
        let (mut spans, mut rejected) = (Vec::new(), Vec::new());
        for (at, span) in unpack(&bytes)?.into_iter().enumerate() {
            match span.and_then(Span::read) {
                Ok(span) => spans.push(span),
                Err(why) => rejected.push(format!("span {} of the request: {why}", at + 1)),
            }
        }
        rejected.extend(api.inbox.keep(&caller, spans)?);
        Ok(rejected)
    })
    .await
}

impl crate::Api {
    /// For the fuzz targets: the spans that would be kept of a body, read in each of its forms.
    pub fn spans_in(body: &[u8]) -> Vec<Value> {
        let inflated = inflate(body);
        let body = inflated.as_deref().unwrap_or(body);
        let spans = [protobuf::spans(body), json_spans(body)].into_iter().flatten().flatten();
        spans.filter_map(|span| Some(span.and_then(Span::read).ok()?.json)).collect()
    }
}

fn media_type(headers: &HeaderMap) -> String {
    let whole = headers.get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default();
    whole.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
}

fn inflate(bytes: &[u8]) -> Result<Bytes, Rejection> {
    let mut plain = Vec::new();
    let read = MultiGzDecoder::new(bytes).take(MESSAGE_LIMIT as u64 + 1).read_to_end(&mut plain);
    read.map_err(|fault| {
        bad_request(format!("the body is not gzip: {fault}"), "compress it, or leave Content-Encoding out")
    })?;
    if plain.len() > MESSAGE_LIMIT {
        return Err(too_much(format!("the body is larger than {} MiB once unpacked", MESSAGE_LIMIT >> 20)));
    }
    Ok(plain.into())
}

fn json_spans(bytes: &[u8]) -> Result<Vec<Unpacked>, Rejection> {
    let mut level =
        vec![read_strictly(bytes, 0).map_err(|why| bad_request(why, "send JSON that reads only one way"))?];
    for (key, twin) in
        [("resourceSpans", "resource_spans"), ("scopeSpans", "scope_spans"), ("spans", "spans")]
    {
        let mut inner = Vec::new();
        for holder in level {
            let misshapen = || {
                bad_request(
                    format!("no list of `{key}` is where OTLP has it"),
                    "send an ExportTraceServiceRequest",
                )
            };
            let Value::Object(mut holder) = holder else { return Err(misshapen()) };
            // Protobuf's own JSON may keep the fields' names, and its spans must not be passed over in silence.
            match holder.remove(key).or_else(|| holder.remove(twin)) {
                Some(Value::Array(items)) => inner.extend(items),
                None | Some(Value::Null) => {}
                Some(_) => return Err(misshapen()),
            }
        }
        level = inner;
    }
    check_count(level.len()).map(|()| level.into_iter().map(Ok).collect())
}

fn check_count(spans: usize) -> Result<(), Rejection> {
    if spans > MOST_SPANS {
        Err(too_much(format!("the request has more than {MOST_SPANS} spans")))
    } else {
        Ok(())
    }
}

fn too_much(message: String) -> Rejection {
    Rejection::new(
        StatusCode::PAYLOAD_TOO_LARGE,
        message,
        "export smaller batches, as with OTEL_BSP_MAX_EXPORT_BATCH_SIZE",
    )
}

impl Span {
    fn read(mut json: Value) -> Result<Self, String> {
        let trace = id(&mut json, "traceId", 32)?.ok_or("it has no `traceId`")?;
        id(&mut json, "spanId", 16)?.ok_or("it has no `spanId`")?;
        let has_parent = id(&mut json, "parentSpanId", 16)?.is_some();
        let is_root =
            !has_parent || json["flags"].as_u64().is_some_and(|flags| flags & HAS_REMOTE_PARENT != 0);
        check_span(&json).map_err(|flaw| Rejection::from(flaw).message)?;
        Ok(Self { trace, is_root, json })
    }
}

/// Puts an id in small letters, so that it matches wherever it is named. One of zeros alone is none.
fn id(span: &mut Value, key: &str, digits: usize) -> Result<Option<String>, String> {
    match span.get_mut(key) {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(id)) if id.bytes().all(|digit| digit == b'0') => {
            id.clear();
            Ok(None)
        }
        Some(Value::String(id))
            if id.len() == digits && id.bytes().all(|digit| digit.is_ascii_hexdigit()) =>
        {
            id.make_ascii_lowercase();
            Ok(Some(id.clone()))
        }
        Some(_) => Err(format!("its `{key}` is not {digits} hexadecimal digits")),
    }
}
