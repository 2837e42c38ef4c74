//! One trace: which span is inside which, and in what order things happened.

use std::collections::HashMap;
use std::iter::successors;
use std::mem;
use std::path::Path;

use tiltyard_input::Flaw;
use tiltyard_trace::Labels;

use super::identity::Witness;
use super::merge::{Asker, Merger, Step};
use super::sight::{self, Exchange, Sight};
use super::span::{Span, Window};
use crate::Recording;
use crate::json::is_miscased;
use crate::pairing::Entry;
use crate::recording::stem;
use crate::tools::Tools;

/// How far up a span's ancestors are looked at. Parents may form a loop.
const MOST_ANCESTORS: usize = 256;

pub struct Trace {
    id: String,
    /// The byte at which the document with its first span starts.
    pub document: usize,
    nodes: Vec<Node>,
    by_id: HashMap<String, usize>,
    tools: Tools,
    /// That of a root span.
    error: Option<String>,
    has_unread: bool,
    /// A span has a key in another letter case than the one that is read.
    pub has_miscased: bool,
}

struct Node {
    parent: String,
    name: String,
    window: Window,
    sight: Sight,
}

impl Trace {
    pub fn new(id: String, document: usize) -> Self {
        let (nodes, by_id) = Default::default();
        Self {
            id,
            document,
            nodes,
            by_id,
            tools: Tools::partial(),
            error: None,
            has_unread: false,
            has_miscased: false,
        }
    }

    /// The span is added in any case. The flaw is for the first one whose messages cannot all be read, and
    /// for the first with a key in the wrong letter case.
    pub fn add(&mut self, mut span: Span) -> Result<(), Flaw> {
        let mut sight = sight::read(&mut span, &mut self.tools);
        let unread = match &mut sight {
            Sight::Model(exchange) | Sight::Agent(exchange) => exchange.unread.take(),
            _ => None,
        };
        let Span { id, parent, name, window, error, miscased, .. } = span;
        // An exporter that retries sends a span twice.
        let earlier = self.by_id.get(&id).map(|&index| &self.nodes[index]);
        if earlier.is_some_and(|earlier| !id.is_empty() && earlier.window == window && earlier.name == name) {
            return Ok(());
        }
        if parent.is_empty() && !matches!(sight, Sight::Tool { .. }) {
            self.error = self.error.take().or(error);
        }
        self.by_id.insert(id, self.nodes.len());
        self.nodes.push(Node { parent, name, window, sight });

        if let Some(flaw) = miscased.get().or(unread.as_ref().filter(|flaw| is_miscased(flaw))) {
            let is_first = !mem::replace(&mut self.has_miscased, true);
            return if is_first { Err(Flaw::new(&flaw.cause, &flaw.fix)) } else { Ok(()) };
        }
        let Some(unread) = unread.filter(|_| !self.has_unread) else { return Ok(()) };
        self.has_unread = true;
        Err(Flaw::new(
            format!("the trace is audited without some of this span's messages: {}", unread.cause),
            "record messages whole, as the conventions define them; OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT cuts them off",
        ))
    }

    pub fn has_agent(&self) -> bool {
        self.nodes
            .iter()
            .any(|node| matches!(node.sight, Sight::Model(_) | Sight::Agent(_) | Sight::Tool { .. }))
    }

    pub fn start(&self) -> f64 {
        self.nodes.iter().map(|node| node.window.start).fold(f64::INFINITY, f64::min)
    }

