//! One client, and its own connections to the servers.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tiltyard_live::random_hex;

use super::Proxy;
use super::calls::Round;
use super::catalog::Catalog;
use super::exchange::Parked;
use super::job::RequestJob;
use super::library::Library;
use super::peer::Peer;
use super::tasks::Task;
use crate::log;
use crate::servers::Confinement;
use crate::upstream::{Greeted, Hello, Pending, Stray, Upstream};
use crate::wire::{
    Answer, Era, Fault, Message, Object, Request, SERVER_INFO, identity, refuse_lookalikes, set_meta, text_at,
};

const MOST_JOBS: usize = 256;
const MOST_EARLY_CANCELLATIONS: usize = 64;
/// The parameters that decide what a request does, and where it goes.
const DECIDING: [&str; 9] =
    ["name", "arguments", "uri", "ref", "task", "taskId", "inputResponses", "requestState", "_meta"];

pub struct Connection {
    pub peer: Arc<Peer>,
    pub(super) proxy: Arc<Proxy>,
    pub(super) upstreams: Vec<Upstream>,
    pub(super) hello: Hello,
    /// Tells its calls from those of others on the same trace.
    tag: String,
    pub(super) catalog: Mutex<Arc<Catalog>>,
    pub(super) library: Mutex<Library>,
    pub(super) rounds: Mutex<VecDeque<Round>>,
    pub(super) parked: Mutex<IndexMap<String, Parked>>,
    pub(super) tasks: Mutex<IndexMap<String, Task>>,
    /// By server and resource.
    pub(super) watches: Mutex<HashMap<(usize, Option<String>), Pending>>,
    /// As a legacy client set it.
    pub(super) log_level: Mutex<Option<Value>>,
    jobs: Mutex<Jobs>,
}

#[derive(Default)]
struct Jobs {
    open: Vec<Arc<RequestJob>>,
    /// Over HTTP, a cancellation can overtake its request.
    cancelled_early: VecDeque<Value>,
}

impl Connection {
    /// Starts and greets every server.
    pub fn open(proxy: &Arc<Proxy>, peer: Peer, hello: Hello) -> Result<Arc<Self>, Fault> {
        let peer = Arc::new(peer);
        let hearer = Arc::clone(&peer);
        let stray: Stray = Arc::new(move |link, message| hearer.hear(link, message));
        let session =
            proxy.sandbox.as_ref().filter(|sandbox| sandbox.records()).map(|_| (peer.trace)()).transpose()?;
        let confinement = proxy.sandbox.clone().map(|sandbox| Arc::new(Confinement { sandbox, session }));
        let servers: Vec<_> =
            proxy.servers.iter().map(|server| server.clone().confined(confinement.as_ref())).collect();
        let upstreams = Upstream::connect_all(&servers, &hello, &stray)
            .inspect_err(|loss| log(format!("error: {}", loss.why)))?;
        let (catalog, library, rounds, parked, tasks, watches, log_level, jobs) = Default::default();
        let (proxy, tag) = (Arc::clone(proxy), random_hex::<4>()?);
        Ok(Arc::new(Self {
            peer,
            proxy,
            upstreams,
            hello,
            tag,
            catalog,
            library,
            rounds,
            parked,
            tasks,
            watches,
            log_level,
            jobs,
        }))
    }

    /// From now on the request can be cancelled. It must then be served.
    pub fn admit(&self, job: &Arc<RequestJob>) -> Result<(), Fault> {
        let mut jobs = self.jobs.lock();
        if jobs.open.len() >= MOST_JOBS {
            return Err(Fault::internal(format!("{MOST_JOBS} requests are under way already; wait for one")));
        }
        if jobs.cancelled_early.contains(&job.id) {
            job.cancel();
        }
        jobs.open.push(Arc::clone(job));
        Ok(())
    }

    /// Blocks until the request is answered or cancelled.
    pub fn serve(&self, job: &Arc<RequestJob>, Request { id, method, params }: Request) {
        job.await_turn();
        let answer = self.answer(job, &method, params).map(|result| self.for_clients_era(&method, result));
        job.pass_turn();
        if !job.is_cancelled() {
            (job.outlet)(Message::Reply { id, answer });
        }
        self.jobs.lock().open.retain(|open| !Arc::ptr_eq(open, job));
    }

