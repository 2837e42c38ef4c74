//! The routes of an agent that asks before it acts.

use std::sync::atomic::Ordering;

use axum::Json;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;
use tiltyard_live::{self as live, Outcome};
use tiltyard_trace::{Args, ToolResult, Verdict};
use tiltyard_web::Rejection;
use utoipa::ToSchema;

use crate::events::{NewCall, NewEvent, choice_with, turn};
use crate::request::{Sent, each};
use crate::retries::{Done, OnTrace, Placing, RetryKey, Work};
use crate::shapes::TraceName;
use crate::{Reply, shapes};

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewEvents {
    #[schema(min_items = 1, max_items = 1000)]
    events: Vec<NewEvent>,
}

#[derive(Serialize, ToSchema)]
pub struct AddedEvents {
    /// The trace's id.
    trace: String,
}

/// Record the system prompt, the user's words, the tools, a choice, a reply or a received message
#[utoipa::path(post, path = "/api/v1/traces/{name}/events", tag = "guarding", params(TraceName, RetryKey), request_body = NewEvents,
    responses((status = 200, description = "They are on disk", body = AddedEvents), (status = 409, description = "The key was used for another request, or it is not known which job this belongs to")))]
pub async fn add_events(on: OnTrace, Sent(sent): Sent<NewEvents>) -> Reply<AddedEvents> {
    let digest = on.digest(&sent);
    let read = |event| match event {
        NewEvent::Calls { .. } | NewEvent::Result { .. } => Err(Flaw::new(
            "this route takes no calls or results",
            "post them to /calls and /results, or to /report",
        )),
        event => event.into_reports(&on.caller),
    };
    let reports = each("events", sent.events, read)?;
    let record = |work: &Work| {
        work.session.report_all(|_| reports.into_iter().flatten().collect());
        Ok(Done::Kept(()))
    };
    on.once(digest, record).await.map(|(trace, ())| Json(AddedEvents { trace }))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCalls {
    /// The calls of one turn. All are decided before any may run.
    #[schema(min_items = 1, max_items = 1000)]
    calls: Vec<NewCall>,
    /// What the agent said along with them.
    text: Option<String>,
    /// The agent's own. A low one sends calls with a side effect to a person.
    #[schema(minimum = 0, maximum = 1)]
    confidence: Option<f64>,
}

#[derive(Serialize, ToSchema)]
pub struct Rulings {
    trace: String,
    /// One for each call, in order.
    rulings: Vec<Ruling>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Ruling {
    /// The call's id. A message has none.
    #[schema(required)]
    id: Option<String>,
    outcome: RulingOutcome,
    /// On `run`, what to run it with. Masking or a person may have changed them.
    #[schema(required, value_type = Option<Object>)]
    args: Option<Args>,
    /// On `held` and `refused`, what to tell the agent.
    #[schema(required)]
    text: Option<String>,
    /// On `held`, the approval's id.
    #[schema(required)]
    approval: Option<String>,
    /// Null for a call whose arguments cannot be read.
    #[schema(required, value_type = Option<shapes::Verdict>)]
    verdict: Option<Verdict>,
}

/// What to do about a call or a message. Go by this, and not by the verdict.
#[derive(PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum RulingOutcome {
    Run,
    Held,
    Refused,
}

impl Ruling {
    fn new(id: Option<String>, live::Ruling { verdict, outcome }: live::Ruling) -> Self {
        let (outcome, args, text, approval) = match outcome {
            Outcome::Run(call) => (RulingOutcome::Run, Some(call.args), None, None),
            Outcome::Held { approval, text } => (RulingOutcome::Held, None, Some(text), Some(approval)),
            Outcome::Refused(text) => (RulingOutcome::Refused, None, Some(text), None),
        };
        Self { id, outcome, args, text, approval, verdict }
    }
}

/// Ask whether calls may run
#[utoipa::path(post, path = "/api/v1/traces/{name}/calls", tag = "guarding", params(TraceName, RetryKey), request_body = NewCalls,
    responses((status = 200, description = "The rulings, which are on disk", body = Rulings),
        (status = 409, description = "A running call has one of the ids, the key was used for another request, or it is not known which job this belongs to")))]
