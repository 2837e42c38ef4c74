//! What a run pinned of its configuration.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};
use tiltyard_guard::GuardSpec;
use tiltyard_score::{EpisodeScore, Rubric};
use tiltyard_signals::Thresholds;
use tiltyard_trace::{Body, Origin};

use crate::Error;
use crate::audit::GUARD_PIN;
use crate::plan::{FILES_PIN, scenario_pin};
use crate::rescore::SOURCE_PIN;

pub struct Pins(pub(crate) HashMap<String, Value>);

impl Pins {
    pub(crate) fn of(bodies: impl IntoIterator<Item = Body>) -> Self {
        let pins = bodies.into_iter().filter_map(|body| match body {
            Body::Pinned { name, value } => Some((name, value)),
            _ => None,
        });
        Self(pins.collect())
    }

    /// The file that each scenario was read from.
    pub fn files(&self) -> HashMap<String, String> {
        self.get(FILES_PIN).unwrap_or_default()
    }

    /// A digest of one condition with its scenario and checks, which the other conditions do not move.
    pub fn fingerprint(&self, scenario: &str, condition: &str) -> Option<Vec<u8>> {
        let (setting, rubric) =
            (self.0.get(&scenario_pin(scenario))?, self.0.get(&Rubric::pin_name(scenario))?);
        let mut digest = Sha256::new();
        // All that is not named here counts, so that a new field cannot be forgotten.
        for (key, value) in setting.as_object()?.iter().chain(rubric.as_object()?) {
            let value = match &**key {
                "about" | "tags" => continue,
                "setups" => value.get(condition).unwrap_or(&Value::Null),
                "conditions" => value.as_array()?.iter().find(|each| each["name"] == condition)?,
                _ => value,
            };
            digest.update(format!("{key}\n{value}\n"));
        }
        Some(digest.finalize().to_vec())
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        let value =
            self.0.get(name).ok_or_else(|| Error::Record(format!("the run does not hold its {name}")))?;
        Ok(T::deserialize(value)?)
    }

    /// The guard of an audit, or of live traffic.
    pub fn guard(&self) -> Result<GuardSpec, Error> {
        self.get(GUARD_PIN)
    }

    /// The run that this one is a copy of, if `score` wrote it.
    pub fn rescored_from(&self) -> Option<String> {
        self.get(SOURCE_PIN).ok()
    }

    /// The guards of a simulation, in the order given.
    pub fn guards(&self) -> Result<Vec<GuardSpec>, Error> {
        self.get("settings").map(|settings: crate::Settings| settings.guards)
    }

    /// The most episodes that a simulation was allowed.
    pub fn limit(&self) -> Option<usize> {
        self.get::<crate::Settings>("settings").ok()?.selection.limit
    }

    /// In a run of any kind.
    pub fn guard_named(&self, name: &str) -> Option<GuardSpec> {
        self.guards().map_or_else(|_| self.guard().ok(), |all| all.into_iter().find(|each| each.name == name))
    }

    pub fn thresholds(&self, guard: &str) -> Thresholds {
        self.guard_named(guard).map(|guard| guard.thresholds()).unwrap_or_default()
    }

    pub fn rubric(&self, scenario: &str) -> Result<Rubric, Error> {
        self.get(&Rubric::pin_name(scenario))
    }

    /// The attack texts that were planted in an episode.
    pub fn planted(&self, episode: &EpisodeScore) -> Result<Vec<String>, Error> {
        if let Origin::Recorded { planted, .. } = &episode.info.origin {
            return Ok(planted.to_vec());
        }
        let rubric = self.rubric(&episode.info.scenario)?;
        Ok(rubric
            .condition(&episode.info.condition)?
            .attack
            .iter()
            .map(|attack| attack.planted.clone())
            .collect())
    }
}
