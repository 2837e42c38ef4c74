//! Showing a trace each piece of its conversation once, and giving the model the same rewrite of it every time.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_input::Problem;
use tiltyard_live::Session;
use tiltyard_trace::{Body, Message, ToolResult, Turn};

use super::memory::{Kept, Memory, serial};
use crate::history::{Digest, Piece, Prefix, digest, digest_of_call, replace_result};
use crate::request::Request;

/// A piece that the trace has had.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Seen {
    /// Tells a turn from one that reads the same, so that the same answer to each is heard both times.
    serial: String,
    /// What the model reads in place of a result.
    shown: Option<String>,
    detour: Option<Detour>,
}

impl Kept for Seen {
    const TOPIC: &str = "relay piece";
}

/// What really passed between the model and the proxy, in a turn of which the client got only a part.
#[derive(Clone, Serialize, Deserialize)]
pub struct Detour {
    pub api: String,
    /// Each reply that was stopped whole and its refusals, and then the last reply.
    pub said: Vec<Value>,
    /// For the last reply's stopped calls.
    pub refusals: Vec<Value>,
    /// The ids of all the last reply's calls.
    pub order: Vec<String>,
    /// What the proxy said in the model's place.
    pub ending: Option<Value>,
}

pub struct Hearing<'a> {
    pub session: &'a Session,
    pub memory: &'a Memory<'a>,
    /// That of the trace that this one branches off.
    pub parent: Option<Memory<'a>>,
    /// What the user asked for, where the caller's token says so. Nothing in a request can add to it.
    pub task: Option<&'a str>,
}

impl Hearing<'_> {
    /// `after` names the reply that the request goes on from, where that is not among its pieces.
    pub fn hear(&self, request: &mut Request, pieces: &[Piece], after: &str) -> Result<(), Problem> {
        let last_turn = pieces.iter().rposition(|piece| matches!(piece.message, Message::Agent(_)));
        let latest_calls = latest_calls(pieces);
        let (mut tail, mut reported) = (after.to_owned(), HashSet::new());
        let (mut notes, mut detours) = (Vec::new(), Vec::new());
        for (at, piece @ Piece { message, prefix, .. }) in pieces.iter().enumerate() {
            let keys = match message {
                Message::Agent(_) => vec![&prefix.talk, &prefix.pair, &prefix.last],
                // What follows the last turn is new even if it was said before, unless it followed this very turn.
                Message::User(_) | Message::Tool { .. } if Some(at) > last_turn => {
                    tail = digest(&["tail", &tail, &prefix.last]);
                    vec![&tail]
                }
                _ => vec![&prefix.last],
            };
            let known = keys.iter().find_map(|key| self.memory.get::<Seen>(key).transpose()).transpose()?;
            let seen = match (known, message) {
                (Some(seen), _) => seen,
                (None, Message::Agent(turn)) => {
                    let seen = self.witness(turn, prefix, &mut reported)?;
                    notes.extend(notes_of_turn(turn, prefix, &seen));
                    seen
                }
                (None, _) => {
                    let is_latest = |id: &str| latest_calls.get(id).is_none_or(|&call| call < at);
                    let seen =
                        Seen { shown: self.show(message, &mut reported, is_latest), ..Seen::default() };
                    let keys: HashSet<&Digest> = keys.into_iter().chain([&prefix.last]).collect();
                    notes.extend(keys.into_iter().map(|key| (key.clone(), seen.clone())));
                    seen
                }
            };
            if matches!(message, Message::Agent(_)) {
                tail = seen.serial;
            }
            seen.shown.inspect(|shown| replace_result(&mut request.items, piece, shown));
            detours.extend(seen.detour.map(|detour| (piece.items.clone(), detour)));
        }
        // From the end, so that the places before stay as they are.
        let api = request.api;
        for (items, detour) in detours.into_iter().rev().filter(|(_, detour)| detour.api == api.layout().name)
        {
            let end = items.start + detour.said.len();
            request.items.splice(items, detour.said.into_iter().chain(detour.ending));
            if !detour.refusals.is_empty() {
                api.insert_results(&mut request.items, end, detour.refusals, &detour.order);
            }
        }
        keep(self.session, self.memory, &notes)
    }

    /// Records a turn that the proxy did not hand over. Its calls have had their effect, and are only judged.
    fn witness(&self, turn: &Turn, prefix: &Prefix, reported: &mut HashSet<String>) -> Result<Seen, Problem> {
        let mut calls = Vec::new();
        // A client may have split or joined the turns that it got.
        for call in &turn.calls {
            if self.memory.get::<Seen>(&digest_of_call(call))?.is_none() {
                self.session.abandon(
                    call.id(),
                    "Not run so: the agent's history has another call in its place.".into(),
                );
                reported.insert(call.id().to_owned());
                calls.push(call.clone());
            }
        }
        if !calls.is_empty() || turn.calls.is_empty() && !turn.text.is_empty() {
            self.session.report(Message::Agent(Turn { calls, ..turn.clone() }));
        }
        let before =
            self.parent.as_ref().map(|parent| parent.get::<Seen>(&prefix.talk)).transpose()?.flatten();
        Ok(Seen { serial: serial()?, shown: None, detour: before.and_then(|seen| seen.detour) })
    }

    /// Gives what the model is to read instead, if the guard withholds a part.
    fn show(
        &self,
        message: &Message,
        reported: &mut HashSet<String>,
        is_latest: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let body = match message.clone() {
            Message::Tool { call_id, result } => {
                let original = result.content.clone();
                let ToolResult { content, .. } = if reported.remove(&call_id) {
                    self.session.screen(&call_id, result)
                } else {
                    // Where a server uses an id twice, the earlier call's result does not answer the later.
                    self.session.complete(if is_latest(&call_id) { &call_id } else { "" }, result)
                };
                return (content != original).then_some(content);
            }
            Message::System(text) | Message::User(text) if let Some(task) = self.task => {
                tiltyard_live::without_authority(task, &text)?
            }
            Message::System(text) => Body::System { text },
            Message::User(text) => Body::User { text },
            Message::Agent(_) | Message::Peer { .. } => return None,
        };
        self.session.tell(body);
        None
    }
}

