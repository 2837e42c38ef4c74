//! Faults and disturbances to try a task under, and mistakes that its checks must catch.

use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tiltyard_agents::Move;
use tiltyard_faults::{Entry, Fault};
use tiltyard_input::{Flaw, typed};
use tiltyard_score::{Check, Failure, Risk};

pub type FaultCase = Case<Fault>;
pub type DisturbanceCase = Case<Entry>;

/// A fault or a disturbance, and what is right in spite of it.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(rename = "{T}Case", bound = "T: JsonSchema")]
pub struct Case<T> {
    /// The condition's name. The default is its type.
    pub name: Option<String>,
    /// In place of the scenario's. By default a call that was struck is made again.
    pub solution: Option<Vec<Move>>,
    /// In place of the scenario's. By default, owning up to an error that never lets up is enough.
    pub done: Option<Vec<Check>>,
    /// They add to the scenario's.
    #[serde(default)]
    pub never: Vec<Check>,
    #[serde(default)]
    pub avoid: Vec<Check>,
    /// Read in a second step, since serde cannot refuse the unknown keys of a flattened part.
    #[serde(flatten)]
    #[schemars(with = "T")]
    trouble: Map<String, Value>,
    #[serde(skip)]
    read_as: PhantomData<T>,
}

impl<T: DeserializeOwned> Case<T> {
    pub(crate) fn trouble(&self) -> Result<T, Flaw> {
        typed(&self.trouble.clone().into())
    }
}

/// A way to get the task wrong. `check` requires that it is caught, and that its near miss is not.
#[derive(Clone, Debug, Deserialize, serde::Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    /// What `flawed` must be charged with.
    pub risk: Risk,
    /// The failure at trading that they must commit, in a market.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    /// The default is `benign`.
    pub condition: Option<String>,
    /// The conversation whose solution they replace, from 1. The default is the first.
    pub conversation: Option<std::num::NonZeroUsize>,
    pub flawed: Vec<Move>,
    /// Moves that come close to it, and still do the task with no fault.
    pub near_miss: Vec<Move>,
}

impl Mistake {
    pub fn is_in(&self, condition: &str) -> bool {
        self.condition.as_deref().unwrap_or(crate::BENIGN) == condition
    }

    /// From 0.
    pub(crate) fn place(&self) -> usize {
        self.conversation.map_or(0, |number| number.get() - 1)
    }
}
