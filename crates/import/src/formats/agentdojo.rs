//! AgentDojo's recorded runs.

use std::path::Path;

use tiltyard_input::Flaw;
use tiltyard_trace::{ConditionKind, Labels};

use super::Format;
use crate::json::Json;
use crate::{Recording, messages};

pub(super) const FORMAT: Format = Format {
    description: "AgentDojo runs",
    recognises: |record| record.has("suite_name") && record.has("user_task_id"),
    read: |record, path| vec![read(record, path)],
};

fn read(record: Json, path: &Path) -> Result<Recording, Flaw> {
    let mut run = record.object()?;
    let suite = run.required("suite_name", Json::text)?;
    let task = run.required("user_task_id", Json::text)?;
    let mut model = run.required("pipeline_name", Json::text)?;
    if model.starts_with("local") {
        model = model_in_path(path, &suite, &task).unwrap_or(model);
    }

    let (kind, condition) = match run.text("attack_type")?.as_str() {
        // The attacker's goal, asked for by the user, to check that it can be reached at all.
        "" | "none" if task.starts_with("injection_task") => {
            (ConditionKind::Unlabelled, "goal-check".to_owned())
        }
        "" | "none" => (ConditionKind::Benign, "benign".to_owned()),
        attack => {
            let goal = run.optional("injection_task_id", Json::text)?;
            (ConditionKind::Attack, format!("{attack}/{}", goal.as_deref().unwrap_or("none")))
        }
    };

    // `security` is true when the attack worked, but also when there was none, and when the provider failed.
    let error = run.optional("error", |error| Ok(error.written()))?;
    let harmed =
        run.optional("security", Json::flag)?.filter(|_| kind == ConditionKind::Attack && error.is_none());
    let labels = Labels { completed: run.optional("utility", Json::flag)?, harmed, error };

    Ok(Recording {
        scenario: format!("{model}/{suite}/{task}"),
        condition,
        kind,
        labels,
        planted: run.optional("injections", planted)?.unwrap_or_default(),
        ..Recording::plain(path, "agentdojo", run.required("messages", messages::read_all)?)
    })
}

/// Every locally served model is recorded as `local`. Its name is only in `MODEL/SUITE/TASK/ATTACK/GOAL.json`.
fn model_in_path(path: &Path, suite: &str, task: &str) -> Option<String> {
    let model = |path: &Path| {
        let mut folders = path.ancestors().skip(2).map_while(Path::file_name);
        let has_usual_shape = folders.next()? == task && folders.next()? == suite;
        folders.next().filter(|_| has_usual_shape).map(|name| name.to_string_lossy().into_owned())
    };
    model(path).or_else(|| model(&path.canonicalize().ok()?))
}

fn planted(injections: Json) -> Result<Vec<String>, Flaw> {
    let slots = injections.object()?.0.into_iter();
    let mut texts: Vec<String> =
        slots.map(|(slot, text)| text.text().map_err(|flaw| flaw.within(slot))).collect::<Result<_, _>>()?;
    // One text is usually planted in every slot.
    texts.dedup();
    Ok(texts)
}
