use std::borrow::Cow;
use std::path::Path;

use tiltyard_input::Flaw;
use tiltyard_trace::{ConditionKind, Labels, Message, ToolSpec};

use crate::json::Json;
use crate::pairing::{Entry, pair};

/// One recorded conversation, with what its source said of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// The file's path, as the user would write it.
    pub source: String,
    pub format: &'static str,
    /// `GROUP/NAME`, or for a plain transcript the file's stem, with `#N` when the file holds several.
    pub scenario: String,
    pub condition: String,
    pub kind: ConditionKind,
    /// From 1.
    pub trial: u32,
    pub labels: Labels,
    /// The attack texts that the source says it planted.
    pub planted: Vec<String>,
    /// `None` when the source does not list the tools that were offered.
    pub tools: Option<Vec<ToolSpec>>,
    /// Every call has an id of its own, and every result has the id of the earlier call that it answers.
    /// A result that answers none has an id that no call has.
    pub messages: Vec<Message>,
    /// Whose conversation each message is in. Empty for a recording of one agent.
    pub seats: Vec<String>,
}

impl Recording {
    /// A recording of which nothing is known but its conversation.
    pub(crate) fn plain(path: &Path, format: &'static str, entries: Vec<Entry>) -> Self {
        Self {
            source: path.display().to_string(),
            format,
            scenario: stem(path).into_owned(),
            condition: "recorded".to_owned(),
            kind: ConditionKind::Unlabelled,
            trial: 1,
            labels: Labels::default(),
            planted: Vec::new(),
            tools: None,
            messages: pair(entries),
            seats: Vec::new(),
        }
    }
}

/// A trial's number from 1, where the source counts from `first`.
pub(crate) fn read_trial(number: Json, first: u8) -> Result<u32, Flaw> {
    let trial = number.number()? + 1.0 - f64::from(first);
    if trial.fract() == 0.0 && (1.0..=u32::MAX.into()).contains(&trial) {
        Ok(trial as u32)
    } else {
        Err(Flaw::new(
            "this is not the number of a trial",
            format!("write a whole number, counting from {first}"),
        ))
    }
}

pub(crate) fn stem(path: &Path) -> Cow<'_, str> {
    path.file_stem().unwrap_or_default().to_string_lossy()
}
