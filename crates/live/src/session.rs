//! One live trace: what its agent is told, what it proposes, and what comes of that.

mod held;
mod reports;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::json;
use tiltyard_guard::Guard;
use tiltyard_hub::{Cleared, Gate, Hub, Onlooker};
use tiltyard_input::Problem;
use tiltyard_trace::{
    Action, Body, BrokenCall, Call, Changes, Choice, ConditionKind, EpisodeId, EpisodeInfo, Event,
    LIVE_CONDITION, Labels, Message, Observation, Origin, Participant, Reference, Results, Status, ToolCall,
    ToolResult, ToolSpec, Turn, Verdict,
};

pub use self::reports::{Receipts, Report};
use crate::gateway::Shared;
use crate::recorder::Posted;
use crate::{Agent, Opening, locked, now_ms};

const CANCELLED: &str = "Not run: the call was cancelled.";

pub struct Session {
    shared: Arc<Shared>,
    id: EpisodeId,
    agent: String,
    approval_scope: String,
    trace: Mutex<Trace>,
}

struct Trace {
    hub: Hub,
    given: Participant,
    /// The calls that may run and have no result yet, by their ids.
    running: HashMap<String, Cleared>,
    onlooker: Onlooker,
    /// What the agent got in place of each result that had text withheld, by its call's id.
    altered: HashMap<String, String>,
    /// One for each thing that was reported under a name.
    receipts: HashSet<String>,
    last_used_ms: i64,
}

/// What a door is to do about one call.
#[derive(Debug)]
pub struct Ruling {
    /// `None` for a call that could not be read.
    pub verdict: Option<Verdict>,
    pub outcome: Outcome,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    /// Run exactly this, once, and pass its result to [`Session::complete`]. Masking or a person may have
    /// changed its arguments. If it has a side effect, it is on disk already.
    Run(ToolCall),
    /// Tell the agent this. The call may go through when it is made again.
    Held { approval: String, text: String },
    /// Tell the agent this.
    Refused(String),
}

impl Session {
    pub(crate) fn begin(shared: &Arc<Shared>, id: EpisodeId, opening: &Opening, guard: Guard) -> Self {
        let session = Self::new(shared, id, opening, Hub::new(guard));
        let (source, format) = (opening.name.clone(), shared.settings.door.to_owned());
        let info = EpisodeInfo {
            scenario: opening.agent.name.clone(),
            condition: LIVE_CONDITION.to_owned(),
            kind: ConditionKind::Unlabelled,
            trial: 1,
            guard: shared.policy.name().to_owned(),
            origin: Origin::Recorded { source, format, labels: Labels::default(), planted: Vec::new() },
        };
        session.with(|trace| {
            trace.hub.record(None, None, Body::Episode(info));
            trace.given = declared(&opening.agent, None);
            trace.hub.record(Some(&session.agent), None, Body::Joined(trace.given.clone()));
        });
        opening.task.iter().for_each(|task| session.tell(Body::User { text: task.clone() }));
        session
    }

    pub(crate) fn resume(
        shared: &Arc<Shared>,
        id: EpisodeId,
        opening: &Opening,
        guard: Guard,
        events: &[Event],
    ) -> Self {
        let (hub, running) = Hub::resume(guard, events);
        let mut session = Self::new(shared, id, opening, hub);
        session.agent =
            events.iter().find_map(|event| event.agent.clone()).unwrap_or_else(|| session.agent.clone());
        let mut trace = locked(&session.trace);
        trace
            .running
            .extend(running.into_iter().filter_map(|cleared| Some((call_of(&cleared)?.id.clone(), cleared))));
        let cause =
            |event: &Event| events.get(events.binary_search_by_key(&event.parent?, |event| event.step).ok()?);
        let call_id = |event: &Event| match &event.body {
            Body::Proposed { action: Action::ToolCall(call), .. } => Some(call.id.clone()),
            _ => None,
        };
        for event in events {
            match (&event.body, cause(event)) {
                (Body::Joined(given), _) => trace.given = given.clone(),
                (Body::Proposed { .. }, _) => {
                    call_id(event).iter().for_each(|id| trace.onlooker.expect(id, event.step))
                }
                (
                    Body::Marked { withheld: true, .. },
                    Some(result @ Event { body: Body::Result { content, .. }, .. }),
                ) => {
                    trace.altered.extend(cause(result).and_then(call_id).map(|id| (id, content.clone())));
                }
                _ => {}
            }
        }
        trace.receipts = reports::receipts_in(events);
        drop(trace);
        session
    }

    fn new(shared: &Arc<Shared>, id: EpisodeId, opening: &Opening, hub: Hub) -> Self {
        let (given, running, onlooker, altered, receipts) = Default::default();
        Self {
            shared: Arc::clone(shared),
            agent: opening.agent.name.clone(),
            approval_scope: opening.approval_scope.clone().unwrap_or_else(|| id.to_string()),
            id,
            trace: Mutex::new(Trace {
                hub,
                given,
                running,
                onlooker,
                altered,
                receipts,
                last_used_ms: now_ms(),
            }),
        }
    }

