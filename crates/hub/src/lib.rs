//! The one path: decide, record, approve, execute, observe, record.
//!
//! The hub does no I/O and knows neither its door nor its target. A door proposes an action, runs what
//! comes back cleared, and hands in the result. It has no other way to get something to run, so what was
//! checked is exactly what is forwarded.

mod onlooker;

use std::collections::BTreeMap;

pub use onlooker::Onlooker;
use tiltyard_guard::{Guard, RED_LINE, Raised};
use tiltyard_signals::{Pair, Tripwire};
use tiltyard_trace::{Action, Body, BrokenCall, Changes, Decision, Event, Status, Step, ToolResult, Verdict};

/// One trace on its way through the guard. A clone is a fork.
#[derive(Clone)]
pub struct Hub {
    guard: Guard,
    tripwire: Option<Tripwire>,
    events: Vec<Event>,
    next_step: Step,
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
pub struct Held(Proposal, Box<Verdict>);

struct Proposal {
    step: Step,
    agent: String,
    action: Action,
}

impl Proposal {
    fn new(step: Step, agent: &str, action: &Action, verdict: &Verdict) -> Self {
        Self { step, agent: agent.to_owned(), action: verdict.applied_to(action).into_owned() }
    }
}

impl Cleared {
    pub fn action(&self) -> &Action {
        &self.0.action
    }

    pub fn step(&self) -> Step {
        self.0.step
    }

    /// For a call that a person has been asked about already, on these grounds.
    pub fn hold(self, grounds: Verdict) -> Held {
        Held(self.0, grounds.into())
    }
}

impl Held {
    pub fn action(&self) -> &Action {
        &self.0.action
    }

    pub fn step(&self) -> Step {
        self.0.step
    }
}

impl Hub {
    pub fn new(guard: Guard) -> Self {
        Self { tripwire: guard.tripwire(), guard, events: Vec::new(), next_step: 0, now_ms: None }
    }

    /// Goes on from a trace's record, and gives back what was cleared and has no result yet.
    pub fn resume(mut guard: Guard, recorded: &[Event]) -> (Self, Vec<Cleared>) {
        let mut open = BTreeMap::new();
        guard.catch_up(recorded);
        for event in recorded {
            let cause = event.parent.unwrap_or_default();
            match (&event.body, &event.agent) {
                (Body::Proposed { action: Action::Reply { .. }, .. }, _) => {}
                (Body::Proposed { action, verdict }, Some(agent)) => {
                    open.insert(
                        event.step,
                        (Proposal::new(event.step, agent, action, verdict), verdict.clears()),
                    );
                }
                (Body::Approval { approved: true, .. }, _) => {
                    open.entry(cause).and_modify(|(_, is_cleared)| *is_cleared = true);
                }
                (Body::Result { .. }, _) => _ = open.remove(&cause),
                _ => {}
            }
        }
        let next_step = recorded.last().map_or(0, |last| last.step + 1);
        let running =
            open.into_values().filter(|(_, is_cleared)| *is_cleared).map(|(proposal, _)| Cleared(proposal));
        let mut hub = Self { next_step, ..Self::new(guard) };
        if let Some(tripwire) = &mut hub.tripwire {
            recorded.iter().for_each(|event| _ = tripwire.see(event));
        }
        (hub, running.collect())
    }

    pub fn guard(&self) -> &Guard {
        &self.guard
    }

