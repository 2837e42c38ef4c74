//! The OpenAPI document, from the routes' own annotations and what holds for all of them.

use axum::Json;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};
use tiltyard_live::Registration;
use tiltyard_trace::Manifest;
use utoipa::OpenApi;

use crate::events::NewEvent;
use crate::routes::{agents, approvals, guarding, records, sidecar, tokens};
use crate::{otlp, shapes};

#[derive(OpenApi)]
#[openapi(
    info(title = "Tiltyard", description = "Guard and record agents, answer their held calls, and read what they did."),
    paths(
        crate::health,
        show_openapi,
        guarding::add_events,
        guarding::check_calls,
        guarding::add_result,
        guarding::check_message,
        sidecar::add_report,
        otlp::export_spans,
        records::list_runs,
        records::show_run,
        records::list_traces,
        records::show_trace,
        records::list_events,
        approvals::list_approvals,
        approvals::show_approval,
        approvals::approve,
        approvals::deny,
        agents::list_agents,
        agents::register_agent,
        agents::show_agent,
        agents::revoke_agent_tokens,
        agents::reinstate_agent,
        tokens::list_tokens,
        tokens::issue_token,
        tokens::delegate_token,
        tokens::verify_token,
        tokens::show_token_key,
        tokens::revoke_token,
    ),
    components(schemas(shapes::Error)),
    security(("token" = []))
)]
struct Annotated;

/// This document
#[utoipa::path(get, path = "/api/v1/openapi.json", tag = "server", security(()), responses((status = 200, description = "OpenAPI 3.1", body = Object)))]
pub async fn show_openapi() -> Json<Value> {
    Json(openapi())
}

pub fn openapi() -> Value {
    let mut document = json!(Annotated::openapi());
    let description =
        "The operator's, a person's or an agent's: see `tiltyard tokens` and `tiltyard people`.";
    document["components"]["securitySchemes"] =
        json!({"token": {"type": "http", "scheme": "bearer", "description": description}});
    add_manifest(&mut document["components"]["schemas"]);
    split_events(&mut document["components"]["schemas"]);
    members(&mut document["paths"]).flat_map(members).for_each(add_errors);
    document
}

fn add_manifest(schemas: &mut Value) {
    let settings =
        SchemaSettings::draft2020_12().with(|all| all.definitions_path = "/components/schemas".into());
    let mut generator = settings.into_generator();
    generator.subschema_for::<Manifest>();
    generator.subschema_for::<Registration>();
    for (name, schema) in generator.take_definitions(true) {
        schemas[name] = schema;
    }
    schemas["Registration"]["examples"] = json!([{
        "name": "billing", "version": "1.0", "owner": "accounts", "capabilities": ["read"], "tools": {"read_*": "it"},
    }]);
}

/// One type reads the events of both routes. A reported one has a `seq`, and may be of two more types.
fn split_events(schemas: &mut Value) {
    let mut told = schemas["NewEvent"]["oneOf"].as_array().cloned().unwrap_or_default();
    told.iter_mut().for_each(|event| event["additionalProperties"] = false.into());
    let numbered = told.iter().cloned().map(|mut event| {
        event["properties"]["seq"] =
            json!({"type": "integer", "minimum": 0, "description": "Its number in the stream."});
        event["required"].as_array_mut().into_iter().for_each(|keys| keys.push("seq".into()));
        event
    });
    schemas["ReportedEvent"] = json!({"oneOf": numbered.collect::<Value>()});
    told.retain(|event| {
        NewEvent::ONLY_REPORTED.iter().all(|kind| event["properties"]["type"]["enum"][0] != *kind)
    });
    schemas["NewEvent"]["oneOf"] = told.into();
}

fn add_errors(operation: &mut Value) {
    let (needs_token, has_body) =
        (operation.get("security").is_none(), operation.get("requestBody").is_some());
    let common = [
        ("400", needs_token, "The request cannot be read. Nothing was changed"),
        ("401", needs_token, "The token is missing, unknown, expired or revoked"),
        ("403", true, "The route is not for this kind of token, or the Host or Origin is not this server"),
        ("413", has_body, "The body is too large"),
        ("415", has_body, "The body's type or encoding is not taken"),
        ("503", true, "The server is too busy, or cannot write. Send it again"),
    ];
    let responses = &mut operation["responses"];
    for (status, _, description) in common.into_iter().filter(|(_, applies, _)| *applies) {
        responses[status] = json!({"description": description});
    }
    let also_protobuf = responses["200"]["content"].get(otlp::PROTOBUF).is_some();
    for error in members(responses).filter(|response| response.get("content").is_none()) {
        error["content"] = json!({"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}});
        if also_protobuf {
            error["content"][otlp::PROTOBUF] = json!({});
        }
    }
}

fn members(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(|object| object.values_mut())
}
