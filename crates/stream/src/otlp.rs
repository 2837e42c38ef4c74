//! Events as OpenTelemetry log records, over OTLP/HTTP.

use std::time::Duration;

use opentelemetry_proto::tonic::collector::logs::v1::ExportLogsServiceRequest;
use opentelemetry_proto::tonic::common::v1::any_value::Value;
use opentelemetry_proto::tonic::common::v1::{AnyValue, KeyValue};
use opentelemetry_proto::tonic::logs::v1::{LogRecord, ResourceLogs, ScopeLogs, SeverityNumber};
use opentelemetry_proto::tonic::resource::v1::Resource;
use percent_encoding::percent_decode_str;
use prost::Message;
use reqwest::blocking::Client;
use reqwest::redirect::Policy;
use sha2::{Digest, Sha256};
use tiltyard_input::Problem;
use tiltyard_ledger::Record;
use tiltyard_wait::{prepare_tls, root_cause};
use url::Url;

const PATH: &str = "/v1/logs";
const HEADERS: &str = "OTEL_EXPORTER_OTLP_HEADERS";
const PATIENCE: Duration = Duration::from_secs(20);
/// Collectors take 4 MiB in one request, unless they are told otherwise.
const MOST_EVENT_BYTES: usize = 1 << 20;
const MOST_REQUEST_BYTES: usize = 2 << 20;

pub struct Collector {
    client: Client,
    url: Url,
    headers: Vec<(String, String)>,
}

impl Collector {
    pub fn new(address: &str) -> Result<Self, Problem> {
        let unusable =
            |cause: String| Problem::new("the collector's address", cause, "write http://HOST:4318");
        let mut url = Url::parse(address).map_err(|fault| unusable(fault.to_string()))?;
        url.set_path(&format!("{}{PATH}", url.path().trim_end_matches('/').trim_end_matches(PATH)));
        prepare_tls();
        let client = Client::builder().timeout(PATIENCE).redirect(Policy::none()).build();
        let header = |(name, value): (&str, &str)| {
            (name.trim().to_owned(), percent_decode_str(value.trim()).decode_utf8_lossy().into_owned())
        };
        let headers = std::env::var(HEADERS).unwrap_or_default();
        let headers = headers.split(',').filter_map(|pair| pair.split_once('=')).map(header).collect();
        Ok(Self { client: client.map_err(|fault| unusable(root_cause(&fault)))?, url, headers })
    }

    pub fn send(&self, records: &[Record]) -> Result<(), Problem> {
        let mut logs = records.iter().map(log).peekable();
        while logs.peek().is_some() {
            let (mut bytes, mut log_records) = (0, Vec::new());
            while let Some(log) = logs.next_if(|_| bytes < MOST_REQUEST_BYTES) {
                bytes += log.encoded_len();
                log_records.push(log);
            }
            self.post(log_records)?;
        }
        Ok(())
    }

    fn post(&self, log_records: Vec<LogRecord>) -> Result<(), Problem> {
        let resource =
            Resource { attributes: vec![pair("service.name", text("tiltyard"))], ..Resource::default() };
        let scope_logs = vec![ScopeLogs { log_records, ..ScopeLogs::default() }];
        let resource_logs =
            vec![ResourceLogs { resource: Some(resource), scope_logs, ..ResourceLogs::default() }];
        let request = self.client.post(self.url.clone()).header("content-type", "application/x-protobuf");
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let cause = match request.body(ExportLogsServiceRequest { resource_logs }.encode_to_vec()).send() {
            Ok(reply) if reply.status().is_success() => return Ok(()),
            Ok(reply) => format!("it answered {}", reply.status()),
            Err(fault) => root_cause(&fault.without_url()),
        };
        let fix = format!(
            "check that the collector is up and takes logs over OTLP/HTTP; {HEADERS} can hold its key"
        );
        Err(Problem::new(self.url.origin().ascii_serialization(), cause, fix))
    }
}

fn log(record: &Record) -> LogRecord {
    let Record { place, run, trace, seq, time_ms, kind, hash, content, .. } = record;
    let event = content.as_deref().filter(|content| content.len() <= MOST_EVENT_BYTES);
    LogRecord {
        time_unix_nano: time_ms.cast_unsigned().saturating_mul(1_000_000),
        severity_number: SeverityNumber::Info.into(),
        event_name: format!("tiltyard.{kind}"),
        trace_id: Sha256::digest(trace)[..16].to_vec(),
        body: event.map(|event| AnyValue { value: Some(text(event)) }),
        attributes: vec![
            pair("tiltyard.run", text(run)),
            pair("tiltyard.trace", text(trace)),
            pair("tiltyard.seq", Value::IntValue((*seq).into())),
            pair("tiltyard.kind", text(kind)),
            pair("tiltyard.place", Value::IntValue(*place)),
            pair("log.record.uid", text(&hex::encode(hash))),
        ],
        ..LogRecord::default()
    }
}

fn text(text: &str) -> Value {
    Value::StringValue(text.to_owned())
}

fn pair(key: &str, value: Value) -> KeyValue {
    KeyValue { key: key.to_owned(), value: Some(AnyValue { value: Some(value) }), ..KeyValue::default() }
}
