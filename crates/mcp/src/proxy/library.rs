//! Prompts and resources. They are not calls, so nothing is decided; what they give is untrusted text.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::connection::Connection;
use super::job::RequestJob;
use super::reading::screen_answer;
use crate::names;
use crate::upstream::Greeted;
use crate::wire::{Answer, Era, Fault, Object, object, text_at};

/// Which server has what, where there are several.
#[derive(Default)]
pub struct Library {
    /// By the names that the client sees, each with the server's own.
    prompts: HashMap<String, (usize, String)>,
    resources: HashMap<String, usize>,
    /// Each as far as its first variable.
    templates: HashMap<String, usize>,
}

impl Library {
    fn holder_of(&self, uri: &str) -> Option<usize> {
        let fitting = self.templates.iter().filter(|(start, _)| uri.starts_with(*start));
        self.resources.get(uri).or(fitting.max_by_key(|(start, _)| start.len()).map(|(_, at)| at)).copied()
    }
}

impl Connection {
    pub(super) fn screened(&self, answer: Answer) -> Answer {
        screen_answer(&*(self.peer.trace)()?, None, answer)
    }

    /// One server's pages are passed on as they are. Those of several become one page.
    pub(super) fn list(&self, job: &RequestJob, method: &str, params: Object) -> Answer {
        if let [only] = &*self.upstreams {
            return self.screened(self.exchange(job, &*only.live()?, method, params, &[])?);
        }
        if params.get("cursor").is_some_and(|cursor| !cursor.is_null()) {
            return Err(Fault::invalid("no such cursor: everything is on the first page"));
        }
        self.screened(self.gather(method))
    }

    fn gather(&self, method: &str) -> Answer {
        let capability = method.split('/').next().unwrap_or_default();
        let key = if method == "resources/templates/list" { "resourceTemplates" } else { capability };
        let mut items = Vec::new();
        for (at, server) in self.having(capability) {
            items.extend(server.list(method, key)?.0.into_iter().map(|item| (at, item)));
        }
        let text = |item: &Value, key: &str| item[key].as_str().unwrap_or_default().to_owned();
        let library = &mut *self.library.lock();
        // Going backwards lets the first server that lists a resource keep it.
        let backwards = items.iter().rev();
        match key {
            "resources" => library.resources = backwards.map(|(at, item)| (text(item, "uri"), *at)).collect(),
            "resourceTemplates" => {
                let start = |item| text(item, "uriTemplate").split('{').next().unwrap_or_default().to_owned();
                library.templates = backwards.map(|(at, item)| (start(item), *at)).collect();
            }
            "prompts" => library.prompts = self.name_prompts(&mut items),
            _ => {}
        }
        Ok(object(json!({key: items.into_iter().map(|(_, item)| item).collect::<Value>()})))
    }

    fn name_prompts(&self, prompts: &mut [(usize, Value)]) -> HashMap<String, (usize, String)> {
        let servers: Vec<&str> = self.proxy.servers.iter().map(|server| &*server.name).collect();
        let mut counts = HashMap::<Value, usize>::new();
        prompts.iter().for_each(|(_, prompt)| *counts.entry(prompt["name"].clone()).or_default() += 1);
        let rename = |(at, prompt): &mut (usize, Value)| {
            let own = prompt["name"].as_str()?.to_owned();
            let shown = names::shown(&own, servers[*at], &servers, counts[&prompt["name"]] > 1);
            prompt["name"] = shown.clone().into();
            Some((shown, (*at, own)))
        };
        prompts.iter_mut().filter_map(rename).collect()
    }

    /// A prompt, a resource, or completions for one of them.
    pub(super) fn fetch(&self, job: &RequestJob, method: &str, mut params: Object) -> Answer {
        let subject = match method {
            "completion/complete" => params.get_mut("ref").and_then(Value::as_object_mut),
            _ => Some(&mut params),
        };
        let subject = subject.ok_or_else(|| Fault::invalid("`ref` must be an object"))?;
        let at = if method == "prompts/get" || text_at(subject, "type") == "ref/prompt" {
            self.holder_of_prompt(subject)?
        } else {
            self.holder_of_resource(text_at(subject, "uri"))?
        };
        let mut answer = self.exchange(job, &*self.upstreams[at].live()?, method, params, &[])?;
        if let (Era::Modern, Err(Fault { code: code @ Fault::LEGACY_NO_RESOURCE, .. })) =
            (self.peer.era, &mut answer)
        {
            *code = Fault::INVALID_PARAMS;
        }
        self.screened(answer)
    }

    /// Also gives the prompt its server's own name for it.
    fn holder_of_prompt(&self, subject: &mut Object) -> Result<usize, Fault> {
        if self.upstreams.len() == 1 {
            return Ok(0);
        }
        let shown = text_at(subject, "name").to_owned();
        let look = || self.library.lock().prompts.get(&shown).cloned();
        if look().is_none() {
            self.gather("prompts/list")?;
        }
        let (at, own) = look().ok_or_else(|| Fault::invalid(format!("Unknown prompt: {shown}")))?;
        subject.insert("name".to_owned(), own.into());
        Ok(at)
    }

    /// Servers are not tried in turn, since that would show each the addresses meant for another.
    pub(super) fn holder_of_resource(&self, uri: &str) -> Result<usize, Fault> {
        if self.upstreams.len() == 1 {
            return Ok(0);
        }
        if let [(only, _)] = &*self.having("resources") {
            return Ok(*only);
        }
        let look = || self.library.lock().holder_of(uri);
        if look().is_none() {
            self.gather("resources/list")?;
            self.gather("resources/templates/list")?;
        }
        let code =
            if self.peer.era == Era::Legacy { Fault::LEGACY_NO_RESOURCE } else { Fault::INVALID_PARAMS };
        look().ok_or_else(|| {
            Fault::new(code, "Resource not found: no server lists it").with(json!({"uri": uri}))
        })
    }

    fn having(&self, capability: &str) -> Vec<(usize, Arc<Greeted>)> {
        self.reachable().filter(|(_, server)| server.capability(capability).is_some()).collect()
    }
}
