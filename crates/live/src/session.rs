//! One live trace: what its agent is told, what it proposes, and what comes of that.

mod checks;
mod held;
mod reports;
mod undo;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use tiltyard_guard::Guard;
use tiltyard_hub::{Cleared, Hub, Onlooker};
use tiltyard_input::Problem;
use tiltyard_trace::{
    Action, Body, Changes, ConditionKind, EpisodeId, EpisodeInfo, Event, LIVE_CONDITION, Labels, Message,
    Observation, Origin, Participant, ToolCall, ToolResult, ToolSpec, Verdict,
};

pub use self::reports::{Receipts, Report};
use crate::gateway::Shared;
use crate::recorder::Posted;
use crate::{Agent, Opening, locked, now_ms};

pub struct Session {
    shared: Arc<Shared>,
    id: EpisodeId,
    agent: String,
    approval_scope: String,
    /// The other traces of its scope are earlier tries at its own task, and not other users' tasks.
    has_one_task: bool,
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
            has_one_task: opening.task.is_some() || opening.token.is_none(),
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

    /// For a call that was let through and will not run after all.
    pub fn abandon(&self, call_id: &str, why: String) {
        self.with(|trace| trace.running.remove(call_id).map(|cleared| trace.hub.abandon(cleared, why)));
    }

    /// Takes a result, and gives back what the agent may read. One that answers no running call, such as a
    /// resource that the agent read, is taken as untrusted text.
    pub fn complete(&self, call_id: &str, result: ToolResult) -> ToolResult {
        let (shown, undo_needs_it) = self.with(|trace| {
            let undo_needs_it =
                trace.running.get(call_id).and_then(call_of).is_some_and(|call| self.undo_needs_result(call));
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
