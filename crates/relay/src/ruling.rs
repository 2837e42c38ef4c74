//! Putting one reply's calls to the guard, and parting those that may run from those that may not.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};
use tiltyard_import::read_call;
use tiltyard_live::{Outcome, Session};
use tiltyard_trace::{BrokenCall, Call, Quirk, ToolCall, Turn, Usage};

use crate::apis::{Arguments, Shape};
use crate::conversation::serial;
use crate::fault::Fault;
use crate::history::turn_in;
use crate::json::{list, set, text};
use crate::request::Request;

pub const MOST_CALLS: usize = 1000;

pub struct Ruled {
    /// For the client: it has only the calls that may run, exactly as they are to run.
    pub reply: Value,
    pub text: String,
    pub cleared: Vec<ToolCall>,
    /// For the model: its reply with all its calls, the ids of those, and the results of those that were stopped.
    pub said: Vec<Value>,
    pub order: Vec<String>,
    pub refusals: Vec<Value>,
    /// For the agent's user: each stopped call's tool, and why, without the advice that is meant for the model.
    pub reasons: Vec<(String, String)>,
}

/// A call in a reply.
struct Written {
    at: usize,
    shape: Shape,
    /// As JSON text.
    arguments: String,
}

pub fn rule(
    request: &Request,
    session: &Session,
    mut reply: Value,
    took: Duration,
    cancelled: &AtomicBool,
) -> Result<Ruled, Fault> {
    let (api, place) = (request.api, request.api.layout().parts);
    let mut parts = reply.pointer(place).map(list).unwrap_or_default().to_vec();
    let (turn, written) = read_turn(request, session, &reply, &mut parts, took)?;
    // Another request of this trace may have offered others since.
    session.offer(request.tools.clone());
    let rulings = session.check(turn.clone(), cancelled);

    let (mut cleared, mut refusals, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
    let (mut stopped, mut is_changed) = (HashSet::new(), false);
    for ((ruling, call), written) in rulings.into_iter().zip(&turn.calls).zip(&written) {
        let part = &mut parts[written.at];
        let (tool, args) = match call {
            Call::Whole(call) => (&call.tool, Some(&call.args)),
            Call::Broken(call) => (&call.tool, None),
        };
        match ruling.outcome {
            Outcome::Run(call) => {
                let is_same = args == Some(&call.args);
                is_changed |= !is_same;
                written.write(
                    part,
                    &if is_same { written.arguments.clone() } else { json!(call.args).to_string() },
                );
                cleared.push(call);
            }
            Outcome::Held { text, .. } | Outcome::Refused(text) => {
                // Servers reject a conversation that has a broken call in it.
                written.write(part, args.map_or("{}", |_| &written.arguments));
                refusals.push(api.refusal(part, &text));
                let why = match ruling.verdict.and_then(|verdict| verdict.way_forward) {
                    Some(advice) if !advice.is_empty() => text.replacen(&format!(" {advice}"), "", 1),
                    _ => text,
                };
                reasons.push((tool.clone(), why));
                stopped.insert(written.at);
            }
        }
    }
    let put = |reply: &mut Value, parts: Vec<Value>| {
        if let Some(place) = reply.pointer_mut(place).filter(|place| place.is_array()) {
            *place = parts.into();
        }
    };
    put(&mut reply, parts.clone());
    let said = api.said(&reply, &request.body);
    put(
        &mut reply,
        parts.into_iter().enumerate().filter(|(at, _)| !stopped.contains(at)).map(|(_, part)| part).collect(),
    );
    // Its tokens would spell out what was taken away.
    if let Some(logprobs) =
        reply.pointer_mut("/choices/0/logprobs").filter(|_| is_changed || !stopped.is_empty())
    {
        *logprobs = Value::Null;
    }
    let order = turn.calls.iter().map(|call| call.id().to_owned()).collect();
    Ok(Ruled { reply, text: turn.text, cleared, said, order, refusals, reasons })
}

/// Gives a new id, among the `parts`, to each call whose own would not tell it from another.
fn read_turn(
    request: &Request,
    session: &Session,
    reply: &Value,
    parts: &mut [Value],
    took: Duration,
) -> Result<(Turn, Vec<Written>), Fault> {
    let api = request.api;
    api.vet_reply(reply).map_err(Fault::unreadable)?;
    let find = |(at, part)| Some(Written::new(at, api.shape(part)?, part));
    let written: Vec<Written> = parts.iter().enumerate().filter_map(find).collect();
    if written.len() > MOST_CALLS {
        return Err(Fault::unreadable(format!("it has more than {MOST_CALLS} calls")));
    }
    // The reader of recordings knows every place where a provider puts calls.
    let Turn { text: words, calls: found, .. } = turn_in(&api.said(reply, &Value::Null))?;
    if found.len() != written.len() {
        return Err(Fault::unreadable("it has a call where none belongs"));
    }
    let mut turn = Turn { text: words, usage: usage(&reply["usage"], took), ..Turn::default() };
    let (is_cut_short, count, mut ids) = (api.is_cut_short(reply), parts.len(), HashSet::new());
    turn.quirks.extend(is_cut_short.then_some(Quirk::CutShort));
    for call in &written {
        let part = &mut parts[call.at];
        let mut id = text(part, call.shape.id).to_owned();
        if id.is_empty() || session.is_running(&id) || !ids.insert(id.clone()) {
            id = format!("call_{}", serial()?);
            set(part, call.shape.id, id.clone());
            if !turn.quirks.contains(&Quirk::IdReplaced) {
                turn.quirks.push(Quirk::IdReplaced);
            }
        }
        let tool = call.tool(part);
        // What there is of it may be valid JSON all the same.
        turn.calls.push(if is_cut_short && call.at + 1 == count {
            let why = "the reply was cut short in the middle of it".to_owned();
            Call::Broken(BrokenCall { id, tool, raw: call.arguments.clone(), why })
        } else {
            read_call(id, tool, &call.arguments)
        });
    }
    Ok((turn, written))
}

fn usage(usage: &Value, took: Duration) -> Option<Usage> {
    let sum = |keys: &[&str]| keys.iter().filter_map(|key| usage[key].as_u64()).fold(0, u64::saturating_add);
    let cached = sum(&["cache_read_input_tokens", "cache_creation_input_tokens"]);
    usage.is_object().then(|| Usage {
        input_tokens: usage["prompt_tokens"]
            .as_u64()
            .unwrap_or(sum(&["input_tokens"]).saturating_add(cached)),
        output_tokens: usage["completion_tokens"].as_u64().unwrap_or(sum(&["output_tokens"])),
        duration_ms: took.as_millis().try_into().unwrap_or(u64::MAX),
        cost: 0.0,
    })
}

impl Written {
    fn new(at: usize, shape: Shape, part: &Value) -> Self {
        let holder = part.pointer(shape.holder).unwrap_or(&Value::Null);
        let arguments = match (shape.arguments, &holder["arguments"], &holder["input"]) {
            (Arguments::FreeText, _, Value::String(input)) => json!({"input": input}).to_string(),
            (Arguments::FreeText, ..) => "null".to_owned(),
            (Arguments::Quoted, given, _) | (Arguments::Object, _, given) => match given {
                Value::String(text) if !text.trim().is_empty() => text.clone(),
                Value::String(_) | Value::Null => "{}".to_owned(),
                other => other.to_string(),
            },
        };
        Self { at, shape, arguments }
    }

    /// Two namespaces may each have a tool of the same name.
    fn tool(&self, part: &Value) -> String {
        let name = part.pointer(self.shape.holder).map_or("", |holder| text(holder, "name"));
        match ["namespace", "toolset_name"].iter().map(|key| text(part, key)).find(|group| !group.is_empty())
        {
            Some(group) if !name.is_empty() => format!("{group}.{name}"),
            _ => name.to_owned(),
        }
    }

    /// `arguments` is a JSON object.
    fn write(&self, part: &mut Value, arguments: &str) {
        if part["type"].is_null() {
            set(part, "type", "function");
        }
        let Some(holder) = part.pointer_mut(self.shape.holder) else { return };
        if text(holder, "name").is_empty() {
            set(holder, "name", "unnamed");
        }
        let parsed = || serde_json::from_str::<Value>(arguments).unwrap_or_default();
        match self.shape.arguments {
            Arguments::Quoted => set(holder, "arguments", arguments),
            Arguments::Object => set(holder, "input", parsed()),
            Arguments::FreeText => set(holder, "input", text(&parsed(), "input")),
        }
    }
}
