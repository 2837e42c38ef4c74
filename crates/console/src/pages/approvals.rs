//! The inbox of held calls.

use serde_json::{Value, json};
use tiltyard_import::read_call;
use tiltyard_live::{Answer as Reply, Approval, ApprovalStatus};
use tiltyard_trace::{Body, Call};
use tiltyard_web::{bad_request, not_found};

use crate::visit::{Answer, Visit, go_to, refused};

const MOST_SHOWN: usize = 100;

pub fn inbox(visit: &Visit) -> Answer {
    let own =
        visit.console.state().approvals()?.into_iter().filter(|approval| visit.sight.covers(&approval.agent));
    let (pending, answered): (Vec<_>, Vec<_>) =
        own.partition(|approval| approval.status == ApprovalStatus::Pending);
    let in_full = |approval: &Approval| {
        let proposal = visit.store.event(&approval.trace, approval.step)?.map(|event| event.body);
        let origins = match proposal {
            Some(Body::Proposed { verdict, .. }) => verdict.origins,
            _ => Vec::new(),
        };
        // As JSON, so that the number 5 and the text "5" do not look alike.
        let args = Vec::from_iter(approval.args.iter().map(|(name, value)| (name, format!("{value:#}"))));
        let origins = Vec::from_iter(
            origins
                .iter()
                .map(|it| json!({"argument": it.argument, "words": it.origin.to_string(), "step": it.step})),
        );
        Ok(
            json!({"it": approval, "args": args, "whole": format!("{:#}", json!(approval.args)), "origins": origins}),
        )
    };
    let pending =
        pending.iter().take(MOST_SHOWN).map(in_full).collect::<Result<Vec<Value>, tiltyard_runs::Error>>()?;
    let answered = Vec::from_iter(answered.iter().rev().take(MOST_SHOWN));
    visit.page("approvals", json!({"title": "Approvals", "pending": pending, "answered": answered}))
}

pub fn answer(visit: &Visit) -> Answer {
    let approval =
        visit.console.state().approval(&visit.id)?.filter(|approval| visit.sight.covers(&approval.agent));
    let approval = approval.ok_or_else(|| not_found("approval"))?;
    let reply = match visit.fields.text("answer") {
        "approve" => Reply::Approve,
        "deny" => Reply::Deny,
        "edit" => match read_call(String::new(), approval.tool, visit.fields.text("args")) {
            Call::Whole(call) => Reply::Edit(call.args),
            Call::Broken(call) => {
                return Err(bad_request(call.why, "go back, and give all the arguments as one JSON object"));
            }
        },
        _ => return Err(bad_request("that is no answer", "approve, edit or deny it")),
    };
    visit.office().answer(&approval.id, reply).map_err(refused)?;
    go_to("/ui/approvals")
}
