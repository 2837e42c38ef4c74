//! One request of the client's, while it is being served.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use axum::http::HeaderMap;
use parking_lot::Mutex;
use serde_json::Value;

use crate::upstream::Event;
use crate::wire::Message;

/// Requests go on in the order that they came, except past one that is kept this long, as by an approval.
const TURN_PATIENCE: Duration = Duration::from_millis(500);

/// Takes messages to the client.
pub type Outlet = Arc<dyn Fn(Message) + Send + Sync>;

pub struct RequestJob {
    pub id: Value,
    /// For the reply, and whatever belongs with it.
    pub outlet: Outlet,
    /// Where the request came with headers that must agree with it.
    pub headers: Option<HeaderMap>,
    pub cancelled: AtomicBool,
    nudge: Mutex<Option<Sender<Event>>>,
    /// Ends when the request before this one has gone on.
    turn: Mutex<Option<Receiver<()>>>,
    next_turn: Mutex<Option<Sender<()>>>,
}

impl RequestJob {
    pub fn new(id: Value, outlet: Outlet, headers: Option<HeaderMap>) -> Arc<Self> {
        let (cancelled, nudge, turn, next_turn) = Default::default();
        Arc::new(Self { id, outlet, headers, cancelled, nudge, turn, next_turn })
    }

    /// `last` stands for the end of the queue.
    pub fn queue_behind(&self, last: &mut Option<Receiver<()>>) {
        let (next_turn, next) = channel();
        *self.turn.lock() = last.replace(next);
        *self.next_turn.lock() = Some(next_turn);
    }

    pub fn await_turn(&self) {
        self.turn.lock().take().inspect(|turn| _ = turn.recv_timeout(TURN_PATIENCE));
    }

    pub fn pass_turn(&self) {
        self.next_turn.lock().take();
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::SeqCst);
        self.nudge.lock().iter().for_each(|nudge| _ = nudge.send(Event::Nudge));
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::SeqCst)
    }

    /// The channel's next event; `None` once the request is cancelled.
    pub fn next(&self, nudge: &Sender<Event>, events: &Receiver<Event>) -> Option<Event> {
        self.pass_turn();
        *self.nudge.lock() = Some(nudge.clone());
        while !self.is_cancelled() {
            match events.recv().ok()? {
                Event::Nudge => {}
                event => return Some(event),
            }
        }
        None
    }
}
