//! Agents and their tokens. All of it is the operator's.

use std::time::Duration;

use axum::Json;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tiltyard_live::{Agent, Issued, State, TokenInfo};
use tiltyard_trace::Manifest;
use tiltyard_web::Rejection;
use utoipa::ToSchema;

use crate::page::Page;
use crate::request::{Asked, Named, Operator, Sent, about, bad, blocking, unknown};
use crate::shapes::{AgentName, Id};
use crate::{Reply, Shared, shapes};

pub const DEFAULT_TOKEN_LIFETIME: Duration = Duration::from_secs(60 * 60);
pub const LONGEST_TOKEN_LIFETIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

#[derive(Serialize, ToSchema)]
pub struct Agents {
    #[schema(value_type = Vec<shapes::Agent>)]
    agents: Vec<Agent>,
    #[schema(required)]
    next: Option<String>,
}

/// List the agents, by name
#[utoipa::path(get, path = "/api/v1/agents", tag = "agents", params(Page), responses((status = 200, description = "A page", body = Agents)))]
pub async fn list_agents(_: Operator, api: Shared, Asked(page): Asked<Page>) -> Reply<Agents> {
    let all = blocking(move || Ok(api.state().agents()?)).await?;
    page.of(all, |agent| agent.name.clone(), |_| true).map(|(agents, next)| Json(Agents { agents, next }))
}

/// Register an agent's manifest, in place of any earlier one. It holds from the agent's next call
#[utoipa::path(post, path = "/api/v1/agents", tag = "agents", request_body = shapes::Manifest,
    responses((status = 200, description = "The agent", body = shapes::Agent)))]
pub async fn register_agent(_: Operator, api: Shared, Sent(manifest): Sent<Manifest>) -> Reply<Agent> {
    let agent = Agent::from(manifest);
    blocking(move || {
        api.state().register(&agent).map_err(about(&agent.name, StatusCode::BAD_REQUEST))?;
        Ok(Json(agent))
    })
    .await
}

/// Show an agent and its manifest
#[utoipa::path(get, path = "/api/v1/agents/{name}", tag = "agents", params(AgentName),
    responses((status = 200, description = "The agent", body = shapes::Agent), (status = 404, description = "There is no such agent")))]
pub async fn show_agent(_: Operator, api: Shared, Named(name): Named) -> Reply<Agent> {
    blocking(move || known_agent(api.state(), &name).map(Json)).await
}

#[derive(Serialize, ToSchema)]
pub struct Tokens {
    #[schema(value_type = Vec<shapes::Token>)]
    tokens: Vec<TokenInfo>,
    #[schema(required)]
    next: Option<String>,
}

/// List the agents' tokens, oldest first, without their secrets
#[utoipa::path(get, path = "/api/v1/tokens", tag = "agents", params(Page), responses((status = 200, description = "A page", body = Tokens)))]
pub async fn list_tokens(_: Operator, api: Shared, Asked(page): Asked<Page>) -> Reply<Tokens> {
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
}

/// Issue a token for one agent on one task
#[utoipa::path(post, path = "/api/v1/tokens", tag = "agents", request_body = NewToken,
    responses((status = 200, description = "The token, whose secret is shown this once", body = shapes::IssuedToken)))]
pub async fn issue_token(_: Operator, api: Shared, Sent(sent): Sent<NewToken>) -> Reply<Issued> {
    let NewToken { agent, task, ttl_seconds } = sent;
    let lifetime = ttl_seconds.map_or(DEFAULT_TOKEN_LIFETIME, Duration::from_secs);
    if lifetime.is_zero() || lifetime > LONGEST_TOKEN_LIFETIME {
        let fix = format!("give 1 to {}, which is a year", LONGEST_TOKEN_LIFETIME.as_secs());
        return Err(bad(format!("ttl_seconds: it is {}", lifetime.as_secs()), fix));
    }
    if task.as_ref().is_some_and(|task| task.trim().is_empty()) {
        return Err(bad("task: it is empty", "give the user's request, or leave the key out"));
    }
    let issue = move || {
        api.state().issue(&agent, task.as_deref(), lifetime).map_err(about(&agent, StatusCode::BAD_REQUEST))
    };
    blocking(issue).await.map(Json)
}

#[derive(Serialize, ToSchema)]
pub struct Revoked {
    /// How many tokens, those that were revoked already included.
    revoked: usize,
}

/// Revoke a token at once, and deny its open approvals
#[utoipa::path(delete, path = "/api/v1/tokens/{id}", tag = "agents", params(Id),
    responses((status = 200, description = "It is revoked", body = Revoked), (status = 404, description = "There is no such token")))]
pub async fn revoke_token(_: Operator, api: Shared, Named(id): Named) -> Reply<Revoked> {
    blocking(move || {
        if !api.state().tokens()?.iter().any(|token| token.id == id) {
            return Err(unknown("token", "give its id; /api/v1/tokens lists them"));
        }
        Ok(Json(Revoked { revoked: api.state().revoke(&id)? }))
    })
    .await
}

/// Revoke all of an agent's tokens at once, and deny their open approvals
#[utoipa::path(delete, path = "/api/v1/agents/{name}/tokens", tag = "agents", params(AgentName),
    responses((status = 200, description = "They are revoked", body = Revoked), (status = 404, description = "There is no such agent")))]
pub async fn revoke_agent(_: Operator, api: Shared, Named(name): Named) -> Reply<Revoked> {
    blocking(move || {
        Ok(Json(Revoked { revoked: api.state().revoke(&known_agent(api.state(), &name)?.name)? }))
    })
    .await
}

fn known_agent(state: &State, name: &str) -> Result<Agent, Rejection> {
    let found = state.agents()?.into_iter().find(|agent| agent.name == name);
    found.ok_or_else(|| unknown("agent", "/api/v1/agents lists them"))
}
