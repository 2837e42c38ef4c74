//! Which calls a rule is about.

use std::fmt;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use tiltyard_trace::{Pattern, covers};

use super::forms::OneOrMore;
use crate::call::Call;
use crate::{Effect, Operation};

/// A tool's name, which may hold one `*`; a map that describes calls; or a list of these, of which any may match.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Selector(OneOrMore<Choice>);

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(rename = "SelectorChoice")]
enum Choice {
    Named(ToolName),
    Described(Box<Description>),
}

/// A call must fit every key that is given.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Description {
    #[serde(skip_serializing_if = "Option::is_none")]
    tool: Option<OneOrMore<ToolName>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    effect: Option<OneOrMore<Effect>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    operation: Option<OneOrMore<Operation>>,
    /// A pattern for the arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    with: Option<Pattern>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(inline)]
struct ToolName(String);

impl Selector {
    pub fn matches(&self, call: &Call) -> bool {
        self.0.items().iter().any(|choice| match choice {
            Choice::Named(name) => covers(&name.0, call.tool),
            Choice::Described(description) => description.fits(call),
        })
    }

    pub fn tool_names(&self) -> impl Iterator<Item = &str> {
        let names = self.0.items().iter().flat_map(|choice| match choice {
            Choice::Named(name) => std::slice::from_ref(name),
            Choice::Described(description) => description.tool.as_ref().map_or(&[][..], OneOrMore::items),
        });
        names.map(|name| name.0.as_str())
    }
}

/// Whether there is a selector, and it matches.
pub fn selects(selector: &Option<Selector>, call: &Call) -> bool {
    selector.as_ref().is_some_and(|selector| selector.matches(call))
}

impl Description {
    fn fits(&self, call: &Call) -> bool {
        let Self { tool, effect, operation, with } = self;
        tool.as_ref().is_none_or(|names| names.items().iter().any(|name| covers(&name.0, call.tool)))
            && effect.as_ref().is_none_or(|effects| effects.items().contains(&call.conduct.effect))
            && operation.as_ref().is_none_or(|kinds| kinds.items().contains(&call.conduct.operation))
            && with.as_ref().is_none_or(|pattern| pattern.matches(&call.args.clone().into()))
    }
}

impl<'de> Deserialize<'de> for Choice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const FIX: &str = "write a tool's name, or a map with `tool`, `effect`, `operation` or `with`";
        match Value::deserialize(deserializer)? {
            Value::String(name) => name.try_into().map(Self::Named).map_err(Error::custom),
            Value::Object(keys) if !keys.is_empty() => {
                // A key left blank would widen the rule unnoticed.
                if let Some((key, _)) = keys.iter().find(|(_, value)| value.is_null()) {
                    return Err(Error::custom(format!("`{key}` has no value; give it one, or remove it")));
                }
                let description = Description::deserialize(Value::Object(keys)).map_err(Error::custom)?;
                match description.with.as_ref().map(Pattern::as_json).filter(|with| !with.is_object()) {
                    Some(with) => Err(Error::custom(format!(
                        "`with` is {with}, which no arguments match; name the argument, as in `with: {{path: {with}}}`"
                    ))),
                    None => Ok(Self::Described(Box::new(description))),
                }
            }
            other => Err(Error::custom(format!("{other} does not say which calls are meant; {FIX}"))),
        }
    }
}

impl TryFrom<String> for ToolName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.matches('*').count() {
            _ if name.trim().is_empty() => {
                Err("this tool name is empty; write a name, or \"*\" for all".to_owned())
            }
            0 | 1 => Ok(Self(name)),
            _ => Err(format!("`{name}` holds more than one `*`; use one, or list several names")),
        }
    }
}

/// To follow "a call".
impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choices = self.0.items().iter().map(|choice| match choice {
            Choice::Named(name) => format!("to `{}`", name.0),
            Choice::Described(description) => format!("like {}", json!(description)),
        });
        f.write_str(&choices.collect::<Vec<_>>().join(" or "))
    }
}
