//! From what an agent proposes to what its door is to do.

use std::sync::atomic::{AtomicBool, Ordering};

use tiltyard_hub::{Cleared, Gate};
use tiltyard_trace::{
    Action, Body, BrokenCall, Call, Changes, Choice, Status, ToolCall, ToolResult, Turn, Verdict,
};

use super::held::Passed;
use super::{Outcome, Ruling, Session, Trace, call_of};

const CANCELLED: &str = "Not run: the call was cancelled.";

impl Session {
    /// Rules on each call of a turn, in order. A turn with no calls is a reply to the user, and is only recorded.
    /// Call ids must differ among the calls that are running. Once `cancelled` is set, no call is let through.
    pub fn check(&self, turn: Turn, cancelled: &AtomicBool) -> Vec<Ruling> {
        self.check_chosen(None, turn, cancelled)
    }

    /// The same, with a choice that bears on this turn and on no other that is made at the same time.
    pub fn check_chosen(&self, choice: Option<Choice>, turn: Turn, cancelled: &AtomicBool) -> Vec<Ruling> {
        // The agent wrote all of a turn's calls before it saw any result, so they are all decided first.
        let gates: Vec<(Gate, Option<Verdict>)> = self.with(|trace| {
            self.hold(trace);
            let hub = &mut trace.hub;
            if let Some(choice) = choice {
                hub.record(Some(&self.agent), None, Body::Chose(choice));
            }
            let step = hub.record(Some(&self.agent), None, Body::Turn(turn.clone()));
            if turn.calls.is_empty() {
                hub.review(&self.agent, step, Action::Reply { text: turn.text });
            }
            let decide = |call| match call {
                Call::Whole(call) => {
                    let (gate, verdict) = hub.rule(&self.agent, step, Action::ToolCall(call));
                    (gate, Some(verdict))
                }
                Call::Broken(call) => (Gate::Refused(hub.refuse_unreadable(&self.agent, step, &call)), None),
            };
            turn.calls.into_iter().map(decide).collect()
        });
        self.rule_on(gates, cancelled)
    }

    /// The same for a message to another agent. It needs no `complete`: `Run` holds its `receiver` and `body`.
    pub fn check_message(&self, receiver: String, body: String, cancelled: &AtomicBool) -> Ruling {
        let (gate, verdict) = self.with(|trace| {
            self.hold(trace);
            let hub = &mut trace.hub;
            let turn = hub.record(Some(&self.agent), None, Body::Turn(Turn::default()));
            hub.rule(&self.agent, turn, Action::SendMessage { receiver, body })
        });
        only(self.rule_on(vec![(gate, Some(verdict))], cancelled))
    }

    fn rule_on(&self, gates: Vec<(Gate, Option<Verdict>)>, cancelled: &AtomicBool) -> Vec<Ruling> {
        let cleared = self.clear(gates, cancelled);
        self.with(|trace| {
            let rule = |(passed, verdict): (Passed, _)| {
                let outcome =
                    passed.map_or_else(|outcome| outcome, |cleared| trace.start(&self.agent, cleared));
                Ruling { verdict, outcome }
            };
            cleared.into_iter().map(rule).collect()
        })
    }

    pub(super) fn pass_one(
        &self,
        gate: Gate,
        verdict: Verdict,
        cancelled: &AtomicBool,
    ) -> (Passed, Option<Verdict>) {
        let cleared = self.clear(vec![(gate, Some(verdict))], cancelled).pop();
        cleared.unwrap_or_else(|| (Err(Outcome::Refused(CANCELLED.to_owned())), None))
    }

    /// What is still cleared after this has any approval that it needs, and is on disk if it has a side effect.
    fn clear(
        &self,
        gates: Vec<(Gate, Option<Verdict>)>,
        cancelled: &AtomicBool,
    ) -> Vec<(Passed, Option<Verdict>)> {
        let passed = self.pass(gates, cancelled);
        let is_cleared = |(passed, _): &(Passed, _)| passed.is_ok();
        // With replicas, the trace's next request may go to another, which knows only what is on disk.
        let is_shared = self.shared.state.is_shared;
        let must_be_on_disk = self.shared.recorder.is_failing()
            || self.feed.is_lost()
            || self.with(|trace| {
                let mut cleared = passed.iter().filter_map(|(passed, _)| passed.as_ref().ok());
                cleared.any(|cleared| trace.hub.guard().has_side_effect(&self.agent, cleared.action()))
            });
        let unrecorded = (is_shared || must_be_on_disk && passed.iter().any(is_cleared))
            .then(|| self.commit().err())
            .flatten();
        let obstacle = unrecorded
            .map(|problem| {
                format!("Not run, because it cannot be recorded: {}. Tell your user.", problem.cause)
            })
            .or_else(|| cancelled.load(Ordering::Relaxed).then(|| CANCELLED.to_owned()));
        let Some(why) = obstacle else { return passed };
        let stop = |cleared| {
            Err(Outcome::Refused(self.with(|trace| trace.hub.abandon(cleared, why.clone())).content))
        };
        passed.into_iter().map(|(passed, verdict)| (passed.and_then(stop), verdict)).collect()
    }

    /// The same for a door that sees one call at a time.
    pub fn check_one(&self, call: Call, cancelled: &AtomicBool) -> Ruling {
        only(self.check(Turn { calls: vec![call], ..Turn::default() }, cancelled))
    }

    /// Records a call that the door itself turns away, and gives what to tell the agent.
    pub fn turn_away(&self, call: BrokenCall) -> String {
        let (agent, content) =
            (Some(&*self.agent), format!("Your call to {} was not run: {}.", call.tool, call.why));
        self.with(|Trace { hub, .. }| {
            let turn = Turn { calls: vec![Call::Broken(call.clone())], ..Turn::default() };
            let turn = hub.record(agent, None, Body::Turn(turn));
            let step = hub.record(agent, Some(turn), Body::Unjudged(call));
            let blocked =
                Body::Result { status: Status::Blocked, content: content.clone(), changes: Changes::new() };
            hub.record(agent, Some(step), blocked);
        });
        content
    }
}

impl Trace {
    fn start(&mut self, agent: &str, cleared: Cleared) -> Outcome {
        if let Some(call) = call_of(&cleared).cloned() {
            self.members.of(agent).running.insert(call.id.clone(), cleared);
            return Outcome::Run(call);
        }
        let (tool, args) = cleared.action().as_call().unwrap_or_default();
        let message = ToolCall { id: String::new(), tool: tool.to_owned(), args: args.into_owned() };
        self.hub.complete(
            cleared,
            ToolResult { content: "Cleared to send.".to_owned(), is_error: false },
            Changes::new(),
        );
        Outcome::Run(message)
    }
}

fn only(mut rulings: Vec<Ruling>) -> Ruling {
    rulings.pop().unwrap_or_else(|| Ruling { verdict: None, outcome: Outcome::Refused(CANCELLED.to_owned()) })
}
