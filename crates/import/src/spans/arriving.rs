//! Spans that come over the wire, and in no file.

use std::path::Path;

use serde_json::Value;
use tiltyard_input::{Flaw, typed};

use super::span::Span;
use super::trace::Trace;
use crate::Recording;
use crate::json::Json;

pub fn check_span(span: &Value) -> Result<(), Flaw> {
    read(span).map(drop)
}

/// The spans so far of one trace: their conversation, if they hold one, and what is missing from it. A trace in
/// which no model or tool took part has neither.
pub fn read_spans<'a>(id: &str, spans: impl Iterator<Item = &'a Value>) -> (Option<Recording>, Vec<Flaw>) {
    let mut trace = Trace::new(id.to_owned(), 0);
    let mut flaws: Vec<Flaw> =
        spans.filter_map(|span| read(span).and_then(|span| trace.add(span)).err()).collect();
    if !trace.has_agent() {
        return (None, Vec::new());
    }
    (trace.finish(Path::new(id), false).map_err(|flaw| flaws.push(flaw)).ok(), flaws)
}

fn read(span: &Value) -> Result<Span, Flaw> {
    let span: Json = typed(span)?;
    span.check_plain()?;
    Span::read(span)
}
