//! Leaving the text of chatter out of the ledger. The guard has read it all, and it is kept with the raw values.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use tiltyard_trace::{Action, Body, Event, Status, Step};

use crate::privacy::{Key, Redacted, stand_in};

/// How much of live traffic is recorded. Calls, verdicts and the results of side effects are always in full.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Depth {
    /// The results of calls that have no side effect.
    pub reads: Share,
    /// What agents write to each other.
    pub messages: Share,
    /// The system prompt, the user's words and the agent's replies.
    pub conversation: Share,
}

/// In how many of a hundred traces the text is recorded.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Share(f64);

impl Share {
    pub const FULL: Self = Self(100.0);
}

impl Default for Share {
    fn default() -> Self {
        Self::FULL
    }
}

impl TryFrom<String> for Share {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let percent = match &*text {
            "full" => Some(100.0),
            "metadata" => Some(0.0),
            _ => text.strip_suffix('%').and_then(|number| number.trim().parse().ok()),
        };
        percent
            .filter(|percent| (0.0..=100.0).contains(percent))
            .map(Self)
            .ok_or("write `full`, `metadata`, or a share such as `10%`")
    }
}

impl JsonSchema for Share {
    fn schema_name() -> Cow<'static, str> {
        "Share".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "pattern": "^(full|metadata|[0-9.]+ ?%)$"})
    }
}

impl Depth {
    /// `reads` are the steps of the results whose calls had no side effect.
    pub(crate) fn thin(
        &self,
        key: &Key,
        trace: &str,
        reads: &[Step],
        redacted: &mut Redacted,
    ) -> Result<(), crate::Error> {
        if [self.reads, self.messages, self.conversation] == [Share::FULL; 3] {
            return Ok(());
        }
        // One draw for the trace, so that a sample is of whole traces, and the same on every replica.
        let [high, low, ..] = key.digest("depth", trace);
        let draw = f64::from(u16::from_be_bytes([high, low])) / 655.36;
        let is_suspect =
            |event: &&Event| matches!(event.body, Body::Marked { .. } | Body::Alert(_) | Body::Frozen { .. });
        let suspects: Vec<Step> =
            redacted.events.iter().filter(is_suspect).filter_map(|event| event.parent).collect();
        redacted.replace(key, |event| {
            let (mut event, is_read) = (event.clone(), event.parent.is_none() || reads.contains(&event.step));
            let (Share(kept), text) = match &mut event.body {
                _ if suspects.contains(&event.step) => return None,
                Body::Result { status: Status::Ok | Status::Failed, content, .. } if is_read => {
                    (self.reads, content)
                }
                Body::Delivered { body, .. } => (self.messages, body),
                Body::System { text } | Body::User { text } => (self.conversation, text),
                Body::Turn(turn) => (self.conversation, &mut turn.text),
                Body::Proposed { verdict, .. } if verdict.interrupts() => return None,
                Body::Proposed { action: Action::SendMessage { body, .. }, .. } => (self.messages, body),
                Body::Proposed { action: Action::Reply { text }, .. } => (self.conversation, text),
                _ => return None,
            };
            (draw >= kept && !text.is_empty()).then(|| *text = stand_in(key, text))?;
            Some(event)
        })
    }
}
