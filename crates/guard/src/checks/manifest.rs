//! Holding an agent to its manifest.

use tiltyard_trace::{Decision, Label, Manifest, covers, folded, most_specific};

use crate::call::{Call, Value, host_name};
use crate::objection::{Objection, excerpt};
use crate::text::Shape;

const ASK_THE_OWNER: &str = "Go on without it. Only the agent's owner can add it to the manifest.";

/// `label` is the highest on the call's tool or in its arguments.
pub fn objections(manifest: &Manifest, call: &Call, label: Option<Label>) -> Vec<Objection> {
    let (tool, effect) = (call.tool, call.conduct.effect);
    let is_declared =
        |host: &str| manifest.services.iter().any(|service| covers(&service.to_lowercase(), host));
    let mut reached = call.values.iter().filter(|value| value.has_authority()).filter_map(service);
    let undeclared = [
        most_specific(&manifest.tools, tool).is_none().then(|| format!("the tool `{tool}`")),
        (!manifest.capabilities.contains(&effect)).then(|| format!("that it may {effect}")),
        reached.find(|host| !is_declared(host)).map(|host| format!("the service {}", excerpt(&host))),
        label
            .filter(|&label| label > manifest.sensitivity)
            .map(|label| format!("that it handles {label} data")),
    ];
    let undeclared = undeclared.into_iter().flatten().map(|what| format!("does not declare {what}"));
    let miscased = miscased(manifest, tool)
        .map(|name| format!("names `{name}`, which differs from `{tool}` in letter case"));
    let object = |fault| {
        let message = format!("the manifest of {} {fault}", manifest.name);
        Objection::rule(Decision::Deny, "manifest", message).advising(ASK_THE_OWNER)
    };
    miscased.into_iter().chain(undeclared).map(object).collect()
}

/// A name that misses the tool only by its letter case. A limit or a label under it would hold nothing back.
fn miscased<'a>(manifest: &'a Manifest, tool: &str) -> Option<&'a str> {
    let any_case = folded(tool);
    let near_miss = |names: Vec<&'a str>| {
        // Where the tool has an entry of its own, the other one is for another tool.
        if names.contains(&tool) {
            return None;
        }
        names.into_iter().find(|name| !covers(name, tool) && covers(&folded(name), &any_case))
    };
    let sources = manifest.data_sources.values().flat_map(|source| &source.tools);
    near_miss(manifest.tools.keys().map(String::as_str).collect())
        .or_else(|| near_miss(manifest.permissions.names().collect()))
        .or_else(|| near_miss(sources.map(String::as_str).collect()))
}

fn service(value: &Value) -> Option<String> {
    matches!(value.shape()?, Shape::Mail | Shape::Link)
        .then(|| host_name(value.text.trim()))?
        .map(str::to_lowercase)
}
