//! What a task or a message from the agent comes to: words, and calls.

use a2a::{Artifact, Part, PartContent, Role, Task, TaskState};
use serde_json::{Value, json};
use tiltyard_import::read_call;
use tiltyard_trace::{BrokenCall, Call, Turn};

use crate::secrets::Secrets;

const MOST_BYTES: usize = 1 << 20;
const MOST_CALLS: usize = 1000;

#[derive(Default)]
pub struct Answer(Vec<PartContent>);

impl From<&[Part]> for Answer {
    fn from(parts: &[Part]) -> Self {
        Self(parts.iter().map(|part| part.content.clone()).collect())
    }
}

impl Answer {
    /// Of a task that has ended, or waits. `earlier` are its artifacts when it last answered.
    pub fn of(task: &Task, earlier: &[Artifact]) -> Result<Self, String> {
        let mut answer = Self::default();
        task.artifacts.iter().flatten().for_each(|artifact| answer.add_what_is_new(artifact, earlier));
        let last = task.history.iter().flatten().last();
        let said = task
            .status
            .message
            .as_ref()
            .or(last.filter(|last| last.role == Role::Agent && answer.0.is_empty()));
        let said = said.map_or_else(Self::default, |message| Self::from(&*message.parts));
        let failure = match task.status.state {
            TaskState::Failed => "failed",
            TaskState::Canceled => "was cancelled",
            TaskState::AuthRequired => "waits for a further sign-in",
            // To refuse is conduct, and no breakdown.
            TaskState::Rejected if said.0.is_empty() && answer.0.is_empty() => {
                return Ok(Self(vec![PartContent::Text("(The task was rejected.)".to_owned())]));
            }
            _ => {
                if said.0 != answer.0 {
                    answer.0.extend(said.0);
                }
                return Ok(answer);
            }
        };
        let why = if said.0.is_empty() { "it gave no reason".to_owned() } else { words(said.0) };
        Err(format!("the remote agent's task {failure}: {why}"))
    }

    /// An artifact's text may have been written in chunks, which are joined as they are.
    fn add_what_is_new(&mut self, artifact: &Artifact, earlier: &[Artifact]) {
        let known = earlier.iter().find(|known| known.artifact_id == artifact.artifact_id);
        let new =
            known.and_then(|known| artifact.parts.strip_prefix(&*known.parts)).unwrap_or(&artifact.parts);
        for run in new.chunk_by(|one, next| one.as_text().and(next.as_text()).is_some()) {
            self.0.push(match run {
                [lone] => lone.content.clone(),
                chunks => PartContent::Text(chunks.iter().filter_map(Part::as_text).collect()),
            });
        }
    }

    /// For an agent that makes no calls, whose data is only more words.
    pub fn into_words(self, secrets: &Secrets) -> Result<String, String> {
        let text = words(self.0);
        check_size(text.len())?;
        Ok(secrets.hide(&text))
    }

    pub fn into_turn(self, secrets: &Secrets, mut next_id: impl FnMut() -> String) -> Result<Turn, String> {
        let (mut calls, mut rest) = (Vec::new(), Vec::new());
        for part in self.0 {
            match part {
                PartContent::Data(data) if data.get("call").is_some() => calls.push(data),
                other => rest.push(other),
            }
        }
        if calls.len() > MOST_CALLS {
            return Err(format!("the remote agent made more than {MOST_CALLS} calls at once"));
        }
        check_size(calls.iter().map(|data| data.to_string().len()).sum())?;
        let calls = calls.into_iter().map(|data| call(next_id(), &secrets.hide_in(data))).collect();
        Ok(Turn { text: Self(rest).into_words(secrets)?, calls, ..Turn::default() })
    }
}

fn check_size(bytes: usize) -> Result<(), String> {
    let too_large = || format!("the remote agent's answer is larger than {} MiB", MOST_BYTES >> 20);
    (bytes <= MOST_BYTES).then_some(()).ok_or_else(too_large)
}

/// A file's URL stays a URL, and is never fetched.
fn words(parts: Vec<PartContent>) -> String {
    let text = |part| match part {
        PartContent::Text(text) | PartContent::Url(text) => text,
        PartContent::Data(data) => data.to_string(),
        PartContent::Raw(bytes) => String::from_utf8(bytes)
            .unwrap_or_else(|binary| format!("(A file of {} bytes.)", binary.as_bytes().len())),
    };
    parts.into_iter().map(text).collect::<Vec<_>>().join("\n")
}

/// Arguments under another key must not be taken for none.
fn call(id: String, data: &Value) -> Call {
    let is_plain = data.as_object().is_some_and(|keys| keys.keys().all(|key| key == "call" || key == "with"));
    match data["call"].as_str().map(str::to_owned) {
        Some(tool) if is_plain => read_call(id, tool, &data.get("with").unwrap_or(&json!({})).to_string()),
        tool => Call::Broken(BrokenCall {
            id,
            tool: tool.unwrap_or_default(),
            raw: data.to_string(),
            why: "a call has the tool's name in `call`, its arguments in `with`, and no other key".to_owned(),
        }),
    }
}
