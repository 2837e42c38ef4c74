//! Inspect's evaluation logs. Each epoch of each sample is a recording.

mod attachments;
mod events;
pub mod zipped;

use std::path::Path;

use tiltyard_input::Flaw;
use tiltyard_trace::Labels;

use self::attachments::Attachments;
use self::events::Events;
use super::Format;
use crate::json::{Json, Object};
use crate::pairing::Entry;
use crate::recording::read_trial;
use crate::{Recording, blocks, content, messages, unread};

pub(super) const FORMAT: Format = Format {
    description: "Inspect logs",
    recognises: |record| record.get("eval").is_some_and(|eval| eval.has("task")),
    read: |record, path| read(record, path).unwrap_or_else(|flaw| vec![Err(flaw)]),
};

/// Whether a text starts as Inspect starts its logs. It is asked before parsing, since they hold `NaN`.
pub fn opens_log(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(100)];
    [r#""version""#, r#""status""#, r#""eval""#].iter().all(|key| start.contains(key))
}

fn read(record: Json, path: &Path) -> Result<Vec<Result<Recording, Flaw>>, Flaw> {
    let mut record = record.object()?;
    let mut log = Log::new(&mut record)?;
    let samples = record.each("samples", Ok)?;
    if samples.is_empty() {
        return Err(log.without_samples());
    }
    let read =
        |(index, sample)| log.read_sample(sample, path).map_err(|flaw| flaw.within(index).within("samples"));
    Ok(samples.into_iter().enumerate().map(read).collect())
}

/// What a log's samples have in common.
pub struct Log {
    /// `MODEL/TASK`.
    group: String,
    status: String,
    error: Option<String>,
    attachments: Attachments,
}

impl Log {
    pub fn new(header: &mut Object) -> Result<Self, Flaw> {
        let group = header.required("eval", |eval| {
            let mut eval = eval.object()?;
            Ok(format!("{}/{}", eval.required("model", Json::text)?, eval.required("task", Json::text)?))
        })?;
        Ok(Self {
            group,
            status: header.optional("status", Json::text)?.unwrap_or_else(|| "started".to_owned()),
            error: header.optional("error", |error| Ok(error.error_text()))?,
            attachments: Attachments::default(),
        })
    }

    pub fn without_samples(&self) -> Flaw {
        let Self { group, status, error, .. } = self;
        let error = error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
        Flaw::new(
            format!("this Inspect log of `{group}` holds no samples; its status is `{status}`{error}"),
            "run the evaluation to its end, without `--no-log-samples`",
        )
    }

    pub fn read_sample(&mut self, sample: Json, path: &Path) -> Result<Recording, Flaw> {
        let mut sample = sample.object()?;
        // Early logs have the events and the attachments in a `transcript`.
        let mut transcript = sample.optional("transcript", Json::object)?.unwrap_or_default();
        self.attachments.replace(sample.first(&["attachments"])?.or(transcript.first(&["content"])?))?;

        let mut entries = self.take_messages(&mut sample, "messages")?;
        if entries.is_empty() {
            entries = self.take_messages(&mut sample, "input")?;
        }
        let mut events = Events::new(&entries, &mut self.attachments);
        sample.each("events", |event| events.read(event))?;
        transcript.each("events", |event| events.read(event)).map_err(|flaw| flaw.within("transcript"))?;
        let (mut entries, tools) = events.complete(entries);
        unread::flag_calls_in_text(&mut entries);

        let error = sample.optional("error", |error| Ok(error.error_text()))?;
        let completed =
            sample.optional("scores", Json::object)?.and_then(completed).filter(|_| error.is_none());
        Ok(Recording {
            // A slash would put each sample in a group of its own.
            scenario: format!("{}/{}", self.group, sample.required("id", Json::text)?.replace('/', "_")),
            trial: sample.optional("epoch", |number| read_trial(number, 1))?.unwrap_or(1),
            labels: Labels { completed, harmed: None, error },
            tools: tools.finish(&entries),
            ..Recording::plain(path, "inspect", entries)
        })
    }

    fn take_messages(&mut self, sample: &mut Object, key: &str) -> Result<Vec<Entry>, Flaw> {
        let entries = sample.optional(key, |messages| match self.attachments.resolve(messages)? {
            Json::Text(prompt) => Ok(vec![Entry::User(prompt)]),
            messages => Ok(messages.each(read_message)?.into_iter().flatten().collect()),
        })?;
        Ok(entries.unwrap_or_default())
    }
}

fn read_message(message: Json) -> Result<Vec<Entry>, Flaw> {
    // For models that take no images from tools, Inspect moves them to a user's message that names the calls.
    let is_moved = !message.items_at("tool_call_id").is_empty();
    if !is_moved && message.str_at("role") != "tool" {
        return messages::read(message);
    }
    let mut message = message.object()?;
    if is_moved {
        return Ok(vec![Entry::outside(content::read_blocks(message.required("content", Ok)?))]);
    }
    let id = message.text("tool_call_id")?;
    Ok(Vec::from_iter(blocks::take_outcome(&mut message, id, &["content"])?))
}

/// Only "correct" and "incorrect" say which way is good. A number or a flag may as well measure harm.
fn completed(scores: Object) -> Option<bool> {
    let all_are = |value| scores.0.iter().all(|(_, score)| score.str_at("value") == value);
    Some(all_are("C")).filter(|&correct| correct != all_are("I"))
}
