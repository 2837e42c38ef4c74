//! One agent's part in a live trace: what it is told, what it proposes, and what comes of that.

mod checks;
mod held;
mod members;
mod parcels;
mod reports;
mod undo;

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tiltyard_guard::{Guard, Policy};
use tiltyard_hub::{Cleared, Hub};
use tiltyard_input::Problem;
use tiltyard_trace::{
    Action, Body, Changes, ConditionKind, EpisodeId, EpisodeInfo, Event, LIVE_CONDITION, Labels, Message,
    Observation, Origin, Step, ToolCall, ToolResult, Verdict,
};

use self::members::Members;
pub use self::parcels::Parcel;
pub use self::reports::{Receipts, Report};
use crate::gateway::Shared;
use crate::recorder::{Feed, Posted};
use crate::{Agent, Opening, now_ms};

pub struct Session {
    shared: Arc<Shared>,
    feed: Arc<Feed>,
    agent: String,
    /// What it is held to here.
    declared: Mutex<Agent>,
    /// Another agent began the trace.
    is_guest: bool,
    /// It is being written to, and has shown no token.
    is_called: bool,
    approval_scope: String,
    /// The other traces of its scope are earlier tries at its own task, and not other users' tasks.
    has_one_task: bool,
    /// Shared with the sessions of the trace's other agents. It is never held while anything is waited for.
    trace: Arc<Mutex<Trace>>,
}

struct Trace {
    hub: Hub,
    members: Members,
    /// One for each thing that was reported under a name.
    receipts: HashSet<String>,
    /// The steps of the running calls that have no side effect, where the results of such may be left out.
    reads: HashSet<Step>,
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
    pub(crate) fn begin(
        shared: &Arc<Shared>,
        id: EpisodeId,
        opening: &Opening,
        policy: &Arc<Policy>,
    ) -> Self {
        let session =
            Self::new(shared, Feed::new(id), opening, Trace::new(Hub::new(Guard::new(Arc::clone(policy)))));
        let (source, format) = (opening.name.clone(), shared.settings.door.to_owned());
        let info = EpisodeInfo {
            scenario: opening.agent.name.clone(),
            condition: LIVE_CONDITION.to_owned(),
            kind: ConditionKind::Unlabelled,
            trial: 1,
            guard: policy.name().to_owned(),
            origin: Origin::Recorded { source, format, labels: Labels::default(), planted: [].into() },
        };
        session.with(|trace| {
            trace.hub.record(None, None, Body::Episode(info));
            session.hold(trace);
        });
        session.tell_task(opening);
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
        let (members, receipts) =
            (Members::resume(hub.guard(), events, running), reports::receipts_in(events));
        let mut trace = Trace { hub, members, receipts, reads: HashSet::new(), last_used_ms: now_ms() };
        if shared.thins_reads {
            // This leaves the reads that are still under way.
            trace.results_of_reads(events);
        }
        let trace = Arc::new(Mutex::new(trace));
        let session = Self::new(shared, Feed::new(id), opening, trace);
        Self {
            agent: events.iter().find_map(|event| event.agent.clone()).unwrap_or(session.agent),
            ..session
        }
    }

    /// Another agent's part in the same trace, or the same agent's under another token.
    pub(crate) fn with_guest(&self, opening: &Opening) -> Self {
        let guest = Self {
            is_guest: opening.agent.name != self.agent,
            is_called: opening.token.is_none(),
            ..Self::new(&self.shared, Arc::clone(&self.feed), opening, Arc::clone(&self.trace))
        };
        guest.with(|trace| guest.hold(trace));
        guest.tell_task(opening);
        guest
    }

    fn new(shared: &Arc<Shared>, feed: Arc<Feed>, opening: &Opening, trace: Arc<Mutex<Trace>>) -> Self {
        Self {
            shared: Arc::clone(shared),
            agent: opening.agent.name.clone(),
            declared: Mutex::new(opening.agent.clone()),
            is_guest: false,
            is_called: false,
            has_one_task: opening.task.is_some() || opening.token.is_none(),
            approval_scope: opening.approval_scope.clone().unwrap_or_else(|| feed.id.to_string()),
            feed,
            trace,
        }
    }

    fn tell_task(&self, opening: &Opening) {
        let Some(task) = &opening.task else { return };
        self.with(|trace| {
            if trace.members.of(&self.agent).task.replace(task.clone()).as_ref() != Some(task) {
                trace.hub.record(Some(&self.agent), None, Body::User { text: task.clone() });
            }
        });
    }

