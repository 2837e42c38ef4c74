//! Serving one client on standard input and output.
//!
//! Threads take turns to read. The one that reads a request leaves the reading to the next, and serves it.

use std::io::{self, BufReader, Stdin, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::Value;
use tiltyard_input::Problem;
use tiltyard_live::{Caller, Session, random_hex};
use tiltyard_trace::BrokenCall;

use super::Proxy;
use super::connection::Connection;
use super::greeting::{check_version, legacy_hello, modern_hello, stated_version};
use super::job::{Outlet, RequestJob};
use super::peer::Peer;
use crate::log;
use crate::upstream::end_all;
use crate::wire::{Era, Fault, Message, Object, Request, Unreadable, VERSION, meta, read_line};

/// For requests that are under way when the input ends.
const LAST_ANSWERS: Duration = Duration::from_secs(2);
/// Of a refused message, so much is recorded.
const MOST_RECORDED: usize = 4096;

pub struct StdioDoor {
    proxy: Arc<Proxy>,
    session: Arc<Session>,
    outlet: Outlet,
    /// `None` once it has ended.
    input: Mutex<Option<Input>>,
    /// The threads that wait for their turn to read.
    spare: AtomicUsize,
    connection: Mutex<Option<Arc<Connection>>>,
    on_end: Box<dyn Fn() + Send + Sync>,
}

struct Input {
    lines: BufReader<Stdin>,
    last_in_queue: Option<Receiver<()>>,
}

type Work = (Arc<Connection>, Arc<RequestJob>, Request);

impl StdioDoor {
    /// Serves on other threads, and calls `on_end` once the client has gone.
    pub fn start(proxy: Proxy, on_end: impl Fn() + Send + Sync + 'static) -> Result<Arc<Self>, Problem> {
        let opening = proxy.opening(&Caller::Operator, None, &format!("stdio-{}", random_hex::<8>()?));
        let session = proxy.gateway.session(&opening)?;
        if proxy.trace.is_some() {
            proxy.restate_task(&session)?;
        }
        let input = Input { lines: BufReader::with_capacity(64 << 10, io::stdin()), last_in_queue: None };
        let door = Arc::new(Self {
            proxy: Arc::new(proxy),
            session,
            // A client that no longer reads has gone, and its input ends too.
            outlet: Arc::new(|message| _ = io::stdout().write_all(&message.line())),
            input: Mutex::new(Some(input)),
            spare: AtomicUsize::new(0),
            connection: Mutex::default(),
            on_end: Box::new(on_end),
        });
        door.add_thread().map_err(Problem::no_thread)?;
        Ok(door)
    }

    /// Cancels what is under way, and ends the servers.
    pub fn close(&self) {
        self.connection().inspect(|connection| connection.cancel_all());
        end_all();
        self.connection().inspect(|connection| connection.close());
    }

    fn connection(&self) -> Option<Arc<Connection>> {
        self.connection.lock().clone()
    }

    fn add_thread(self: &Arc<Self>) -> io::Result<()> {
        let door = Arc::clone(self);
        self.spare.fetch_add(1, Ordering::Relaxed);
        let work = move || {
            while let Some((connection, job, request)) = door.next_request() {
                connection.serve(&job, request);
                door.spare.fetch_add(1, Ordering::Relaxed);
            }
        };
        thread::Builder::new()
            .spawn(work)
            .map(drop)
            .inspect_err(|_| _ = self.spare.fetch_sub(1, Ordering::Relaxed))
    }

    fn next_request(self: &Arc<Self>) -> Option<Work> {
        let mut turn = self.input.lock();
        let input = turn.as_mut()?;
        while let Ok(Some(line)) = read_line(&mut input.lines) {
            let Some(work) = self.take(&line) else { continue };
            work.1.queue_behind(&mut input.last_in_queue);
            if self.spare.fetch_sub(1, Ordering::Relaxed) == 1 {
                // Without another thread, requests are served one at a time.
                _ = self.add_thread();
            }
            return Some(work);
        }
        *turn = None;
        self.connection().inspect(|connection| connection.drain(LAST_ANSWERS));
        (self.on_end)();
        None
    }

    /// Deals with all but a request that is to be served.
    fn take(&self, line: &[u8]) -> Option<Work> {
        let (id, answer) = match Message::read(line) {
            Ok(Message::Request(Request { id, method, .. }))
                if method == "ping" && self.connection().is_none() =>
            {
                (id, Ok(Object::new()))
            }
            Ok(Message::Request(request)) => {
                let job = RequestJob::new(request.id.clone(), Arc::clone(&self.outlet), None);
                match self
                    .connection_for(&request)
                    .and_then(|connection| connection.admit(&job).map(|()| connection))
                {
                    Ok(connection) if request.method == "initialize" => {
                        // What follows it must not overtake it.
                        connection.serve(&job, request);
                        return None;
                    }
                    Ok(connection) => return Some((connection, job, request)),
                    Err(fault) => (request.id, Err(fault)),
                }
            }
            Ok(message) => {
                self.connection()?.take(message);
                return None;
            }
            Err(unreadable) => self.refuse(line, *unreadable).map(|(id, fault)| (id, Err(fault)))?,
        };
        (self.outlet)(Message::Reply { id, answer });
        None
    }

    fn refuse(&self, line: &[u8], Unreadable { id, method, fault }: Unreadable) -> Option<(Value, Fault)> {
        log(format!("warning: a message from the client is refused: {}", fault.message));
        match method.as_deref() {
            Some("tools/call") => {
                let raw = String::from_utf8_lossy(&line[..line.len().min(MOST_RECORDED)]).into_owned();
                let why = fault.message.clone();
                self.session.turn_away(BrokenCall { id: id.to_string(), tool: String::new(), raw, why });
            }
            // It answers a server, which should not wait in vain.
            None if !id.is_null() && self.connection().is_some_and(|open| open.peer.awaits(&id)) => {
                self.connection()?.peer.answered(&id, Err(fault));
                return None;
            }
            _ => {}
        }
        Some((id, fault))
    }

    fn connection_for(&self, Request { method, params, .. }: &Request) -> Result<Arc<Connection>, Fault> {
        let (is_stated, open) = (meta(params, VERSION).is_some(), self.connection());
        let hello = match &open {
            _ if method == "initialize" && !is_stated => legacy_hello(params),
            Some(open) if open.peer.era == Era::Legacy => return Ok(Arc::clone(open)),
            _ => {
                check_version(stated_version(params)?)?;
                match &open {
                    Some(open) => return Ok(Arc::clone(open)),
                    None => modern_hello(params),
                }
            }
        };
        // A client that has tried one era may begin again in the other.
        open.inspect(|open| open.close());
        let session = Arc::clone(&self.session);
        let peer = Peer::new(hello.era, Box::new(move || Ok(Arc::clone(&session))), Arc::clone(&self.outlet));
        let connection = Connection::open(&self.proxy, peer, hello);
        *self.connection.lock() = connection.clone().ok();
        connection
    }
}
