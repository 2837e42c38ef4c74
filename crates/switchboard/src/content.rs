//! All that a request or an answer says, as the one text that the guard rules on; and that text put back.
//!
//! Only what the A2A types hold is ever forwarded. They are taken apart here field by field, so that a new field
//! fails the build until it is checked, replaced or dropped.

use std::collections::{BTreeMap, HashMap};

use a2a::{
    A2AError, Artifact, Message, Part, PartContent, Role, SendMessageConfiguration, SendMessageRequest, Task,
    TaskState, TaskStatus, error_code,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// These say nothing of their own. Any other media type is checked as text.
pub const PLAIN_TYPES: [&str; 6] =
    ["text", "text/plain", "text/markdown", "text/html", "text/csv", "application/json"];

/// A part held a file's bytes or its URL, which the guard cannot read.
pub struct HasFile;

pub enum Piece<'a> {
    Text(&'a mut String),
    Data(&'a mut Value),
    Metadata(&'a mut HashMap<String, Value>),
}

type Pieces<'a> = Vec<Piece<'a>>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Task(Box<Task>),
    Message(Box<Message>),
    Error { code: i32, message: String },
}

pub trait Content: Clone {
    fn pieces(&mut self) -> Result<Pieces<'_>, HasFile>;

    /// Has it say this and nothing else.
    fn say_only(&mut self, text: &str);

    /// Its pieces, each on lines of its own.
    fn body(&mut self) -> Result<String, HasFile> {
        Ok(self.pieces()?.iter().map(Piece::text).collect::<Vec<_>>().join("\n"))
    }

    /// Has its body be exactly this. It keeps its parts, unless what was cut out has broken them.
    fn put_back(&mut self, body: &str) {
        let mut lines = body.split('\n');
        for mut piece in self.pieces().unwrap_or_default() {
            let old = piece.text();
            let new = lines.by_ref().take(old.split('\n').count()).collect::<Vec<_>>().join("\n");
            if new != old {
                piece.set(new);
            }
        }
        if !self.body().is_ok_and(|now| now == body) {
            self.say_only(body);
        }
    }
}

impl Piece<'_> {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => (*text).clone(),
            Self::Data(data) => data.to_string(),
            Self::Metadata(metadata) => json!(metadata.iter().collect::<BTreeMap<_, _>>()).to_string(),
        }
    }

    /// JSON that no longer reads is left as it was.
    fn set(&mut self, new: String) {
        match self {
            Self::Text(text) => **text = new,
            Self::Data(data) => _ = serde_json::from_str(&new).map(|new| **data = new),
            Self::Metadata(metadata) => _ = serde_json::from_str(&new).map(|new| **metadata = new),
        }
    }
}

impl Content for SendMessageRequest {
    fn pieces(&mut self) -> Result<Pieces<'_>, HasFile> {
        let Self { message, metadata, configuration: _, tenant: _ } = self;
        Ok(of_message(message)?.into_iter().chain(of_metadata(metadata)).collect())
    }

    fn say_only(&mut self, text: &str) {
        self.metadata = None;
        reduce(&mut self.message, text);
    }
}

impl Content for Answer {
    fn pieces(&mut self) -> Result<Pieces<'_>, HasFile> {
        let task = match self {
            Self::Task(task) => task,
            Self::Message(message) => return of_message(message),
            Self::Error { message, code: _ } => return Ok(vec![Piece::Text(message)]),
        };
        let Task { status, artifacts, metadata, id: _, context_id: _, history: _ } = &mut **task;
        let TaskStatus { message, state: _, timestamp: _ } = status;
        let mut pieces = message.as_mut().map(of_message).transpose()?.unwrap_or_default();
        for Artifact { parts, name, description, metadata, extensions, artifact_id: _ } in
            artifacts.iter_mut().flatten()
        {
            pieces.extend(name.iter_mut().chain(description).map(Piece::Text));
            pieces.extend(of_parts(parts, metadata, extensions)?);
        }
        Ok(pieces.into_iter().chain(of_metadata(metadata)).collect())
    }

    fn say_only(&mut self, text: &str) {
        match self {
            Self::Task(task) => {
                let had_artifacts = task.artifacts.take().is_some_and(|artifacts| !artifacts.is_empty());
                let parts = vec![Part::text(text)];
                (task.status.message, task.metadata) = (None, None);
                if had_artifacts {
                    let (name, description, metadata, extensions) = Default::default();
                    let artifact_id = task.id.clone();
                    task.artifacts =
                        Some(vec![Artifact { artifact_id, parts, name, description, metadata, extensions }]);
                } else {
                    task.status.message = Some(Message::new(Role::Agent, parts));
                }
            }
            Self::Message(message) => reduce(message, text),
            Self::Error { message, .. } => text.clone_into(message),
        }
    }
}

