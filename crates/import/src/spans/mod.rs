//! OpenTelemetry GenAI and OpenInference spans. Each trace is a recording.
//!
//! Spans are taken out of their envelopes (`span`), and each is read alone for what it saw (`sight`, with
//! `conversation`). They see the same things many times over, so they are put in time order (`trace`) and
//! merged (`merge`), with each call counted once (`identity`).

mod arriving;
mod attributes;
mod conversation;
mod identity;
mod merge;
mod sight;
mod span;
mod trace;

use std::collections::HashMap;
use std::path::Path;

use tiltyard_input::Flaw;

pub use self::arriving::{check_span, read_spans};
pub use self::merge::MADE_ID_START;
use self::span::Span;
use self::trace::Trace;
use crate::json::{Json, Object};
use crate::read::Outcome;

pub const DESCRIPTION: &str = "OpenTelemetry GenAI or OpenInference spans";

/// The keys under which OTLP, Tempo, Jaeger and plain exports hold spans, or what holds them.
const ENVELOPES: [&str; 9] = [
    "resourceSpans",
    "resource_spans",
    "batches",
    "scopeSpans",
    "scope_spans",
    "instrumentationLibrarySpans",
    "trace",
    "data",
    "spans",
];

pub fn recognises(json: &Json) -> bool {
    match json {
        Json::List(items) => items.iter().any(recognises),
        Json::Object(object) => {
            span::recognises(object) || ENVELOPES.iter().any(|key| object.get(key).is_some_and(recognises))
        }
        _ => false,
    }
}

/// The traces of one file. An exporter writes spans in batches, so a trace may be spread over many documents.
#[derive(Default)]
pub struct Traces {
    traces: Vec<Trace>,
    by_id: HashMap<String, usize>,
    unreadable: Vec<Outcome>,
}

impl Traces {
    /// `start` is the byte at which the document starts.
    pub fn add(&mut self, start: usize, document: Json) {
        self.gather(start, &mut Vec::new(), document);
    }

    fn gather(&mut self, start: usize, path: &mut Vec<String>, json: Json) {
        let inner: Vec<(String, Json)> = match json {
            Json::List(items) => (0_usize..).map(|index| index.to_string()).zip(items).collect(),
            Json::Object(object) if !span::recognises(&object) && is_envelope(&object) => {
                self.unreadable
                    .extend(object.check_case(&ENVELOPES).err().map(|flaw| placed(start, path, flaw)));
                object.0.into_iter().filter(|(key, _)| ENVELOPES.contains(&key.as_str())).collect()
            }
            Json::Null => return,
            span => return self.add_span(start, path, span),
        };
        for (key, json) in inner {
            path.push(key);
            self.gather(start, path, json);
            path.pop();
        }
    }

    fn add_span(&mut self, start: usize, path: &[String], span: Json) {
        let place = |flaw| placed(start, path, flaw);
        match Span::read(span) {
            Err(flaw) => self.unreadable.push(place(flaw)),
            Ok(span) => {
                let index = *self.by_id.entry(span.trace.clone()).or_insert_with(|| {
                    self.traces.push(Trace::new(span.trace.clone(), start));
                    self.traces.len() - 1
                });
                self.unreadable.extend(self.traces[index].add(span).err().map(place));
            }
        }
    }

    /// The traces in which a model or a tool took part, in time order, and then the problems.
    pub fn finish(mut self, path: &Path) -> Vec<Outcome> {
        if let Some(first) = self.traces.first()
            && !self.traces.iter().any(|trace| trace.has_agent() || trace.has_miscased)
        {
            let flaw = Flaw::new(
                "these are spans, but none is of a model or a tool",
                "trace the agent with an OpenTelemetry GenAI or OpenInference instrumentation",
            );
            self.unreadable.push((first.document, Err(flaw)));
        }
        self.traces.retain(Trace::has_agent);
        self.traces.sort_by(|one, other| one.start().total_cmp(&other.start()));
        let are_several = self.traces.len() > 1;
        // The file can be mended, and without the value under that key a hijack might pass.
        self.traces.retain(|trace| !trace.has_miscased);
        let recordings =
            self.traces.into_iter().map(|trace| (trace.document, trace.finish(path, are_several)));
        recordings.chain(self.unreadable).collect()
    }
}

fn placed(start: usize, path: &[String], flaw: Flaw) -> Outcome {
    (start, Err(Flaw { path: [path, &flaw.path].concat(), ..flaw }))
}

/// An envelope with no spans may have nothing but its resource or its scope.
fn is_envelope(object: &Object) -> bool {
    let heads = ["resource", "scope", "instrumentationLibrary"];
    object.0.is_empty() || ENVELOPES.iter().chain(&heads).any(|key| object.names(key))
}
