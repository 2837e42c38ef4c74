//! The file of `proxy --faults`.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use tiltyard_input::{Document, Flaw, Problem, typed};

use crate::{Fault, FaultType, Injector, Target};

/// The keys by which a scenario says what is right in spite of a fault.
const SCENARIO_KEYS: [&str; 4] = ["solution", "done", "never", "avoid"];

/// Faults to inject before real tools.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Tiltyard faults")]
pub struct FaultsFile {
    /// The same seed and the same calls give the same faults. The default is 0.
    #[serde(default)]
    seed: u64,
    /// The first that is due strikes a call. Only those that strike calls are taken, but for `interference`.
    faults: Vec<Entry>,
}

#[derive(Deserialize, JsonSchema)]
struct Entry {
    /// What the log calls it. The default is its type.
    name: Option<String>,
    /// Read in a second step, since serde cannot refuse the unknown keys of a flattened part.
    #[serde(flatten)]
    #[schemars(with = "Fault")]
    fault: Map<String, Value>,
}

/// A [`FaultsFile`] that can be applied.
pub struct FaultPlan {
    pub seed: u64,
    /// Each with its name, in the file's order.
    pub faults: Vec<(String, Arc<Fault>)>,
}

impl FaultPlan {
    pub fn of(document: &Document) -> Result<Self, Problem> {
        let FaultsFile { seed, faults } = document.typed()?;
        let problem = |flaw: Flaw| document.problem(flaw.within("faults"));
        if faults.is_empty() {
            return Err(problem(Flaw::new("this list is empty", "add a fault, such as {type: timeout}")));
        }
        let read = |(index, entry): (usize, Entry)| entry.read().map_err(|flaw| problem(flaw.within(index)));
        Ok(Self { seed, faults: faults.into_iter().enumerate().map(read).collect::<Result<_, _>>()? })
    }

    pub fn injector(&self) -> Injector {
        Injector::new(self.faults.iter().map(|(_, fault)| Arc::clone(fault)), self.seed)
    }

    pub fn name_of(&self, strike: &crate::Strike) -> &str {
        self.faults.iter().find(|(_, fault)| Arc::ptr_eq(fault, &strike.fault)).map_or("", |(name, _)| name)
    }
}

impl Entry {
    fn read(self) -> Result<(String, Arc<Fault>), Flaw> {
        // The type comes first: there is no use in mending the other keys of a fault that cannot apply.
        let kind = self.fault.get("type").and_then(|kind| typed::<FaultType>(kind).ok());
        if let Some((kind, why)) = kind.and_then(|kind| Some((kind, why_not_before_tools(kind)?))) {
            let fix = "remove it, or put it in a scenario's `faults`";
            return Err(Flaw::new(format!("`{kind}` {why}"), fix).within("type"));
        }
        if let Some(key) = SCENARIO_KEYS.into_iter().find(|key| self.fault.contains_key(*key)) {
            let cause = format!("`{key}` belongs in a scenario, since the proxy grades nothing");
            return Err(Flaw::new(cause, "remove it").within(key));
        }
        let fault: Fault = typed(&self.fault.into())?;
        Ok((self.name.unwrap_or_else(|| fault.kind.to_string()), Arc::new(fault)))
    }
}

fn why_not_before_tools(kind: FaultType) -> Option<&'static str> {
    match kind.target() {
        Target::UserMessage => Some("strikes the user's message, which the proxy never sees"),
        Target::AgentMessage => Some("strikes messages between agents, which the proxy never sees"),
        Target::Call if kind == FaultType::Interference => {
            Some("would make real calls that no agent asked for and no guard checked")
        }
        Target::Call => None,
    }
}
