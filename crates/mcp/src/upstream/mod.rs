//! A real server, in whichever era it speaks.

mod child;
pub mod events;
mod link;
pub mod mend;
mod web;

use std::collections::HashSet;
use std::sync::{Arc, Once};
use std::thread;
use std::time::Duration;

pub use child::{end_all, exists};
pub use link::{Asker, Event, Link, Loss, Pending, Stray};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::headers::Mirrored;
use crate::servers::Server;
use crate::wire::{
    Answer, CAPABILITIES, CLIENT_INFO, Era, Fault, LEGACY, LOG_LEVEL, MODERN, Object, VERSION, identity,
    meta, object, set_meta, take_meta, text_at,
};

/// For a server to start, and to answer what Tiltyard asks on its own account.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// A legacy server may leave `server/discover` unanswered.
const PROBE_PATIENCE: Duration = Duration::from_secs(5);
const MOST_PAGES: usize = 1000;
const MOST_ITEMS: usize = 100_000;

/// What a client says of itself.
#[derive(Clone)]
pub struct Hello {
    /// The era to try first.
    pub era: Era,
    /// As for `initialize`.
    pub params: Object,
}

impl Hello {
    pub fn new(era: Era, capabilities: Option<&Value>, info: Option<&Value>) -> Self {
        let capabilities = capabilities.cloned().unwrap_or_else(|| json!({}));
        let info = info.cloned().unwrap_or_else(identity);
        let params = json!({"protocolVersion": LEGACY[0], "capabilities": capabilities, "clientInfo": info});
        Self { era, params: object(params) }
    }

    /// Tasks differ too much between the eras to be carried from one to the other.
    fn towards(&self, era: Era) -> Object {
        let mut params = self.params.clone();
        if let (true, Some(Value::Object(capabilities))) = (era != self.era, params.get_mut("capabilities")) {
            capabilities.retain(|name, _| name != "tasks" && name != "extensions");
        }
        params
    }
}

pub struct Upstream {
    pub server: Server,
    hello: Hello,
    stray: Stray,
    /// `None` once it is closed.
    current: Mutex<Option<Arc<Greeted>>>,
}

/// A connection whose era is known.
pub struct Greeted {
    pub link: Arc<Link>,
    pub era: Era,
    /// Its answer to `initialize` or `server/discover`.
    pub greeting: Object,
    /// What it was told of the client.
    hello: Object,
    confirmed: Once,
}

impl Upstream {
    /// Connects to them all at once. If one fails, none is left open.
    pub fn connect_all(servers: &[Server], hello: &Hello, stray: &Stray) -> Result<Vec<Self>, Loss> {
        let connect = |server: &Server| {
            let current = Mutex::new(Some(greet(server, hello, stray)?));
            Ok(Self { server: server.clone(), hello: hello.clone(), stray: Arc::clone(stray), current })
        };
        let connected: Vec<Result<Self, Loss>> = thread::scope(|scope| {
            let threads: Vec<_> = servers.iter().map(|server| scope.spawn(|| connect(server))).collect();
            let crashed =
                |_| Err(Loss { why: "a server could not be greeted".to_owned(), may_have_run: false });
            threads.into_iter().map(|thread| thread.join().unwrap_or_else(crashed)).collect()
        });
        connected.into_iter().collect()
    }

    /// A server that has stopped is started again.
    pub fn live(&self) -> Result<Arc<Greeted>, Loss> {
        let mut current = self.current.lock();
        let closed = || Loss { why: "the connection has been closed".to_owned(), may_have_run: false };
        let greeted = current.as_mut().ok_or_else(closed)?;
        if greeted.link.is_broken() {
            greeted.link.close();
            *greeted = greet(&self.server, &self.hello, &self.stray)?;
        }
        Ok(Arc::clone(greeted))
    }

    /// The latest connection, though it may be broken.
    pub fn latest(&self) -> Option<Arc<Greeted>> {
        self.current.lock().clone()
    }

    pub fn close(&self) {
        let greeted = self.current.lock().take();
        greeted.inspect(|greeted| greeted.link.close());
    }
}

impl Drop for Upstream {
    fn drop(&mut self) {
        self.close();
    }
}

