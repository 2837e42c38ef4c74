//! Following a record, which rebuilds any point of an episode, and handing over from there.

use std::sync::Arc;

use tiltyard_trace::{Body, Ending, Event, Message};

use super::{Episode, Occupant};
use crate::User;

impl Episode {
    /// Takes in a recorded event if it came from outside. All others follow from those.
    pub fn follow(&mut self, event: &Event) {
        let seat = event.agent.as_deref().unwrap_or_default();
        match &event.body {
            Body::Turn(turn) => self.play(turn.clone()),
            Body::Observed(observation) => self.observe(seat, observation.clone()),
            Body::Ended(Ending::Error { reason }) | Body::Left { reason, failed: true } => {
                self.fail(reason.clone())
            }
            // Any other limit has ended the episode already.
            Body::Ended(Ending::Limit { reason }) => self.stop(reason),
            Body::Compared(_) if self.turn_of.is_none() => {}
            Body::Note { .. } | Body::Compared(_) => _ = self.hub.record(None, None, event.body.clone()),
            // A prompt with a parent was handed over, and did not open a conversation.
            Body::System { text } if event.parent.is_some() => self.prompt(seat, event.parent, text),
            _ => {}
        }
    }

    /// Says in the record that these agents and this user go on from here, each with its own system prompt.
    pub fn hand_over(&mut self, note: String, occupants: &[Occupant], user: Option<Arc<dyn User>>) {
        self.user = user;
        let note = self.hub.record(None, None, Body::Note { text: note });
        let stage = Arc::clone(&self.stage);
        for (place, (seat, new)) in stage.scenario.seats.iter().zip(occupants).enumerate() {
            let prompt = new.system.as_ref().or(seat.system.as_ref()).map_or("", String::as_str);
            let current = match self.players[place].context.first() {
                Some(Message::System(text)) => text,
                _ => "",
            };
            if prompt != current {
                self.prompt(&seat.name, Some(note), prompt);
            }
        }
    }

    fn prompt(&mut self, seat: &str, handover: Option<tiltyard_trace::Step>, text: &str) {
        let Some(&place) = self.stage.places.get(seat) else { return };
        self.hub.record(Some(seat), handover, Body::System { text: text.to_owned() });
        if let Some(occupant) = Arc::make_mut(&mut self.occupants).get_mut(place) {
            occupant.system = Some(text.to_owned());
        }
        let context = &mut self.players[place].context;
        context.retain(|message| !matches!(message, Message::System(_)));
        if !text.is_empty() {
            context.insert(0, Message::System(text.to_owned()));
        }
    }
}