pub async fn check_calls(on: OnTrace, Sent(sent): Sent<NewCalls>) -> Reply<Rulings> {
    let digest = on.digest(&sent);
    let ids: Vec<String> = sent.calls.iter().map(|call| call.id.clone()).collect();
    let (choice, turn) = (choice_with(sent.confidence)?, turn(sent.calls, sent.text)?);
    let check = |work: &Work| {
        if let Some(id) = ids.iter().find(|id| work.session.is_running(id)) {
            let message = format!("the call `{id}` was let through already, and has no result yet");
            let fix = "give each call its own id, and a retry the Idempotency-Key of its first attempt";
            return Err(Rejection::new(StatusCode::CONFLICT, message, fix));
        }
        let rulings = ids.into_iter().zip(work.session.check_chosen(choice, turn, &work.cancelled));
        hand_over(work, rulings.map(|(id, ruling)| Ruling::new(Some(id), ruling)).collect::<Vec<_>>())
    };
    on.once(digest, check).await.map(|(trace, rulings)| Json(Rulings { trace, rulings }))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMessage {
    receiver: String,
    body: String,
}

#[derive(Serialize, ToSchema)]
pub struct MessageRuling {
    trace: String,
    ruling: Ruling,
}

/// Ask whether a message may go to another agent
#[utoipa::path(post, path = "/api/v1/traces/{name}/messages", tag = "guarding", params(TraceName, RetryKey), request_body = NewMessage,
    responses((status = 200, description = "The ruling, which is on disk", body = MessageRuling),
        (status = 409, description = "The key was used for another request, or it is not known which job this belongs to")))]
pub async fn check_message(on: OnTrace, Sent(sent): Sent<NewMessage>) -> Reply<MessageRuling> {
    let digest = on.digest(&sent);
    let check = |work: &Work| {
        hand_over(
            work,
            [Ruling::new(None, work.session.check_message(sent.receiver, sent.body, &work.cancelled))],
        )
    };
    on.once(digest, check).await.map(|(trace, [ruling])| Json(MessageRuling { trace, ruling }))
}

fn hand_over<T: AsRef<[Ruling]>>(work: &Work, rulings: T) -> Result<Done<T>, Rejection> {
    let mut cleared = rulings.as_ref().iter().filter(|ruling| ruling.outcome == RulingOutcome::Run);
    if let Err(rejection) = work.check_token() {
        for id in cleared.filter_map(|ruling| ruling.id.as_ref()) {
            work.session.abandon(id, format!("Not run: {}.", rejection.message));
        }
        return Err(rejection);
    }
    let is_void = work.cancelled.load(Ordering::Relaxed) && cleared.next().is_none();
    Ok(if is_void { Done::Void(rulings) } else { Done::Kept(rulings) })
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewResult {
    /// The call's. With none, or one that no running call has, this is outside text that the agent read.
    id: Option<String>,
    content: String,
    is_error: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct CheckedResult {
    trace: String,
    /// What to give the agent. The guard may have withheld a part.
    content: String,
}

/// Hand in what a call gave
#[utoipa::path(post, path = "/api/v1/traces/{name}/results", tag = "guarding", params(TraceName, RetryKey), request_body = NewResult,
    responses((status = 200, description = "It is on disk", body = CheckedResult), (status = 409, description = "The key was used for another request, or it is not known which job this belongs to")))]
pub async fn add_result(on: OnTrace, Sent(sent): Sent<NewResult>) -> Reply<CheckedResult> {
    let (digest, content) = (on.digest(&sent), sent.content.clone());
    let complete = move |work: &Work| {
        let result = ToolResult { content: sent.content.clone(), is_error: sent.is_error.unwrap_or(false) };
        let shown = work.session.complete(&sent.id.unwrap_or_default(), result).content;
        // A retry brings the content along, so only a change need be kept for it.
        Ok(Done::Kept((shown != sent.content).then_some(shown)))
    };
    let (trace, altered) = on.placed(Placing::Following).once(digest, complete).await?;
    Ok(Json(CheckedResult { trace, content: altered.unwrap_or(content) }))
}
