//! Who is connected. Each legacy session has servers of its own, and so has each modern caller's trace.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, StatusCode};
use parking_lot::Mutex;
use tiltyard_input::Problem;
use tiltyard_live::random_hex;
use tiltyard_web::{Access, Rejection};
use tokio::sync::OwnedMutexGuard;
use tokio::sync::mpsc::{Receiver, Sender, channel};

use crate::proxy::Proxy;
use crate::proxy::connection::Connection;
use crate::proxy::peer::{Peer, Trace};
use crate::upstream::{Hello, end_all};
use crate::wire::{Fault, Message};

const MOST_CLIENTS: usize = 256;
/// A client that is quiet for this long loses its servers. Its trace stays.
const QUIET: Duration = Duration::from_secs(30 * 60);
const SWEEP_EVERY: Duration = Duration::from_secs(2);
/// So many notices wait for a legacy client to open its stream.
const MOST_NOTICES: usize = 256;

/// Who makes a request, and for which trace.
pub struct Visitor {
    /// Its token's id; `None` for the operator.
    pub token: Option<String>,
    pub trace: Option<String>,
    pub credentials: HeaderMap,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    token: Option<String>,
    trace: Option<String>,
    session: Option<String>,
}

impl Key {
    fn of(visitor: &Visitor, session: Option<&str>) -> Self {
        Self {
            token: visitor.token.clone(),
            trace: visitor.trace.clone(),
            session: session.map(str::to_owned),
        }
    }
}

pub struct Client {
    key: Key,
    credentials: HeaderMap,
    connection: OnceLock<Result<Arc<Connection>, Fault>>,
    notify: Sender<Message>,
    notices: Arc<tokio::sync::Mutex<Receiver<Message>>>,
    last_seen: Mutex<Instant>,
}

pub type Notices = OwnedMutexGuard<Receiver<Message>>;

impl Client {
    pub fn connection(&self) -> Option<Arc<Connection>> {
        self.connection.get()?.clone().ok()
    }

    /// `None` while another stream has them.
    pub fn take_notices(&self) -> Option<Notices> {
        Arc::clone(&self.notices).try_lock_owned().ok()
    }

    /// `None` while it is being served, or listens.
    fn quiet_for(&self) -> Option<Duration> {
        let is_busy = self.connection().is_none_or(|connection| connection.is_busy());
        (!is_busy && Arc::strong_count(&self.notices) == 1).then(|| self.last_seen.lock().elapsed())
    }
}

pub struct Clients {
    proxy: Arc<Proxy>,
    access: Access,
    /// Names the operator's trace where there is no session and no name.
    unnamed: String,
    all: Mutex<HashMap<Key, Arc<Client>>>,
}

impl Clients {
    pub fn new(proxy: Proxy, access: Access) -> Result<Arc<Self>, Problem> {
        let clients =
            Arc::new(Self { proxy: Arc::new(proxy), access, unnamed: unnamed()?, all: Mutex::default() });
        let watched = Arc::downgrade(&clients);
        thread::Builder::new().spawn(move || sweep(&watched)).map_err(Problem::no_thread)?;
        Ok(clients)
    }

    pub fn find(&self, visitor: &Visitor, session: Option<&str>) -> Option<Arc<Client>> {
        let client = self.all.lock().get(&Key::of(visitor, session)).cloned();
        client.inspect(|client| *client.last_seen.lock() = Instant::now())
    }

