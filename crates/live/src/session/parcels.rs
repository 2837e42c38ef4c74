//! Messages that a door itself carries from one agent of a trace to another.

use std::sync::atomic::AtomicBool;

use tiltyard_hub::Cleared;
use tiltyard_input::Problem;
use tiltyard_trace::{Action, Body, Changes, Step, ToolResult, Turn};

use super::{Outcome, Ruling, Session};

/// Leave to send one message. It ends in [`Session::deliver`] or [`Session::give_up`].
#[must_use]
pub struct Parcel {
    cleared: Cleared,
    receiver: String,
    /// Send exactly this. Masking or a person may have changed it.
    pub body: String,
}

impl Session {
    /// Rules on a message to another agent of this trace. The error's outcome is never `Run`.
    pub fn post(&self, to: &Self, body: String, cancelled: &AtomicBool) -> Result<Parcel, Box<Ruling>> {
        let (gate, verdict) = self.with(|trace| {
            to.hold(trace);
            self.hold(trace);
            let turn = trace.hub.record(Some(&self.agent), None, Body::Turn(Turn::default()));
            trace.hub.rule(&self.agent, turn, Action::SendMessage { receiver: to.agent.clone(), body })
        });
        let (passed, verdict) = self.pass_one(gate, verdict, cancelled);
        let parcel = passed.and_then(|cleared| match cleared.action().clone() {
            Action::SendMessage { receiver, body } if receiver == to.agent => {
                Ok(Parcel { cleared, receiver, body })
            }
            _ => {
                let why = "Not sent: the person who approved it changed its receiver.".to_owned();
                Err(Outcome::Refused(self.with(|trace| trace.hub.abandon(cleared, why)).content))
            }
        });
        parcel.map_err(|outcome| Box::new(Ruling { verdict, outcome }))
    }

    /// Call this before the receiver gets it, since the receiver may act on it at once. It is then on disk.
    /// Gives the step of its arrival.
    pub fn deliver(&self, Parcel { cleared, receiver, body }: Parcel) -> Result<Step, Problem> {
        let step = self.with(|trace| {
            let (proposal, sent) =
                (cleared.step(), ToolResult { content: "Delivered.".to_owned(), is_error: false });
            trace.hub.complete(cleared, sent, Changes::new());
            trace.hub.record(
                Some(&receiver),
                Some(proposal),
                Body::Delivered { sender: self.agent.clone(), body },
            )
        });
        let unsent = |problem: &Problem| {
            self.remark(Some(step), format!("It was not sent after all: {}.", problem.cause))
        };
        self.commit().inspect_err(unsent).map(|()| step)
    }

    pub fn give_up(&self, parcel: Parcel, why: &str) {
        self.with(|trace| trace.hub.abandon(parcel.cleared, format!("Not sent: {why}.")));
    }

    /// Records what went wrong with this agent, apart from any decision.
    pub fn remark(&self, about: Option<Step>, text: String) {
        self.with(|trace| {
            self.hold(trace);
            trace.hub.record(Some(&self.agent), about, Body::Note { text })
        });
    }

    /// For what an agent does that is no call or message, and so gets no verdict.
    pub fn is_quarantined(&self) -> bool {
        self.with(|trace| {
            self.hold(trace);
            trace.hub.guard().is_quarantined(&self.agent)
        })
    }

    /// Runs the guard's slow checks. Nobody should be waiting for this.
    pub fn watch(&self) {
        self.with(|trace| trace.hub.watch());
    }
}
