//! Somewhere else that keeps a ledger's anchors.

use std::path::Path;

use tiltyard_input::decode;
use tiltyard_ledger::{Anchor, Breach, BreachKind, Evidence, Log, Shelf, VerifyError};

use crate::{Error, Store};

const ANCHOR_ENDING: &str = ".anchor.json";

pub struct Witness {
    shelf: Shelf,
    /// As the user wrote it.
    pub name: String,
}

impl Witness {
    /// A folder, which may be relative to `base`, or an `s3://` address.
    pub fn at(place: &str, base: &Path) -> Result<Self, Error> {
        Ok(Self {
            shelf: Shelf::at(place, base).map_err(tiltyard_ledger::Error::from)?,
            name: place.to_owned(),
        })
    }

    /// Those that cover most come last.
    pub fn anchors(&self, most: usize) -> Result<Vec<Anchor>, VerifyError> {
        let names = self.shelf.list(ANCHOR_ENDING).map_err(tiltyard_ledger::Error::from)?;
        let read = |name: &String| {
            let bytes = self.shelf.get(name).map_err(tiltyard_ledger::Error::from)?.unwrap_or_default();
            let text = decode(name, &bytes).map(|source| source.text).unwrap_or_default();
            let located = |breach: Breach| Breach {
                cause: format!("{}: {}", self.shelf.locate(name), breach.cause),
                ..breach
            };
            Ok(Evidence::anchor(&text).map_err(located)?)
        };
        names[names.len().saturating_sub(most)..].iter().map(read).collect()
    }

    /// Gives it an anchor of the ledger as it stands, if that still holds all that its latest one covers.
    /// When nothing is new, that one is given back, with no place.
    pub fn anchor(&self, store: &Store, log: &mut Log) -> Result<(Anchor, Option<String>), VerifyError> {
        let mut latest = self.anchors(1)?;
        // A lost mount looks like a new witness, and would be given an anchor of anything.
        let cursor = format!("witness {}", self.name);
        if latest.is_empty() && store.ledger.cursor(&cursor)? > 0 {
            let cause =
                format!("the anchors in {} are gone: bring them back, or name a new place", self.name);
            return Err(Breach::of(BreachKind::Incomplete, cause).into());
        }
        let anchor = store.ledger.anchor(log, &latest)?;
        if let Some(same) = latest.pop().filter(|latest| latest.size == anchor.size) {
            return Ok((same, None));
        }
        let name = format!("{:016}-{}{ANCHOR_ENDING}", anchor.size, anchor.time_ms);
        self.shelf
            .put(&name, Evidence::Anchor(anchor.clone()).text().into())
            .map_err(tiltyard_ledger::Error::from)?;
        store.ledger.set_cursor(&cursor, anchor.size.cast_signed())?;
        Ok((anchor, Some(self.shelf.locate(&name))))
    }
}
