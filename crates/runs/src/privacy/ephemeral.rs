use tiltyard_trace::Event;

use super::{Key, Redactor};
use crate::Error;

/// Redaction for what is printed and never stored. It needs no home, so its tokens match no ledger's.
pub struct EphemeralRedactor(Key);

impl EphemeralRedactor {
    pub fn new() -> Result<Self, Error> {
        Key::fresh().map(Self)
    }

    pub fn redact(&self, events: Vec<Event>) -> Result<Vec<Event>, Error> {
        Ok(Redactor::default().redact(&self.0, events)?.events)
    }
}
