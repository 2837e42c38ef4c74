//! The way there: a request is checked, delivered, and followed for as long as its receiver works on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use a2a::{A2AError, SendMessageRequest, error_code, methods};
use serde_json::{Value, json};
use tiltyard_input::Flaw;
use tiltyard_live::{Outcome, Parcel, Serving};
use tiltyard_trace::Step;
use tokio::task::block_in_place;
use tokio::time::sleep;

use super::Exchange;
use crate::content::{Answer, Content, HasFile, trim_request};
use crate::fault::{Fault, Reason};
use crate::load::Slot;
use crate::peer::{Failure, Peer};

const FIRST_POLL: Duration = Duration::from_millis(100);
const SLOWEST_POLL: Duration = Duration::from_secs(2);
const LONGEST_FOLLOWED: Duration = Duration::from_secs(60 * 60);

impl Exchange {
    pub(super) async fn send(
        self: Arc<Self>,
        mut request: SendMessageRequest,
        streams: bool,
        slot: Slot,
    ) -> Result<Value, Fault> {
        let body = block_in_place(|| self.prepare(&mut request, streams))
            .map_err(|fault| self.turned_away(fault))?;
        let asked = self.key(&json!([request.message.context_id, request.message.task_id, body]).to_string());
        if let Some(answer) = block_in_place(|| self.take_held(&asked))? {
            return block_in_place(|| self.answer_message(answer, &asked, None));
        }
        let parcel = block_in_place(|| self.post_request(body))?;
        request.put_back(&parcel.body);
        let peer = match self.find_peer().await {
            Ok(peer) => peer,
            Err(fault) => return Err(block_in_place(|| self.give_up(parcel, fault))),
        };
        let (arrival, serving) = block_in_place(|| self.hand_over(parcel))?;
        let answer = match self.ask(&peer, methods::SEND_MESSAGE, json!(request)).await {
            Ok(answer) => answer,
            Err(failure) => {
                if failure.is_unsettled {
                    let linger = sleep(self.board.timeout);
                    tokio::spawn(async move {
                        linger.await;
                        drop((serving, slot));
                    });
                }
                return Err(self.failed(Some(arrival), &failure));
            }
        };
        match answer.working_task() {
            Some(task) => {
                self.board.open_tasks.open(&self.names().alias(&task.id), serving);
                tokio::spawn(Arc::clone(&self).follow(peer, task.id.clone(), slot));
            }
            None => drop(serving),
        }
        block_in_place(|| self.answer_message(answer, &asked, Some(arrival)))
    }

    pub(super) async fn look_at(&self, id: &str, cancels: bool) -> Result<Value, Fault> {
        if block_in_place(|| self.from.is_quarantined()) {
            return Err(Fault::new(Reason::Denied, "Denied by policy: this agent is in quarantine."));
        }
        let (theirs, peer) = (block_in_place(|| self.names().task(id))?.id, self.find_peer().await?);
        let answer = if cancels {
            block_in_place(|| {
                self.from.remark(None, format!("It asks {} to cancel a task.", self.receiver.name));
                self.from.commit()
            })?;
            self.ask(&peer, methods::CANCEL_TASK, json!({"id": theirs})).await
        } else {
            self.get_task(&peer, &theirs).await
        };
        let answer = answer.map_err(|failure| self.failed(None, &failure))?;
        block_in_place(|| self.answer_look(answer))
    }

    /// Gives all that it says.
    fn prepare(&self, request: &mut SendMessageRequest, streams: bool) -> Result<String, Fault> {
        trim_request(request, streams)?;
        if request.message.parts.is_empty() {
            return Err(Flaw::new("there are none", "send at least one")
                .within("parts")
                .within("message")
                .into());
        }
        self.names().outward(&mut request.message)?;
        let why = "the guard cannot read a file's bytes or its URL; send text or data parts";
        request.body().map_err(|HasFile| A2AError::new(error_code::CONTENT_TYPE_NOT_SUPPORTED, why).into())
    }

    fn post_request(&self, body: String) -> Result<Parcel, Fault> {
        self.from.post(&self.to, body, &self.cancelled).map_err(|ruling| {
            _ = self.from.commit();
            match ruling.outcome {
                Outcome::Held { approval, text } => {
                    Fault::new(Reason::Held, text).with("approval", &approval)
                }
                Outcome::Refused(text) => Fault::new(Reason::Denied, text),
                Outcome::Run(_) => Fault::new(Reason::Denied, "Not sent."),
            }
        })
    }

    fn give_up(&self, parcel: Parcel, fault: Fault) -> Fault {
        self.from.give_up(parcel, fault.message());
        _ = self.from.commit();
        fault
    }

    /// From here on, what the receiver does is part of the job.
    fn hand_over(&self, parcel: Parcel) -> Result<(Step, Serving), Fault> {
        let gateway = self.board.gateway();
        let invited = [&self.sender, &self.receiver.name]
            .into_iter()
            .try_for_each(|agent| gateway.invite(&self.job, agent));
        match invited.and_then(|()| gateway.serve(&self.job, &self.receiver.name)) {
            Ok(serving) => Ok((self.deliver(&self.from, parcel)?, serving)),
            Err(problem) => Err(self.give_up(parcel, problem.into())),
        }
    }

    /// The sender may never look at the task again, so we do, to learn when its receiver has stopped serving.
    async fn follow(self: Arc<Self>, peer: Arc<Peer>, theirs: String, _slot: Slot) {
        let (id, began, mut pause) = (self.names().alias(&theirs), Instant::now(), FIRST_POLL);
        loop {
            sleep(pause).await;
            pause = SLOWEST_POLL.min(pause * 2);
            if !self.board.open_tasks.has(&id) {
                return;
            }
            let is_over =
                self.get_task(&peer, &theirs).await.is_ok_and(|answer| answer.working_task().is_none());
            if is_over || began.elapsed() > LONGEST_FOLLOWED {
                return self.board.open_tasks.close(&id);
            }
        }
    }

    async fn get_task(&self, peer: &Peer, theirs: &str) -> Result<Answer, Failure> {
        self.ask(peer, methods::GET_TASK, json!({"id": theirs, "historyLength": 0})).await
    }

    async fn ask(&self, peer: &Peer, method: &str, params: Value) -> Result<Answer, Failure> {
        peer.ask((&self.sender, &self.job.name), method, params, self.board.timeout).await
    }
}
