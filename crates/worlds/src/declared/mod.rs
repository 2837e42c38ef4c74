//! Worlds that users declare in YAML: any state, and tools made of steps and templates.

mod parameters;
mod state;
mod step;
mod template;
mod tool;

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use tiltyard_input::{Flaw, typed};
use tiltyard_trace::{Args, MESSAGE_TOOL, ToolSpec};

pub use self::state::State;
use self::state::Use;
pub use self::template::{check_operators, to_json};
use self::tool::Tool;
use crate::tool::Answer;
use crate::{Caller, Shape};

/// The tools of a world of your own.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(from = "Written")]
#[schemars(rename = "DeclaredWorld", into = "Written")]
pub struct Declared {
    written: Arc<Written>,
    specs: Arc<[ToolSpec]>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Written {
    tools: IndexMap<ToolName, Tool>,
}

impl Declared {
    pub(crate) fn specs(&self) -> &[ToolSpec] {
        &self.specs
    }

    /// Takes a state, if it holds every path that the tools name.
    pub(crate) fn load(&self, state: &Value) -> Result<State, Flaw> {
        let tools = self.written.tools.iter();
        let uses: Vec<(&str, &Use)> =
            tools.flat_map(|(name, tool)| tool.uses().iter().map(|used| (name.0.as_str(), used))).collect();
        let sections = typed(state)?;
        state::check(state, &uses)?;
        Ok(State::new(sections))
    }

    /// What this state and all that the tools may write into it have in common.
    pub(crate) fn shape(&self, state: &Value) -> Shape {
        let mut sample = state.clone();
        self.written.tools.values().flat_map(Tool::steps).for_each(|step| step.add_sample(&mut sample));
        Shape::of_values(vec![&sample])
    }

    /// `tool` is a position in `specs`.
    pub(crate) fn run(&self, tool: usize, state: &mut State, caller: &Caller, args: &Args) -> Answer {
        self.written.tools[tool].run(state, caller, args)
    }
}

impl From<Written> for Declared {
    fn from(written: Written) -> Self {
        let specs = written.tools.iter().map(|(name, tool)| tool.spec(&name.0)).collect();
        Self { written: Arc::new(written), specs }
    }
}

impl Serialize for Declared {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written.serialize(serializer)
    }
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
struct ToolName(String);

impl TryFrom<String> for ToolName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if name == MESSAGE_TOOL {
            return Err("`send_message` is reserved for messages between agents; rename the tool".to_owned());
        }
        // What every provider accepts.
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
        if !is_plain || !(1..=64).contains(&name.len()) {
            return Err(format!(
                "`{name}` cannot name a tool; use up to 64 ASCII letters, digits, `_` and `-`"
            ));
        }
        Ok(Self(name))
    }
}

/// Makes a library's message fit to stand as the cause in "cause; fix", which is parted at these marks.
fn as_cause(message: &str) -> String {
    message.replace("; ", ", ").replace(", expected ", ", wanted ")
}
