//! One request from one agent to another, and its answer, in the trace of the job that it belongs to.

mod answering;
mod asking;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use axum::http::{HeaderMap, StatusCode};
use serde_json::{Value, json};
use tiltyard_input::Flaw;
use tiltyard_live::{Agent, Caller, Endpoint, Grant, Job, Parcel, Session, State};
use tiltyard_trace::Step;
use tiltyard_web::{Rejection, trace_name};
use tokio::task::block_in_place;

use crate::Switchboard;
use crate::binding::Call;
use crate::fault::{Fault, Reason};
use crate::load::Slot;
use crate::names::{Names, no_such_task};
use crate::peer::{Failure, Peer};

pub struct Exchange {
    board: Arc<Switchboard>,
    /// For looking at the token again, which may end while a message waits.
    headers: HeaderMap,
    job: Job,
    sender: String,
    pub receiver: Agent,
    endpoint: Endpoint,
    /// The sender's part in the job, and the receiver's.
    pub from: Arc<Session>,
    to: Arc<Session>,
    /// Set once the sender has gone.
    pub cancelled: Arc<AtomicBool>,
}

pub fn registered(board: &Switchboard, name: &str) -> Result<Agent, Rejection> {
    board.gateway().state().agent(name)?.filter(|agent| agent.a2a.is_some()).ok_or_else(not_served)
}

fn not_served() -> Rejection {
    Rejection::new(
        StatusCode::NOT_FOUND,
        "no agent of this name is served",
        "register it with its `a2a` address",
    )
}

/// This is for what is no message, and so is not put to the guard: a card, or the state of a task.
pub fn are_partners(one: &Agent, other: &Agent) -> bool {
    let lists =
        |one: &Agent, other: &Agent| one.terms.trust.as_ref().is_none_or(|trust| trust.may_meet(&other.name));
    one.name != other.name && lists(one, other) && lists(other, one)
}

impl Exchange {
    /// A request about a task belongs to that task's job.
    pub fn open(
        board: Arc<Switchboard>,
        grant: Grant,
        mut receiver: Agent,
        headers: &HeaderMap,
        task: Option<&str>,
    ) -> Result<Self, Fault> {
        let (gateway, sender) = (board.gateway(), grant.agent.name.clone());
        if sender == receiver.name {
            return Err(Flaw::new("an agent cannot write to itself", "send another agent's token").into());
        }
        let names = Names { state: gateway.state(), sender: &sender, receiver: &receiver.name };
        let name = match task {
            Some(_) if !are_partners(&grant.agent, &receiver) => return Err(no_such_task()),
            Some(task) => Some(names.task(task)?.job),
            None => trace_name(headers)?,
        };
        // The guard would mask them in a stranger's own trace, and so confirm its guesses at them.
        if !are_partners(&grant.agent, &receiver) {
            receiver.terms.private.clear();
        }
        let caller = Caller::Agent(grant);
        let job = gateway.job_for(&caller, name.as_deref())?;
        let (from, to) = (gateway.enter(&job, &caller)?, gateway.call_into(&job, &receiver)?);
        let (endpoint, headers) = (receiver.a2a.clone().ok_or_else(not_served)?, headers.clone());
        Ok(Self { board, headers, job, sender, receiver, endpoint, from, to, cancelled: Arc::default() })
    }

    pub async fn run(self, call: Call) -> Result<Value, Fault> {
        let exchange = Arc::new(self);
        let slot = exchange.admit(matches!(call, Call::Send { .. }))?;
        match call {
            Call::Send { request, streams } => exchange.send(*request, streams, slot).await,
            Call::Get(id) => exchange.look_at(&id, false).await,
            Call::Cancel(id) => exchange.look_at(&id, true).await,
        }
    }

    pub fn admit(&self, sends: bool) -> Result<Slot, Fault> {
        self.board.load.admit(&self.sender, sends).map_err(|fault| self.turned_away(fault))
    }

    pub fn state(&self) -> &State {
        self.board.gateway().state()
    }

    /// Names a note about these two agents in this trace.
    pub fn key(&self, subject: &str) -> String {
        json!([self.from.id(), self.sender, self.receiver.name, subject]).to_string()
    }

    pub async fn find_peer(&self) -> Result<Arc<Peer>, Fault> {
        let found = self.board.directory.find(&self.endpoint, self.board.timeout).await;
        found.map_err(|failure| self.failed(None, &failure))
    }

    fn names(&self) -> Names<'_> {
        Names { state: self.state(), sender: &self.sender, receiver: &self.receiver.name }
    }

    /// Puts its arrival on disk, and has the slow checks follow behind. Only then may it be passed on.
    fn deliver(&self, by: &Arc<Session>, parcel: Parcel) -> Result<Step, Fault> {
        if let Err(rejection) = self.board.access.caller(&self.headers) {
            by.give_up(parcel, &rejection.message);
            return Err(rejection.into());
        }
        let (arrival, session) = (by.deliver(parcel)?, Arc::clone(by));
        tokio::task::spawn_blocking(move || session.watch());
        Ok(arrival)
    }

    /// Records a request that never came before the guard.
    fn turned_away(&self, fault: Fault) -> Fault {
        let text = format!("Its request to {} was refused: {}.", self.receiver.name, fault.message());
        block_in_place(|| record(&self.from, None, text));
        fault
    }

    /// Records why the receiver gave no answer. `arrival` is that of the request.
    fn failed(&self, arrival: Option<Step>, Failure { cause, detail, .. }: &Failure) -> Fault {
        self.board.directory.forget(&self.endpoint);
        let told = format!("{} {cause}", self.receiver.name);
        let text = if detail.is_empty() { format!("{told}.") } else { format!("{told}: {detail}.") };
        block_in_place(|| record(&self.to, arrival, text));
        Fault::new(Reason::AgentFailed, told)
    }
}

fn record(session: &Session, about: Option<Step>, text: String) {
    session.remark(about, text);
    // The request fails either way. What is not written now goes with the next commit.
    _ = session.commit();
}
