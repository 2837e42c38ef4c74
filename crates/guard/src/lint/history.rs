//! Rules over history that name a tool or an argument which the agent does not have.

use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::{Offered, owned};
use crate::HistoryRules;

/// The keys that choose calls, and those that name an argument of the calls so chosen.
const ARGUMENTS: [(&str, &str); 4] =
    [("call", "sum"), ("call", "per"), ("call", "same"), ("unless_after", "same_as")];

pub(super) fn unknown_names(rules: &HistoryRules, offered: Offered) -> Vec<Flaw> {
    let mut walk =
        Walk { tools: rules.tool_names(), offered, path: vec!["history".into()], flaws: Vec::new() };
    walk.visit(&json!(rules));
    walk.flaws
}

/// It goes through the rules as they are written, since that gives each name's place.
struct Walk<'a> {
    tools: Vec<&'a str>,
    offered: Offered<'a>,
    path: Vec<String>,
    flaws: Vec<Flaw>,
}

impl Walk<'_> {
    fn visit(&mut self, value: &Value) {
        match value {
            Value::String(name) if self.tools.contains(&&**name) => {
                self.note(&[], self.offered.lacks_tool(name))
            }
            Value::Array(items) => items.iter().enumerate().for_each(|(at, item)| self.enter(at, item)),
            Value::Object(fields) => {
                self.arguments(value);
                // A pattern holds arguments' values, whatever they look like.
                let rest = fields.iter().filter(|(key, _)| *key != "with");
                rest.for_each(|(key, field)| self.enter(key, field));
            }
            _ => {}
        }
    }

    fn enter(&mut self, key: impl ToString, value: &Value) {
        self.path.push(key.to_string());
        self.visit(value);
        self.path.pop();
    }

    fn arguments(&mut self, rule: &Value) {
        let offered = self.offered;
        let lacks = |calls: &Value, name: &str| {
            offered.lacks_argument(calls.as_str().or(calls["tool"].as_str()).unwrap_or("*"), name)
        };
        for (calls, key) in ARGUMENTS {
            let Some(path) = rule[key].as_str() else { continue };
            // A dot leads into an argument, unless it is part of the argument's name.
            let outermost = path.split('.').next().unwrap_or(path);
            self.note(&[key], lacks(&rule[calls], path).and(lacks(&rule[calls], outermost)));
        }
        let patterned = rule["with"].as_object().into_iter().flat_map(|fields| fields.keys());
        for name in patterned.filter(|name| !name.starts_with('$')) {
            self.note(&["with", name], lacks(rule, name));
        }
    }

    fn note(&mut self, keys: &[&str], flaw: Option<Flaw>) {
        self.flaws.extend(flaw.map(|flaw| Flaw { path: [self.path.clone(), owned(keys)].concat(), ..flaw }));
    }
}
