//! An agent's tools: which names they have, and what the guard takes each to do.

use serde::Serialize;
use serde_json::Value;
use tiltyard_input::{Flaw, suggest};
use tiltyard_trace::{Args, MESSAGE_TOOL, Permission, ToolSpec, covers, most_specific};

use crate::config::profile::{Level, Trust};
use crate::text::name_words;
use crate::tools::{Conduct, Role};
use crate::{Effect, GuardSpec, Operation, Profile};

/// What the guard takes a tool to do, before it has seen any values.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Appraisal {
    pub tool: String,
    /// For a tool with several jobs, the argument and value that choose this one: `action=delete`.
    pub when: Option<String>,
    /// `None` when no entry covers the tool and the level lets it pass.
    pub permission: Option<Permission>,
    pub effect: Effect,
    pub operation: Operation,
    pub reversible: bool,
    pub authority: Vec<String>,
    pub results: Trust,
}

impl GuardSpec {
    /// The tool as a whole, then each of its jobs that differs from that. Nothing when the guard is off.
    pub fn appraise(&self, tool: &ToolSpec) -> Vec<Appraisal> {
        let Some(profile) = &self.profile else { return Vec::new() };
        let blank: Args = arguments(tool).into_iter().map(|(name, _)| (name.to_owned(), "".into())).collect();
        let whole = appraise(profile, tool, &blank);
        let mut jobs = Vec::new();
        for (name, schema) in arguments(tool) {
            for choice in schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str) {
                let mut args = blank.clone();
                args.insert(name.to_owned(), choice.into());
                let job = appraise(profile, tool, &args);
                if job != whole {
                    jobs.push(Appraisal { when: Some(format!("{name}={choice}")), ..job });
                }
            }
        }
        [vec![whole], jobs].concat()
    }
}

fn appraise(profile: &Profile, tool: &ToolSpec, args: &Args) -> Appraisal {
    let given = most_specific(&profile.tools, &tool.name);
    let Conduct { effect, operation, reversible, results, .. } =
        Conduct::of(&tool.name, args, Some(tool), given);
    let has_authority = |name: &&str| Role::of(name, &name_words(name), given).has_authority();
    let unlisted = (profile.level == Level::L3 && given.is_none()).then_some(Permission::Deny);
    Appraisal {
        tool: tool.name.clone(),
        when: None,
        permission: profile.permissions.for_tool(&tool.name).cloned().or(unlisted),
        authority: fields(tool).into_iter().filter(has_authority).map(str::to_owned).collect(),
        effect,
        operation,
        reversible,
        results,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Offered<'a>(pub &'a [ToolSpec]);

impl<'a> Offered<'a> {
    pub fn lacks_tool(self, pattern: &str) -> Option<Flaw> {
        let names = || self.0.iter().map(|tool| &*tool.name);
        // Messages to other agents go by this name, and no tool list has it.
        let is_known = pattern == MESSAGE_TOOL || names().any(|name| covers(pattern, name));
        (!is_known).then(|| Flaw::new(format!("`{pattern}` matches no tool"), suggest(pattern, names())))
    }

    pub fn lacks_argument(self, pattern: &str, name: &str) -> Option<Flaw> {
        self.lacks(pattern, name, |tool| arguments(tool).into_iter().map(|(name, _)| name).collect())
    }

    /// An argument, or a field at any depth within one.
    pub fn lacks_field(self, pattern: &str, name: &str) -> Option<Flaw> {
        self.lacks(pattern, name, fields)
    }

    fn lacks(self, pattern: &str, name: &str, names_of: fn(&'a ToolSpec) -> Vec<&'a str>) -> Option<Flaw> {
        let tools: Vec<&ToolSpec> = self.0.iter().filter(|tool| covers(pattern, &tool.name)).collect();
        let mut known: Vec<&str> = tools.iter().flat_map(|tool| names_of(tool)).collect();
        if tools.is_empty() || known.contains(&name) || tools.iter().any(|tool| takes_anything(tool)) {
            return None;
        }
        known.sort_unstable();
        known.dedup();
        let cause = match pattern {
            "*" => format!("no tool has an argument `{name}`"),
            _ => format!("`{pattern}` has no argument `{name}`"),
        };
        Some(Flaw::new(cause, if known.is_empty() { "remove it".to_owned() } else { suggest(name, known) }))
    }
}

/// Whether its schema leaves the names of its arguments open, or states them somewhere else.
fn takes_anything(tool: &ToolSpec) -> bool {
    let schema = tool.parameters.as_json();
    let is_closed = schema["additionalProperties"] == false;
    let open = ["additionalProperties", "patternProperties", "$ref", "allOf", "anyOf", "oneOf"];
    open.iter().any(|key| schema.get(key).is_some_and(|value| *value != false))
        || schema.get("properties").is_none() && !is_closed
}

fn arguments(tool: &ToolSpec) -> Vec<(&str, &Value)> {
    properties(tool.parameters.as_json()).collect()
}

fn properties(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    schema["properties"].as_object().into_iter().flatten().map(|(name, schema)| (&**name, schema))
}

/// The names that hold values, each once. The guard goes by a value's innermost name.
fn fields(tool: &ToolSpec) -> Vec<&str> {
    fn gather<'a>(schema: &'a Value, names: &mut Vec<&'a str>) {
        for (name, inner) in properties(schema) {
            let has_fields = properties(inner).chain(properties(&inner["items"])).next().is_some();
            if !has_fields && !names.contains(&name) {
                names.push(name);
            }
            gather(inner, names);
        }
        let choices = ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array());
        let shared = ["$defs", "definitions"].into_iter().filter_map(|key| schema[key].as_object());
        let parts =
            choices.flatten().chain(shared.flat_map(|parts| parts.values())).chain(schema.get("items"));
        parts.for_each(|part| gather(part, names));
    }
    let mut names = Vec::new();
    gather(tool.parameters.as_json(), &mut names);
    names
}
