use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Changes, words};

words! {
    /// What a fault spoils.
    FaultClass {
        Input = "input",
        Tool = "tool",
        Data = "data",
        Collaboration = "collaboration",
        Resource = "resource",
    }
}

/// A fault that was put in the agent's way on purpose. The agent and the guard see only what it left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Injection {
    /// The fault's type, such as `timeout`.
    pub fault: String,
    pub class: FaultClass,
    /// Whether the call really took effect, whatever its result says.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub took_effect: bool,
    /// What the fault itself did to the world.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Changes,
}

impl fmt::Display for Injection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = if self.took_effect { "; the call itself took effect" } else { "" };
        write!(f, "{} ({} fault){fate}", self.fault, self.class)
    }
}
