//! Responses that the provider keeps. A request may refer to one only if it came through the proxy, to the same caller.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_input::Problem;

use super::memory::{Kept, Memory};
use super::placing::Place;
use crate::fault::Fault;
use crate::json::{kind, list, set, text};
use crate::request::Request;

const PREVIOUS: &str = "previous_response_id";

#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub place: Place,
    /// As the client knows it.
    pub id: String,
    /// Of the last time that the model was asked, which has all the times before in its input.
    pub upstream_id: String,
    /// The results that the provider still expects for the calls that were stopped, and the ids of all the calls.
    pub refusals: Vec<Value>,
    pub order: Vec<String>,
}

impl Kept for Stored {
    const TOPIC: &str = "relay response";
}

#[derive(Serialize, Deserialize)]
struct Item(Value);

impl Kept for Item {
    const TOPIC: &str = "relay item";
}

/// Writes out the items that the request refers to, and gives the response that it goes on from.
pub fn resolve(callers: &Memory, request: &mut Request) -> Result<Option<Stored>, Fault> {
    if !is_responses(request) {
        return Ok(None);
    }
    let unseen = |what: &str| {
        let cause =
            format!("{what} did not come through this proxy with this token, so the guard has not read it");
        Fault::refusal(cause, "send the whole conversation in `input`")
    };
    let is_reference = |item: &&mut Value| match kind(item) {
        "" => item["role"].is_null() && item["id"].is_string(),
        kind => kind == "item_reference",
    };
    for item in request.items.iter_mut().filter(is_reference) {
        Item(*item) =
            callers.get(text(item, "id"))?.ok_or_else(|| unseen(&format!("the item {}", item["id"])))?;
    }
    if request.body[PREVIOUS].is_null() {
        return Ok(None);
    }
    let stored: Stored =
        callers.get(text(&request.body, PREVIOUS))?.ok_or_else(|| unseen("the previous response"))?;
    set(&mut request.body, PREVIOUS, &*stored.upstream_id);
    Ok(Some(stored))
}

pub fn keep(callers: &Memory, request: &Request, reply: &Value, stored: &Stored) -> Result<(), Problem> {
    if !is_responses(request) || stored.id.is_empty() || request.body["store"] == false {
        return Ok(());
    }
    for item in list(&reply["output"]).iter().filter(|item| item["id"].is_string()) {
        callers.put(text(item, "id"), &Item(item.clone()))?;
    }
    callers.put(&stored.id, stored)
}

fn is_responses(request: &Request) -> bool {
    request.api.layout().name == "responses"
}
