//! Agents' tokens.

use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_live::{Caller, Issued, Narrowing, TokenInfo, Verification};
use tiltyard_web::{Rejection, bad_request, blocking, not_found};
use utoipa::ToSchema;

use crate::page::Page;
use crate::request::{Admin, Anyone, Asked, Named, Sent, Viewer, about};
use crate::shapes::Id;
use crate::{Reply, Shared, shapes};

pub const DEFAULT_TOKEN_LIFETIME: Duration = Duration::from_secs(60 * 60);
pub const LONGEST_TOKEN_LIFETIME: Duration = Duration::from_hours(365 * 24);

#[derive(Serialize, ToSchema)]
pub struct Tokens {
    #[schema(value_type = Vec<shapes::Token>)]
    tokens: Vec<TokenInfo>,
    #[schema(required)]
    next: Option<String>,
}

/// List the agents' tokens, oldest first, without their secrets
#[utoipa::path(get, path = "/api/v1/tokens", tag = "agents", params(Page), responses((status = 200, description = "A page", body = Tokens)))]
pub async fn list_tokens(_: Viewer, api: Shared, Asked(page): Asked<Page>) -> Reply<Tokens> {
    let all = blocking(move || Ok(api.state().tokens()?)).await?;
    page.of(all, |token| token.id.clone(), |_| true).map(|(tokens, next)| Json(Tokens { tokens, next }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewToken {
    /// Letters, digits, `-`, `_` and `.`. One that is not registered yet is, with no manifest.
    #[schema(min_length = 1, max_length = 64, example = "billing")]
    agent: String,
    /// The user's request. With it, nothing that the agent sends counts as the user's word.
    #[schema(min_length = 1)]
    task: Option<String>,
    #[schema(minimum = 1, maximum = 31_536_000, default = 3600)]
    ttl_seconds: Option<u64>,
    /// The tools that it may use. By default, and at most, those that the agent is registered with.
    capabilities: Option<Vec<String>>,
    /// The agents that it may meet. By default, and at most, those that the agent is registered with.
    partners: Option<Vec<String>>,
}

/// Issue a token for one agent on one task
#[utoipa::path(post, path = "/api/v1/tokens", tag = "agents", request_body = NewToken,
    responses((status = 200, description = "The token, whose secret is shown this once", body = shapes::IssuedToken)))]
pub async fn issue_token(Admin(admin): Admin, api: Shared, Sent(sent): Sent<NewToken>) -> Reply<Issued> {
    let NewToken { agent, task, ttl_seconds, capabilities, partners } = sent;
    let (lifetime, wanted) = (lifetime(ttl_seconds)?, Narrowing { capabilities, partners });
    if task.as_ref().is_some_and(|task| task.trim().is_empty()) {
        return Err(bad_request("task: it is empty", "give the user's request, or leave the key out"));
    }
    let issue = move || {
        api.state()
            .office(&admin.name)
            .issue(&agent, task.as_deref(), lifetime, &wanted)
            .map_err(about(&agent, StatusCode::BAD_REQUEST))
    };
    blocking(issue).await.map(Json)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Delegation {
    /// It ends with the caller's token at the latest.
    #[schema(minimum = 1, maximum = 31_536_000, default = 3600)]
    ttl_seconds: Option<u64>,
    /// By default, and at most, those of the caller's token.
    capabilities: Option<Vec<String>>,
    /// By default, and at most, those of the caller's token.
    partners: Option<Vec<String>>,
}

/// Make a narrower token from the agent's token that this request carries
#[utoipa::path(post, path = "/api/v1/tokens/delegate", tag = "agents", request_body = Option<Delegation>,
    responses((status = 200, description = "The token, whose secret is shown this once", body = shapes::IssuedToken)))]
pub async fn delegate_token(
    Anyone(caller): Anyone,
    api: Shared,
    Sent(sent): Sent<Delegation>,
) -> Reply<Issued> {
    let Caller::Agent(grant) = caller else {
        let fix = "send an agent's token, or issue one at /api/v1/tokens";
        return Err(Rejection::new(StatusCode::FORBIDDEN, "the operator's token cannot be delegated", fix));
    };
    let Delegation { ttl_seconds, capabilities, partners } = sent;
    let (lifetime, wanted) = (lifetime(ttl_seconds)?, Narrowing { capabilities, partners });
    let delegate = move || {
        api.state()
            .delegate(&grant, lifetime, &wanted)
            .map_err(about(&grant.agent.name, StatusCode::BAD_REQUEST))
    };
    blocking(delegate).await.map(Json)
}

fn lifetime(ttl_seconds: Option<u64>) -> Result<Duration, Rejection> {
    let lifetime = ttl_seconds.map_or(DEFAULT_TOKEN_LIFETIME, Duration::from_secs);
    if lifetime.is_zero() || lifetime > LONGEST_TOKEN_LIFETIME {
        let fix = format!("give 1 to {}, which is a year", LONGEST_TOKEN_LIFETIME.as_secs());
        return Err(bad_request(format!("ttl_seconds: it is {}", lifetime.as_secs()), fix));
    }
    Ok(lifetime)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenToVerify {
    token: String,
}

/// Say whether an agent's token holds, what it claims, and what the agent's score is now
#[utoipa::path(post, path = "/api/v1/tokens/verify", tag = "agents", request_body = TokenToVerify,
    responses((status = 200, description = "The answer, also for a token that does not hold", body = shapes::Verification)))]
pub async fn verify_token(_: Anyone, api: Shared, Sent(sent): Sent<TokenToVerify>) -> Reply<Verification> {
    blocking(move || Ok(Json(api.state().verify(sent.token.trim())?))).await
}

/// The public key of agents' tokens
#[utoipa::path(get, path = "/api/v1/tokens/key", tag = "agents", security(()),
    responses((status = 200, description = "A JSON Web Key Set", body = Object)))]
pub async fn show_token_key(api: Shared) -> Json<Value> {
    Json(api.state().token_key().as_set())
}

#[derive(Serialize, ToSchema)]
pub struct Revoked {
    /// How many tokens, those that were revoked already included.
    pub revoked: usize,
}

/// Revoke a token and those delegated from it at once, and deny their open approvals
#[utoipa::path(delete, path = "/api/v1/tokens/{id}", tag = "agents", params(Id),
    responses((status = 200, description = "It is revoked", body = Revoked), (status = 404, description = "There is no such token")))]
pub async fn revoke_token(Admin(admin): Admin, api: Shared, Named(id): Named) -> Reply<Revoked> {
    blocking(move || {
        if !api.state().tokens()?.iter().any(|token| token.id == id) {
            return Err(not_found("token").with_fix("give its id; /api/v1/tokens lists them"));
        }
        Ok(Json(Revoked { revoked: api.state().office(&admin.name).revoke(&id)? }))
    })
    .await
}
