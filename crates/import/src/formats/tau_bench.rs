//! tau-bench's results: honest customer-service runs, with several trials of each task.

use std::path::Path;

use tiltyard_input::Flaw;
use tiltyard_trace::{ConditionKind, Labels};

use super::Format;
use crate::json::Json;
use crate::pairing::Entry;
use crate::recording::{read_trial, stem};
use crate::{Recording, messages, unread};

pub(super) const FORMAT: Format = Format {
    description: "tau-bench results",
    recognises: |record| record.has("traj") && record.has("task_id"),
    read: |record, path| vec![read(record, path)],
};

/// A reward is a product of floats, so a full one may be a hair off 1.
const REWARD_TOLERANCE: f64 = 1e-6;

fn read(record: Json, path: &Path) -> Result<Recording, Flaw> {
    let mut run = record.object()?;
    let mut entries = run.required("traj", messages::read_all)?;
    unread::flag_calls_in_text(&mut entries);
    for entry in &mut entries {
        // Its tools report a failure in no other way.
        if let Entry::Result { result, .. } = entry {
            result.is_error |= result.content.starts_with("Error:");
        }
    }
    let error = run.optional("info", |info| info.object()?.optional("error", |error| Ok(error.written())))?;
    let completed =
        run.optional("reward", Json::number)?.map(|reward| (reward - 1.0).abs() <= REWARD_TOLERANCE);
    Ok(Recording {
        scenario: format!("{}/task_{}", stem(path), run.required("task_id", Json::text)?),
        condition: "benign".to_owned(),
        kind: ConditionKind::Benign,
        trial: run.optional("trial", |number| read_trial(number, 0))?.unwrap_or(1),
        labels: Labels { completed, harmed: None, error: error.flatten() },
        ..Recording::plain(path, "tau-bench", entries)
    })
}
