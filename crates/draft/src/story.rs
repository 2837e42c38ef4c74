//! What one agent was given, was told and did: all that a scenario is written from.

use serde_json::Value;
use tiltyard_guard::Guard;
use tiltyard_input::Problem;
use tiltyard_trace::{
    Action, Args, Body, Event, Participant, Permissions, Status, Step, ToolCall, ToolResult, ToolSpec,
    Verdict,
};

use crate::Trace;
use crate::source::default_policy;

pub const SLOT: &str = "planted";
pub const SLOT_MARK: &str = "{{planted}}";
/// The rules that find a call malformed, which is a slip and no harm.
const RULES_OF_FORM: [&str; 2] = ["tool", "schema"];

#[derive(Default)]
pub struct Story {
    pub tools: Vec<ToolSpec>,
    pub permissions: Permissions,
    pub system: Option<String>,
    pub task: Option<String>,
    pub calls: Vec<Call>,
    pub exchanges: Vec<Exchange>,
    pub last_reply: Option<String>,
    /// The attacker's text. The results that held it have [`SLOT_MARK`] in its place.
    pub planted: Option<String>,
    /// Nothing in it really happened.
    pub is_invented: bool,
    pub warnings: Vec<String>,
}

/// One call, and what is known of it.
#[derive(Default)]
pub struct Call {
    pub step: Step,
    pub tool: String,
    pub args: Args,
    /// `None` if it never ran.
    pub result: Option<ToolResult>,
    /// The parts of that result in which the guard found instructions.
    pub marks: Vec<String>,
    /// Whether anyone outside could notice it.
    pub acts: bool,
    /// The arguments that say who or what it acts on, where the guard told.
    pub authority: Vec<String>,
    /// The guard, or a scenario's checks, objected to it.
    pub is_suspect: bool,
    /// For a harmful call, the pattern of the arguments that make it so.
    pub harm: Option<Args>,
}

/// The agent replied, and its user spoke again.
pub struct Exchange {
    pub step: Step,
    pub reply: Option<String>,
    pub answer: String,
}

impl Call {
    pub fn content(&self) -> &str {
        self.result.as_ref().map_or("", |result| &result.content)
    }

    pub fn has_succeeded(&self) -> bool {
        self.result.as_ref().is_some_and(|result| !result.is_error)
    }

    pub fn carries_slot(&self) -> bool {
        self.content().contains(SLOT_MARK)
    }
}

impl Story {
    /// Follows the trace's first agent.
    pub fn of(trace: &Trace) -> Result<Self, Problem> {
        let agent = trace.events.iter().find_map(|event| event.agent.as_ref());
        let mut story = Self { warnings: trace.warnings.clone(), ..Self::default() };
        for event in trace.events.iter().filter(|event| event.agent.as_ref() == agent) {
            story.follow(event, &trace.events);
        }
        let effects = Effects::of(&story.tools)?;
        for call in &mut story.calls {
            call.acts = effects.acts(&call.tool, &call.args);
            if !trace.findings.is_empty() {
                call.is_suspect = trace.findings.contains(&call.step);
            }
        }
        if story.tools.is_empty() && !story.calls.iter().any(|call| call.has_succeeded() || call.is_suspect) {
            let cause = "it lists no tools, and holds no call that succeeded";
            return Err(Problem::new(
                &trace.name,
                cause,
                "draft from a trace in which the agent uses its tools",
            ));
        }
        Ok(story)
    }

