//! The tools that the client is shown: every server's, as pinned, under one list of names.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;
use tiltyard_trace::{Body, ToolSpec};

use super::connection::Connection;
use crate::client::spec_of;
use crate::pins::{Change, OnChange, Pins};
use crate::upstream::{Greeted, Loss};
use crate::wire::{Answer, Era, Fault, Object};
use crate::{log, names};

#[derive(Default)]
pub struct Catalog {
    pub specs: Arc<[ToolSpec]>,
    tools: IndexMap<String, Arc<Tool>>,
    /// By server. Empty until the first is listed.
    listings: Vec<Arc<Listing>>,
}

pub struct Tool {
    pub upstream: usize,
    /// As pinned, with the server's own name for it.
    pub definition: Value,
    pub has_changed: bool,
}

/// What one server last listed.
#[derive(Default)]
struct Listing {
    epoch: u64,
    tools: IndexMap<String, Value>,
    other_fields: Object,
}

/// A tool, and the connection on which its definition was last checked.
pub struct Found {
    pub tool: Arc<Tool>,
    pub server: Arc<Greeted>,
}

impl Connection {
    pub(super) fn list_tools(&self, params: &Object) -> Answer {
        if params.get("cursor").is_some_and(|cursor| !cursor.is_null()) {
            return Err(Fault::invalid("no such cursor: all the tools are on the first page"));
        }
        if self.reachable().map(|(_, server)| server.capability("tools").is_some()).max() == Some(false) {
            return Err(Fault::no_method("tools/list"));
        }
        let catalog = self.relist_all()?;
        let shown = |(name, tool): (&String, &Arc<Tool>)| {
            let mut definition = tool.definition.clone();
            definition["name"] = name.clone().into();
            // Legacy clients refuse the whole list over a schema for anything but an object.
            if let (Era::Legacy, Some(fields)) = (self.peer.era, definition.as_object_mut()) {
                fields.retain(|key, schema| key != "outputSchema" || schema["type"] == "object");
            }
            let may_be_reshaped = self.proxy.faults.as_ref().is_some_and(|faults| faults.may_reshape(name));
            if let (true, Some(fields)) = (may_be_reshaped, definition.as_object_mut()) {
                fields.shift_remove("outputSchema");
            }
            definition
        };
        let mut result =
            if let [only] = &*catalog.listings { only.other_fields.clone() } else { Object::new() };
        self.peer.screen(&mut result)?;
        result.insert("tools".to_owned(), catalog.tools.iter().map(shown).collect());
        Ok(result)
    }

    /// Lists again first if the tool is unknown, or its server has announced a change or started anew.
    pub(super) fn find_tool(&self, name: &str) -> Result<Option<Found>, Fault> {
        let mut known = self.catalog();
        if !known.tools.contains_key(name) {
            known = self.relist_all()?;
        }
        let Some(tool) = known.tools.get(name) else { return Ok(None) };
        let server = self.upstreams[tool.upstream].live()?;
        let is_stale = known.listings[tool.upstream].epoch != server.link.tools_epoch();
        if !is_stale && !tool.has_changed {
            return Ok(Some(Found { tool: Arc::clone(tool), server }));
        }
        // A change may have been accepted or taken back meanwhile.
        let catalog = self.rebuild(vec![(tool.upstream, self.listing(tool.upstream, &server)?)])?;
        let now = catalog.tools.get(name).filter(|now| now.upstream == tool.upstream);
        if tool.has_changed && now.is_some_and(|now| !now.has_changed) {
            self.peer.notify("notifications/tools/list_changed".to_owned(), Object::new());
        }
        Ok(now.map(|tool| Found { tool: Arc::clone(tool), server }))
    }

    pub(super) fn catalog(&self) -> Arc<Catalog> {
        Arc::clone(&self.catalog.lock())
    }