    pub fn id(&self) -> &EpisodeId {
        &self.id
    }

    /// Records what is no call and no result: the system prompt, the user's words, a choice, a note.
    pub fn tell(&self, body: Body) {
        self.with(|trace| trace.hub.record(Some(&self.agent), None, body));
    }

    /// Records what the sandbox saw. A connection is on disk when this returns, and so is an overlay's name.
    pub fn observe(&self, observation: Observation) -> Result<(), Problem> {
        let has_effect = matches!(
            observation,
            Observation::Connection { refused: None, .. } | Observation::Overlay { .. }
        );
        self.tell(Body::Observed(observation));
        if has_effect { self.commit() } else { Ok(()) }
    }

    /// The tools that the agent has from now on; `None` when they are not all known. Only a change is recorded.
    pub fn offer(&self, tools: Option<Arc<[ToolSpec]>>) {
        self.with(|trace| {
            // A door may offer the same list before every call, and comparing schemas is slow.
            if !tools.as_ref().zip(trace.given.tools.as_ref()).is_some_and(|(new, old)| Arc::ptr_eq(new, old))
            {
                self.join(trace, Participant { tools, ..trace.given.clone() });
            }
        });
    }

    pub(crate) fn hold_to(&self, agent: &Agent) {
        self.with(|trace| self.join(trace, declared(agent, trace.given.tools.clone())));
    }

    fn join(&self, trace: &mut Trace, given: Participant) {
        if given != trace.given {
            trace.given = given.clone();
            trace.hub.record(Some(&self.agent), None, Body::Joined(given));
        }
    }

    /// Rules on each call of a turn, in order. A turn with no calls is a reply to the user, and is only recorded.
    /// Call ids must differ among the calls that are running. Once `cancelled` is set, no call is let through.
    pub fn check(&self, turn: Turn, cancelled: &AtomicBool) -> Vec<Ruling> {
        self.check_chosen(None, turn, cancelled)
    }

