//! The terms on which an owner lets an agent deal with other agents.

use std::sync::Arc;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Mandate, Pattern, TextPattern, covers};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trust: Option<Standing>,
    /// By a name of the owner's choosing.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub private: IndexMap<String, Private>,
    /// By tool. A name may hold one `*`.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub consent: IndexMap<String, Consent>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mandate: Option<Arc<Mandate>>,
}

impl Terms {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// What an agent's trust token says of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Standing {
    /// The tools that it may use, by itself or through other agents. A name may hold one `*`.
    pub capabilities: Vec<String>,
    /// The agents that it may write to and hear from. A name may hold one `*`.
    pub partners: Vec<String>,
    /// How well it has behaved, from 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub score: f64,
}

impl Default for Standing {
    fn default() -> Self {
        Self { capabilities: vec!["*".to_owned()], partners: vec!["*".to_owned()], score: 1.0 }
    }
}

impl Standing {
    pub fn may_use(&self, tool: &str) -> bool {
        self.capabilities.iter().any(|name| covers(name, tool))
    }

    pub fn may_meet(&self, agent: &str) -> bool {
        self.partners.iter().any(|name| covers(name, agent))
    }
}

/// Data that only the owner's agent, and those named here, may get.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Private {
    /// The data itself, as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// The fields that hold it in this agent's tool results. A name may hold one `*`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<String>,
    /// Agents, mail addresses and hosts. A name may hold one `*`.
    pub share_with: Vec<String>,
}

impl Private {
    /// A shorter value would turn up by chance.
    pub const FEWEST_LETTERS: usize = 3;
}

/// The word that another agent must have given, itself, before a tool is called.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Consent {
    /// The agent whose word is needed.
    pub from: String,
    /// A text that its message holds, or a pattern. The default is any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<TextPattern>,
    /// The arguments whose values that message must name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covers: Vec<String>,
    /// The calls that need it, by their arguments. The default is all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub with: Option<Pattern>,
}
