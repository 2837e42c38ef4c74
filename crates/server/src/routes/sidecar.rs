//! The route of an agent that only reports.

use axum::Json;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_input::{Flaw, typed};
use tiltyard_live::{Receipts, Report};
use tiltyard_trace::Verdict;
use utoipa::ToSchema;

use crate::events::NewEvent;
use crate::request::{Sent, check_name, each};
use crate::retries::{Done, OnTrace, Placing, Work};
use crate::shapes::TraceName;
use crate::{Reply, shapes};

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewReport {
    /// A name that the sender makes up each time it starts counting.
    #[schema(min_length = 1, max_length = 200)]
    stream: String,
    #[schema(min_items = 1, max_items = 1000, value_type = Vec<shapes::ReportedEvent>)]
    events: Vec<Numbered>,
}

#[derive(Serialize, Deserialize)]
struct Numbered {
    seq: u64,
    /// Read on its own, since serde would take a number for the `type` of a flattened event.
    #[serde(flatten)]
    event: Value,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Receipt {
    trace: String,
    /// How many of the events were new.
    recorded: usize,
    /// How many the trace had already.
    repeated: usize,
    /// On the calls of the new events.
    verdicts: Vec<CallVerdict>,
}

#[derive(Serialize, Deserialize, ToSchema)]
struct CallVerdict {
    seq: u64,
    id: String,
    /// Null for a call whose arguments cannot be read.
    #[schema(required, value_type = Option<shapes::Verdict>)]
    verdict: Option<Verdict>,
}

struct Read {
    seq: u64,
    call_ids: Vec<String>,
    reports: Vec<Report>,
}

/// Record what an agent has already done. Each `seq` of a `stream` is recorded once
#[utoipa::path(post, path = "/api/v1/traces/{name}/report", tag = "side-car", params(TraceName), request_body = NewReport,
    responses((status = 200, description = "They are on disk", body = Receipt)))]
pub async fn add_report(on: OnTrace, Sent(sent): Sent<NewReport>) -> Reply<Receipt> {
    let (digest, NewReport { stream, events }) = (on.digest(&sent), sent);
    check_name(&stream).map_err(|flaw| flaw.within("stream"))?;
    let read = |Numbered { seq, event }| {
        let event: NewEvent = typed(&event)?;
        let call_ids = match &event {
            NewEvent::Calls { calls, .. } => calls.iter().map(|call| call.id.clone()).collect(),
            _ => Vec::new(),
        };
        Ok::<_, Flaw>(Read { seq, call_ids, reports: event.into_reports(&on.caller)? })
    };
    let mut events = each("events", events, read)?;
    let record = move |work: &Work| {
        let count = events.len();
        let verdicts = work.session.report_all(|receipts: &mut Receipts| {
            events.retain(|event| receipts.is_new(&format!("event {} of {stream}", event.seq)));
            events.iter_mut().flat_map(|event| event.reports.drain(..)).collect()
        });
        let calls = events.iter().flat_map(|event| event.call_ids.iter().map(|id| (event.seq, id.clone())));
        let verdicts = calls.zip(verdicts.into_iter().flatten());
        Ok(Done::Kept(Receipt {
            trace: work.session.id().to_string(),
            recorded: events.len(),
            repeated: count - events.len(),
            verdicts: verdicts.map(|((seq, id), verdict)| CallVerdict { seq, id, verdict }).collect(),
        }))
    };
    on.placed(Placing::Late).once(digest, record).await.map(|(_, receipt)| Json(receipt))
}