    /// Finds the client, or adds it. When there is no room, only the caller's own quietest one gives way.
    pub fn enter(&self, visitor: Visitor, session: Option<&str>) -> Result<Arc<Client>, Rejection> {
        if let Some(known) = self.find(&visitor, session) {
            return Ok(known);
        }
        let (key, mut all) = (Key::of(&visitor, session), self.all.lock());
        if all.len() >= MOST_CLIENTS {
            let own = all.values().filter(|other| other.key.token == key.token);
            let quietest = own
                .filter_map(|other| Some((other.quiet_for()?, &other.key)))
                .max_by_key(|(quiet, _)| *quiet);
            let quietest =
                quietest.map(|(_, key)| key.clone()).and_then(|key| all.remove(&key)).ok_or_else(|| {
                    let why = format!("{MOST_CLIENTS} clients are connected already");
                    Rejection::new(
                        StatusCode::SERVICE_UNAVAILABLE,
                        why,
                        "end a session, or run another proxy",
                    )
                })?;
            close_later(&quietest);
        }
        let (notify, notices) = channel(MOST_NOTICES);
        let client = Client {
            key: key.clone(),
            credentials: visitor.credentials,
            connection: OnceLock::new(),
            notify,
            notices: Arc::new(notices.into()),
            last_seen: Mutex::new(Instant::now()),
        };
        Ok(Arc::clone(all.entry(key).or_insert(Arc::new(client))))
    }

    /// Blocks while the client's servers start. If they do not, the client is forgotten, and may try again.
    pub fn connect(&self, client: &Client, hello: Option<Hello>) -> Result<Arc<Connection>, Fault> {
        let open = || {
            let hello =
                hello.ok_or_else(|| Fault::new(Fault::INVALID_REQUEST, "`initialize` must come first"))?;
            let (trace, notify) = (self.trace_of(client)?, client.notify.clone());
            if client.key.token.is_none() && (client.key.trace.is_some() || self.proxy.trace.is_some()) {
                self.proxy.restate_task(&*trace()?)?;
            }
            let peer = Peer::new(hello.era, trace, Arc::new(move |message| _ = notify.try_send(message)));
            Connection::open(&self.proxy, peer, hello)
        };
        client.connection.get_or_init(open).clone().inspect_err(|_| self.remove(client))
    }

    /// The token is looked at anew each time, so that revoking it stops even a call that is being held.
    fn trace_of(&self, client: &Client) -> Result<Trace, Problem> {
        let unnamed = if client.key.session.is_some() { unnamed()? } else { self.unnamed.clone() };
        let (proxy, access) = (Arc::clone(&self.proxy), self.access.clone());
        let (credentials, trace) = (client.credentials.clone(), client.key.trace.clone());
        Ok(Box::new(move || {
            let caller = access
                .caller(&credentials)
                .map_err(|refused| Problem::new("", refused.message, refused.fix))?;
            proxy.gateway.session(&proxy.opening(&caller, trace.as_deref(), &unnamed))
        }))
    }

    pub fn remove(&self, client: &Client) {
        let mut all = self.all.lock();
        if all.get(&client.key).is_some_and(|known| std::ptr::eq(&**known, client)) {
            all.remove(&client.key);
        }
        close_later(client);
    }

    pub fn close_all(&self) {
        let all: Vec<_> = self.all.lock().drain().filter_map(|(_, client)| client.connection()).collect();
        all.iter().for_each(|connection| connection.cancel_all());
        // This also ends any server that is still starting, which `close` would wait for.
        end_all();
        thread::scope(|scope| all.iter().for_each(|connection| _ = scope.spawn(|| connection.close())));
    }
}

fn unnamed() -> Result<String, Problem> {
    Ok(format!("http-{}", random_hex::<8>()?))
}

/// Ending a server can take seconds. Nothing more runs meanwhile.
fn close_later(client: &Client) {
    if let Some(connection) = client.connection() {
        connection.cancel_all();
        _ = thread::Builder::new().spawn(move || connection.close());
    }
}

fn sweep(clients: &Weak<Clients>) {
    loop {
        thread::sleep(SWEEP_EVERY);
        let Some(clients) = clients.upgrade() else { return };
        let all: Vec<_> = clients.all.lock().values().cloned().collect();
        for client in all {
            let refusal = clients.access.caller(&client.credentials).err();
            let is_barred = refusal.is_some_and(|refusal| refusal.status == StatusCode::UNAUTHORIZED);
            if is_barred || client.quiet_for() > Some(QUIET) {
                clients.remove(&client);
            }
        }
    }
}
