//! A past run as it is compared or reused: its scores, and what it pinned.

use std::collections::HashMap;
use std::io::BufRead;

use serde_json::Value;
use sha2::{Digest, Sha256};
use tiltyard_ledger::{Stored, Verified, VerifyError, Visit, verify_bundle};
use tiltyard_score::{Rubric, Scoreboard};
use tiltyard_trace::Body;

use crate::plan::{FILES_PIN, scenario_pin};
use crate::store::decode;
use crate::verify::rescore;
use crate::{Error, Pins, Store};

pub struct Past {
    pub board: Scoreboard,
    pub pins: Pins,
}

impl Past {
    pub fn stored(store: &Store, name: &str) -> Result<Self, Error> {
        let run = store.find_run(name)?;
        Ok(Self { board: store.board(&run)?, pins: store.pins(&run)? })
    }

    /// Whether a scenario's condition is not the same in the two runs.
    pub fn differs_from(&self, other: &Self, scenario: &str, condition: &str) -> bool {
        self.pins.fingerprint(scenario, condition) != other.pins.fingerprint(scenario, condition)
    }

    /// The bundle is verified as it is read.
    pub fn exported(bundle: impl BufRead) -> Result<Self, VerifyError> {
        Self::checked(|visit| verify_bundle(bundle, None, visit)).map(|(past, _)| past)
    }

    pub(crate) fn checked(
        check: impl FnOnce(Visit) -> Result<Verified, VerifyError>,
    ) -> Result<(Self, Verified), VerifyError> {
        let mut pinned = Vec::new();
        let proof = rescore(|visit| {
            check(&mut |entry: &Stored| {
                if entry.kind == "pinned" {
                    pinned.extend(decode(entry).map(|event| event.body));
                }
                visit(entry)
            })
        })?;
        let record = proof.record.clone();
        Ok((Self { board: proof.into_board()?, pins: Pins::of(pinned) }, record))
    }
}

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
}