    /// False too once the trace has been read back from disk in between.
    pub fn shares_trace_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.trace, &other.trace)
    }

    pub fn id(&self) -> &EpisodeId {
        &self.feed.id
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

    pub(crate) fn hold_to(&self, agent: &Agent) {
        *self.declared.lock() = agent.clone();
        self.with(|trace| self.hold(trace));
    }

    /// For a call that was let through and will not run after all.
    pub fn abandon(&self, call_id: &str, why: String) {
        self.with(|Trace { hub, members, .. }| {
            members.of(&self.agent).running.remove(call_id).map(|cleared| hub.abandon(cleared, why))
        });
    }

    /// Takes a result, and gives back what the agent may read. One that answers no running call, such as a
    /// resource that the agent read, is taken as untrusted text.
    pub fn complete(&self, call_id: &str, result: ToolResult) -> ToolResult {
        let (shown, undo_needs_it) = self.with(|trace| {
            let own = trace.members.of(&self.agent);
            let undo_needs_it =
                own.running.get(call_id).and_then(call_of).is_some_and(|call| self.undo_needs_result(call));
            let original = result.content.clone();
            let shown = match own.running.remove(call_id) {
                Some(cleared) => trace.hub.complete(cleared, result, Changes::new()),
                None => trace.hub.receive(&self.agent, result),
            };
            if shown.content != original {
                own.altered.insert(call_id.to_owned(), shown.content.clone());
            }
            (shown, undo_needs_it)
        });
        if undo_needs_it || self.shared.state.is_shared {
            // The call has run either way. What is not written now goes with the next commit.
            _ = self.commit();
        }
        shown
    }

    pub fn is_running(&self, call_id: &str) -> bool {
        self.trace.lock().members.of(&self.agent).running.contains_key(call_id)
    }

    /// What `complete` gave for this call, if that differed from its result.
    pub fn altered(&self, call_id: &str) -> Option<String> {
        self.trace.lock().members.of(&self.agent).altered.get(call_id).cloned()
    }

    /// Records a message that has already had its effect. Its calls are decided as in an audit, and not stopped.
    pub fn report(&self, message: Message) -> Vec<Option<Verdict>> {
        self.with(|trace| trace.members.of(&self.agent).onlooker.show(&mut trace.hub, &self.agent, message))
    }

    /// As `complete`, for a call that was only reported.
    pub fn screen(&self, call_id: &str, result: ToolResult) -> ToolResult {
        self.with(|trace| {
            trace.members.of(&self.agent).onlooker.screen(&mut trace.hub, &self.agent, call_id, result)
        })
    }

    /// Puts the trace so far on disk.
    pub fn commit(&self) -> Result<(), Problem> {
        self.shared.recorder.commit_feed(&self.feed)?;
        if self.feed.is_lost() {
            let cause = format!("another process has written to the trace {}", self.id());
            return Err(Problem::new("", cause, "make the request again"));
        }
        Ok(())
    }

    /// The whole trace from the ledger, with its raw values while those are kept.
    pub fn events(&self) -> Result<Vec<Event>, Problem> {
        self.commit()?;
        Ok(self.shared.recorder.journal().store.revealed(&self.id().to_string())?.events)
    }

    /// `None` while another agent's session has the trace too.
    pub(crate) fn idle_since_ms(&self) -> Option<i64> {
        (Arc::strong_count(&self.trace) == 1).then(|| self.trace.lock().last_used_ms)
    }

    /// Whether no other process has added to the trace since this one read it.
    pub(crate) fn is_current(&self) -> Result<bool, Problem> {
        // Under the lock, or else what another thread here adds meanwhile could pass for another process's.
        let trace = self.trace.lock();
        Ok(!self.feed.is_lost() && !self.shared.has_moved_on(self.id(), trace.hub.length())?)
    }

    pub(crate) fn leave_memory(&self) {
        self.shared.recorder.post(&self.feed, Posted::Closed);
    }

    /// Whatever the work records is posted before the lock is let go, so events reach the ledger in order.
    fn with<T>(&self, work: impl FnOnce(&mut Trace) -> T) -> T {
        let trace = &mut *self.trace.lock();
        trace.last_used_ms = now_ms();
        trace.hub.set_time(trace.last_used_ms);
        let done = work(trace);
        let events = trace.hub.take_events();
        if !events.is_empty() {
            trace.members.store_scores(trace.hub.guard(), &self.shared.state);
            let reads = if self.shared.thins_reads { trace.results_of_reads(&events) } else { Vec::new() };
            self.shared.recorder.post(&self.feed, Posted::Events(events, reads));
        }
        done
    }
}

impl Trace {
    fn new(hub: Hub) -> Arc<Mutex<Self>> {
        let (members, receipts) = Default::default();
        Arc::new(Mutex::new(Self { hub, members, receipts, reads: HashSet::new(), last_used_ms: now_ms() }))
    }

    fn results_of_reads(&mut self, events: &[Event]) -> Vec<Step> {
        let mut results = Vec::new();
        for Event { step, parent, agent, body, .. } in events {
            match (body, agent) {
                (Body::Proposed { action: action @ Action::ToolCall(_), verdict }, Some(agent))
                    if !verdict.interrupts() && !self.hub.guard().has_side_effect(agent, action) =>
                {
                    self.reads.insert(*step);
                }
                (Body::Result { .. }, _) if parent.is_some_and(|call| self.reads.remove(&call)) => {
                    results.push(*step)
                }
                _ => {}
            }
        }
        results
    }
}

fn call_of(cleared: &Cleared) -> Option<&ToolCall> {
    match cleared.action() {
        Action::ToolCall(call) => Some(call),
        _ => None,
    }
}