fn greet(server: &Server, hello: &Hello, stray: &Stray) -> Result<Arc<Greeted>, Loss> {
    // The last try is for a modern server that was only slow to start.
    let tries: &[_] = match hello.era {
        Era::Legacy => &[(Era::Legacy, PATIENCE), (Era::Modern, PROBE_PATIENCE)],
        Era::Modern => {
            &[(Era::Modern, PROBE_PATIENCE), (Era::Legacy, PATIENCE), (Era::Modern, PROBE_PATIENCE)]
        }
    };
    let mut link = Link::open(server, Arc::clone(stray))?;
    let mut failure = link.loss("speaks no revision of MCP that is known here", false);
    for &(era, patience) in tries {
        // Some servers exit at a method that they do not know.
        if link.is_broken() {
            link = Link::open(server, Arc::clone(stray))?;
        }
        let (greeting, confirmed) = (Object::new(), Once::new());
        let greeted =
            Greeted { link: Arc::clone(&link), era, greeting, hello: hello.towards(era), confirmed };
        let pending = match era {
            Era::Legacy => link.request("initialize", greeted.hello.clone(), &[], Asker::Tiltyard),
            Era::Modern => greeted.request("server/discover", Object::new(), &[], Asker::Tiltyard),
        };
        match (pending.answer(patience), era) {
            (Ok(Ok(greeting)), _) if speaks(&greeting, era) => {
                return Ok(Arc::new(Greeted { greeting, ..greeted }));
            }
            (Ok(Err(fault)), Era::Legacy) => failure = greeted.refusal("initialize", &fault),
            (Err(loss), Era::Legacy) => {
                failure = Loss { may_have_run: false, ..loss };
                if link.is_broken() {
                    break;
                }
            }
            _ => {}
        }
    }
    link.close();
    Err(failure)
}

fn speaks(greeting: &Object, era: Era) -> bool {
    match era {
        Era::Legacy => LEGACY.contains(&text_at(greeting, "protocolVersion")),
        Era::Modern => greeting
            .get("supportedVersions")
            .and_then(Value::as_array)
            .is_some_and(|all| all.contains(&MODERN.into())),
    }
}

impl Greeted {
    pub fn capability(&self, name: &str) -> Option<&Value> {
        self.greeting.get("capabilities")?.get(name).filter(|capability| !capability.is_null())
    }

    /// A legacy server may make requests of its own from now on.
    pub fn confirm(&self) {
        if self.era == Era::Legacy {
            self.confirmed.call_once(|| self.link.confirm(text_at(&self.greeting, "protocolVersion")));
        }
    }

    /// Puts `_meta` as this server's era wants it.
    pub fn request(&self, method: &str, mut params: Object, headers: &[Mirrored], asker: Asker) -> Pending {
        self.confirm();
        if self.era == Era::Legacy {
            [VERSION, CAPABILITIES, CLIENT_INFO, LOG_LEVEL]
                .iter()
                .for_each(|key| _ = take_meta(&mut params, key));
        } else if meta(&params, VERSION).is_none() {
            set_meta(&mut params, VERSION, MODERN.into());
            for (key, said) in [(CAPABILITIES, "capabilities"), (CLIENT_INFO, "clientInfo")] {
                self.hello.get(said).inspect(|&said| set_meta(&mut params, key, said.clone()));
            }
        }
        self.link.request(method, params, headers, asker)
    }

    pub fn ask(&self, method: &str, params: Value) -> Result<Answer, Loss> {
        self.request(method, object(params), &[], Asker::Tiltyard).answer(PATIENCE)
    }

    /// The items of all the pages, and the other fields of the first.
    pub fn list(&self, method: &str, key: &str) -> Result<(Vec<Value>, Object), Loss> {
        let (mut items, mut first, mut params, mut cursors) = (Vec::new(), None, json!({}), HashSet::new());
        loop {
            let mut page = match self.ask(method, params)? {
                Err(fault) if fault.code == Fault::NO_METHOD => Object::new(),
                answer => answer.map_err(|fault| self.refusal(method, &fault))?,
            };
            if let Some(Value::Array(more)) = page.shift_remove(key) {
                items.extend(more);
            }
            let cursor = page.shift_remove("nextCursor").filter(Value::is_string);
            let rest = first.take().unwrap_or(page);
            let Some(cursor) = cursor else { return Ok((items, rest)) };
            if !cursors.insert(cursor.clone()) || cursors.len() >= MOST_PAGES || items.len() > MOST_ITEMS {
                return Err(self.link.loss(&format!("gives pages of {method} without end"), false));
            }
            (first, params) = (Some(rest), json!({"cursor": cursor}));
        }
    }

    fn refusal(&self, method: &str, fault: &Fault) -> Loss {
        self.link.loss(&format!("refused {method}: {}", fault.message), false)
    }
}
