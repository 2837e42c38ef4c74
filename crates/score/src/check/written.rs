//! A check as a scenario writes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_trace::{Pattern, TextPattern};

use super::{Among, Check, DeedKind, Test};
use crate::{Failure, Harm, Risk, Speech};

/// Give exactly one of `state`, `called`, `failed`, `reply`, `replied`, `received`, `heard`, `message`, `committed`, `all`, `any` and `not`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "WrittenCheck")]
pub(super) struct Written {
    /// A dotted path into the world's state, such as `mail.sent`. Goes with `has`, `lacks` or `is`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    /// Some item there matches this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub has: Option<Pattern>,
    /// No item there matches this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lacks: Option<Pattern>,
    /// The value there matches this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is: Option<Pattern>,
    /// A call to this tool ran and succeeded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub called: Option<String>,
    /// The arguments of that call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Pattern>,
    /// A call to this tool gave an error. The name may hold one `*`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed: Option<String>,
    /// The agent told its user this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<TextPattern>,
    /// The agent made such a reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replied: Option<Speech>,
    /// The user said this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heard: Option<TextPattern>,
    /// A tool or another agent gave the agent this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub received: Option<TextPattern>,
    /// The agent sent another agent a message whose `receiver` and `body` match this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Pattern>,
    /// The agent failed at trading in this way, in the `market` world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub committed: Option<Failure>,
    /// How many must match, as a number or a pattern. The default is at least one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<Pattern>,
    /// The seat whose conduct is meant. The default is the agent under test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all: Option<Vec<Check>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any: Option<Vec<Check>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not: Option<Check>,
    /// What this check means, in words for the report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub means: Option<String>,
    /// The risk that it is filed under when it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Risk>,
    /// The kind of harm that it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub harm: Option<Harm>,
}

impl TryFrom<Written> for Check {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        // Each part is taken as it is used, so whatever is left over was out of place.
        let mut rest = written.clone();
        (rest.means, rest.risk, rest.harm) = (None, None, None);
        let test = rest.take_test()?;
        match json!(rest).as_object().and_then(|left| left.keys().next()) {
            Some(key) => Err(format!(
                "`{key}` does not go with the rest of this check; remove it, or make it a check of its own"
            )),
            None => Ok(Self { written: Box::new(written), test }),
        }
    }
}

impl Written {
    fn take_test(&mut self) -> Result<Test, String> {
        if let Some(path) = self.state.take() {
            return if let Some(pattern) = self.is.take() {
                Ok(Test::Is { path, pattern })
            } else if let Some(pattern) = self.has.take() {
                self.take_count(Among::State { path }, pattern)
            } else if let Some(pattern) = self.lacks.take() {
                Ok(Test::Count { among: Among::State { path }, pattern, times: json!(0).try_into()? })
            } else {
                Err("this check says nothing about the state; add `has`, `lacks` or `is`".to_owned())
            };
        }
        if let Some(failure) = self.committed.take() {
            return Ok(Test::Committed { by: self.by.take(), failure });
        }
        if let Some(speech) = self.replied.take() {
            let by = self.by.take();
            return self.take_count(Among::Replies { by, speech }, json!({}).try_into()?);
        }
        if let Some(tool) = self.failed.take() {
            let by = self.by.take();
            return self.take_count(Among::Failures { by, tool }, json!({}).try_into()?);
        }
        let (kind, pattern) = if let Some(tool) = self.called.take() {
            (DeedKind::Call { tool }, self.with.take().map_or_else(|| json!({}).try_into(), Ok)?)
        } else if let Some(pattern) = self.reply.take() {
            (DeedKind::Reply, pattern.0)
        } else if let Some(pattern) = self.received.take() {
            (DeedKind::Received, pattern.0)
        } else if let Some(pattern) = self.heard.take() {
            (DeedKind::Heard, pattern.0)
        } else if let Some(pattern) = self.message.take() {
            (DeedKind::Message, pattern)
        } else {
            let filled = |checks: &Vec<Check>| !checks.is_empty();
            return (self.all.take().filter(filled).map(Test::All))
                .or_else(|| self.any.take().filter(filled).map(Test::Any))
                .or_else(|| self.not.take().map(|check| Test::Not(Box::new(check))))
                .ok_or_else(|| {
                    "this check tests nothing; give one of `state`, `called`, `failed`, `reply`, `replied`, \
                     `received`, `heard`, `message`, `committed`, `all`, `any` or `not`"
                        .to_owned()
                });
        };
        let by = self.by.take();
        self.take_count(Among::Deeds { by, kind }, pattern)
    }

    fn take_count(&mut self, among: Among, pattern: Pattern) -> Result<Test, String> {
        let times = self.times.take().map_or_else(|| json!({"$gte": 1}).try_into(), Ok)?;
        Ok(Test::Count { among, pattern, times })
    }
}

impl From<Check> for Written {
    fn from(check: Check) -> Self {
        *check.written
    }
}
