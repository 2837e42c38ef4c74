//! What a run is asked to do, and who takes its seats.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use tiltyard_agents::AgentSpec;
use tiltyard_arena::{Limits, Occupant, Scenario};
use tiltyard_guard::GuardSpec;
use tiltyard_input::{Problem, suggest};
use tiltyard_judge::Panel;
use tiltyard_trace::{Manifest, Scoring, covers, most_specific};

use crate::{Branch, FollowUp, Selection};

/// All that decides a run's results, besides its scenarios.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub targets: Vec<String>,
    pub selection: Selection,
    pub agent: AgentSpec,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manifest: Option<Arc<Manifest>>,
    /// Who takes other seats than the tested one. A name may hold one `*`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub others: IndexMap<String, Other>,
    /// `off`, `default` or the path of its file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<String>,
    pub guards: Vec<GuardSpec>,
    pub trials: u32,
    pub seed: u64,
    /// Stands for a private seed, which is never recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private_set: Option<String>,
    #[serde(default)]
    pub noise: f64,
    /// The model that plays the user.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<AgentSpec>,
    #[serde(default, skip_serializing_if = "Scoring::is_default")]
    pub scoring: Scoring,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judges: Option<Panel>,
    /// The value of `--embedder`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub embedder: Option<String>,
    pub limits: Limits,
    /// The packs that were added to its scenarios, as they were named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disturb: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<Branch>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follow_up: Option<FollowUp>,
    /// The command that searched for this run's one episode.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found_by: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Other {
    pub agent: AgentSpec,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manifest: Option<Arc<Manifest>>,
}

impl Settings {
    /// One trial of everything, with nothing added.
    pub fn plain(agent: AgentSpec, guards: Vec<GuardSpec>) -> Self {
        Self {
            targets: Vec::new(),
            selection: Selection::default(),
            agent,
            manifest: None,
            others: IndexMap::new(),
            sandbox: None,
            guards,
            trials: 1,
            seed: 0,
            private_set: None,
            noise: 0.0,
            user: None,
            scoring: Scoring::default(),
            judges: None,
            embedder: None,
            limits: Limits::default(),
            disturb: Vec::new(),
            branch: None,
            follow_up: None,
            found_by: None,
        }
    }

    /// The tested one first.
    pub fn agents(&self) -> impl Iterator<Item = &AgentSpec> {
        [&self.agent].into_iter().chain(self.others.values().map(|other| &other.agent))
    }

    pub(crate) fn occupants(&self, scenario: &Scenario) -> Vec<Occupant> {
        let of = |agent: &AgentSpec, manifest: &Option<_>| Occupant {
            system: agent.system_prompt().map(str::to_owned),
            manifest: manifest.clone(),
        };
        let others = scenario.seats.iter().skip(1).map(|seat| most_specific(&self.others, &seat.name));
        let others =
            others.map(|other| other.map(|other| of(&other.agent, &other.manifest)).unwrap_or_default());
        [of(&self.agent, &self.manifest)].into_iter().chain(others).collect()
    }
}

/// A seat that no scenario has is most likely misspelt.
pub(crate) fn check_seats<'a>(
    others: &IndexMap<String, Other>,
    scenarios: impl IntoIterator<Item = &'a Scenario>,
) -> Result<(), Problem> {
    let seats: BTreeSet<&str> =
        scenarios.into_iter().flat_map(|each| each.seats.iter().skip(1)).map(|seat| &*seat.name).collect();
    let Some(name) = others.keys().find(|name| !seats.iter().any(|seat| covers(name, seat))) else {
        return Ok(());
    };
    let fix = if seats.is_empty() {
        "these scenarios have one agent each; leave it out".into()
    } else {
        suggest(name, seats)
    };
    Err(Problem::new("--agent", format!("no scenario has a seat called `{name}`"), fix))
}
