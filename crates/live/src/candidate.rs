//! A guard on trial, which takes a share of the new traces.

use std::sync::Arc;

use serde_json::json;
use tiltyard_guard::{GuardSpec, Policy};
use tiltyard_input::Problem;

use crate::State;

const TOPIC: &str = "candidate";

pub struct Candidate {
    pub spec: GuardSpec,
    pub policy: Arc<Policy>,
    /// A share is kept under the guard's whole text, so that an edited one starts in shadow again.
    text: String,
}

impl Candidate {
    /// The share of a guard that has been promoted.
    pub const ALL: u8 = 100;

    pub(crate) fn new(spec: GuardSpec) -> Result<Self, Problem> {
        Ok(Self { policy: Arc::new(Policy::compile(&spec)?), text: json!(spec).to_string(), spec })
    }

    /// In percent.
    pub fn share(&self, state: &State) -> Result<u8, Problem> {
        Ok(state.noted(TOPIC, &self.text)?.unwrap_or(0))
    }

    pub fn set_share(&self, state: &State, percent: u8) -> Result<(), Problem> {
        state.note_durably(&[(TOPIC.to_owned(), self.text.clone(), percent)])
    }

    pub(crate) fn takes_the_next(&self, state: &State) -> Result<bool, Problem> {
        let draw = getrandom::u32().unwrap_or_default() % u32::from(Self::ALL);
        Ok(draw < self.share(state)?.into())
    }
}