    /// A server that cannot be reached keeps what it last listed, unless that leaves none to ask.
    fn relist_all(&self) -> Result<Arc<Catalog>, Fault> {
        let (mut listings, mut failure) = (Vec::new(), None);
        for (at, upstream) in self.upstreams.iter().enumerate() {
            match upstream.live().and_then(|server| self.listing(at, &server)) {
                Ok(listing) => listings.push((at, listing)),
                Err(loss) => log(format!("error: {}", failure.insert(loss).why)),
            }
        }
        let is_whole = failure.is_none();
        let catalog = match failure {
            Some(loss) if listings.is_empty() => return Err(loss.into()),
            _ => self.rebuild(listings)?,
        };
        if is_whole {
            self.proxy.warn_of_unknown_names(&catalog.specs);
        }
        Ok(catalog)
    }

    fn listing(&self, at: usize, server: &Greeted) -> Result<Listing, Loss> {
        self.watch_lists(at, server);
        let mut listing = Listing { epoch: server.link.tools_epoch(), ..Listing::default() };
        if server.capability("tools").is_some() {
            let tools;
            (tools, listing.other_fields) = server.list("tools/list", "tools")?;
            for (name, tool) in
                tools.into_iter().filter_map(|tool| Some((tool["name"].as_str()?.to_owned(), tool)))
            {
                listing.tools.entry(name).or_insert(tool);
            }
        }
        Ok(listing)
    }

    fn rebuild(&self, fresh: Vec<(usize, Listing)>) -> Result<Arc<Catalog>, Fault> {
        let mut current = self.catalog.lock();
        let mut listings = current.listings.clone();
        listings.resize_with(self.upstreams.len(), Arc::default);
        fresh.into_iter().for_each(|(at, listing)| listings[at] = Arc::new(listing));
        let servers: Vec<&str> = self.proxy.servers.iter().map(|server| &*server.name).collect();
        let listed: Vec<_> =
            servers.iter().copied().zip(listings.iter().map(|listing| &listing.tools)).collect();
        let (pins, changes) = Pins::review(self.proxy.gateway.state(), &listed, self.proxy.on_change)?;

        let mut tools = IndexMap::new();
        for (upstream, (server, listed)) in listed.into_iter().enumerate() {
            for (name, offered) in listed {
                let Some(pin) = pins[upstream].tools.get(name) else { continue };
                let has_changed = !pin.holds_for(offered);
                let Some(definition) = (if has_changed { pin.pinned.as_ref() } else { Some(offered) }) else {
                    continue;
                };
                // By the pins, so that a name stays the same while another server is down.
                let is_shared = pins.iter().filter(|pins| pins.has(name)).count() > 1;
                let shown = names::shown(name, server, &servers, is_shared);
                if shown != *name && !current.tools.contains_key(&shown) {
                    log(format!(
                        "note: `{name}` of `{server}` is offered as `{shown}`; rules must use that name"
                    ));
                }
                let tool = Tool { upstream, definition: definition.clone(), has_changed };
                tools.entry(shown).or_insert(Arc::new(tool));
            }
        }
        let specs = tools.iter().map(|(name, tool)| spec_of(name, &tool.definition)).collect();
        // The guard's compiled schemas are kept while nothing changes.
        let specs = if specs == current.specs { Arc::clone(&current.specs) } else { specs };
        *current = Arc::new(Catalog { specs, tools, listings });
        changes.iter().for_each(|change| self.flag(change));
        Ok(Arc::clone(&current))
    }

    fn flag(&self, Change { server, tool, pin }: &Change) {
        let outcome = match self.proxy.on_change {
            OnChange::Deny => "It cannot be called until `tiltyard pins accept`.",
            OnChange::Warn => "It is pinned anew.",
        };
        let what = if pin.pinned.is_none() { "has the name of another server's tool" } else { "has changed" };
        let text = format!("The tool {tool:?} of `{server}` {what}. {outcome}\n{}", pin.diff());
        log(format!("warning: {}", text.trim_end()));
        (self.peer.trace)().iter().for_each(|session| session.tell(Body::Note { text: text.clone() }));
    }
}