    /// A method that is not known here might act, and could not be checked, so it is not passed on.
    fn answer(&self, job: &Arc<RequestJob>, method: &str, params: Object) -> Answer {
        refuse_lookalikes(&params, DECIDING).map_err(Fault::invalid)?;
        match (method, self.peer.era) {
            ("tools/call", _) => self.call_tool(job, params),
            ("tools/list", _) => self.list_tools(&params),
            ("prompts/list" | "resources/list" | "resources/templates/list", _) => {
                self.list(job, method, params)
            }
            ("prompts/get" | "resources/read" | "completion/complete", _) => self.fetch(job, method, params),
            ("tasks/get" | "tasks/cancel", _)
            | ("tasks/result", Era::Legacy)
            | ("tasks/update", Era::Modern) => self.poll(job, method, params),
            ("tasks/list", Era::Legacy) => self.list(job, method, params),
            ("initialize", Era::Legacy) | ("server/discover", Era::Modern) => self.greeting(),
            ("ping", Era::Legacy) => Ok(Object::new()),
            ("logging/setLevel", Era::Legacy) => self.set_log_level(params),
            ("resources/subscribe", Era::Legacy) => self.screened(self.subscribe(text_at(&params, "uri"))),
            ("resources/unsubscribe", Era::Legacy) => {
                self.screened(self.unsubscribe(text_at(&params, "uri")))
            }
            ("subscriptions/listen", Era::Modern) => self.listen(job, &params),
            _ => Err(Fault::no_method(method)),
        }
    }

    /// With the fields that the client's era asks for. Nothing may be cached, since the guard must see it read.
    fn for_clients_era(&self, method: &str, mut result: Object) -> Object {
        if self.peer.era == Era::Legacy {
            result.retain(|key, _| !matches!(&**key, "resultType" | "ttlMs" | "cacheScope"));
            return result;
        }
        let is_complete = result.entry("resultType").or_insert("complete".into()) == "complete";
        if is_complete
            && (method.ends_with("/list") || matches!(method, "resources/read" | "server/discover"))
        {
            result.extend([("ttlMs".to_owned(), 0.into()), ("cacheScope".to_owned(), "private".into())]);
        }
        set_meta(&mut result, SERVER_INFO, identity());
        result
    }

    fn set_log_level(&self, params: Object) -> Answer {
        *self.log_level.lock() = params.get("level").cloned();
        for (_, server) in self.reachable() {
            if server.era == Era::Legacy && server.capability("logging").is_some() {
                self.screened(server.ask("logging/setLevel", json!(params))?)?;
            }
        }
        Ok(Object::new())
    }

    /// Takes a notification or a reply from the client. Notifications that are not known here go nowhere.
    pub fn take(&self, message: Message) {
        let latest = || self.upstreams.iter().enumerate().filter_map(|(at, each)| Some((at, each.latest()?)));
        match message {
            Message::Notification { ref method, ref params } => match &**method {
                "notifications/cancelled" => {
                    params.get("requestId").into_iter().for_each(|id| self.cancel(id))
                }
                "notifications/initialized" => {
                    latest().for_each(|(at, server)| self.watch_lists(at, &server))
                }
                // Progress names no request, so it can be passed on only where there is one server.
                "notifications/progress" if self.upstreams.len() > 1 => {}
                "notifications/roots/list_changed"
                | "notifications/progress"
                | "notifications/tasks/status" => {
                    let legacy = latest().filter(|(_, server)| server.era == Era::Legacy);
                    legacy.for_each(|(_, server)| server.link.post(message.clone()));
                }
                _ => {}
            },
            Message::Reply { id, answer } => self.peer.answered(&id, answer),
            Message::Request(_) => {}
        }
    }

    fn cancel(&self, id: &Value) {
        let jobs = &mut *self.jobs.lock();
        let found = jobs.open.iter().filter(|job| job.id == *id).inspect(|job| job.cancel()).count();
        // Only a legacy client never uses an id again.
        if found == 0 && self.peer.era == Era::Legacy {
            jobs.cancelled_early.truncate(MOST_EARLY_CANCELLATIONS);
            jobs.cancelled_early.push_front(id.clone());
        }
    }

    pub(super) fn fresh_id(&self) -> String {
        static LAST: AtomicU64 = AtomicU64::new(0);
        format!("mcp_{}_{}", self.tag, LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// The servers that run, or can be started again.
    pub(super) fn reachable(&self) -> impl Iterator<Item = (usize, Arc<Greeted>)> {
        self.upstreams.iter().enumerate().filter_map(|(at, upstream)| {
            Some((at, upstream.live().inspect_err(|loss| log(format!("warning: {}", loss.why))).ok()?))
        })
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.lock().open.is_empty()
    }

    /// Waits for the requests under way, for so long at most.
    pub fn drain(&self, patience: Duration) {
        self.peer.listeners.cancel();
        let since = Instant::now();
        while self.is_busy() && since.elapsed() < patience {
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn cancel_all(&self) {
        self.jobs.lock().open.iter().for_each(|job| job.cancel());
    }

    /// Cancels what is under way, and ends the servers.
    pub fn close(&self) {
        self.cancel_all();
        // Long enough for each request to record how it ended.
        self.drain(Duration::from_millis(200));
        self.give_up_rounds(0);
        thread::scope(|scope| {
            self.upstreams.iter().for_each(|upstream| _ = scope.spawn(|| upstream.close()))
        });
    }
}
