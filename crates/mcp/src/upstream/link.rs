//! One connection to a server: requests go out under ids of ours, and what comes back finds who waits for it.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::ChildStdout;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use serde_json::{Value, json};
use tiltyard_import::MESSAGE_LIMIT;
use tokio::task::AbortHandle;

use super::child::Child;
use super::mend::mended;
use super::web::Web;
use crate::headers::Mirrored;
use crate::log;
use crate::servers::{Address, Server};
use crate::wire::{Answer, Message, Object, PROGRESS, Request, SUBSCRIPTION, Unreadable, meta, read_line};

/// Takes what a server says that belongs to no request.
pub type Stray = Arc<dyn Fn(&Arc<Link>, Message) + Send + Sync>;

pub struct Link {
    name: String,
    tools_epoch: AtomicU64,
    transport: Transport,
    stray: Stray,
    last_id: AtomicU64,
    waiting: Mutex<BTreeMap<u64, Waiter>>,
    /// Why it can no longer be used.
    broken: OnceLock<String>,
}

enum Transport {
    Pipes(Arc<Child>),
    Web(Arc<Web>),
}

struct Waiter {
    events: Sender<Event>,
    progress: Option<Value>,
    asker: Asker,
    /// Of the HTTP exchange, where closing that is how to cancel.
    exchange: Option<AbortHandle>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Asker {
    /// It also gets the progress, logs and requests that come meanwhile.
    Client,
    Tiltyard,
}

pub enum Event {
    Heard(Message),
    Lost(Loss),
    /// Only wakes whoever waits.
    Nudge,
}

/// Why no answer will come.
#[derive(Clone, Debug)]
pub struct Loss {
    pub why: String,
    pub may_have_run: bool,
}

/// A request under way. Dropping it before its answer cancels it.
pub struct Pending {
    pub link: Arc<Link>,
    pub events: Receiver<Event>,
    pub nudge: Sender<Event>,
    id: u64,
}

impl Link {
    pub fn open(server: &Server, stray: Stray) -> Result<Arc<Self>, Loss> {
        let name = &server.name;
        let failed = |why| Loss { why: format!("the MCP server `{name}` {why}"), may_have_run: false };
        let (transport, output) = match &server.address {
            Address::Program(program) => {
                let started = Child::start(name, program);
                let (child, output) =
                    started.map_err(|fault| failed(format!("cannot be started: {fault}")))?;
                (Transport::Pipes(child), Some(output))
            }
            Address::Web { url, headers } => {
                let web =
                    Web::new(url, headers).map_err(|why| failed(format!("cannot be reached: {why}")))?;
                (Transport::Web(Arc::new(web)), None)
            }
        };
        let (last_id, waiting, broken) = Default::default();
        let tools_epoch = AtomicU64::new(new_epoch());
        let link =
            Arc::new(Self { name: name.clone(), tools_epoch, transport, stray, last_id, waiting, broken });
        if let Some(output) = output {
            let link = Arc::downgrade(&link);
            let reader = thread::Builder::new().spawn(move || read_output(&link, output));
            reader.map_err(|fault| failed(format!("cannot be listened to: {fault}")))?;
        }
        Ok(link)
    }

    /// Differs from any earlier one whenever its tools may have changed.
    pub fn tools_epoch(&self) -> u64 {
        self.tools_epoch.load(Ordering::Relaxed)
    }

    pub fn is_broken(&self) -> bool {
        self.broken.get().is_some()
    }

    pub fn loss(&self, why: &str, may_have_run: bool) -> Loss {
        Loss { why: format!("the MCP server `{}` {why}", self.name), may_have_run }
    }

    pub fn request(
        self: &Arc<Self>,
        method: &str,
        params: Object,
        headers: &[Mirrored],
        asker: Asker,
    ) -> Pending {
        let (id, (nudge, events)) = (self.last_id.fetch_add(1, Ordering::Relaxed) + 1, channel());
        let progress = meta(&params, PROGRESS).cloned();
        self.waiting.lock().insert(id, Waiter { events: nudge.clone(), progress, asker, exchange: None });
        let request = Request { id: id.into(), method: method.to_owned(), params };
        match (self.broken.get(), &self.transport) {
            (Some(why), _) => self.fail(id, why, false),
            (None, Transport::Pipes(child)) => {
                if child.write(&Message::Request(request).line()).is_err() {
                    self.break_off(ending(child), Some(id));
                }
            }
            (None, Transport::Web(web)) => {
                let exchange = web.request(Arc::downgrade(self), id, request, headers);
                self.waiting.lock().entry(id).and_modify(|waiter| waiter.exchange = exchange);
            }
        }
        Pending { link: Arc::clone(self), events, nudge, id }
    }

    /// Sends a notification or a reply, and does not wait until the server takes it.
    pub fn post(&self, message: Message) {
        match &self.transport {
            Transport::Web(web) => drop(web.post(&message)),
            Transport::Pipes(child) => {
                let child = Arc::clone(child);
                _ = thread::Builder::new().spawn(move || child.write(&message.line()));
            }
        }
    }

    /// Ends the handshake of the revisions that have one.
    pub fn confirm(self: &Arc<Self>, version: &str) {
        let message = Message::notification("notifications/initialized", json!({}));
        match &self.transport {
            Transport::Pipes(child) => _ = child.write(&message.line()),
            Transport::Web(web) => web.confirm(Arc::downgrade(self), version, &message),
        }
    }

