//! What a trace's conversation holds that is not recorded yet.
//!
//! A late span may add to the conversation anywhere, so its parts are told apart by what they are, and never by
//! their place.

use std::collections::HashMap;

use serde_json::{Value, json};
use tiltyard_import::{MADE_ID_START, Recording};
use tiltyard_input::Flaw;
use tiltyard_live::{Caller, Receipts, Report};
use tiltyard_runs::Key;
use tiltyard_trace::{Body, Call, Message};

use crate::events::heard_from;

pub fn of(
    recording: Option<Recording>,
    flaws: Vec<Flaw>,
    caller: &Caller,
    key: &Key,
    receipts: &mut Receipts,
) -> Vec<Report> {
    let (tools, messages) =
        recording.map(|recording| (recording.tools, recording.messages)).unwrap_or_default();
    let mut sieve = Sieve { key, receipts, times: HashMap::new(), lasting_ids: HashMap::new() };
    let mut reports = Vec::from_iter(tools.map(|tools| Report::Tools(tools.into())));
    for Flaw { cause, fix, .. } in flaws {
        let text = format!("Some spans could not be read in full.\n{cause}; {fix}");
        reports.extend(sieve.is_new(json!(["flaw", text])).then_some(Report::Aside(Body::Note { text })));
    }
    reports.extend(messages.into_iter().filter_map(|message| heard_from(caller, sieve.new_part(message)?)));
    reports
}

struct Sieve<'a, 'b> {
    key: &'a Key,
    receipts: &'a mut Receipts<'b>,
    /// How often each thing has come so far. A user may say "yes" twice.
    times: HashMap<String, usize>,
    /// For each call's id in this reading, the one that it has in every reading.
    lasting_ids: HashMap<String, String>,
}

impl Sieve<'_, '_> {
    fn new_part(&mut self, mut message: Message) -> Option<Message> {
        let what = match &mut message {
            Message::System(text) => json!(["system", text]),
            Message::User(text) => json!(["user", text.trim()]),
            // Who sent it is known only once the enclosing spans have come.
            Message::Peer { body, .. } => json!(["user", body.trim()]),
            Message::Agent(turn) if turn.calls.is_empty() => json!(["reply", turn.text.trim()]),
            Message::Agent(turn) => {
                turn.calls.retain_mut(|call| self.is_new_call(call));
                return (!turn.calls.is_empty()).then_some(message);
            }
            Message::Tool { call_id, result } => match self.lasting_ids.get(call_id) {
                Some(id) => {
                    call_id.clone_from(id);
                    json!(["result", id])
                }
                None => json!(["outside", result.content]),
            },
        };
        self.is_new(what).then_some(message)
    }

    fn is_new_call(&mut self, call: &mut Call) -> bool {
        let (id, content) = match call {
            Call::Whole(call) => (&mut call.id, json!([call.tool, call.args])),
            Call::Broken(call) => (&mut call.id, json!([call.tool, call.raw])),
        };
        let read = id.clone();
        if read.starts_with(MADE_ID_START) {
            let name = self.counted(content);
            *id = format!("{MADE_ID_START}{}", hex::encode(&self.key.digest("call", &name)[..6]));
        }
        self.lasting_ids.insert(read, id.clone());
        self.is_new(json!(["call", id]))
    }

    fn is_new(&mut self, what: Value) -> bool {
        let name = self.counted(what);
        self.receipts.is_new(&name)
    }

    fn counted(&mut self, mut what: Value) -> String {
        what.sort_all_objects();
        let times = self.times.entry(what.to_string()).or_default();
        *times += 1;
        format!("{times} {what}")
    }
}
