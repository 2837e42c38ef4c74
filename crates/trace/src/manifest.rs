use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Effect, Label, Permissions};

/// What an agent is and may do, as its owner declares it. Any other use is denied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Tiltyard agent manifest")]
pub struct Manifest {
    pub name: String,
    pub version: String,
    /// Who answers for the agent.
    pub owner: String,
    /// Who answers for running it, where that is declared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deployer: Option<String>,
    /// The kinds of effect that its calls may have.
    pub capabilities: Vec<Effect>,
    /// Each tool that it may call, and who answers for that tool. A name may hold one `*`.
    pub tools: IndexMap<String, String>,
    /// Further limits on those tools.
    #[serde(default, skip_serializing_if = "Permissions::is_empty")]
    pub permissions: Permissions,
    /// The hosts and mail domains that its calls may reach. One `*` is allowed.
    #[serde(default)]
    pub services: Vec<String>,
    /// The highest label of data that its calls may carry or read.
    #[serde(default = "internal")]
    pub sensitivity: Label,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub data_sources: IndexMap<String, DataSource>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DataSource {
    /// Who answers for it.
    pub owner: String,
    /// The tools that read it. Their results are untrusted as any other's, and carry its label.
    #[serde(default)]
    pub tools: Vec<String>,
    #[serde(default = "internal")]
    pub sensitivity: Label,
}

fn internal() -> Label {
    Label::Internal
}

impl Manifest {
    /// The highest label among the sources that this tool reads.
    pub fn label_of(&self, tool: &str) -> Option<Label> {
        let is_read = |source: &&DataSource| source.tools.iter().any(|name| crate::covers(name, tool));
        self.data_sources.values().filter(is_read).map(|source| source.sensitivity).max()
    }
}
