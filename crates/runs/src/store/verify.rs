//! Checking a record's hashes and signatures, and working its scores out again.

use std::io::BufRead;

use tiltyard_ledger::{Breach, BreachKind, PublicKey, Stored, Verified, VerifyError, Visit, verify_bundle};
use tiltyard_score::{Rescorer, Scoreboard};

use crate::store::entry::decode;
use crate::{Error, Store};

pub struct VerifiedRun {
    pub record: Verified,
    /// Every score on it was recomputed from the events. `None` when they have all been erased.
    pub board: Option<Scoreboard>,
}

impl VerifiedRun {
    pub(crate) fn into_board(self) -> Result<Scoreboard, VerifyError> {
        self.board
            .ok_or_else(|| Breach::of(BreachKind::Incomplete, "retention has erased its content").into())
    }
}

pub fn verify_file(bundle: impl BufRead, key: Option<&PublicKey>) -> Result<VerifiedRun, VerifyError> {
    rescore(|visit| verify_bundle(bundle, key, visit))
}

impl Store {
    pub fn verify(&self, run: &str, key: Option<&PublicKey>) -> Result<VerifiedRun, VerifyError> {
        rescore(|visit| self.ledger.verify(run, key, visit))
    }
}

pub(crate) fn rescore(
    check: impl FnOnce(Visit) -> Result<Verified, VerifyError>,
) -> Result<VerifiedRun, VerifyError> {
    let mut rescorer = Rescorer::default();
    let record = check(&mut |entry: &Stored| {
        let event = decode(entry).map_err(|fault| match fault {
            Error::Record(cause) => cause,
            other => other.to_string(),
        })?;
        rescorer.add(&entry.trace, entry.time_ms, event).map_err(|fault| fault.to_string())
    })?;
    let is_erased = record.erased > 0 && record.erased == record.entries;
    let board = (!is_erased)
        .then(|| rescorer.finish())
        .transpose()
        .map_err(|fault| Breach::of(BreachKind::Inconsistent, fault.to_string()))?;
    Ok(VerifiedRun { record, board })
}