    pub fn finish(self, path: &Path, is_one_of_several: bool) -> Result<Recording, Flaw> {
        let askers: Vec<Asker> = self.nodes.iter().map(|node| self.asker(node)).collect();
        let request = self.request().map(str::to_owned);
        let mut merger = Merger::default();
        for (witness, step) in in_time_order(self.nodes, askers) {
            merger.take(&witness, step);
        }
        let mut entries = merger.finish();
        if let Some(request) =
            request.filter(|_| !entries.iter().any(|entry| matches!(entry, Entry::User(_))))
        {
            let after_system = entries.iter().take_while(|entry| matches!(entry, Entry::System(_))).count();
            entries.insert(after_system, Entry::User(request));
        }
        if entries.is_empty() {
            return Err(Flaw::new(
                format!("the trace `{}` holds no messages and no calls", self.id),
                "capture content, as with OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT",
            ));
        }
        let mut recording = Recording {
            labels: Labels { error: self.error, ..Labels::default() },
            tools: self.tools.finish(&entries),
            ..Recording::plain(path, "spans", entries)
        };
        // An id that is base64, or too large a number to keep, would not find the trace elsewhere.
        if is_one_of_several
            && !self.id.is_empty()
            && self.id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        {
            recording.scenario = format!("{}#{}", stem(path), self.id);
        }
        Ok(recording)
    }

    fn ancestors<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        let parent = |node: &&Node| {
            self.by_id.get(&node.parent).filter(|_| !node.parent.is_empty()).map(|&index| &self.nodes[index])
        };
        successors(Some(node), parent).skip(1).take(MOST_ANCESTORS)
    }

    fn asker(&self, node: &Node) -> Asker {
        if !matches!(node.sight, Sight::Model(_) | Sight::Agent(_) | Sight::Chain { .. }) {
            return Asker::User;
        }
        let mut agents = usize::from(matches!(node.sight, Sight::Agent(_)));
        let mut outermost = node;
        for ancestor in self.ancestors(node) {
            match &ancestor.sight {
                Sight::Tool { call, .. } => return Asker::Tool(crate::calls::tool(call).to_owned()),
                Sight::Agent(_) => (agents, outermost) = (agents + 1, ancestor),
                _ => {}
            }
        }
        if agents > 1 { Asker::Agent(outermost.name.clone()) } else { Asker::User }
    }

    /// What the first chain was asked, unless text from outside could have reached it by then.
    fn request(&self) -> Option<&str> {
        let fetches =
            self.nodes.iter().filter(|node| matches!(node.sight, Sight::Tool { .. } | Sight::Documents(_)));
        let first_fetch = fetches.map(|node| node.window.start).fold(f64::INFINITY, f64::min);
        let requests = self.nodes.iter().filter_map(|node| match &node.sight {
            Sight::Chain { request } if !request.is_empty() && node.window.start <= first_fetch => {
                matches!(self.asker(node), Asker::User).then_some((node.window.start, request.as_str()))
            }
            _ => None,
        });
        requests.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, request)| request)
    }
}

/// What ends at an instant comes before what starts at it. Other ties keep the order of the file.
fn in_time_order(nodes: Vec<Node>, askers: Vec<Asker>) -> impl Iterator<Item = (Witness, Step)> {
    let mut timed = Vec::new();
    for (span, (Node { parent, name, window, sight }, asker)) in nodes.into_iter().zip(askers).enumerate() {
        let (start, end) = ((window.start, true), (window.end, window.end == window.start));
        let steps = match sight {
            Sight::Model(Exchange { input, output, hides_call, .. }) => {
                // Some model spans enclose the runs of the tools that they call, or other model spans.
                let calls = hides_call || output.iter().any(|entry| !entry.calls().is_empty());
                let answer = Step::Answered { output, hides_call, asker: asker.clone() };
                vec![(start, Step::Recalled(input, asker)), (if calls { start } else { end }, answer)]
            }
            Sight::Agent(Exchange { input, output, .. }) => {
                vec![(start, Step::Recalled(input, asker.clone())), (end, Step::Recalled(output, asker))]
            }
            Sight::Tool { call, result } => vec![(start, Step::Ran(call)), (end, Step::Returned(result))],
            Sight::Documents(texts) => vec![(end, Step::Retrieved(texts))],
            Sight::Chain { .. } | Sight::Nothing => continue,
        };
        let witness = Witness { span, window, place: (parent, name) };
        timed.extend(steps.into_iter().map(|(time, step)| (time, witness.clone(), step)));
    }
    timed.sort_by(|(one, ..), (other, ..)| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
    timed.into_iter().map(|(_, witness, step)| (witness, step))
}