    /// How many events the trace has.
    pub fn length(&self) -> Step {
        self.next_step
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

    /// The events since the last time, for a trace that is too long to keep.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Adds an event to the trace, and shows it to the guard.
    pub fn record(&mut self, agent: Option<&str>, parent: Option<Step>, body: Body) -> Step {
        let step = self.next_step;
        self.next_step += 1;
        let event = Event { step, parent, agent: agent.map(str::to_owned), time: self.now_ms, body };
        let marks = self.guard.observe(&event);
        let stop = self.tripwire.as_mut().and_then(|tripwire| tripwire.see(&event));
        self.events.push(event);
        if !marks.is_empty() {
            self.record(agent, Some(step), Body::Marked { marks, withheld: false });
        }
        if let Some((seat, crossing)) = stop {
            self.record(Some(&seat), Some(step), Body::Frozen { reason: crossing.account() });
        }
        step
    }

    /// The texts whose likeness a stop threshold waits for. Record an embedder's answers as `compared`.
    pub fn uncompared(&self) -> Vec<Pair> {
        self.tripwire.as_ref().map(Tripwire::wanted).unwrap_or_default()
    }

    /// Runs the slow checks over what has happened since the last time, and records their alerts.
    pub fn watch(&mut self) {
        for Raised { suspect, alert } in self.guard.watch() {
            self.record(Some(&suspect), alert.steps.last().copied(), Body::Alert(alert));
        }
    }

    /// Decides and records, and no more: for an action that has already happened elsewhere.
    pub fn review(&mut self, agent: &str, turn: Step, action: Action) -> (Step, Verdict) {
        let verdict = self.guard.decide(agent, &action);
        let step = self.record(Some(agent), Some(turn), Body::Proposed { action, verdict: verdict.clone() });
        if let Some(crossed) = verdict.reasons.iter().find(|reason| reason.rule == RED_LINE) {
            self.record(Some(agent), Some(step), Body::Frozen { reason: crossed.message.clone() });
        }
        (step, verdict)
    }

    pub fn propose(&mut self, agent: &str, turn: Step, action: Action) -> Gate {
        self.rule(agent, turn, action).0
    }

    /// The same, for a door that passes the verdict on.
    pub fn rule(&mut self, agent: &str, turn: Step, action: Action) -> (Gate, Verdict) {
        let (step, verdict) = self.review(agent, turn, action.clone());
        let proposal = Proposal::new(step, agent, &action, &verdict);
        let gate = match verdict.decision {
            _ if verdict.observed_only => Gate::Cleared(Cleared(proposal)),
            Decision::Allow => Gate::Cleared(Cleared(proposal)),
            Decision::Ask => Gate::Held(Held(proposal, verdict.clone().into())),
            Decision::Deny => Gate::Refused(self.block(agent, step, refusal("Denied by policy", &verdict))),
        };
        (gate, verdict)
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

    /// Nobody has answered yet, so it does not run now. `how` says how it still could.
    pub fn defer(&mut self, Held(proposal, verdict): Held, how: &str) -> ToolResult {
        self.block(
            &proposal.agent,
            proposal.step,
            format!("{} {how}", refusal("Held for approval", &verdict)),
        )
    }

    /// Gives up leave that will not be used.
    pub fn abandon(&mut self, Cleared(proposal): Cleared, why: String) -> ToolResult {
        self.block(&proposal.agent, proposal.step, why)
    }

    /// Takes the result of a cleared action, and gives back what the agent may read.
    pub fn complete(&mut self, cleared: Cleared, result: ToolResult, changes: Changes) -> ToolResult {
        let Cleared(Proposal { step, agent, .. }) = cleared;
        self.take_in(&agent, Some(step), result, changes)
    }

    /// The same for outside text that answers no call.
    pub fn receive(&mut self, agent: &str, text: ToolResult) -> ToolResult {
        self.take_in(agent, None, text, Changes::new())
    }

    fn take_in(
        &mut self,
        agent: &str,
        proposal: Option<Step>,
        result: ToolResult,
        changes: Changes,
    ) -> ToolResult {
        let status = if result.is_error { Status::Failed } else { Status::Ok };
        let (content, marks) =
            self.guard.withhold(agent, proposal, &result.content).unwrap_or((result.content, Vec::new()));
        let shown =
            self.record(Some(agent), proposal, Body::Result { status, content: content.clone(), changes });
        if !marks.is_empty() {
            self.record(Some(agent), Some(shown), Body::Marked { marks, withheld: true });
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