    /// Takes one message from the server. `within` is the request whose HTTP response carried it.
    pub(super) fn hear(self: &Arc<Self>, bytes: &[u8], within: Option<u64>) {
        match Message::read(bytes).or_else(|unreadable| mended(bytes).ok_or(unreadable)) {
            Ok(Message::Reply { id, answer }) => {
                let waiter = within.or(id.as_u64()).and_then(|id| self.waiting.lock().remove(&id));
                if let Some(waiter) = waiter {
                    _ = waiter.events.send(Event::Heard(Message::Reply { id, answer }));
                }
            }
            Ok(Message::Request(Request { id, method, .. })) if method == "ping" => {
                self.post(Message::Reply { id, answer: Ok(Object::new()) });
            }
            Ok(message) => match self.addressee(&message, within) {
                Some(events) => _ = events.send(Event::Heard(message)),
                None => (self.stray)(self, message),
            },
            Err(unreadable) => {
                let Unreadable { id, method, fault } = *unreadable;
                let why = format!("sent a message that is refused: {}", fault.message);
                match (method, within.or(id.as_u64())) {
                    (Some(_), _) if !id.is_null() => self.post(Message::Reply { id, answer: Err(fault) }),
                    (None, Some(id)) => self.fail(id, &why, true),
                    // There is no telling whose answer it was.
                    (None, None) if bytes.len() > MESSAGE_LIMIT || bytes.starts_with(br#"{"jsonrpc""#) => {
                        self.fail_all(&why);
                    }
                    _ => log(format!("warning: {}", self.loss(&why, false).why)),
                }
            }
        }
    }

    fn addressee(&self, message: &Message, within: Option<u64>) -> Option<Sender<Event>> {
        let waiting = self.waiting.lock();
        let mut clients = waiting.iter().filter(|(_, waiter)| waiter.asker == Asker::Client);
        // Pipes do not say which request something belongs to, so it goes with the latest.
        let is_piped = matches!(self.transport, Transport::Pipes(_));
        let is_host = |(id, _): &(&u64, &Waiter)| is_piped || within == Some(**id);
        let found = match message {
            Message::Notification { method, params } => match &**method {
                "notifications/message" => clients.rfind(is_host),
                "notifications/progress" => clients.find(|(_, waiter)| {
                    waiter.progress.is_some() && waiter.progress.as_ref() == params.get(PROGRESS)
                }),
                "notifications/subscriptions/acknowledged" => {
                    waiting.get_key_value(&within.or(meta(params, SUBSCRIPTION).and_then(Value::as_u64))?)
                }
                "notifications/tools/list_changed" => {
                    self.tools_epoch.store(new_epoch(), Ordering::Relaxed);
                    None
                }
                _ => None,
            },
            _ => clients.rfind(is_host),
        };
        found.map(|(_, waiter)| waiter.events.clone())
    }

    pub(super) fn awaits(&self, id: u64) -> bool {
        self.waiting.lock().contains_key(&id)
    }

    pub(super) fn fail(&self, id: u64, why: &str, may_have_run: bool) {
        let waiter = self.waiting.lock().remove(&id);
        waiter.inspect(|waiter| _ = waiter.events.send(Event::Lost(self.loss(why, may_have_run))));
    }

    fn fail_all(&self, why: &str) {
        let waiting = std::mem::take(&mut *self.waiting.lock());
        waiting.values().for_each(|waiter| _ = waiter.events.send(Event::Lost(self.loss(why, true))));
    }

    /// `undelivered` is a request that is known not to have run.
    pub(super) fn break_off(&self, why: String, undelivered: Option<u64>) {
        let why = self.broken.get_or_init(|| why);
        undelivered.inspect(|id| self.fail(*id, why, false));
        self.fail_all(why);
    }

    pub fn close(&self) {
        let is_first = self.broken.set("has been closed".to_owned()).is_ok();
        match &self.transport {
            Transport::Pipes(child) => _ = child.end(),
            Transport::Web(web) => web.close(is_first),
        }
        self.fail_all("has been closed");
    }
}

fn new_epoch() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

fn read_output(link: &Weak<Link>, output: ChildStdout) {
    let mut output = BufReader::with_capacity(64 << 10, output);
    while let (Ok(Some(line)), Some(link)) = (read_line(&mut output), link.upgrade()) {
        link.hear(&line, None);
    }
    if let Some(link) = link.upgrade()
        && let Transport::Pipes(child) = &link.transport
    {
        link.break_off(ending(child), None);
    }
}

fn ending(child: &Child) -> String {
    child.end().map_or_else(|| "has stopped".to_owned(), |status| format!("has stopped ({status})"))
}

impl Pending {
    /// For a request of Tiltyard's own.
    pub fn answer(self, patience: Duration) -> Result<Answer, Loss> {
        let since = Instant::now();
        loop {
            match self.events.recv_timeout(patience.saturating_sub(since.elapsed())) {
                Ok(Event::Heard(Message::Reply { answer, .. })) => return Ok(answer),
                Ok(Event::Lost(loss)) => return Err(loss),
                Ok(_) => {}
                Err(_) => {
                    return Err(self.link.loss(&format!("gave no answer in {} s", patience.as_secs()), true));
                }
            }
        }
    }

    pub fn is_open(&self) -> bool {
        self.link.awaits(self.id)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        let waiter = self.link.waiting.lock().remove(&self.id);
        match waiter.map(|waiter| waiter.exchange) {
            Some(Some(exchange)) => exchange.abort(),
            Some(None) => {
                self.link
                    .post(Message::notification("notifications/cancelled", json!({"requestId": self.id})));
            }
            None => {}
        }
    }
}
