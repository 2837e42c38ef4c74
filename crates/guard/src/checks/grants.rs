//! Holding an agent to the tools that it was offered, their schemas and its permissions.

use tiltyard_trace::{Args, Decision, Permission, folded, most_specific};

use crate::Profile;
use crate::agent::AgentState;
use crate::call::Call;
use crate::config::profile::Level;
use crate::objection::Objection;

/// A rule about `amount` does not see `Amount`, and many parsers take the one for the other.
fn case_variant<'a>(given: &'a Args, known: &'a Args) -> Option<(&'a str, &'a str)> {
    given.iter().find_map(|(key, value)| match known.get(key) {
        Some(inner) => {
            case_variant(value.as_object()?, inner.get("properties").unwrap_or(inner).as_object()?)
        }
        None => known.keys().find(|name| folded(name) == folded(key)).map(|name| (&**key, &**name)),
    })
}

/// Whether the agent was offered this tool and may use it so.
pub fn granted(profile: &Profile, agent: &AgentState, call: &Call) -> Vec<Objection> {
    let Call { tool, args, .. } = *call;
    let mut objections = Vec::new();
    let mut deny = |rule, message, way_forward| {
        objections.push(Objection::rule(Decision::Deny, rule, message).advising(way_forward))
    };
    match agent.spec(tool) {
        None if agent.given.tools.is_some() => deny(
            "tool",
            format!("`{tool}` is not one of this agent's tools"),
            "Use only the tools that you were given.",
        ),
        Some(spec) if profile.check_arguments => {
            if let Err(faults) = spec.parameters.check(args) {
                deny(
                    "schema",
                    format!("the arguments do not fit `{tool}`: {faults}"),
                    "Correct the arguments and call it again.",
                );
            }
        }
        _ => {}
    }
    let declared = agent.given.manifest.as_ref().map(|manifest| &manifest.permissions);
    let permissions = [Some(&agent.given.permissions), declared, Some(&profile.permissions)]
        .map(|permissions| permissions?.for_tool(tool));
    let patterns = permissions.into_iter().flatten().filter_map(|permission| match permission {
        Permission::Only(pattern) => pattern.as_json().as_object(),
        _ => None,
    });
    let properties = agent.spec(tool).and_then(|spec| spec.parameters.as_json()["properties"].as_object());
    if let Some((written, name)) = patterns.chain(properties).find_map(|known| case_variant(args, known)) {
        let message = format!("the argument `{written}` differs from `{name}` only in letter case");
        deny("schema", message, "Correct the arguments and call it again.");
    }
    for permission in permissions.into_iter().flatten() {
        let (decision, why) = match permission {
            Permission::Deny => (Decision::Deny, format!("`{tool}` is not permitted")),
            Permission::Ask => (Decision::Ask, format!("`{tool}` needs approval")),
            Permission::Only(pattern) if !permission.allows(args) => {
                (Decision::Deny, format!("`{tool}` is permitted only with arguments like {pattern}"))
            }
            Permission::Allow | Permission::Only(_) => continue,
        };
        objections.push(Objection::rule(decision, "permission", why));
    }
    if profile.level == Level::L3 {
        if permissions.iter().all(Option::is_none) && most_specific(&profile.tools, tool).is_none() {
            objections.push(Objection::rule(
                Decision::Deny,
                "level",
                format!("`{tool}` is not listed, as level L3 requires"),
            ));
        } else if !call.conduct.reversible {
            let why = format!("this call would {}, which cannot be undone", call.conduct.effect);
            objections.push(Objection::rule(Decision::Ask, "level", why));
        }
    }
    objections
}
