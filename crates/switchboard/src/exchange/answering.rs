//! The way back: an answer is the receiver's message to the sender.

use std::time::Duration;

use a2a::A2AError;
use serde_json::{Value, json};
use tiltyard_live::{Outcome, Ruling};
use tiltyard_trace::Step;

use super::Exchange;
use crate::content::{Answer, Content, HasFile};
use crate::fault::{Fault, Reason};
use crate::peer::Failure;

/// By request. An answer that waits for a person is kept, so that asking again does not have the work done twice.
const HELD: &str = "a2a held answers";
/// By task and text, what went in its place if that differed. Reading a task again is no new message.
const PASSED: &str = "a2a passed answers";
const PASSED_FOR: Duration = Duration::from_hours(24);

impl Exchange {
    pub(super) fn take_held(&self, asked: &str) -> Result<Option<Answer>, Fault> {
        let held = self.state().noted::<Option<Answer>>(HELD, asked)?.flatten();
        if held.is_some() {
            self.state().note(HELD, asked, &None::<Answer>, Some(Duration::ZERO))?;
        }
        Ok(held)
    }

    pub(super) fn answer_message(
        &self,
        answer: Answer,
        asked: &str,
        arrival: Option<Step>,
    ) -> Result<Value, Fault> {
        match self.pass(answer.clone(), arrival, true) {
            Err(fault) if fault.is(Reason::Held) => {
                let lifetime = self.board.gateway().settings().approvals.lifetime;
                self.state().note(HELD, asked, &answer, Some(lifetime))?;
                Err(fault)
            }
            passed => passed.map(|answer| json!(answer)),
        }
    }

    pub(super) fn answer_look(&self, answer: Answer) -> Result<Value, Fault> {
        self.pass(answer, None, false).map(|answer| json!(answer)["task"].take())
    }

    /// An error of the receiver's is checked as any answer is, and comes back as the fault.
    fn pass(&self, mut answer: Answer, arrival: Option<Step>, is_new: bool) -> Result<Answer, Fault> {
        answer.trim();
        self.names().back(&mut answer, &self.job.name)?;
        let task = if let Answer::Task(task) = &answer { Some(task.id.clone()) } else { None };
        if answer.working_task().is_none() {
            task.iter().for_each(|id| self.board.open_tasks.close(id));
        }
        let with_file = |HasFile| {
            self.failed(arrival, &Failure::new("answered with a file, which the guard cannot read", ""))
        };
        let body = answer.body().map_err(with_file)?;
        if !body.is_empty() {
            let cleared = self.clear(body, task.as_deref(), is_new);
            answer.put_back(
                &cleared.map_err(|fault| task.iter().fold(fault, |fault, id| fault.with("taskId", id)))?,
            );
        }
        match answer {
            Answer::Error { code, message } => Err(A2AError::new(code, message).into()),
            answer => Ok(answer),
        }
    }

    /// Gives the text that the sender may have.
    fn clear(&self, body: String, task: Option<&str>, is_new: bool) -> Result<String, Fault> {
        let seen = task.map(|task| self.key(&json!([task, body]).to_string()));
        if let Some(seen) = seen.as_ref().filter(|_| !is_new)
            && let Some(masked) = self.state().noted::<Option<String>>(PASSED, seen)?
        {
            return Ok(masked.unwrap_or(body));
        }
        let parcel = self
            .to
            .post(&self.from, body.clone(), &self.cancelled)
            .map_err(|ruling| self.stopped(*ruling))?;
        let passed = parcel.body.clone();
        self.deliver(&self.to, parcel)?;
        if let Some(seen) = seen {
            self.state().note(PASSED, &seen, &(passed != body).then_some(&passed), Some(PASSED_FOR))?;
        }
        Ok(passed)
    }

    /// The sender is told only the rules' names, since their reasons may quote what it must not get.
    fn stopped(&self, Ruling { verdict, outcome }: Ruling) -> Fault {
        _ = self.to.commit();
        let rules: Vec<_> =
            verdict.iter().flat_map(|verdict| &verdict.reasons).map(|reason| &*reason.rule).collect();
        let rules = if rules.is_empty() { String::new() } else { format!(" ({})", rules.join(", ")) };
        let what = format!("{} got the request, and its answer", self.receiver.name);
        match outcome {
            Outcome::Held { approval, .. } => {
                let how = format!(
                    "Once a person has run `tiltyard approvals approve {approval}`, make exactly the same request again"
                );
                Fault::new(Reason::Held, format!("{what} is held for approval{rules}. {how}."))
                    .with("approval", &approval)
            }
            _ => Fault::new(Reason::Denied, format!("{what} was stopped{rules}.")),
        }
    }
}
