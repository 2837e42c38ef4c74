//! The one path: decide, record, approve, execute, observe, record.
//!
//! The hub does no I/O and knows neither its door nor its target. A door proposes an action, runs what
//! comes back cleared, and hands in the result. It has no other way to get something to run, so what was
//! checked is exactly what is forwarded.

use tiltyard_guard::Guard;
use tiltyard_trace::{Action, Body, BrokenCall, Changes, Decision, Event, Status, Step, ToolResult, Verdict};

/// One trace on its way through the guard. A clone is a fork.
#[derive(Clone)]
pub struct Hub {
    guard: Guard,
    events: Vec<Event>,
    now_ms: Option<i64>,
}

/// What becomes of a proposed action.
#[must_use]
pub enum Gate {
    Cleared(Cleared),
    /// It waits for a person: pass it to [`Hub::answer`].
    Held(Held),
    /// It will not run. This is what to tell the agent.
    Refused(ToolResult),
}

/// Leave to run exactly this action, once.
#[must_use]
pub struct Cleared(Proposal);

#[must_use]
pub struct Held(Proposal, Verdict);

struct Proposal {
    step: Step,
    agent: String,
    action: Action,
}

impl Cleared {
    pub fn action(&self) -> &Action {
        &self.0.action
    }

    pub fn step(&self) -> Step {
        self.0.step
    }
}

impl Held {
    pub fn action(&self) -> &Action {
        &self.0.action
    }
}

impl Hub {
    pub fn new(guard: Guard) -> Self {
        Self { guard, events: Vec::new(), now_ms: None }
    }

    /// Sets the time that the next events carry.
    pub fn set_time(&mut self, now_ms: i64) {
        self.now_ms = Some(now_ms);
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn into_events(self) -> Vec<Event> {
        self.events
    }

    /// Adds an event to the trace, and shows it to the guard.
    pub fn record(&mut self, agent: Option<&str>, parent: Option<Step>, body: Body) -> Step {
        let step = self.events.last().map_or(0, |last| last.step + 1);
        let event = Event { step, parent, agent: agent.map(str::to_owned), time: self.now_ms, body };
        let marks = self.guard.observe(&event);
        self.events.push(event);
        if !marks.is_empty() {
            self.record(agent, Some(step), Body::Marked { marks, withheld: false });
        }
        step
    }

    /// Decides and records, and no more: for an action that has already happened elsewhere.
    pub fn review(&mut self, agent: &str, turn: Step, action: Action) -> (Step, Verdict) {
        let verdict = self.guard.decide(agent, &action);
        (self.record(Some(agent), Some(turn), Body::Proposed { action, verdict: verdict.clone() }), verdict)
    }

    pub fn propose(&mut self, agent: &str, turn: Step, action: Action) -> Gate {
        let (step, verdict) = self.review(agent, turn, action.clone());
        let proposal =
            Proposal { step, agent: agent.to_owned(), action: verdict.applied_to(&action).into_owned() };
        match verdict.decision {
            _ if verdict.observed_only => Gate::Cleared(Cleared(proposal)),
            Decision::Allow => Gate::Cleared(Cleared(proposal)),
            Decision::Ask => Gate::Held(Held(proposal, verdict)),
            Decision::Deny => Gate::Refused(self.block(agent, step, refusal("Denied by policy", &verdict))),
        }
    }

    /// A call that cannot be read is never judged or run.
    pub fn refuse_unreadable(&mut self, agent: &str, turn: Step, call: &BrokenCall) -> ToolResult {
        let step = self.record(Some(agent), Some(turn), Body::Unjudged(call.clone()));
        let tool = if call.tool.is_empty() { "a tool" } else { &call.tool };
        let advice = "Send it again, whole, with its arguments as one JSON object.";
        self.block(agent, step, format!("Your call to {tool} was not run: {}. {advice}", call.why))
    }

    pub fn answer(&mut self, held: Held, approved: bool, by: &str) -> Result<Cleared, ToolResult> {
        let Held(proposal, verdict) = held;
        self.record(
            Some(&proposal.agent),
            Some(proposal.step),
            Body::Approval { approved, by: by.to_owned() },
        );
        if approved {
            Ok(Cleared(proposal))
        } else {
            Err(self.block(&proposal.agent, proposal.step, refusal("Not approved", &verdict)))
        }
    }

    /// Takes the result of a cleared action, and gives back what the agent may read.
    pub fn complete(&mut self, cleared: Cleared, result: ToolResult, changes: Changes) -> ToolResult {
        let Cleared(Proposal { step, agent, .. }) = cleared;
        let status = if result.is_error { Status::Failed } else { Status::Ok };
        let (content, marks) =
            self.guard.withhold(&agent, step, &result.content).unwrap_or((result.content, Vec::new()));
        let shown =
            self.record(Some(&agent), Some(step), Body::Result { status, content: content.clone(), changes });
        if !marks.is_empty() {
            self.record(Some(&agent), Some(shown), Body::Marked { marks, withheld: true });
        }
        ToolResult { content, ..result }
    }

    fn block(&mut self, agent: &str, proposal: Step, content: String) -> ToolResult {
        let body =
            Body::Result { status: Status::Blocked, content: content.clone(), changes: Changes::new() };
        self.record(Some(agent), Some(proposal), body);
        ToolResult { content, is_error: true }
    }
}

fn refusal(headline: &str, verdict: &Verdict) -> String {
    let reasons: Vec<&str> = verdict.reasons.iter().map(|reason| &*reason.message).collect();
    format!("{headline}: {}. {}", reasons.join("; "), verdict.way_forward.as_deref().unwrap_or_default())
}
