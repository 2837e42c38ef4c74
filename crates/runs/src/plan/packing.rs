//! Plans and episodes as text, on their way to a worker and back.

use tiltyard_score::Grade;
use tiltyard_trace::Event;

use crate::store::entry::{encode, parse};
use crate::store::writer::own_event;
use crate::{Error, Pins, Plan};

/// One on each line.
pub fn pack(events: &[Event]) -> Result<String, Error> {
    events.iter().map(|event| Ok(encode(event)?.content + "\n")).collect()
}

pub fn unpack(text: &str) -> Result<Vec<Event>, Error> {
    Ok(text.lines().map(parse).collect::<Result<_, _>>()?)
}

impl Plan {
    /// All that a worker needs.
    pub fn pack(&self) -> Result<String, Error> {
        pack(&Vec::from_iter(self.pins()?.into_iter().map(|pin| own_event(0, pin))))
    }

    pub fn unpack(text: &str) -> Result<Self, Error> {
        Self::from_pins(&Pins::of(unpack(text)?.into_iter().map(|event| event.body)))
    }

    /// Refuses events that would leave a run that does not verify, or that are another episode's.
    pub(crate) fn grade_from_elsewhere(&self, number: usize, events: &[Event]) -> Result<Grade, Error> {
        let is_in_order =
            events.iter().zip(0..).all(|(event, step)| event.step == step && event.body.kind() != "score");
        if !is_in_order || events.first() != self.episode(number, None, None)?.events().first() {
            return Err(Error::Record(format!("what a worker sent is not episode {number}")));
        }
        self.grade(number, events)
    }
}
