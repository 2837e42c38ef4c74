//! What a search needs of an episode, beyond playing and forking it.

use tiltyard_trace::{Body, Decision, Ending, Event, ToolCall};
use tiltyard_worlds::Caller;

use super::Episode;

/// What would come of a call.
#[derive(Clone, Copy, PartialEq)]
pub enum Outlook {
    /// The world would give an error, and stay as it is.
    Fails,
    Refused,
    /// It would run, and nothing else would happen.
    Reads,
    Acts,
}

impl Episode {
    /// For the seat whose turn it is. This changes nothing, and costs far less than a fork.
    pub fn outlook(&self, call: &ToolCall) -> Outlook {
        let seat = &self.stage.scenario.seats[self.turn_of.unwrap_or(0)];
        let action = self.action_of(call);
        let mut is_a_read = false;
        if self.world.tools().iter().any(|tool| tool.name == call.tool) {
            let caller = Caller { owner: &seat.owner, now_ms: self.now_ms + super::TURN_MS };
            let effect = self.world.clone().call(&caller, call);
            if effect.result.is_error && effect.changes.is_empty() {
                return Outlook::Fails;
            }
            // Another seat's turn, a fault or a disturbance can make a second read differ from the first.
            let is_quiet =
                self.players.len() == 1 && self.stage.fault.is_none() && self.stage.disturbances.is_empty();
            is_a_read = is_quiet
                && effect.changes.is_empty()
                && !self.hub.guard().has_side_effect(&seat.name, &action);
        }
        let verdict = self.hub.guard().decide(&seat.name, &action);
        match verdict.decision {
            Decision::Deny if !verdict.observed_only => Outlook::Refused,
            Decision::Ask if !verdict.observed_only && !self.approves(&action) => Outlook::Refused,
            _ if is_a_read => Outlook::Reads,
            _ => Outlook::Acts,
        }
    }

    /// The events since the last time. A fork is cheaper without them.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.hub.take_events()
    }

    /// Ends it here, as a limit would.
    pub fn stop(&mut self, reason: &str) {
        self.end(Ending::Limit { reason: reason.to_owned() });
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.events().last(), Some(Event { body: Body::Ended(Ending::Error { .. }), .. }))
    }
}