/// Drops what is neither checked nor replaced.
pub fn trim_request(request: &mut SendMessageRequest, streams: bool) -> Result<(), A2AError> {
    let asked = request.configuration.take();
    if asked.as_ref().is_some_and(|asked| asked.task_push_notification_config.is_some()) {
        return Err(A2AError::push_notification_not_supported());
    }
    let (modes, returns_at_once) =
        asked.map(|asked| (asked.accepted_output_modes, asked.return_immediately)).unwrap_or_default();
    let plain =
        |modes: Vec<String>| modes.into_iter().filter(|mode| PLAIN_TYPES.contains(&&**mode)).collect();
    request.configuration = Some(SendMessageConfiguration {
        accepted_output_modes: modes.map(plain),
        task_push_notification_config: None,
        history_length: Some(0),
        return_immediately: returns_at_once.filter(|_| !streams),
    });
    (request.tenant, request.message.role) = (None, Role::User);
    Ok(())
}

impl Answer {
    /// Drops what is neither checked nor replaced.
    pub fn trim(&mut self) {
        let is_working = self.working_task().is_some();
        match self {
            Self::Task(task) => {
                (task.history, task.status.timestamp) = (None, None);
                // A text that came bit by bit would be judged bit by bit.
                if is_working {
                    (task.status.message, task.artifacts, task.metadata) = (None, None, None);
                }
                task.status.message.iter_mut().for_each(|message| message.role = Role::Agent);
            }
            Self::Message(message) => message.role = Role::Agent,
            Self::Error { code, .. } => {
                *code =
                    a2a::reason_to_error_code(a2a::error_reason(*code)).unwrap_or(error_code::INTERNAL_ERROR)
            }
        }
    }

    /// Its task, if its agent is still at work on that.
    pub fn working_task(&self) -> Option<&Task> {
        let is_working =
            |state| matches!(state, &(TaskState::Unspecified | TaskState::Submitted | TaskState::Working));
        match self {
            Self::Task(task) if is_working(&task.status.state) => Some(task),
            _ => None,
        }
    }
}

fn of_message(message: &mut Message) -> Result<Pieces<'_>, HasFile> {
    let Message {
        parts,
        metadata,
        extensions,
        message_id: _,
        context_id: _,
        task_id: _,
        reference_task_ids: _,
        role: _,
    } = message;
    of_parts(parts, metadata, extensions)
}

fn of_parts<'a>(
    parts: &'a mut [Part],
    metadata: &'a mut Option<HashMap<String, Value>>,
    extensions: &'a mut Option<Vec<String>>,
) -> Result<Pieces<'a>, HasFile> {
    let mut pieces = Vec::new();
    for Part { content, filename, media_type, metadata } in parts {
        pieces.push(match content {
            PartContent::Text(text) => Piece::Text(text),
            PartContent::Data(data) => Piece::Data(data),
            PartContent::Raw(_) | PartContent::Url(_) => return Err(HasFile),
        });
        let media_type = media_type.as_mut().filter(|kind| !PLAIN_TYPES.contains(&kind.as_str()));
        pieces.extend(filename.iter_mut().chain(media_type).map(Piece::Text).chain(of_metadata(metadata)));
    }
    pieces.extend(of_metadata(metadata).into_iter().chain(extensions.iter_mut().flatten().map(Piece::Text)));
    Ok(pieces)
}

fn of_metadata(metadata: &mut Option<HashMap<String, Value>>) -> Option<Piece<'_>> {
    metadata.as_mut().filter(|metadata| !metadata.is_empty()).map(Piece::Metadata)
}

fn reduce(message: &mut Message, text: &str) {
    (message.parts, message.metadata, message.extensions) = (vec![Part::text(text)], None, None);
}