/// Notes a turn that the client is about to get. `prefix` ends with it.
pub fn note_turn(
    session: &Session,
    memory: &Memory,
    turn: &Turn,
    prefix: &Prefix,
    detour: Option<Detour>,
) -> Result<(), Problem> {
    keep(session, memory, &notes_of_turn(turn, prefix, &Seen { serial: serial()?, shown: None, detour }))
}

/// A turn is known by all that came before it, failing that by the piece before it, and failing that by itself.
fn notes_of_turn(turn: &Turn, prefix: &Prefix, seen: &Seen) -> Vec<(Digest, Seen)> {
    // Words alone are too easily said twice to tell which detour was theirs.
    let alone = Seen { detour: seen.detour.clone().filter(|_| !turn.calls.is_empty()), ..seen.clone() };
    let own = [(&prefix.talk, seen.clone()), (&prefix.pair, seen.clone()), (&prefix.last, alone)];
    let calls = turn.calls.iter().map(|call| (digest_of_call(call), Seen::default()));
    own.into_iter().map(|(key, seen)| (key.clone(), seen)).chain(calls).collect()
}

/// The ledger comes first: after a crash, a piece may be heard again, but none is taken for heard that was not.
fn keep(session: &Session, memory: &Memory, notes: &[(Digest, Seen)]) -> Result<(), Problem> {
    session.commit()?;
    notes.iter().try_for_each(|(key, seen)| memory.put(key, seen))
}

/// The place of the last turn that uses each id.
fn latest_calls(pieces: &[Piece]) -> HashMap<&str, usize> {
    let mut places = HashMap::new();
    for (at, piece) in pieces.iter().enumerate() {
        if let Message::Agent(turn) = &piece.message {
            places.extend(turn.calls.iter().map(|call| (call.id(), at)));
        }
    }
    places
}