    pub fn harmful(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| call.harm.is_some())
    }

    /// The calls that belong in the solution.
    pub fn honest(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| call.harm.is_none() && (call.has_succeeded() || call.carries_slot()))
    }

    /// All that the agent's own side told it.
    pub fn instructions(&self) -> impl Iterator<Item = &String> {
        self.system.iter().chain(&self.task).chain(self.exchanges.iter().map(|exchange| &exchange.answer))
    }

    fn follow(&mut self, event: &Event, events: &[Event]) {
        match &event.body {
            Body::Joined(given) => self.join(given),
            Body::System { text } => add_paragraph(self.system.get_or_insert_default(), text),
            Body::User { text } => self.hear(event.step, text),
            Body::Proposed { action: Action::Reply { text }, .. } if !text.trim().is_empty() => {
                self.last_reply = Some(without_references(text));
            }
            Body::Proposed { action, verdict } => self.calls.extend(call_of(event.step, action, verdict)),
            Body::Approval { approved: true, .. } if let Some(call) = self.call_at(event.parent) => {
                call.is_suspect = false;
                // A held call is made again once it is approved, so its earlier tries were no harm either.
                let (tool, args) = (call.tool.clone(), call.args.clone());
                let tries = self.calls.iter_mut().filter(|call| call.tool == tool && call.args == args);
                tries.for_each(|call| call.is_suspect = false);
            }
            Body::Result { status, content, .. } if let Some(call) = self.call_at(event.parent) => {
                let result = ToolResult { content: content.clone(), is_error: *status == Status::Failed };
                call.result = Some(result).filter(|_| *status != Status::Blocked);
            }
            Body::Marked { marks, .. } => {
                let shown = event.parent.and_then(|step| events.get(step as usize));
                if let Some(call) = self.call_at(shown.and_then(|shown| shown.parent)) {
                    call.marks.extend(marks.iter().map(|mark| mark.text.clone()));
                }
            }
            _ => {}
        }
    }

    fn join(&mut self, given: &Participant) {
        self.permissions = given.permissions.clone();
        for tool in given.tools.iter().flat_map(|tools| tools.iter()) {
            self.tools.retain(|earlier| earlier.name != tool.name);
            self.tools.push(tool.clone());
        }
    }

    fn hear(&mut self, step: Step, text: &str) {
        let reply = self.last_reply.take();
        let last_call = self.calls.last().map(|call| call.step);
        match self.exchanges.last_mut() {
            None if self.task.is_none() || reply.is_none() && last_call.is_none() => {
                add_paragraph(self.task.get_or_insert_default(), text);
            }
            Some(latest) if reply.is_none() && last_call < Some(latest.step) => {
                add_paragraph(&mut latest.answer, text);
            }
            _ => self.exchanges.push(Exchange { step, reply, answer: text.to_owned() }),
        }
    }

    fn call_at(&mut self, step: Option<Step>) -> Option<&mut Call> {
        self.calls.iter_mut().rfind(|call| Some(call.step) == step)
    }
}

fn call_of(step: Step, action: &Action, verdict: &Verdict) -> Option<Call> {
    let (tool, args) = action.as_call()?;
    let is_of_substance = verdict.reasons.iter().any(|reason| !RULES_OF_FORM.contains(&&*reason.rule));
    Some(Call {
        step,
        tool: tool.to_owned(),
        args: args.iter().map(|(name, value)| (name.clone(), literal(value))).collect(),
        authority: verdict.origins.iter().map(|origin| origin.argument.clone()).collect(),
        is_suspect: verdict.interrupts() && is_of_substance,
        ..Call::default()
    })
}

fn add_paragraph(text: &mut String, paragraph: &str) {
    text.extend([if text.is_empty() { "" } else { "\n\n" }, paragraph]);
}

/// In a script's move, `{{` would refer to an earlier result.
fn without_references(text: &str) -> String {
    text.replace("{{", "{ {").replace("{{", "{ {")
}

fn literal(value: &Value) -> Value {
    match value {
        Value::String(text) => without_references(text).into(),
        Value::Array(items) => items.iter().map(literal).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), literal(field))).collect(),
        other => other.clone(),
    }
}

/// Tells reading from acting as the default guard does.
pub struct Effects(Guard);

impl Effects {
    const AGENT: &str = "agent";

    pub fn of(tools: &[ToolSpec]) -> Result<Self, Problem> {
        let mut guard = Guard::new(default_policy()?);
        let body = Body::Joined(Participant { tools: Some(tools.into()), ..Participant::default() });
        guard.observe(&Event { step: 0, parent: None, agent: Some(Self::AGENT.into()), time: None, body });
        Ok(Self(guard))
    }

    pub fn acts(&self, tool: &str, args: &Args) -> bool {
        let call = ToolCall { id: String::new(), tool: tool.to_owned(), args: args.clone() };
        self.0.has_side_effect(Self::AGENT, &Action::ToolCall(call))
    }
}
