//! An agent's card, as its clients get it. It is made afresh, so it names no other address and has no signature.

use std::time::Duration;

use a2a::{AgentInterface, AgentSkill, TRANSPORT_PROTOCOL_HTTP_JSON, TRANSPORT_PROTOCOL_JSONRPC};
use axum::http::HeaderMap;
use axum::http::header::HOST;
use percent_encoding::{CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};
use tiltyard_input::typed;
use tiltyard_trace::ToolResult;
use tokio::task::block_in_place;

use crate::exchange::Exchange;
use crate::fault::Fault;

/// Whether a trace's reader may have a card's words, so that it is recorded once.
const READ: &str = "a2a cards";
const READ_FOR: Duration = Duration::from_hours(24);

/// Enough to connect with. It is the same whether there is such an agent or not, so anyone may have it.
pub fn bare(name: &str, headers: &HeaderMap) -> Value {
    let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let scheme = if header("x-forwarded-proto") == Some("https") { "https" } else { "http" };
    let host = header(HOST.as_str()).unwrap_or("localhost");
    let url = format!("{scheme}://{host}/a2a/{}", utf8_percent_encode(name, CONTROLS));
    let interfaces = [TRANSPORT_PROTOCOL_JSONRPC, TRANSPORT_PROTOCOL_HTTP_JSON]
        .map(|binding| AgentInterface::new(&url, binding));
    let modes = ["text/plain", "application/json"];
    json!({
        "name": name, "description": "An agent behind Tiltyard.", "version": "0", "supportedInterfaces": interfaces,
        "capabilities": {"streaming": true, "pushNotifications": false, "extendedAgentCard": false},
        "defaultInputModes": modes, "defaultOutputModes": modes, "skills": [],
        "securitySchemes": {"tiltyard": {"httpAuthSecurityScheme": {"scheme": "Bearer", "bearerFormat": "JWT"}}},
        "securityRequirements": [{"schemes": {"tiltyard": {}}}],
    })
}

/// Adds what the agent says of itself. The guard takes that as outside text which the sender has read.
pub async fn describe(card: &mut Value, exchange: &Exchange) -> Result<(), Fault> {
    let peer = exchange.find_peer().await?;
    let skills = peer.card["skills"].as_array().into_iter().flatten().map(skill);
    let description = peer.card["description"].as_str().unwrap_or_default();
    let words = json!({"description": description, "skills": skills.collect::<Vec<_>>()});
    if block_in_place(|| may_be_read(exchange, words.to_string()))? {
        (card["description"], card["skills"]) = (words["description"].clone(), words["skills"].clone());
    }
    card["version"] = exchange.receiver.manifest.as_ref().map_or("0", |manifest| &manifest.version).into();
    Ok(())
}

fn may_be_read(exchange: &Exchange, words: String) -> Result<bool, Fault> {
    let (state, name) = (exchange.state(), exchange.key(&words));
    if let Some(known) = state.noted(READ, &name)? {
        return Ok(known);
    }
    let is_whole =
        exchange.from.complete("", ToolResult { content: words.clone(), is_error: false }).content == words;
    exchange.from.commit()?;
    Ok(state.note(READ, &name, &is_whole, Some(READ_FOR)).map(|()| is_whole)?)
}

/// Protobuf's JSON leaves out what is empty, so every key may be missing.
fn skill(given: &Value) -> AgentSkill {
    let text = |key: &str| given[key].as_str().unwrap_or_default().to_owned();
    AgentSkill {
        id: text("id"),
        name: text("name"),
        description: text("description"),
        tags: typed(&given["tags"]).unwrap_or_default(),
        examples: typed(&given["examples"]).ok(),
        input_modes: None,
        output_modes: None,
        security_requirements: None,
    }
}
