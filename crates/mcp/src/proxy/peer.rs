//! The client, as the servers reach it: their requests to it, and their notices.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use serde_json::Value;
use tiltyard_input::Problem;
use tiltyard_live::Session;

use super::job::{Outlet, RequestJob};
use super::notices::Listeners;
use super::reading::screen;
use crate::upstream::{Event, Link};
use crate::wire::{Answer, Era, Fault, Message, Object, Request, SUBSCRIPTION, take_meta};

/// The most requests to the client that are remembered while it does not answer.
const MOST_ASKED: usize = 1024;

/// Gives the client's trace, or why it may no longer act.
pub type Trace = Box<dyn Fn() -> Result<Arc<Session>, Problem> + Send + Sync>;

pub struct Peer {
    pub era: Era,
    pub trace: Trace,
    pub listeners: Listeners,
    /// For what belongs to no request.
    outlet: Outlet,
    last_id: AtomicU64,
    asked: Mutex<BTreeMap<u64, Asked>>,
}

/// Where the client's answer goes.
enum Asked {
    Server { link: Weak<Link>, id: Value },
    Job(Sender<Event>),
}

/// The capability that a client needs for a server's request. No other kind of request is passed on.
pub fn capability_for(method: &str) -> Option<&'static str> {
    match method {
        "sampling/createMessage" => Some("sampling"),
        "elicitation/create" => Some("elicitation"),
        "roots/list" => Some("roots"),
        "tasks/get" | "tasks/result" | "tasks/list" | "tasks/cancel" => Some("tasks"),
        _ => None,
    }
}

impl Peer {
    pub fn new(era: Era, trace: Trace, outlet: Outlet) -> Self {
        let (listeners, last_id, asked) = Default::default();
        Self { era, trace, listeners, outlet, last_id, asked }
    }

    /// Takes what a server says outside any request of the client's.
    pub fn hear(&self, link: &Arc<Link>, message: Message) {
        match message {
            Message::Request(request) => self.relay(link, request, &self.outlet),
            Message::Notification { method, params } => self.notice(link, method, params),
            Message::Reply { .. } => {}
        }
    }

    fn notice(&self, link: &Arc<Link>, method: String, mut params: Object) {
        take_meta(&mut params, SUBSCRIPTION);
        match &*method {
            "notifications/subscriptions/acknowledged" => return,
            "notifications/cancelled" => {
                let is_meant = |_: &u64, asked: &mut Asked| {
                    matches!(asked, Asked::Server { link: asker, id }
                        if asker.as_ptr() == Arc::as_ptr(link) && params.get("requestId") == Some(id))
                };
                let Some((ours, _)) = self.asked.lock().extract_if(.., is_meant).next() else { return };
                params.insert("requestId".to_owned(), ours.into());
            }
            "notifications/message" | "notifications/progress" | "notifications/resources/updated" => {}
            _ if self.era == Era::Legacy && self.screen(&mut params).is_err() => return,
            _ => {}
        }
        self.notify(method, params);
    }

    pub fn notify(&self, method: String, params: Object) {
        match self.era {
            Era::Legacy => (self.outlet)(Message::Notification { method, params }),
            Era::Modern => self.listeners.notify(&method, &params),
        }
    }

    /// Shows the guard what the agent is about to read, as untrusted text.
    pub fn screen(&self, fields: &mut Object) -> Result<(), Problem> {
        screen(&*(self.trace)()?, None, fields);
        Ok(())
    }

    /// Passes on a server's request, and later the client's answer.
    pub fn relay(&self, link: &Arc<Link>, Request { id, method, params }: Request, outlet: &Outlet) {
        let asked = Asked::Server { link: Arc::downgrade(link), id: id.clone() };
        if let Err(fault) = self.send(method, params, asked, outlet) {
            link.post(Message::Reply { id, answer: Err(fault) });
        }
    }

    /// Puts a request to the client, and waits for its answer.
    pub fn ask(&self, job: &RequestJob, method: &str, params: Object) -> Answer {
        let (sender, events) = channel();
        self.send(method.to_owned(), params, Asked::Job(sender.clone()), &job.outlet)?;
        match job.next(&sender, &events) {
            Some(Event::Heard(Message::Reply { answer, .. })) => answer,
            _ => Err(Fault::internal("the request was cancelled")),
        }
    }

    fn send(&self, method: String, mut params: Object, asked: Asked, outlet: &Outlet) -> Result<(), Fault> {
        if self.era == Era::Modern || capability_for(&method).is_none() {
            return Err(Fault::no_method(&method));
        }
        self.screen(&mut params)?;
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let mut all = self.asked.lock();
        all.insert(id, asked);
        if all.len() > MOST_ASKED {
            all.pop_first();
        }
        drop(all);
        outlet(Message::Request(Request { id: id.into(), method, params }));
        Ok(())
    }

    pub fn awaits(&self, id: &Value) -> bool {
        id.as_u64().is_some_and(|id| self.asked.lock().contains_key(&id))
    }

    /// Takes the client's answer. One to no open request goes nowhere.
    pub fn answered(&self, id: &Value, answer: Answer) {
        let asked = id.as_u64().and_then(|id| self.asked.lock().remove(&id));
        match asked {
            Some(Asked::Server { link, id }) => {
                if let Some(link) = link.upgrade() {
                    link.post(Message::Reply { id, answer });
                }
            }
            Some(Asked::Job(waiting)) => {
                _ = waiting.send(Event::Heard(Message::Reply { id: id.clone(), answer }))
            }
            None => {}
        }
    }
}