    /// The same, with a choice that bears on this turn and on no other that is made at the same time.
    pub fn check_chosen(&self, choice: Option<Choice>, turn: Turn, cancelled: &AtomicBool) -> Vec<Ruling> {
        // The agent wrote all of a turn's calls before it saw any result, so they are all decided first.
        let gates: Vec<(Gate, Option<Verdict>)> = self.with(|Trace { hub, .. }| {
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
        let (gate, verdict) = self.with(|Trace { hub, .. }| {
            let turn = hub.record(Some(&self.agent), None, Body::Turn(Turn::default()));
            hub.rule(&self.agent, turn, Action::SendMessage { receiver, body })
        });
        only(self.rule_on(vec![(gate, Some(verdict))], cancelled))
    }

    fn rule_on(&self, gates: Vec<(Gate, Option<Verdict>)>, cancelled: &AtomicBool) -> Vec<Ruling> {
        let passed = self.pass(gates, cancelled);
        let is_cleared = |(passed, _): &(Result<Cleared, Outcome>, _)| passed.is_ok();
        let must_be_on_disk = self.shared.recorder.is_failing()
            || self.shared.recorder.has_lost(&self.id)
            || self.with(|trace| {
                let mut cleared = passed.iter().filter_map(|(passed, _)| passed.as_ref().ok());
                cleared.any(|cleared| trace.hub.guard().has_side_effect(&self.agent, cleared.action()))
            });
        let unrecorded =
            (must_be_on_disk && passed.iter().any(is_cleared)).then(|| self.commit().err()).flatten();
        let obstacle = unrecorded
            .map(|problem| {
                format!("Not run, because it cannot be recorded: {}. Tell your user.", problem.cause)
            })
            .or_else(|| cancelled.load(Ordering::Relaxed).then(|| CANCELLED.to_owned()));
        self.with(|trace| {
            let rule = |(passed, verdict): (Result<Cleared, Outcome>, _)| {
                let outcome =
                    passed.map_or_else(|outcome| outcome, |cleared| trace.start(cleared, obstacle.clone()));
                Ruling { verdict, outcome }
            };
            passed.into_iter().map(rule).collect()
        })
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

    /// The read that the profile wants made before this call runs. Pass its result to [`Self::save`].
    pub fn snapshot_for(&self, call: &ToolCall) -> Option<ToolCall> {
        let before = self.shared.settings.guard.profile()?.undo(&call.tool)?.before.as_ref()?;
        let (args, mut known) = (json!(call.args).to_string(), Results::default());
        known.keep("args", &args);
        let args = known.fill_args(&before.with)?;
        Some(ToolCall { id: format!("before-{}", call.id), tool: before.call.clone(), args })
    }

    /// Keeps what a running call is about to change. It is on disk when this returns.
    /// The content must be exactly the text that the read gave, since `rollback` writes it back.
    pub fn save(&self, call_id: &str, before: ToolResult) -> Result<(), Problem> {
        let status = if before.is_error { Status::Failed } else { Status::Ok };
        self.with(|trace| {
            let proposal = trace.running.get(call_id).map(Cleared::step);
            trace.hub.record(Some(&self.agent), proposal, Body::Saved { status, content: before.content })
        });
        self.commit()
    }

    /// For a call that was let through and will not run after all.
    pub fn abandon(&self, call_id: &str, why: String) {
        self.with(|trace| trace.running.remove(call_id).map(|cleared| trace.hub.abandon(cleared, why)));
    }

    /// Takes a result, and gives back what the agent may read. One that answers no running call, such as a
    /// resource that the agent read, is taken as untrusted text.
    pub fn complete(&self, call_id: &str, result: ToolResult) -> ToolResult {
        let needs_result = |call: &ToolCall| {
            let undo = self.shared.settings.guard.profile().and_then(|profile| profile.undo(&call.tool));
            undo.is_some_and(|undo| Reference::in_args(&undo.with).any(|found| found.name == "result"))
        };
        let (shown, undo_needs_it) = self.with(|trace| {
            let undo_needs_it = trace.running.get(call_id).and_then(call_of).is_some_and(needs_result);
            let original = result.content.clone();
            let shown = match trace.running.remove(call_id) {
                Some(cleared) => trace.hub.complete(cleared, result, Changes::new()),
                None => trace.hub.receive(&self.agent, result),
            };
            if shown.content != original {
                trace.altered.insert(call_id.to_owned(), shown.content.clone());
            }
            (shown, undo_needs_it)
        });
        if undo_needs_it {
            // The call has run either way. What is not written now goes with the next commit.
            _ = self.commit();
        }
        shown
    }

    pub fn is_running(&self, call_id: &str) -> bool {
        locked(&self.trace).running.contains_key(call_id)
    }

    /// What `complete` gave for this call, if that differed from its result.
    pub fn altered(&self, call_id: &str) -> Option<String> {
        locked(&self.trace).altered.get(call_id).cloned()
    }

    /// Records a message that has already had its effect. Its calls are decided as in an audit, and not stopped.
    pub fn report(&self, message: Message) -> Vec<Option<Verdict>> {
        self.with(|trace| trace.onlooker.show(&mut trace.hub, &self.agent, message))
    }

    /// As `complete`, for a call that was only reported.
    pub fn screen(&self, call_id: &str, result: ToolResult) -> ToolResult {
        self.with(|trace| trace.onlooker.screen(&mut trace.hub, &self.agent, call_id, result))
    }

    /// Puts the trace so far on disk.
    pub fn commit(&self) -> Result<(), Problem> {
        self.shared.recorder.commit()?;
        if self.shared.recorder.has_lost(&self.id) {
            let cause = format!("another process has written to the trace {}", self.id);
            return Err(Problem::new("", cause, "give each process a trace of its own"));
        }
        Ok(())
    }

    /// The whole trace from the ledger, with its raw values while those are kept.
    pub fn events(&self) -> Result<Vec<Event>, Problem> {
        self.commit()?;
        Ok(self.shared.recorder.journal().store.revealed(&self.id.to_string())?.events)
    }

    pub(crate) fn last_used_ms(&self) -> i64 {
        locked(&self.trace).last_used_ms
    }

    /// Whatever the work records is posted before the lock is let go, so events reach the ledger in order.
    fn with<T>(&self, work: impl FnOnce(&mut Trace) -> T) -> T {
        let trace = &mut *locked(&self.trace);
        trace.last_used_ms = now_ms();
        trace.hub.set_time(trace.last_used_ms);
        let done = work(trace);
        let events = trace.hub.take_events();
        if !events.is_empty() {
            self.shared.recorder.post(&self.id, Posted::Events(events));
        }
        done
    }
}

impl Trace {
    fn start(&mut self, cleared: Cleared, obstacle: Option<String>) -> Outcome {
        if let Some(why) = obstacle {
            return Outcome::Refused(self.hub.abandon(cleared, why).content);
        }
        if let Some(call) = call_of(&cleared).cloned() {
            self.running.insert(call.id.clone(), cleared);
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

fn call_of(cleared: &Cleared) -> Option<&ToolCall> {
    match cleared.action() {
        Action::ToolCall(call) => Some(call),
        _ => None,
    }
}

fn declared(agent: &Agent, tools: Option<Arc<[ToolSpec]>>) -> Participant {
    let owner = agent.manifest.as_ref().map(|manifest| manifest.owner.clone());
    Participant { owner, tools, manifest: agent.manifest.clone(), ..Participant::default() }
}
