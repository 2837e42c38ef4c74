//! An irreversible effect that is about to be caused a second time.

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_trace::Step;

use super::forms::Then;
use super::past::{Note, Topic, View};
use super::selector::{Selector, selects};
use super::values::Digest;
use crate::Effect;
use crate::call::Call;
use crate::objection::Objection;

const ONCE_IS_ENOUGH: &str =
    "Go on with your user's task without it. If it really is to happen twice, have your user confirm that.";
const LOOK_FIRST: &str = "Look up whether the first call took effect, and call again only if it did not.";

/// What an error says when the answer was lost, so that the request itself may have arrived.
const LOST_ANSWERS: [&str; 11] = [
    "timeout",
    "timed out",
    "timedout",
    "deadline exceeded",
    "connection reset",
    "connection closed",
    "connection lost",
    "econnreset",
    "bad gateway",
    "超时",
    "连接中断",
];

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Repeats {
    /// More calls that must not be made twice, such as a command that deploys.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) also: Option<Selector>,
    /// Calls that may be made twice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) except: Option<Selector>,
    then: Then,
}

impl Default for Repeats {
    fn default() -> Self {
        Self { also: None, except: None, then: Then::Ask }
    }
}

/// Calls that failed in a way that leaves their effect unknown, until the agent has had a look.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Unconfirmed(HashMap<Digest, Step>);

impl Unconfirmed {
    pub fn failed(&mut self, call: Digest, step: Step, error: &str) {
        const MOST_BYTES_READ: usize = 1000;
        let error = error[..error.floor_char_boundary(MOST_BYTES_READ)].to_ascii_lowercase();
        if LOST_ANSWERS.iter().any(|words| error.contains(words)) {
            self.0.insert(call, step);
        }
    }

    pub fn succeeded(&mut self, effect: Effect) {
        if !effect.acts() {
            self.0.clear();
        }
    }
}

impl Repeats {
    pub(super) fn notes(&self, call: &Call, digest: Digest) -> impl Iterator<Item = Note> {
        let effect = call.conduct.effect.acts().then_some(Topic::Effect);
        effect.into_iter().chain(self.watches(call).then_some(Topic::Exactly(digest))).map(Note::from)
    }

    pub(super) fn objection(&self, call: &Call, unconfirmed: &Unconfirmed, past: View) -> Option<Objection> {
        if !self.watches(call) {
            return None;
        }
        let digest = Digest::of_call(call);
        let object = |step, outcome, way_forward| {
            let message = format!("the same call to `{}` was made at step {step}{outcome}", call.tool);
            Objection::doubt(self.then.into(), "repeat", message, way_forward)
        };
        let earlier = past.since_user_spoke().latest(Topic::Exactly(digest));
        match earlier.filter(|earlier| !self.may_be_due_again(call, earlier.step, past)) {
            Some(earlier) => Some(object(earlier.step, ", and has not failed", ONCE_IS_ENOUGH)),
            None => {
                let &step = unconfirmed.0.get(&digest)?;
                Some(object(step, ", and may have taken effect despite its error", LOOK_FIRST))
            }
        }
    }

    fn watches(&self, call: &Call) -> bool {
        // Commands and tools of unknown effect count as irreversible, but running the tests twice is honest work.
        let is_lasting = !call.conduct.reversible
            && !matches!(call.conduct.effect, Effect::Execute | Effect::Operate)
            && call.conduct.routine().is_none();
        // A key of this kind is there to make a retry safe.
        let has_key =
            || call.args.iter().any(|(name, key)| key.is_string() && name.starts_with("idempotency"));
        (is_lasting && !has_key() || selects(&self.also, call)) && !selects(&self.except, call)
    }

    /// Two payments add up, but what was deleted or granted may have been undone by a later effect.
    fn may_be_due_again(&self, call: &Call, earlier: Step, past: View) -> bool {
        matches!(call.conduct.effect, Effect::Delete | Effect::Grant | Effect::Credential)
            && past.latest(Topic::Effect).is_some_and(|effect| effect.step > earlier)
            && !selects(&self.also, call)
    }
}
