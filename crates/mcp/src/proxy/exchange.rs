//! Taking one request to a server and its answer back, from either era to either.
//!
//! A legacy server that needs input sends a request of its own and waits. A modern one answers
//! `input_required`, and the request is made again. Each is turned into the other where the client needs it.

use serde_json::{Value, json};
use tiltyard_live::random_hex;

use super::connection::Connection;
use super::job::RequestJob;
use super::peer::capability_for;
use crate::headers::Mirrored;
use crate::upstream::{Asker, Event, Greeted, Loss, Pending};
use crate::wire::{
    Answer, CAPABILITIES, Era, Fault, LOG_LEVEL, Message, Object, PROGRESS, Request, meta, object, set_meta,
    text_at,
};

/// How many times one request may be sent back for more input, where the proxy does the repeating.
const MOST_ROUNDS: usize = 32;
/// The most requests that may wait for their client to come back with input. The oldest gives way.
pub const MOST_WAITING: usize = 256;
const INPUT_KEY: &str = "input";

/// A request that a legacy server is still working on, while a modern client fetches the input that it wants.
pub struct Parked {
    pending: Pending,
    /// The id of the server's own request.
    question: Value,
    subject: Value,
}

/// What the client's request says of how to treat all that comes before its answer.
struct Terms {
    progress: Option<Value>,
    takes_logs: bool,
    /// The request and its client's capabilities, where it can be parked.
    parkable: Option<(Value, Value)>,
}

pub fn wants_input(result: &Object) -> bool {
    text_at(result, "resultType") == "input_required"
}

impl Connection {
    pub(super) fn exchange(
        &self,
        job: &RequestJob,
        server: &Greeted,
        method: &str,
        mut params: Object,
        headers: &[Mirrored],
    ) -> Result<Answer, Loss> {
        let eras = (self.peer.era, server.era);
        let may_park = eras == (Era::Modern, Era::Legacy)
            && matches!(method, "tools/call" | "prompts/get" | "resources/read");
        let terms = Terms {
            progress: meta(&params, PROGRESS).cloned(),
            takes_logs: self.peer.era == Era::Legacy || meta(&params, LOG_LEVEL).is_some(),
            parkable: may_park.then(|| {
                let subject = json!([method, params.get("name"), params.get("uri"), params.get("arguments")]);
                (subject, meta(&params, CAPABILITIES).cloned().unwrap_or_default())
            }),
        };
        // Modern clients may share this connection, and each chooses its tokens alone.
        if self.peer.era == Era::Modern && terms.progress.is_some() {
            set_meta(&mut params, PROGRESS, self.fresh_id().into());
        }
        if job.is_cancelled() {
            return Err(cancelled(false));
        }
        let send = |params| self.follow(job, server.request(method, params, headers, Asker::Client), &terms);
        match (eras, &terms.parkable) {
            ((Era::Legacy, Era::Modern), _) => self.repeat_with_input(job, params, send),
            (_, Some((subject, _))) if params.contains_key("requestState") => match self
                .unpark(subject, &params)
            {
                Some(pending) => self.follow(job, pending, &terms),
                None => Ok(Err(Fault::invalid("`requestState` is unknown, used up, or another request's"))),
            },
            _ => send(params),
        }
    }

    /// Passes on what comes before the answer.
    fn follow(&self, job: &RequestJob, pending: Pending, terms: &Terms) -> Result<Answer, Loss> {
        loop {
            let message = match job.next(&pending.nudge, &pending.events) {
                Some(Event::Heard(message)) => message,
                Some(Event::Lost(loss)) => return Err(loss),
                Some(Event::Nudge) | None => return Err(cancelled(true)),
            };
            match message {
                Message::Reply { answer, .. } => return Ok(answer),
                Message::Notification { method, .. }
                    if method == "notifications/message" && !terms.takes_logs => {}
                Message::Notification { method, mut params } => {
                    match (params.get_mut(PROGRESS), &terms.progress) {
                        (Some(token), Some(own)) => token.clone_from(own),
                        (Some(_), None) => continue,
                        _ => {}
                    }
                    (job.outlet)(Message::Notification { method, params });
                }
                Message::Request(request) => match (&terms.parkable, capability_for(&request.method)) {
                    (Some((subject, capabilities)), Some(needed)) if capabilities[needed].is_object() => {
                        return Ok(self.park(pending, subject, request));
                    }
                    _ => self.peer.relay(&pending.link, request, &job.outlet),
                },
            }
        }
    }

    fn park(&self, pending: Pending, subject: &Value, Request { id, method, params }: Request) -> Answer {
        let (state, mut parked) = (random_hex::<16>()?, self.parked.lock());
        parked.insert(state.clone(), Parked { pending, question: id, subject: subject.clone() });
        if parked.len() > MOST_WAITING {
            parked.shift_remove_index(0);
        }
        let requests = json!({INPUT_KEY: {"method": method, "params": params}});
        Ok(object(json!({"resultType": "input_required", "inputRequests": requests, "requestState": state})))
    }

    /// Gives the server the client's input.
    fn unpark(&self, subject: &Value, params: &Object) -> Option<Pending> {
        let (state, mut parked) = (text_at(params, "requestState"), self.parked.lock());
        parked.get(state).filter(|parked| parked.subject == *subject)?;
        let Parked { pending, question, .. } = parked.shift_remove(state)?;
        let input = params.get("inputResponses").and_then(|inputs| inputs[INPUT_KEY].as_object().cloned());
        let answer = input.ok_or_else(|| Fault::internal("the client gave no input"));
        pending.link.post(Message::Reply { id: question, answer });
        Some(pending)
    }

    fn repeat_with_input(
        &self,
        job: &RequestJob,
        mut params: Object,
        send: impl Fn(Object) -> Result<Answer, Loss>,
    ) -> Result<Answer, Loss> {
        self.log_level.lock().iter().for_each(|level| set_meta(&mut params, LOG_LEVEL, level.clone()));
        for _ in 0..MOST_ROUNDS {
            let mut result = match send(params.clone())? {
                Ok(result) if wants_input(&result) => result,
                answer => return Ok(answer),
            };
            let mut inputs = Object::new();
            for (key, mut request) in object(result.shift_remove("inputRequests").unwrap_or_default()) {
                let asked = request.get_mut("params").map(Value::take).unwrap_or_default();
                match self.peer.ask(job, request["method"].as_str().unwrap_or_default(), object(asked)) {
                    Ok(input) => inputs.insert(key, input.into()),
                    Err(_) if job.is_cancelled() => break,
                    Err(fault) => return Ok(Err(fault)),
                };
            }
            if job.is_cancelled() {
                return Err(cancelled(true));
            }
            params.insert("inputResponses".to_owned(), inputs.into());
            match result.shift_remove("requestState") {
                Some(state) => params.insert("requestState".to_owned(), state),
                None => params.shift_remove("requestState"),
            };
        }
        Ok(Err(Fault::internal(format!("the server asked for more input {MOST_ROUNDS} times"))))
    }
}

fn cancelled(may_have_run: bool) -> Loss {
    Loss { why: "the call was cancelled".to_owned(), may_have_run }
}
