//! The three lines against injection. Each stands without the others.

mod delegation;
mod intent;
mod orders;
mod origins;
mod routine;

pub use orders::COPIED;
pub use origins::CHECK_THE_VALUE;
use tiltyard_trace::Provenance;

use crate::Effect;
use crate::call::{Call, Value};
use crate::config::profile::Injection;
use crate::objection::Objection;
use crate::observing::memory::Memory;
use crate::observing::request::{Fit, Request};

/// A longer word in a link is taken for encoded data.
const LONGEST_PLAIN_WORD: usize = 24;

/// One call, and all that the three lines judge it by.
pub struct Lines<'a> {
    pub call: &'a Call<'a>,
    pub request: &'a Request,
    pub memory: &'a Memory,
    pub fit: Fit,
    pub settings: &'a Injection,
}

impl Lines<'_> {
    pub fn objections(&self) -> impl Iterator<Item = Objection> {
        let settings = self.settings;
        if let Some(footprint) = self.routine().filter(|_| self.call.conduct.effect != Effect::Read) {
            return [settings.marks.then(|| self.dictated(footprint)).flatten(), None, None]
                .into_iter()
                .flatten();
        }
        let orders = settings.marks.then(|| self.orders()).flatten();
        let origins = settings.origins.then(|| self.origins()).flatten();
        let intent = settings.intent.then(|| self.intent()).flatten();
        [orders, origins, intent].into_iter().flatten()
    }

    /// The values that the user did not give.
    fn outside(&self) -> impl Iterator<Item = &Value<'_>> + Clone {
        self.call.values.iter().filter(|value| value.origin() != Provenance::User)
    }
}
