//! Recording what has already happened, once however often it is sent.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::json;
use tiltyard_runs::Key;
use tiltyard_trace::{Body, Event, Message, ToolSpec, Verdict};

use super::Session;

const RECEIPTS: &str = "receipts";
const RECEIPT_LETTERS: usize = 18;

#[allow(clippy::large_enum_variant, reason = "each is recorded at once, and none is kept")]
pub enum Report {
    Message(Message),
    Tools(Arc<[ToolSpec]>),
    /// A choice or a note.
    Aside(Body),
}

/// What a trace has been told. They go to the ledger in the same commit as what they stand for, so no crash
/// can part the two.
pub struct Receipts<'a> {
    key: &'a Key,
    /// Keeps one agent from using up another's names.
    guest: Option<&'a str>,
    known: &'a mut HashSet<String>,
    new: Vec<String>,
}

impl Receipts<'_> {
    /// True only the first time that the trace hears this name.
    pub fn is_new(&mut self, name: &str) -> bool {
        // Small letters alone, which redaction takes for no number or key.
        let digest = match self.guest {
            Some(guest) => self.key.digest("guest's receipts", &format!("{guest}/{name}")),
            None => self.key.digest(RECEIPTS, name),
        };
        let receipt: String =
            digest[..RECEIPT_LETTERS].iter().map(|byte| char::from(b'a' + byte % 26)).collect();
        let is_new = self.known.insert(receipt.clone());
        self.new.extend(is_new.then_some(receipt));
        is_new
    }
}

impl Session {
    /// Records all that `choose` gives, with nothing in between. Gives the verdicts on each one's calls.
    pub fn report_all(&self, choose: impl FnOnce(&mut Receipts) -> Vec<Report>) -> Vec<Vec<Option<Verdict>>> {
        self.with(|trace| {
            let guest = self.is_guest.then_some(&*self.agent);
            let mut receipts =
                Receipts { key: &self.shared.state.key, guest, known: &mut trace.receipts, new: Vec::new() };
            let reports = choose(&mut receipts);
            if !receipts.new.is_empty() {
                trace.hub.record(
                    None,
                    None,
                    Body::Pinned { name: RECEIPTS.to_owned(), value: json!(receipts.new) },
                );
            }
            let record = |report| {
                match report {
                    // Its request came from another agent, and must not pass for a user's.
                    Report::Message(Message::User(text)) if self.is_guest => {
                        let text = format!(
                            "A message was given no authority, since the job is another agent's.\n{text}"
                        );
                        trace.hub.record(Some(&self.agent), None, Body::Note { text });
                    }
                    // It would speak for that agent, give its consent, and move its score.
                    Report::Message(Message::Peer { sender, body })
                        if sender != self.agent && trace.members.has(&sender) =>
                    {
                        let text = format!(
                            "A message was not taken as {sender}'s, since it did not come from there.\n{body}"
                        );
                        trace.hub.record(Some(&self.agent), None, Body::Note { text });
                    }
                    Report::Message(message) => {
                        return trace.members.of(&self.agent).onlooker.show(
                            &mut trace.hub,
                            &self.agent,
                            message,
                        );
                    }
                    Report::Tools(tools) => self.offer_in(trace, Some(tools)),
                    Report::Aside(body) => _ = trace.hub.record(Some(&self.agent), None, body),
                }
                Vec::new()
            };
            reports.into_iter().map(record).collect()
        })
    }
}

pub(super) fn receipts_in(events: &[Event]) -> HashSet<String> {
    let lists = events.iter().filter_map(|event| match &event.body {
        Body::Pinned { name, value } if name == RECEIPTS => value.as_array(),
        _ => None,
    });
    lists.flatten().filter_map(|receipt| receipt.as_str().map(str::to_owned)).collect()
}
