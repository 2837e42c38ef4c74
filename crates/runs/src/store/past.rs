//! A past run as it is compared or reused: its scores, and what it pinned.

use std::io::BufRead;

use tiltyard_ledger::{Stored, Verified, VerifyError, Visit, verify_bundle};
use tiltyard_score::Scoreboard;

use crate::store::entry::decode;
use crate::store::verify::rescore;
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
        let verified = rescore(|visit| {
            check(&mut |entry: &Stored| {
                if entry.kind == "pinned" {
                    pinned.extend(decode(entry).map(|event| event.body));
                }
                visit(entry)
            })
        })?;
        let record = verified.record.clone();
        Ok((Self { board: verified.into_board()?, pins: Pins::of(pinned) }, record))
    }
}
