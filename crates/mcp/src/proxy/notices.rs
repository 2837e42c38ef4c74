//! Subscriptions. The proxy keeps its own with each server, in that server's way, and serves the client's from them.

use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Value, json};

use super::connection::Connection;
use super::job::RequestJob;
use crate::upstream::{Asker, Greeted};
use crate::wire::{Answer, Era, Fault, Message, Object, SUBSCRIPTION, object, set_meta, text_at};

/// Each list's capability, and its key in a subscription's filter.
const LISTS: [(&str, &str); 3] =
    [("tools", "toolsListChanged"), ("prompts", "promptsListChanged"), ("resources", "resourcesListChanged")];
const RESOURCES: &str = "resourceSubscriptions";
const ACKNOWLEDGED: &str = "notifications/subscriptions/acknowledged";
const ACKNOWLEDGEMENT_PATIENCE: Duration = Duration::from_secs(2);
const MOST_WATCHED: usize = 256;

/// A modern client's open `subscriptions/listen` requests, each with its filter.
#[derive(Default)]
pub struct Listeners(Mutex<Vec<(Arc<RequestJob>, Value)>>);

impl Listeners {
    pub fn notify(&self, method: &str, params: &Object) {
        let list = LISTS.iter().find(|(list, _)| method == format!("notifications/{list}/list_changed"));
        let is_wanted = |filter: &Value| match list {
            Some((_, key)) => filter[key] == true,
            None => {
                let mut uris = filter[RESOURCES].as_array().into_iter().flatten().filter_map(Value::as_str);
                method == "notifications/resources/updated"
                    && uris.any(|uri| text_at(params, "uri").starts_with(uri))
            }
        };
        for (job, _) in self.0.lock().iter().filter(|(_, filter)| is_wanted(filter)) {
            tell(job, method, params.clone());
        }
    }

    pub fn cancel(&self) {
        self.0.lock().iter().for_each(|(job, _)| job.cancel());
    }
}

fn tell(job: &RequestJob, method: &str, mut params: Object) {
    set_meta(&mut params, SUBSCRIPTION, job.id.clone());
    (job.outlet)(Message::Notification { method: method.to_owned(), params });
}

fn announces(server: &Greeted, list: &str) -> bool {
    server.capability(list).is_some_and(|capability| capability["listChanged"] == true)
}

impl Connection {
    /// Lasts until it is cancelled.
    pub(super) fn listen(&self, job: &Arc<RequestJob>, params: &Object) -> Answer {
        let wanted = params.get("notifications").filter(|wanted| wanted.is_object());
        let wanted = wanted.ok_or_else(|| Fault::invalid("`notifications` must be an object"))?;
        let mut filter = json!({});
        for (at, server) in self.reachable() {
            self.watch_lists(at, &server);
            let lists = LISTS.iter().filter(|(list, key)| wanted[key] == true && announces(&server, list));
            lists.for_each(|(_, key)| filter[key] = true.into());
        }
        if let Some(uris) = wanted[RESOURCES].as_array() {
            let uris = uris.iter().take(MOST_WATCHED).filter_map(Value::as_str);
            filter[RESOURCES] = uris.filter(|uri| self.subscribe(uri).is_ok()).collect();
        }
        let mut listeners = self.peer.listeners.0.lock();
        tell(job, ACKNOWLEDGED, object(json!({"notifications": filter})));
        listeners.push((Arc::clone(job), filter));
        drop(listeners);

        let (nudge, events) = channel();
        job.next(&nudge, &events);
        self.peer.listeners.0.lock().retain(|(other, _)| !Arc::ptr_eq(other, job));
        Ok(Object::new())
    }

    pub(super) fn subscribe(&self, uri: &str) -> Answer {
        let at = self.holder_of_resource(uri)?;
        let server = self.upstreams[at].live()?;
        match server.era {
            Era::Legacy => server.ask("resources/subscribe", json!({"uri": uri}))?,
            Era::Modern => self.watch(at, &server, Some(uri), json!({RESOURCES: [uri]})),
        }
    }

    pub(super) fn unsubscribe(&self, uri: &str) -> Answer {
        let at = self.holder_of_resource(uri)?;
        let server = self.upstreams[at].live()?;
        self.watches.lock().remove(&(at, Some(uri.to_owned())));
        match server.era {
            Era::Legacy => server.ask("resources/unsubscribe", json!({"uri": uri}))?,
            Era::Modern => Ok(Object::new()),
        }
    }

    /// A legacy server announces changes unasked.
    pub(super) fn watch_lists(&self, at: usize, server: &Greeted) {
        server.confirm();
        let lists = LISTS.iter().filter(|(list, _)| announces(server, list));
        let filter: Object = lists.map(|(_, key)| ((*key).to_owned(), true.into())).collect();
        if server.era == Era::Modern && !filter.is_empty() {
            // Without it, changes are still found whenever the client lists.
            _ = self.watch(at, server, None, filter.into());
        }
    }

    fn watch(&self, at: usize, server: &Greeted, uri: Option<&str>, filter: Value) -> Answer {
        let (key, mut watches) = ((at, uri.map(str::to_owned)), self.watches.lock());
        watches.retain(|_, watch| watch.is_open());
        if watches.contains_key(&key) {
            return Ok(Object::new());
        }
        if watches.len() >= MOST_WATCHED {
            return Err(Fault::internal(format!("no more than {MOST_WATCHED} subscriptions are kept")));
        }
        let params = object(json!({"notifications": filter}));
        let watch = server.request("subscriptions/listen", params, &[], Asker::Tiltyard);
        _ = watch.events.recv_timeout(ACKNOWLEDGEMENT_PATIENCE);
        if !watch.is_open() {
            return Err(server.link.loss("takes no such subscription", false).into());
        }
        watches.insert(key, watch);
        Ok(Object::new())
    }
}
