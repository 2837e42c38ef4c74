//! Calls whose results come by a later poll.

use serde_json::Value;

use super::connection::Connection;
use super::job::Job;
use super::reading::{screen, screen_answer, screen_outcome};
use crate::locked;
use crate::wire::{Answer, Era, Fault, Object, text_at};

/// Past this many the oldest is forgotten, and its result is read as outside text.
const MOST_TASKS: usize = 10_000;

#[derive(Clone)]
pub struct Task {
    upstream: usize,
    call_id: String,
}

impl Connection {
    /// Whether the answer only says that a task has begun.
    pub(super) fn note_task(&self, upstream: usize, call_id: &str, answer: &Answer) -> Result<bool, Fault> {
        let id = answer.as_ref().ok().and_then(|result| match text_at(result, "resultType") {
            "task" => result.get("taskId")?.as_str(),
            _ if result.get("content").is_some() => None,
            _ => result.get("task")?["taskId"].as_str(),
        });
        let Some(id) = id else { return Ok(false) };
        let mut tasks = locked(&self.tasks);
        if tasks.get(id).is_some_and(|other| other.upstream != upstream) {
            return Err(Fault::internal(
                "the task has begun, but cannot be followed: another server uses its id",
            ));
        }
        tasks.insert(id.to_owned(), Task { upstream, call_id: call_id.to_owned() });
        if tasks.len() > MOST_TASKS {
            tasks.shift_remove_index(0);
        }
        Ok(true)
    }

    pub(super) fn poll(&self, job: &Job, method: &str, params: Object) -> Answer {
        let task = locked(&self.tasks).get(text_at(&params, "taskId")).cloned();
        let upstream = task.as_ref().map(|task| task.upstream).or((self.upstreams.len() == 1).then_some(0));
        let server = self.upstreams[upstream.ok_or_else(|| Fault::invalid("no such task"))?].live()?;
        let session = (self.peer.trace)()?;
        let call_id = task.as_ref().map(|task| &*task.call_id);
        let mut result = match self.exchange(job, &server, method, params, &[])? {
            answer if method == "tasks/result" => return screen_answer(&session, call_id, answer),
            Err(fault) => return screen_answer(&session, None, Err(fault)),
            Ok(result) => result,
        };
        // A modern task carries its outcome with it.
        let key = ["result", "error"].into_iter().find(|key| result.get(*key).is_some_and(Value::is_object));
        let outcome =
            key.filter(|_| server.era == Era::Modern).and_then(|key| result.shift_remove_entry(key));
        screen(&session, None, &mut result);
        if let Some((key, Value::Object(mut outcome))) = outcome {
            screen_outcome(&session, call_id, &mut outcome, key == "error");
            result.insert(key, outcome.into());
        }
        Ok(result)
    }
}
