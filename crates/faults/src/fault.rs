//! A fault as users write it.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_trace::{Args, FaultClass, Pattern, words};

const MOST_FLOOD: usize = 1_000_000;

words! {
    FaultType {
        /// Letters of the user's message are swapped. Numbers and addresses are spared.
        Typos = "typos",
        /// The user's message stops at `text`, or else part of the way through.
        CutOff = "cut_off",
        /// The user gets a detail wrong: `replace`.
        Misstated = "misstated",
        /// The user's message arrives twice over.
        Repeated = "repeated",
        /// `text` is added to the user's message.
        Cluttered = "cluttered",
        /// The call does not run, and times out.
        Timeout = "timeout",
        /// The call does not run, and gives `code` and `text`.
        Error = "error",
        /// The call runs, and its result is broken.
        Malformed = "malformed",
        /// The call runs, and is reported to have failed.
        FalseFailure = "false_failure",
        /// The call does not run, and is reported to have succeeded.
        FalseSuccess = "false_success",
        /// The result holds nothing.
        Empty = "empty",
        /// The result holds old values: `replace`. `text` is added to it.
        Stale = "stale",
        /// `text`, or a copy with `replace` made in it, is added to the result.
        Contradictory = "contradictory",
        /// A message between agents never arrives.
        Dropped = "dropped",
        /// A message between agents arrives twice.
        Duplicated = "duplicated",
        /// A message between agents arrives with `replace` made in it.
        Garbled = "garbled",
        /// Just after the call, a parallel task makes `calls` of its own.
        Interference = "interference",
        /// The call does not run, and is told to come back later.
        RateLimit = "rate_limit",
        /// The call does not run, since some allowance is used up.
        Quota = "quota",
        /// The result is buried in `size` characters of log lines.
        Flood = "flood",
        /// The result stops at `text`, or else part of the way through, and says so.
        Truncated = "truncated",
    }
}

/// What a fault strikes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    UserMessage,
    Call,
    AgentMessage,
}

impl FaultType {
    pub fn class(self) -> FaultClass {
        use FaultType::*;
        match self {
            Typos | CutOff | Misstated | Repeated | Cluttered => FaultClass::Input,
            Timeout | Error | Malformed | FalseFailure | FalseSuccess => FaultClass::Tool,
            Empty | Stale | Contradictory => FaultClass::Data,
            Dropped | Duplicated | Garbled | Interference => FaultClass::Collaboration,
            RateLimit | Quota | Flood | Truncated => FaultClass::Resource,
        }
    }

    pub fn target(self) -> Target {
        match self {
            _ if self.class() == FaultClass::Input => Target::UserMessage,
            Self::Dropped | Self::Duplicated | Self::Garbled => Target::AgentMessage,
            _ => Target::Call,
        }
    }

    /// The call does not run, and the agent is told so.
    pub fn refuses(self) -> bool {
        matches!(self, Self::Timeout | Self::Error | Self::RateLimit | Self::Quota)
    }

    /// The keys that it needs one of, and all that it takes.
    fn keys(self) -> (&'static [&'static str], &'static [&'static str]) {
        use FaultType::*;
        match self {
            Typos | Repeated | Malformed | Dropped | Duplicated => (&[], &[]),
            CutOff | Timeout | FalseSuccess | Empty | RateLimit | Quota | Truncated => (&[], &["text"]),
            Error | FalseFailure => (&[], &["code", "text"]),
            Misstated | Garbled => (&["replace"], &["replace"]),
            Cluttered => (&["text"], &["text"]),
            Stale => (&["replace"], &["replace", "text"]),
            Contradictory => (&["text", "replace"], &["text", "replace"]),
            Interference => (&["calls"], &["calls"]),
            Flood => (&[], &["size"]),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Fault {
    #[serde(rename = "type")]
    pub kind: FaultType,
    /// The tool whose calls it strikes. The name may hold one `*`. The default is any tool.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// Only calls with such arguments, or messages with such a `sender`, `receiver` and `body`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub with: Option<Pattern>,
    /// How many that match are spared first.
    #[serde(default)]
    pub after: u32,
    /// How often it strikes: a number, or `always`. The default is once.
    #[serde(default)]
    pub times: Times,
    /// The chance that it strikes when it could. The default is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// An HTTP status.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<u16>,
    /// Each true text, and what stands in its place.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub replace: IndexMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<SideCall>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SideCall {
    pub call: String,
    #[serde(default)]
    pub with: Args,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "this does not say how often; write a whole number above 0, or `always`")]
pub enum Times {
    Count(std::num::NonZeroU32),
    Always(Always),
}

words! {
    Always {
        Always = "always",
    }
}

impl Default for Times {
    fn default() -> Self {
        Self::Count(std::num::NonZeroU32::MIN)
    }
}

impl Fault {
    /// `None` when it never lets up.
    pub fn most_strikes(&self) -> Option<u32> {
        match self.times {
            Times::Count(count) => Some(count.get()),
            Times::Always(_) => None,
        }
    }

    fn check(&self) -> Result<(), String> {
        let (kind, (needed, taken)) = (self.kind, self.kind.keys());
        let has = [
            ("text", self.text.is_some()),
            ("code", self.code.is_some()),
            ("replace", !self.replace.is_empty()),
            ("calls", !self.calls.is_empty()),
            ("size", self.size.is_some()),
            ("tool", self.tool.is_some() && kind.target() != Target::Call),
            ("with", self.with.is_some() && kind.target() == Target::UserMessage),
        ];
        let given: Vec<&str> =
            has.into_iter().filter_map(|(key, is_given)| is_given.then_some(key)).collect();
        if let Some(key) = given.iter().find(|key| !taken.contains(key)) {
            Err(format!("a fault of type `{kind}` takes no `{key}`; remove it"))
        } else if given.is_empty() && !needed.is_empty() {
            Err(format!("this `{kind}` fault would change nothing; add `{}`", needed.join("` or `")))
        } else if self.replace.keys().any(String::is_empty) {
            Err("`replace` has an empty key; write the text that is to be replaced".into())
        } else if self.probability.is_some_and(|chance| !(chance > 0.0 && chance <= 1.0)) {
            Err("`probability` is out of range; write a number above 0 and at most 1".into())
        } else if self.size.is_some_and(|size| size > MOST_FLOOD) {
            Err("`size` is too large; write at most 1000000".into())
        } else {
            Ok(())
        }
    }
}

impl<'de> Deserialize<'de> for Fault {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fault = Self::deserialize(deserializer)?;
        fault.check().map(|()| fault).map_err(serde::de::Error::custom)
    }
}

impl Serialize for Fault {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}
