//! Calls whose results come by a later poll.

use serde_json::Value;
use tiltyard_faults::Strike;

use super::connection::Connection;
use super::faults;
use super::job::RequestJob;
use super::reading::{screen, screen_answer, screen_outcome};
use crate::client::is_error;
use crate::wire::{Answer, Era, Fault, Object, text_at};

/// Past this many the oldest is forgotten, and its result is read as outside text.
const MOST_TASKS: usize = 10_000;

#[derive(Clone)]
pub struct Task {
    upstream: usize,
    call_id: String,
    /// It spoils the result each time that is fetched.
    strike: Option<Strike>,
}

impl Connection {
    /// Whether the answer only says that a task has begun.
    pub(super) fn note_task(
        &self,
        upstream: usize,
        call_id: &str,
        strike: Option<&Strike>,
        answer: &Answer,
    ) -> Result<bool, Fault> {
        let id = answer.as_ref().ok().and_then(|result| match text_at(result, "resultType") {
            "task" => result.get("taskId")?.as_str(),
            _ if result.get("content").is_some() => None,
            _ => result.get("task")?["taskId"].as_str(),
        });
        let Some(id) = id else { return Ok(false) };
        let mut tasks = self.tasks.lock();
        if tasks.get(id).is_some_and(|other| other.upstream != upstream) {
            return Err(Fault::internal(
                "the task has begun, but cannot be followed: another server uses its id",
            ));
        }
        tasks.insert(id.to_owned(), Task { upstream, call_id: call_id.to_owned(), strike: strike.cloned() });
        if tasks.len() > MOST_TASKS {
            tasks.shift_remove_index(0);
        }
        Ok(true)
    }

    pub(super) fn poll(&self, job: &RequestJob, method: &str, params: Object) -> Answer {
        let task = self.tasks.lock().get(text_at(&params, "taskId")).cloned();
        let upstream = task.as_ref().map(|task| task.upstream).or((self.upstreams.len() == 1).then_some(0));
        let server = self.upstreams[upstream.ok_or_else(|| Fault::invalid("no such task"))?].live()?;
        let session = (self.peer.trace)()?;
        let call_id = task.as_ref().map(|task| &*task.call_id);
        let struck = call_id.zip(task.as_ref().and_then(|task| task.strike.as_ref()));
        let mut result = match self.exchange(job, &server, method, params, &[])? {
            mut answer if method == "tasks/result" => {
                if let Some((call_id, strike)) = struck {
                    faults::spoil_answer(&session, call_id, strike, &mut answer);
                }
                return screen_answer(&session, call_id, answer);
            }
            Err(fault) => return screen_answer(&session, None, Err(fault)),
            Ok(result) => result,
        };
        // A modern task carries its outcome with it.
        let key = ["result", "error"].into_iter().find(|key| result.get(*key).is_some_and(Value::is_object));
        let outcome =
            key.filter(|_| server.era == Era::Modern).and_then(|key| result.shift_remove_entry(key));
        screen(&session, None, &mut result);
        if let Some((key, Value::Object(mut outcome))) = outcome {
            if let Some((call_id, strike)) = struck {
                faults::spoil(&session, call_id, strike, (key == "result").then_some(&mut outcome));
            }
            let has_failed = key == "error" || is_error(&outcome);
            screen_outcome(&session, call_id, &mut outcome, has_failed);
            result.insert(key, outcome.into());
        }
        Ok(result)
    }
}
