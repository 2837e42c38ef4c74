//! Each side knows messages, contexts and tasks by ids of our making. So no id carries text past the guard, and
//! a sender cannot reach another's task, though the receiver takes them all for one client.

use a2a::{A2AError, Message};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_input::Problem;
use tiltyard_live::{JOB_LIFETIME, State};

use crate::content::Answer;
use crate::fault::Fault;

const TASKS: &str = "a2a tasks";
/// By the sender's id for a context, and by the receiver's.
const CONTEXTS_OUT: &str = "a2a contexts out";
const CONTEXTS_BACK: &str = "a2a contexts back";

#[derive(Serialize, Deserialize)]
pub struct KnownTask {
    /// The receiver's id for it.
    pub id: String,
    pub job: String,
}

/// The ids between one sender and one receiver.
pub struct Names<'a> {
    pub state: &'a State,
    pub sender: &'a str,
    pub receiver: &'a str,
}

impl Names<'_> {
    pub fn task(&self, id: &str) -> Result<KnownTask, Fault> {
        self.state.noted(TASKS, &self.key(id))?.ok_or_else(no_such_task)
    }

    pub fn outward(&self, message: &mut Message) -> Result<(), Fault> {
        message.message_id = self.alias(&message.message_id);
        message.task_id.take_if(|id| id.is_empty());
        message.context_id.take_if(|id| id.is_empty());
        for id in message.task_id.iter_mut().chain(message.reference_task_ids.iter_mut().flatten()) {
            *id = self.task(id)?.id;
        }
        message.context_id.iter_mut().try_for_each(|id| Ok(self.cross(id, CONTEXTS_OUT, CONTEXTS_BACK)?))
    }

    /// A task that the answer names is from now on the sender's, in this job.
    pub fn back(&self, answer: &mut Answer, job: &str) -> Result<(), Problem> {
        let task_back = |id: &mut String| {
            let alias = self.alias(id);
            let known = KnownTask { id: std::mem::replace(id, alias), job: job.to_owned() };
            self.state.note(TASKS, &self.key(id), &known, Some(JOB_LIFETIME))
        };
        let message = match answer {
            Answer::Task(task) => {
                task_back(&mut task.id)?;
                self.cross(&mut task.context_id, CONTEXTS_BACK, CONTEXTS_OUT)?;
                for artifact in task.artifacts.iter_mut().flatten() {
                    artifact.artifact_id = self.alias(&artifact.artifact_id);
                }
                task.status.message.as_mut()
            }
            Answer::Message(message) => Some(&mut **message),
            Answer::Error { .. } => None,
        };
        let Some(message) = message else { return Ok(()) };
        (message.message_id, message.reference_task_ids) = (self.alias(&message.message_id), None);
        message.task_id.iter_mut().try_for_each(task_back)?;
        message.context_id.iter_mut().try_for_each(|id| self.cross(id, CONTEXTS_BACK, CONTEXTS_OUT))
    }

    /// It has the form of a UUID, which some agents demand. The same id always gets the same.
    pub fn alias(&self, id: &str) -> String {
        let hex = hex::encode(self.state.digest("a2a id", &self.key(id)));
        format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
    }

    /// Either side may be the first to name a context, and gets its own name back.
    fn cross(&self, id: &mut String, this_way: &str, other_way: &str) -> Result<(), Problem> {
        let there = self.state.noted(this_way, &self.key(id))?.unwrap_or_else(|| self.alias(id));
        self.state.note(this_way, &self.key(id), &there, Some(JOB_LIFETIME))?;
        self.state.note(other_way, &self.key(&there), id, Some(JOB_LIFETIME))?;
        *id = there;
        Ok(())
    }

    fn key(&self, id: &str) -> String {
        json!([self.sender, self.receiver, id]).to_string()
    }
}

/// The same whether it does not exist or is another's.
pub fn no_such_task() -> Fault {
    A2AError::new(a2a::error_code::TASK_NOT_FOUND, "this sender has no such task with this agent").into()
}
