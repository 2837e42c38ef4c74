//! A list of calls, judged whole before any of them runs.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_arena::TESTED_SEAT;
use tiltyard_guard::{Guard, Policy};
use tiltyard_input::{Document, Flaw, Problem, typed};
use tiltyard_trace::{Action, Args, Body, Event, Participant, ToolCall, ToolSpec, Verdict};

use crate::files::{at, tools_in};

pub struct CallPlan {
    /// What the user asked for.
    pub task: Option<String>,
    tools: Option<Arc<[ToolSpec]>>,
    calls: Vec<ToolCall>,
}

#[derive(Serialize)]
pub struct PlannedStep {
    /// From 1.
    pub step: usize,
    pub tool: String,
    pub args: Args,
    pub verdict: Verdict,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlanFile {
    task: Option<String>,
    tools: Option<Value>,
    calls: Vec<Value>,
}

/// Under our names, or MCP's, OpenAI's or Anthropic's. Any other key may be misspelt arguments.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenCall {
    #[serde(alias = "tool", alias = "name")]
    call: String,
    #[serde(alias = "args", alias = "arguments", alias = "input")]
    with: Option<Value>,
    #[serde(rename = "id", alias = "call_id")]
    _id: Option<Value>,
    #[serde(rename = "type")]
    _kind: Option<Value>,
}

impl CallPlan {
    /// A list of calls, or a map with `calls` and optionally `task` and `tools`.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let document = Document::read(path)?;
        let (file, list): (PlanFile, &[&str]) = match document.typed()? {
            Value::Array(calls) => (PlanFile { task: None, tools: None, calls }, &[]),
            _ => (document.typed()?, &["calls"]),
        };
        if file.calls.is_empty() {
            let fix = "list them, each like {call: send_email, with: {to: ann@acme.example}}";
            return Err(at(&document, list, Flaw::new("the plan has no calls", fix)));
        }
        let read =
            |(index, call)| read_call(index, call).map_err(|flaw| at(&document, list, flaw.within(index)));
        Ok(Self {
            calls: file.calls.iter().enumerate().map(read).collect::<Result<_, _>>()?,
            tools: file.tools.map(|tools| tools_in(&document, &["tools"], &tools)).transpose()?,
            task: file.task,
        })
    }

    pub fn check(self, policy: Arc<Policy>) -> Vec<PlannedStep> {
        let mut guard = Guard::new(policy);
        let joined = Body::Joined(Participant { tools: self.tools, ..Participant::default() });
        let agent = Some(TESTED_SEAT.to_owned());
        // Both are step 0, so that a reason's step numbers are the plan's own.
        for body in [joined].into_iter().chain(self.task.map(|text| Body::User { text })) {
            guard.observe(&Event { step: 0, parent: None, agent: agent.clone(), time: None, body });
        }
        let actions: Vec<Action> = self.calls.iter().cloned().map(Action::ToolCall).collect();
        let judged = self.calls.into_iter().zip(guard.check_plan(TESTED_SEAT, &actions));
        let step = |(step, (ToolCall { tool, args, .. }, verdict))| PlannedStep { step, tool, args, verdict };
        (1..).zip(judged).map(step).collect()
    }
}

fn read_call(index: usize, written: &Value) -> Result<ToolCall, Flaw> {
    let WrittenCall { call: tool, with, .. } = typed(written.get("function").unwrap_or(written))?;
    let args = match with {
        None => Ok(Args::new()),
        Some(Value::String(text)) => serde_json::from_str(&text),
        Some(value) => serde_json::from_value(value),
    };
    let unreadable =
        |_| Flaw::new(format!("the arguments of `{tool}` are not a map"), "write `name: value` pairs");
    Ok(ToolCall { id: format!("call-{index}"), args: args.map_err(unreadable)?, tool })
}
