//! Which trace a conversation belongs to, when its client does not say.
//!
//! A trace waits at the prefix that its last reply made, and one request can take it from there. So two
//! conversations that begin alike never share a trace, and if they swap theirs, those had the same history.
//! A conversation whose prefix was edited or cut is known by a call that the proxy once handed it.

use serde::{Deserialize, Serialize};
use tiltyard_input::Problem;
use tiltyard_live::{Caller, Opening};
use tiltyard_trace::{Call, Message};

use super::memory::{Kept, Memory, serial};
use crate::history::{Digest, Piece, Prefix, digest_of_call};

/// Servers that count their calls from `call_0` make shorter ones.
const SHORTEST_RANDOM_ID: usize = 9;
/// Past this many, a conversation goes on in a new trace.
const MOST_WAITING: usize = 256;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Named(String),
    Found {
        serial: String,
        /// The conversation up to its user's first words.
        task: Digest,
    },
}

impl Place {
    pub fn opening(&self, caller: &Caller) -> Opening {
        match self {
            Self::Named(name) => Opening::of(caller, name),
            Self::Found { serial, task } => {
                let opening = Opening::of(caller, "conversation");
                // An agent that is run again on the same task, once its call is approved, finds the approval.
                let approval_scope = opening.approval_scope.clone().or_else(|| Some(format!("task/{task}")));
                Opening { key: Some(format!("conversation/{serial}")), approval_scope, ..opening }
            }
        }
    }
}

/// The traces that have come to one prefix.
#[derive(Default, Serialize, Deserialize)]
struct Stop {
    waiting: Vec<Place>,
    /// The id of the last to come.
    trace: String,
}

impl Kept for Stop {
    const TOPIC: &str = "relay stop";
}

/// The trace that one call was handed to; `None` once the very same call has gone to two.
#[derive(Serialize, Deserialize)]
struct Anchor(Option<Place>);

impl Kept for Anchor {
    const TOPIC: &str = "relay anchor";
}

/// With a new place comes the id of the trace that the conversation branches off, if it does.
pub fn find(callers: &Memory, pieces: &[Piece]) -> Result<(Place, Option<String>), Problem> {
    let mut parent = None;
    for (from_end, piece) in pieces.iter().rev().enumerate() {
        let calls = match &piece.message {
            Message::Agent(turn) => &*turn.calls,
            // A request that got no reply left its trace waiting at its end.
            _ if from_end == 0 => &[],
            _ => continue,
        };
        if let Some(mut stop) = callers.get::<Stop>(&piece.prefix.whole)? {
            if let Some(place) = stop.waiting.pop() {
                return callers.put(&piece.prefix.whole, &stop).map(|()| (place, None));
            }
            parent.get_or_insert(stop.trace);
        }
        for call in calls {
            if let Some(Anchor(Some(place))) = callers.get(&digest_of_call(call))? {
                return Ok((place, None));
            }
        }
    }
    let asked = pieces.iter().find(|piece| matches!(piece.message, Message::User(_))).or(pieces.last());
    let task = asked.map(|piece| piece.prefix.whole.clone()).unwrap_or_default();
    Ok((Place::Found { serial: serial()?, task }, parent))
}

/// Has a trace wait at this prefix, and be known by the calls that it was just handed.
pub fn leave(
    callers: &Memory,
    place: &Place,
    trace: &str,
    at: &Prefix,
    calls: &[Call],
) -> Result<(), Problem> {
    if matches!(place, Place::Named(_)) {
        return Ok(());
    }
    let mut waiting = callers.get::<Stop>(&at.whole)?.unwrap_or_default().waiting;
    waiting.retain(|other| other != place);
    waiting.push(place.clone());
    waiting.drain(..waiting.len().saturating_sub(MOST_WAITING));
    callers.put(&at.whole, &Stop { waiting, trace: trace.to_owned() })?;
    for key in calls.iter().filter(|call| call.id().len() >= SHORTEST_RANDOM_ID).map(digest_of_call) {
        let is_ours = callers.get::<Anchor>(&key)?.is_none_or(|Anchor(other)| other.as_ref() == Some(place));
        callers.put(&key, &Anchor(is_ours.then(|| place.clone())))?;
    }
    Ok(())
}
