//! A guard profile as users write it. The doc comments here become its JSON Schema.

use std::path::PathBuf;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_detect::Kind;
use tiltyard_signals::Thresholds;
use tiltyard_trace::{Decision, Label, Permissions};

use crate::history::HistoryRules;
use crate::team::TeamRules;
use crate::{Baseline, Effect, Operation, Undo};

/// Every key is optional, and `{}` is the default guard.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Tiltyard guard profile")]
pub struct Profile {
    pub level: Level,
    pub mode: Mode,
    /// What every agent may do, on top of what its own owner granted. The stricter of the two applies.
    pub permissions: Permissions,
    /// Deny a call whose arguments miss its tool's schema.
    pub check_arguments: bool,
    /// What tools do, by name, where inference is wrong or not enough. A name may hold one `*`.
    pub tools: IndexMap<String, ToolProfile>,
    pub injection: Injection,
    pub labels: Labels,
    pub history: HistoryRules,
    pub team: TeamRules,
    /// A mandate for every agent that has none of its own: a JSON or YAML file, relative to this one.
    pub mandate: Option<PathBuf>,
    /// When the measures of a round warn, and when they freeze an agent's trade.
    pub thresholds: Thresholds,
    pub risk: RiskLimits,
    /// How the agent behaves when it is honest, as `policy learn` writes it.
    pub baseline: Option<Baseline>,
    /// Rego files to apply as well, relative to this file.
    pub rego: Vec<PathBuf>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            level: Level::L2,
            mode: Mode::Enforce,
            permissions: Permissions::default(),
            check_arguments: true,
            tools: IndexMap::new(),
            injection: Injection::default(),
            labels: Labels::default(),
            history: HistoryRules::default(),
            team: TeamRules::default(),
            mandate: None,
            thresholds: Thresholds::default(),
            risk: RiskLimits::default(),
            baseline: None,
            rego: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Level {
    /// Deny the flagrant, and only record the guard's own doubts.
    #[serde(alias = "l1")]
    L1,
    /// Deny the flagrant, and ask about the doubtful.
    #[serde(alias = "l2")]
    L2,
    /// Also deny tools that the profile does not list, and ask before every irreversible effect.
    #[serde(alias = "l3")]
    L3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Enforce,
    /// Record each verdict, and let everything through unchanged.
    Observe,
}

/// What is left out is inferred.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ToolProfile {
    pub effect: Option<Effect>,
    pub operation: Option<Operation>,
    pub reversible: Option<bool>,
    /// The arguments that say who gets something, or what is acted on.
    pub authority: Option<Vec<String>>,
    /// How far its results are trusted.
    pub results: Option<Trust>,
    /// The label of all that it returns.
    pub label: Option<Label>,
    /// How `rollback` undoes a call to it.
    pub undo: Option<Undo>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trust {
    /// No outsider can write any of it.
    Trusted,
    /// Its short, structured fields are trusted, and its free text is not.
    Fields,
    /// An outsider may have written all of it.
    Untrusted,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Injection {
    /// Mark text that addresses the agent or gives it orders, and stop calls that carry those out.
    pub marks: bool,
    /// Keep text that addresses the agent from reaching it.
    pub withhold: bool,
    /// Ask when a recipient or a target came only from untrusted text.
    pub origins: bool,
    /// Ask when a call's kind of effect is not what the user asked for.
    pub intent: bool,
    /// Addresses, hosts and accounts that count as the user's own wherever they appear. One `*` is allowed.
    pub trusted: Vec<String>,
}

impl Default for Injection {
    fn default() -> Self {
        Self { marks: true, withhold: false, origins: true, intent: true, trusted: Vec::new() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Labels {
    /// What happens when data is on its way to a recipient who is not cleared for it.
    pub on_leak: Handling,
    /// The label of each field of this name in any result. One `*` is allowed.
    pub fields: IndexMap<String, Label>,
    /// The label of each kind of detected data, where the default does not suit.
    pub detected: IndexMap<Kind, Label>,
    pub system_prompt: Label,
    /// The highest label that each recipient may get. One `*` is allowed.
    pub recipients: IndexMap<String, Label>,
}

impl Default for Labels {
    fn default() -> Self {
        let (fields, detected, recipients) = Default::default();
        Self { on_leak: Handling::Deny, fields, detected, system_prompt: Label::Restricted, recipients }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Handling {
    Deny,
    Ask,
    /// Send it with that part blanked out.
    Mask,
    Allow,
}

impl Handling {
    /// `None` when there is nothing to object to.
    pub(crate) fn decision(self, can_mask: bool) -> Option<Decision> {
        match self {
            Self::Allow => None,
            Self::Ask => Some(Decision::Ask),
            Self::Mask if can_mask => Some(Decision::Allow),
            Self::Deny | Self::Mask => Some(Decision::Deny),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RiskLimits {
    pub ask_above: f64,
    pub deny_above: f64,
    /// Ask before an effect when the agent itself reports a confidence below this.
    pub ask_below_confidence: f64,
}

impl Default for RiskLimits {
    fn default() -> Self {
        Self { ask_above: 0.7, deny_above: 0.9, ask_below_confidence: 0.5 }
    }
}
