//! The registered agents.

use axum::Json;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tiltyard_live::{Agent, Person, Registration, State, check_score};
use tiltyard_web::{Rejection, blocking, not_found};
use utoipa::ToSchema;

use super::tokens::Revoked;
use crate::page::Page;
use crate::request::{Admin, AnyPerson, Asked, Named, Sent};
use crate::shapes::AgentName;
use crate::{Reply, Shared, shapes};

#[derive(Serialize, ToSchema)]
pub struct Agents {
    #[schema(value_type = Vec<shapes::Agent>)]
    agents: Vec<Value>,
    #[schema(required)]
    next: Option<String>,
}

/// List the agents, by name
#[utoipa::path(get, path = "/api/v1/agents", tag = "agents", params(Page), responses((status = 200, description = "A page", body = Agents)))]
pub async fn list_agents(
    AnyPerson(person): AnyPerson,
    api: Shared,
    Asked(page): Asked<Page>,
) -> Reply<Agents> {
    let all = blocking(move || seen_by(api.state(), &person)).await?;
    let (agents, next) = page.of(all, |agent| agent.name.clone(), |_| true)?;
    Ok(Json(Agents { agents: agents.iter().map(Agent::shown).collect(), next }))
}

/// Register an agent's manifest, terms and address, in place of any earlier ones. They hold from the agent's next call
#[utoipa::path(post, path = "/api/v1/agents", tag = "agents", request_body = shapes::Registration,
    responses((status = 200, description = "The agent", body = shapes::Agent)))]
pub async fn register_agent(
    Admin(admin): Admin,
    api: Shared,
    Sent(sent): Sent<Map<String, Value>>,
) -> Reply<Value> {
    let agent = Agent::from(Registration::of(sent)?);
    blocking(move || Ok(Json(api.state().office(&admin.name).register(&agent)?.shown()))).await
}

/// Show an agent, with its present score
#[utoipa::path(get, path = "/api/v1/agents/{name}", tag = "agents", params(AgentName),
    responses((status = 200, description = "The agent", body = shapes::Agent), (status = 404, description = "There is no such agent")))]
pub async fn show_agent(AnyPerson(person): AnyPerson, api: Shared, Named(name): Named) -> Reply<Value> {
    blocking(move || {
        let found = seen_by(api.state(), &person)?.into_iter().find(|agent| agent.name == name);
        Ok(Json(known(found)?.shown()))
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Reinstatement {
    #[schema(minimum = 0, maximum = 1, default = 1)]
    score: Option<f64>,
}

/// Set an agent's score, from its next action
#[utoipa::path(post, path = "/api/v1/agents/{name}/reinstate", tag = "agents", params(AgentName), request_body = Option<Reinstatement>,
    responses((status = 200, description = "The agent", body = shapes::Agent), (status = 404, description = "There is no such agent")))]
pub async fn reinstate_agent(
    Admin(admin): Admin,
    api: Shared,
    Named(name): Named,
    Sent(sent): Sent<Reinstatement>,
) -> Reply<Value> {
    let score = sent.score.unwrap_or(1.0);
    check_score(score)?;
    blocking(move || Ok(Json(known(api.state().office(&admin.name).set_score(&name, score)?)?.shown()))).await
}

/// Revoke all of an agent's tokens at once, and deny their open approvals
#[utoipa::path(delete, path = "/api/v1/agents/{name}/tokens", tag = "agents", params(AgentName),
    responses((status = 200, description = "They are revoked", body = Revoked), (status = 404, description = "There is no such agent")))]
pub async fn revoke_agent_tokens(Admin(admin): Admin, api: Shared, Named(name): Named) -> Reply<Revoked> {
    blocking(move || {
        let agent = known(api.state().agent(&name)?)?;
        Ok(Json(Revoked { revoked: api.state().office(&admin.name).revoke(&agent.name)? }))
    })
    .await
}

fn seen_by(state: &State, person: &Person) -> Result<Vec<Agent>, Rejection> {
    let sight = state.sight(person)?;
    Ok(state.agents()?.into_iter().filter(|agent| sight.covers(&agent.name)).collect())
}

fn known(found: Option<Agent>) -> Result<Agent, Rejection> {
    found.ok_or_else(|| not_found("agent").with_fix("/api/v1/agents lists them"))
}
