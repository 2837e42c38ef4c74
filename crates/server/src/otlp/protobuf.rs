//! OTLP's binary form.

use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};
use opentelemetry_proto::tonic::collector::trace::v1::{
    ExportTracePartialSuccess, ExportTraceServiceResponse,
};
use opentelemetry_proto::tonic::common::v1::any_value::Value as Any;
use opentelemetry_proto::tonic::common::v1::{AnyValue, KeyValue};
use opentelemetry_proto::tonic::trace::v1::Span;
use prost::Message;
use serde_json::{Value, json};
use tiltyard_input::VALUE_LIMIT;
use tiltyard_web::{Rejection, bad_request};

use super::{PROTOBUF, Unpacked, check_count, too_much};

/// Past the 100 that a span is decoded to.
const MOST_LEVELS: usize = 110;

/// `ExportTraceServiceRequest`, read no further than its spans' bytes, so that they can be counted before they are
/// decoded and a faulty one costs only itself.
#[derive(Message)]
struct Request {
    #[prost(message, repeated, tag = "1")]
    resources: Vec<Resource>,
}

#[derive(Message)]
struct Resource {
    #[prost(message, repeated, tag = "2")]
    scopes: Vec<Scope>,
}

#[derive(Message)]
struct Scope {
    #[prost(bytes = "vec", repeated, tag = "2")]
    spans: Vec<Vec<u8>>,
}

/// The part of `google.rpc.Status` that OTLP uses.
#[derive(Message)]
struct Status {
    #[prost(string, tag = "2")]
    message: String,
}

pub fn spans(bytes: &[u8]) -> Result<Vec<Unpacked>, Rejection> {
    let mut parts = 0;
    count_parts(bytes, MOST_LEVELS, &mut parts);
    if parts > VALUE_LIMIT {
        return Err(too_much(format!("the request holds more than the limit of {VALUE_LIMIT} values")));
    }
    let request = Request::decode(bytes).map_err(|fault| {
        bad_request(format!("the body is not OTLP: {fault}"), "send an ExportTraceServiceRequest")
    })?;
    let spans = request.resources.iter().flat_map(|resource| &resource.scopes).flat_map(|scope| &scope.spans);
    check_count(spans.clone().count())?;
    Ok(spans.map(|span| Span::decode(&span[..]).map(span_json).map_err(|fault| fault.to_string())).collect())
}

/// Counts the fields that have a length, since an empty one is two bytes here and hundreds once decoded.
/// A text is tried as a message too, and soon fails to be one.
fn count_parts(mut bytes: &[u8], levels: usize, parts: &mut usize) -> Option<()> {
    let number = |bytes: &mut &[u8]| prost::decode_length_delimiter(bytes).ok();
    let deeper = levels.checked_sub(1)?;
    while !bytes.is_empty() && *parts <= VALUE_LIMIT {
        let skipped = match number(&mut bytes)? & 7 {
            0 => number(&mut bytes).map(|_| 0)?,
            1 => 8,
            2 => {
                let length = number(&mut bytes)?;
                count_parts(bytes.get(..length)?, deeper, parts);
                *parts += 1;
                length
            }
            3 | 4 => 0,
            5 => 4,
            _ => return None,
        };
        bytes = bytes.get(skipped..)?;
    }
    Some(())
}

/// `rejected` is how many spans were, and why the first.
pub fn success(rejected: Option<(usize, String)>) -> Response {
    let told =
        |(count, error_message)| ExportTracePartialSuccess { rejected_spans: count as i64, error_message };
    let reply = ExportTraceServiceResponse { partial_success: rejected.map(told) };
    ([(CONTENT_TYPE, PROTOBUF)], reply.encode_to_vec()).into_response()
}

pub fn failure(Rejection { status, message, fix }: Rejection) -> Response {
    let challenge = (status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
    let reply = Status { message: format!("{message}; hint: {fix}") };
    (status, challenge, [(CONTENT_TYPE, PROTOBUF)], reply.encode_to_vec()).into_response()
}

fn span_json(span: Span) -> Value {
    let events = span
        .events
        .into_iter()
        .map(|event| json!({"name": event.name, "attributes": pairs(event.attributes)}));
    json!({
        "traceId": hex::encode(span.trace_id),
        "spanId": hex::encode(span.span_id),
        "parentSpanId": hex::encode(span.parent_span_id),
        "flags": span.flags,
        "name": span.name,
        "startTimeUnixNano": span.start_time_unix_nano,
        "endTimeUnixNano": span.end_time_unix_nano,
        "attributes": pairs(span.attributes),
        "events": events.collect::<Value>(),
        "status": span.status.map(|status| json!({"code": status.code, "message": status.message})),
    })
}

fn pairs(pairs: Vec<KeyValue>) -> Value {
    pairs.into_iter().map(|pair| json!({"key": pair.key, "value": pair.value.map(value_json)})).collect()
}

fn value_json(value: AnyValue) -> Value {
    match value.value {
        Some(Any::StringValue(text)) => text.into(),
        Some(Any::BoolValue(flag)) => flag.into(),
        Some(Any::IntValue(number)) => number.into(),
        Some(Any::DoubleValue(number)) => number.into(),
        Some(Any::BytesValue(bytes)) => String::from_utf8_lossy(&bytes).into(),
        Some(Any::ArrayValue(list)) => {
            json!({"arrayValue": {"values": list.values.into_iter().map(value_json).collect::<Value>()}})
        }
        Some(Any::KvlistValue(list)) => json!({"kvlistValue": {"values": pairs(list.values)}}),
        // Only profiles have the table that this points into.
        Some(Any::StringValueStrindex(_)) | None => Value::Null,
    }
}
