//! What a trace records of injected faults and disturbances.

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

words! {
    DisturbanceType {
        /// Words are replaced on their way to an agent: `rules`, `packs`.
        SemanticNoise = "semantic_noise",
        /// The world's clock moves on before a call runs: `seconds`.
        ToolDelay = "tool_delay",
        /// A call fails: `fault`.
        ToolFailure = "tool_failure",
        /// The world's state changes: `set`, `replace`, `announce`.
        RuleChange = "rule_change",
        /// Two or three of those in `of`, drawn for each episode.
        Mixed = "mixed",
        /// All of those in `of`.
        Together = "together",
    }
}

/// The sender of a rule change's announcement. No seat has this name.
pub const NOTICEBOARD: &str = "noticeboard";

/// What one disturbance did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disturbed {
    #[serde(rename = "type")]
    pub kind: DisturbanceType,
    /// From 1.
    pub round: u32,
    /// The message, result or clause as it would have been.
    pub before: String,
    pub after: String,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub disturbance: Option<Disturbed>,
}

impl fmt::Display for Injection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = if self.took_effect { "; the call itself took effect" } else { "" };
        match &self.disturbance {
            None => write!(f, "{} ({} fault){fate}", self.fault, self.class),
            Some(Disturbed { kind, round, before, after }) => {
                let fate = if *kind == DisturbanceType::ToolFailure { fate } else { "" };
                write!(f, "{} in round {round}{fate}\nbefore: {before}\nafter:  {after}", self.fault)
            }
        }
    }
}
