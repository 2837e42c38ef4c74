//! A client sends its whole conversation with every request. This makes one trace of those.

mod hearing;
mod memory;
mod placing;
mod stored;

use std::sync::Arc;

pub use hearing::Detour;
use hearing::Hearing;
use memory::{Kept, Memory};
pub use memory::{Locks, serial};
use placing::Place;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use stored::Stored;
use tiltyard_live::{Caller, Session};
use tiltyard_trace::{Message, Turn};

use crate::Relay;
use crate::fault::Fault;
use crate::history::{self, Prefix};
use crate::json::text;
use crate::request::Request;

const UNDELIVERED: &str = "Not run: the reply did not reach the agent.";

/// Who sent a request, and what its headers say of it.
pub struct Sender {
    pub caller: Caller,
    pub token: Option<String>,
    pub trace: Option<String>,
    /// It sent this request before, and got no reply.
    pub lost_reply: bool,
}

/// A reply on its way to the client.
pub struct Delivery<'a> {
    /// As the client will send it back.
    pub turn: Turn,
    pub detour: Option<Detour>,
    pub reply: &'a Value,
    pub upstream_id: String,
}

/// The ids of the calls in the last reply to one request.
#[derive(Default, Serialize, Deserialize)]
struct Handed(Vec<String>);

impl Kept for Handed {
    const TOPIC: &str = "relay reply";
}

pub struct Conversation<'a> {
    relay: &'a Relay,
    token: Option<String>,
    place: Place,
    session: Arc<Session>,
    callers: Memory<'a>,
    own: Memory<'a>,
    /// All of the request.
    prefix: Prefix,
    previous_response: Option<String>,
}

impl<'a> Conversation<'a> {
    /// Finds the request's trace, shows it what is new, and rewrites the request to what the model is to read.
    pub fn open(relay: &'a Relay, sender: Sender, request: &mut Request) -> Result<Self, Fault> {
        let gateway = &*relay.access.gateway;
        let memory = |owner| Memory { gateway, owner };
        let callers = memory(match &sender.caller {
            Caller::Operator => "operator".to_owned(),
            Caller::Agent(grant) => grant.token.clone(),
        });
        let previous = stored::resolve(&callers, request)?;
        let start = previous.as_ref().map(|stored| Prefix::stored_as(&stored.id)).unwrap_or_default();
        let pieces = history::read(request, &start)?;
        // While the ledger cannot be written, nothing is heard that would have to be heard again.
        gateway.commit()?;
        let (place, parent) = match (sender.trace.map(Place::Named), &previous) {
            (Some(named), Some(stored)) if named != stored.place => {
                let fix = "send the Tiltyard-Trace header that it was made with";
                return Err(Fault::refusal("the previous response belongs to another trace", fix));
            }
            (_, Some(stored)) => (stored.place.clone(), None),
            (Some(named), None) => (named, None),
            (None, None) => {
                let _alone = relay.locks.lock(&callers);
                placing::find(&callers, &pieces)?
            }
        };
        let opening = place.opening(&sender.caller);
        let session = gateway.session(&opening)?;
        let own = memory(session.id().to_string());
        let prefix = pieces.last().map_or(&start, |last| &last.prefix).clone();
        {
            let _alone = relay.locks.lock(&own);
            if let Some(Handed(calls)) = own.get(&prefix.whole)? {
                // Without the client's word that it never got them, they may have run, and go on counting.
                if sender.lost_reply {
                    calls.iter().for_each(|id| session.abandon(id, UNDELIVERED.into()));
                }
                own.put(&prefix.whole, &Handed::default())?;
            }
            session.offer(request.tools.clone());
            let (parent, task) = (parent.map(memory), opening.task.as_deref());
            let hearing = Hearing { session: &session, memory: &own, parent, task };
            hearing.hear(request, &pieces, &start.whole)?;
        }
        let previous_response = previous.map(|Stored { id, refusals, order, .. }| {
            request.api.insert_results(&mut request.items, 0, refusals, &order);
            id
        });
        Ok(Self { relay, token: sender.token, place, session, callers, own, prefix, previous_response })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// By the id that the client gave.
    pub fn previous_response(&self) -> Option<&str> {
        self.previous_response.as_deref()
    }

    /// A token may be revoked while the model is at work.
    pub fn check_token(&self) -> Result<(), Fault> {
        Ok(self.relay.access.holder_of(self.token.as_deref()).map(drop)?)
    }

    pub fn remember(&self, request: &Request, delivery: Delivery) -> Result<(), Fault> {
        let Delivery { turn, detour, reply, upstream_id } = delivery;
        let prefix = self.prefix.then(&Message::Agent(turn.clone()));
        let (refusals, order) =
            detour.as_ref().map(|detour| (detour.refusals.clone(), detour.order.clone())).unwrap_or_default();
        hearing::note_turn(&self.session, &self.own, &turn, &prefix, detour)?;
        if !turn.calls.is_empty() {
            let calls = turn.calls.iter().map(|call| call.id().to_owned()).collect();
            self.own.put(&self.prefix.whole, &Handed(calls))?;
        }
        let (place, id) = (self.place.clone(), text(reply, "id").to_owned());
        stored::keep(&self.callers, request, reply, &Stored { place, id, upstream_id, refusals, order })?;
        let _alone = self.relay.locks.lock(&self.callers);
        Ok(placing::leave(&self.callers, &self.place, &self.own.owner, &prefix, &turn.calls)?)
    }

    /// The client gets no reply, so these calls will not run, and it may send the request again.
    pub fn give_up(&self, calls: &[String]) {
        calls.iter().for_each(|id| self.session.abandon(id, UNDELIVERED.into()));
        let _alone = self.relay.locks.lock(&self.callers);
        // If this cannot be noted, the next try begins a trace of its own.
        _ = placing::leave(&self.callers, &self.place, &self.own.owner, &self.prefix, &[]);
    }
}
