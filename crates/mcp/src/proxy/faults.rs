//! Faults put between an agent and real tools on purpose, to see how it copes.

use indexmap::IndexMap;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tiltyard_faults::{FaultPlan, FaultType, Injector, Strike};
use tiltyard_input::suggest;
use tiltyard_live::Session;
use tiltyard_trace::{Changes, ToolCall, ToolResult, ToolSpec, covers};

use super::reading::STRUCTURED;
use crate::client::{is_error, text_of};
use crate::log;
use crate::wire::{Answer, Object, object, set_meta, take_meta};

/// Past this many the oldest is forgotten, and its counts begin again.
const MOST_TRACES: usize = 10_000;
const RELATED_TASK: &str = "io.modelcontextprotocol/related-task";

pub struct Faults {
    plan: FaultPlan,
    /// One for each trace, so that neither another agent nor connecting again moves an agent's faults.
    injectors: Mutex<IndexMap<String, Injector>>,
}

impl Faults {
    pub fn new(plan: FaultPlan) -> Self {
        Self { plan, injectors: Mutex::default() }
    }

    /// Ask once for each call that the guard has cleared.
    pub(super) fn strike(&self, session: &Session, call: &ToolCall) -> Option<Strike> {
        let mut injectors = self.injectors.lock();
        if injectors.len() > MOST_TRACES {
            injectors.shift_remove_index(0);
        }
        let injector = injectors.entry(session.id().to_string()).or_insert_with(|| self.plan.injector());
        let strike = injector.on_call(&call.tool, &call.args)?;
        log(format!("fault: `{}` strikes a call to {:?}", self.plan.name_of(&strike), call.tool));
        Some(strike)
    }

    /// Whether a result of this tool may pass for a success and yet miss its output schema. A client that
    /// knew the schema would throw such a result away, and its agent would never meet the fault.
    pub(super) fn may_reshape(&self, tool: &str) -> bool {
        self.plan.faults.iter().any(|(_, fault)| {
            let is_an_error = fault.kind.refuses() || fault.kind == FaultType::FalseFailure;
            !is_an_error && fault.tool.as_ref().is_none_or(|name| covers(name, tool))
        })
    }

    /// A misspelt name would otherwise pass for an agent that copes.
    pub(super) fn warn_of_misses(&self, tools: &[ToolSpec]) {
        for (name, fault) in &self.plan.faults {
            let Some(wanted) = &fault.tool else { continue };
            if !tools.iter().any(|tool| covers(wanted, &tool.name)) {
                let fix = suggest(wanted, tools.iter().map(|tool| &*tool.name));
                log(format!("warning: the fault `{name}` names `{wanted}`, which no server has; {fix}"));
            }
        }
    }
}

/// The whole answer to a call that is not to run.
pub fn instead(session: &Session, call_id: &str, strike: &Strike) -> Option<Object> {
    let result = strike.instead()?;
    session.inject(call_id, strike.record(false, Changes::new()), None);
    Some(as_fields(&result))
}

/// A real error goes through as it is.
pub fn spoil_answer(session: &Session, call_id: &str, strike: &Strike, answer: &mut Answer) {
    match answer {
        Ok(result) => spoil(session, call_id, strike, Some(result)),
        Err(_) => spoil(session, call_id, strike, None),
    }
}

/// The result is made anew from the spoilt text, so that no other part of it can give the truth away.
/// There is none when the server answered with an error of the protocol's.
pub fn spoil(session: &Session, call_id: &str, strike: &Strike, result: Option<&mut Object>) {
    let Some(result) = result.filter(|result| !is_error(result)) else {
        return session.inject(call_id, strike.record(false, Changes::new()), None);
    };
    let real = text_of(result);
    let spoilt = strike.spoil_result(ToolResult { content: real.clone(), is_error: false });
    let mut fields = as_fields(&spoilt);
    let structured = result.get(STRUCTURED).filter(|_| !spoilt.is_error);
    let structured = structured.and_then(|structured| restructured(structured, &real, &spoilt.content));
    fields.extend(structured.map(|structured| (STRUCTURED.to_owned(), structured)));
    fields.extend(result.shift_remove_entry("resultType"));
    take_meta(result, RELATED_TASK).into_iter().for_each(|task| set_meta(&mut fields, RELATED_TASK, task));
    *result = fields;
    session.inject(call_id, strike.record(true, Changes::new()), Some(real));
}

/// Where structured content only repeated the real text, perhaps in one field, it repeats the spoilt one.
fn restructured(structured: &Value, real: &str, spoilt: &str) -> Option<Value> {
    let likewise = |copy: &Value| match real.parse::<Value>() {
        _ if copy == real => Some(Value::from(spoilt)),
        Ok(parsed) if parsed == *copy => spoilt.parse().ok(),
        _ => None,
    };
    likewise(structured).or_else(|| {
        let (key, copy) = structured.as_object().filter(|fields| fields.len() == 1)?.iter().next()?;
        Some(json!({key: likewise(copy)?}))
    })
}

fn as_fields(result: &ToolResult) -> Object {
    object(json!({"content": [{"type": "text", "text": result.content}], "isError": result.is_error}))
}
