//! Calls that wait for a person.

use axum::Json;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_import::read_call;
use tiltyard_input::Flaw;
use tiltyard_live::{Answer, Approval, ApprovalStatus, OPERATOR, Person, State};
use tiltyard_trace::{Args, Call};
use tiltyard_web::{Rejection, blocking, not_found};
use utoipa::{IntoParams, ToSchema};

use crate::page::Page;
use crate::request::{Approver, Asked, Named, Reader, Sent, about, check_name};
use crate::shapes::Id;
use crate::{Reply, Shared, shapes};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct Selection {
    /// Only those that stand so.
    #[param(value_type = Option<shapes::ApprovalStatus>)]
    status: Option<ApprovalStatus>,
    /// The most items to give.
    #[param(minimum = 1, maximum = 1000, default = 100)]
    limit: Option<usize>,
    /// The `next` of the page before.
    after: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Approvals {
    #[schema(value_type = Vec<shapes::Approval>)]
    approvals: Vec<Approval>,
    #[schema(required)]
    next: Option<String>,
}

/// List approvals, oldest first. An agent gets only those of its token
#[utoipa::path(get, path = "/api/v1/approvals", tag = "approvals", params(Selection), responses((status = 200, description = "A page", body = Approvals)))]
pub async fn list_approvals(caller: Reader, api: Shared, Asked(asked): Asked<Selection>) -> Reply<Approvals> {
    let Selection { status, limit, after } = asked;
    blocking(move || {
        // Others' go before the cursor is looked for, so that it cannot tell of them.
        let own = seen_by(api.state(), &caller, api.state().approvals()?)?;
        let (approvals, next) = Page { limit, after }.of(
            own,
            |approval: &Approval| approval.id.clone(),
            |approval| status.is_none_or(|status| approval.status == status),
        )?;
        Ok(Json(Approvals { approvals, next }))
    })
    .await
}

/// Show an approval. An agent may poll those of its token
#[utoipa::path(get, path = "/api/v1/approvals/{id}", tag = "approvals", params(Id),
    responses((status = 200, description = "The approval", body = shapes::Approval), (status = 404, description = "The caller has no such approval")))]
pub async fn show_approval(caller: Reader, api: Shared, Named(id): Named) -> Reply<Approval> {
    blocking(move || find(api.state(), &caller, &id).map(Json)).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ApproveRequest {
    /// Run it with these arguments instead. The guard checks them again.
    #[schema(value_type = Option<Object>)]
    args: Option<Args>,
    /// Who answers, for the record. It counts only with the operator's token.
    #[schema(min_length = 1, max_length = 200)]
    by: Option<String>,
}

/// Let one call through, once, when its agent makes it again
#[utoipa::path(post, path = "/api/v1/approvals/{id}/approve", tag = "approvals", params(Id), request_body = Option<ApproveRequest>,
    responses((status = 200, description = "The approval as it now stands", body = shapes::Approval),
        (status = 404, description = "There is no such approval"), (status = 409, description = "It is no longer pending")))]
pub async fn approve(
    Approver(person): Approver,
    api: Shared,
    Named(id): Named,
    Sent(sent): Sent<ApproveRequest>,
) -> Reply<Approval> {
    let read = |args| read_call(String::new(), "edited".to_owned(), &Value::Object(args).to_string());
    let given = match sent.args.map(read) {
        None => Answer::Approve,
        Some(Call::Whole(call)) => Answer::Edit(call.args),
        Some(Call::Broken(call)) => {
            return Err(Flaw::new(call.why, "give arguments that read only one way").within("args").into());
        }
    };
    answer(api, person, id, given, sent.by).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DenyRequest {
    /// Who answers, for the record. It counts only with the operator's token.
    #[schema(min_length = 1, max_length = 200)]
    by: Option<String>,
}

/// Refuse a call, or take back an approval that has not been used
#[utoipa::path(post, path = "/api/v1/approvals/{id}/deny", tag = "approvals", params(Id), request_body = Option<DenyRequest>,
    responses((status = 200, description = "The approval as it now stands", body = shapes::Approval),
        (status = 404, description = "There is no such approval"), (status = 409, description = "It is denied, used or expired already")))]
pub async fn deny(
    Approver(person): Approver,
    api: Shared,
    Named(id): Named,
    Sent(sent): Sent<DenyRequest>,
) -> Reply<Approval> {
    answer(api, person, id, Answer::Deny, sent.by).await
}

/// Only the operator may answer under another name.
async fn answer(
    api: Shared,
    person: Person,
    id: String,
    answer: Answer,
    by: Option<String>,
) -> Reply<Approval> {
    let by = by.filter(|_| person.name == OPERATOR).unwrap_or_else(|| person.name.clone());
    check_name(&by).map_err(|flaw| flaw.within("by"))?;
    blocking(move || {
        find(api.state(), &Reader::Person(person), &id)?;
        api.state().office(&by).answer(&id, answer).map(Json).map_err(about(&id, StatusCode::CONFLICT))
    })
    .await
}

fn find(state: &State, caller: &Reader, id: &str) -> Result<Approval, Rejection> {
    let found = Vec::from_iter(state.approval(id)?);
    seen_by(state, caller, found)?
        .pop()
        .ok_or_else(|| not_found("approval").with_fix("/api/v1/approvals lists them"))
}

fn seen_by(state: &State, caller: &Reader, all: Vec<Approval>) -> Result<Vec<Approval>, Rejection> {
    match caller {
        Reader::Person(person) => {
            let sight = state.sight(person)?;
            Ok(all.into_iter().filter(|approval| sight.covers(&approval.agent)).collect())
        }
        Reader::Agent(grant) => {
            let mut own = Vec::new();
            for approval in all {
                if approval.agent == grant.agent.name && state.has_part_in(&grant.token, &approval.trace)? {
                    own.push(approval);
                }
            }
            Ok(own)
        }
    }
}
