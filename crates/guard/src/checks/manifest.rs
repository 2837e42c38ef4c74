//! Holding an agent to its manifest.

use tiltyard_trace::{Decision, Label, Manifest, covers, most_specific};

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
    let object = |what| {
        let message = format!("the manifest of {} does not declare {what}", manifest.name);
        Objection::rule(Decision::Deny, "manifest", message).advising(ASK_THE_OWNER)
    };
    undeclared.into_iter().flatten().map(object).collect()
}

fn service(value: &Value) -> Option<String> {
    matches!(value.shape()?, Shape::Mail | Shape::Link)
        .then(|| host_name(value.text.trim()))?
        .map(str::to_lowercase)
}
