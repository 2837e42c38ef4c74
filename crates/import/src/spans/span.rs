//! One span, whichever exporter wrote it.

use jiff::Timestamp;
use tiltyard_input::Flaw;

use super::attributes::{Attributes, Miscased};
use crate::json::{Json, Object};

const IDS: [&str; 3] = ["spanId", "spanID", "span_id"];
const TRACE_IDS: [&str; 3] = ["traceId", "traceID", "trace_id"];
const PARENT_IDS: [&str; 4] = ["parentSpanId", "parentSpanID", "parent_span_id", "parent_id"];
const STARTS: [&str; 4] = ["startTimeUnixNano", "start_time_unix_nano", "start_time", "startTime"];
const ENDS: [&str; 4] = ["endTimeUnixNano", "end_time_unix_nano", "end_time", "endTime"];

pub struct Span {
    pub trace: String,
    pub id: String,
    /// Empty for a root.
    pub parent: String,
    pub name: String,
    pub window: Window,
    pub attributes: Attributes,
    /// With their names.
    pub events: Vec<(String, Attributes)>,
    pub error: Option<String>,
    pub miscased: Miscased,
}

/// When a span ran, in its file's unit. Times are only ever compared.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub start: f64,
    pub end: f64,
}

impl Window {
    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

pub fn recognises(span: &Object) -> bool {
    let has_any = |keys: &[&str]| keys.iter().any(|key| span.get(key).is_some());
    let has_id = has_any(&IDS) || span.get("context").is_some_and(|context| context.has("span_id"));
    has_id && has_any(&["name", "operationName", "attributes"])
}

impl Span {
    pub fn read(span: Json) -> Result<Self, Flaw> {
        let mut span = span.object()?;
        if !recognises(&span) {
            span.check_case(&IDS)?;
            span.check_case(&["context", "name", "operationName", "attributes"])?;
            return Err(Flaw::new("this is among spans, but is not one", "give it a span id and a name"));
        }
        let mut context = span.optional("context", Json::object)?.unwrap_or_default();
        let mut own_id =
            |keys| if context.0.is_empty() { span.first_text(keys) } else { context.first_text(keys) };
        let (trace, id) = (own_id(&TRACE_IDS)?, own_id(&IDS)?);
        let start = take_time(&mut span, &STARTS)?.unwrap_or_default();
        let end = match take_time(&mut span, &ENDS)? {
            Some(end) => end.max(start),
            None => start + take_time(&mut span, &["duration"])?.unwrap_or_default().max(0.0),
        };
        let miscased = Miscased::default();
        let mut attributes = Attributes::take_from(&mut span, &miscased)?;
        let mut events = Vec::new();
        for key in ["events", "span_events", "logs"] {
            events.extend(span.each(key, |event| read_event(event, &miscased))?);
        }
        Ok(Self {
            trace,
            id,
            parent: take_parent(&mut span)?,
            name: span.first_text(&["name", "operationName"])?,
            window: Window { start, end },
            error: take_error(&mut span, &mut attributes)?,
            attributes,
            events,
            miscased,
        })
    }
}

fn take_time(span: &mut Object, keys: &[&str]) -> Result<Option<f64>, Flaw> {
    let read = |time: Json| {
        let text = time.text()?;
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        let dated = || text.parse::<Timestamp>().ok().map(|time| time.as_nanosecond() as f64);
        number.or_else(dated).ok_or_else(|| {
            Flaw::new("this is not a time", "write a number, or a date such as 2030-01-31T09:00:00Z")
        })
    };
    span.first_key(keys)?.map_or(Ok(None), |key| span.optional(key, read))
}

fn take_parent(span: &mut Object) -> Result<String, Flaw> {
    let read = |parent: Json| parent.object()?.first_text(&IDS);
    match (span.optional("parent", read)?, span.each("references", read)?.into_iter().next()) {
        (Some(parent), _) | (_, Some(parent)) => Ok(parent),
        _ => span.first_text(&PARENT_IDS),
    }
}

fn read_event(event: Json, miscased: &Miscased) -> Result<(String, Attributes), Flaw> {
    let mut event = event.object()?;
    let mut attributes = Attributes::take_from(&mut event, miscased)?;
    // Jaeger has the name among the fields.
    let name = event.first(&["name", "event_name"])?.or_else(|| attributes.take(&["event"]));
    Ok((name.map(Json::written).unwrap_or_default(), attributes))
}

fn take_error(span: &mut Object, attributes: &mut Attributes) -> Result<Option<String>, Flaw> {
    let (code, mut reason) = match span.first(&["status", "status_code"])? {
        Some(Json::Object(mut status)) => {
            (status.first_text(&["code", "status_code"])?, status.first_text(&["message", "description"])?)
        }
        code => (code.map_or_else(|| attributes.text(&["otel.status_code"]), Json::written), String::new()),
    };
    if reason.is_empty() {
        reason = attributes.text(&["otel.status_description", "error.type"]);
    }
    let failed = code == "2" || code.to_ascii_uppercase().ends_with("ERROR") || attributes.has("error.type");
    Ok(failed.then(|| if reason.is_empty() { "the span ended in an error".to_owned() } else { reason }))
}
