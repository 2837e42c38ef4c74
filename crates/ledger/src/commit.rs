//! The signed part of a write to one run: a checkpoint, and the run's new seal.

use tiltyard_sql::Db;

use crate::error::{Fault, excerpt};
use crate::hash::merkle_root;
use crate::key::PrivateKey;
use crate::ledger::now_ms;
use crate::line::{Checkpoint, FORMAT, Head, Header, Hex, Line, Seal};
use crate::{Breach, Error, LINE_LIMIT, NAME_LIMIT};

/// It lives inside a write to the database.
pub struct Commit<'a> {
    db: &'a Db,
    key: &'a PrivateKey,
    run: &'a str,
    pub run_id: i64,
    pub time_ms: i64,
    pub seal: Seal,
}

/// What a checkpoint says has happened.
pub enum Change<'a> {
    Extended(Vec<Head>),
    Erased(Vec<String>),
    HandedOver(&'a PrivateKey),
}

impl<'a> Commit<'a> {
    /// Checks the old seal, because the new one builds on it and would otherwise put our signature on a forgery.
    pub fn find(db: &'a Db, key: &'a PrivateKey, run: &'a str) -> Result<Option<Self>, Fault> {
        let Some((run_id, text)) =
            db.find::<(i64, String)>("SELECT id, seal FROM runs WHERE name = ?", &[&run])?
        else {
            return Ok(None);
        };
        match Line::parse(&text) {
            Ok(Line::Seal(seal)) if key.public().signed(seal.hash(run), seal.signature) => {
                Ok(Some(Self { db, key, run, run_id, time_ms: now_ms(), seal }))
            }
            _ => Err(Breach::new(format!("the seal of run {run:?} is not what was signed")).into()),
        }
    }

    pub fn create(db: &'a Db, key: &'a PrivateKey, run: &'a str) -> Result<Self, Fault> {
        let (public, time_ms) = (key.public().to_bytes(), now_ms());
        let mut header = Header {
            format: FORMAT,
            run: run.into(),
            started_ms: time_ms,
            key: public,
            signature: Hex::ZERO,
        };
        let mut seal =
            Seal { checkpoints: 0, traces: 0, entries: 0, latest: header.hash(), signature: Hex::ZERO };
        header.signature = key.sign(seal.latest);
        seal.signature = key.sign(seal.hash(run));
        let run_id = db.number("SELECT max(id) FROM runs", &[])? + 1;
        db.execute(
            "INSERT INTO runs (id, name, started_ms, header, seal) VALUES (?, ?, ?, ?, ?)",
            &[&run_id, &run, &time_ms, &Line::Header(header).text(), &Line::Seal(seal.clone()).text()],
        )?;
        Ok(Self { db, key, run, run_id, time_ms, seal })
    }

    pub fn sign(self, change: Change) -> Result<(), Fault> {
        let Self { db, key, run, run_id, time_ms, mut seal } = self;
        let (heads, erases, heir) = match change {
            Change::Extended(heads) => (heads, Vec::new(), None),
            Change::Erased(traces) => (Vec::new(), traces, None),
            Change::HandedOver(heir) => (Vec::new(), Vec::new(), Some(heir)),
        };
        seal.checkpoints += 1;
        let (number, previous, root, erased) =
            (seal.checkpoints, seal.latest, merkle_root(&heads), erases.len() as u64);
        let next_key = heir.map(|heir| heir.public().to_bytes());
        let mut checkpoint =
            Checkpoint { number, time_ms, previous, heads, root, erases, next_key, signature: Hex::ZERO };
        seal.latest = checkpoint.hash(run);
        checkpoint.signature = key.sign(seal.latest);
        seal.signature = heir.unwrap_or(key).sign(seal.hash(run));

        let line = Line::Checkpoint(checkpoint).text();
        limit(&line, LINE_LIMIT, || format!("run {run:?}: the list of traces in one commit"))?;
        db.execute(
            "INSERT INTO checkpoints VALUES ((SELECT coalesce(max(place), 0) + 1 FROM checkpoints), ?, ?, ?)",
            &[&run_id, &number, &line],
        )?;
        db.execute(
            "UPDATE runs SET traces = ?, erased = erased + ?, seal = ? WHERE id = ?",
            &[&seal.traces, &erased, &Line::Seal(seal.clone()).text(), &run_id],
        )?;
        Ok(())
    }
}

pub fn limit_name(what: &str, name: &str) -> Result<(), Error> {
    limit(name, NAME_LIMIT, || format!("the {what} \"{}\"", excerpt(name)))
}

pub fn limit(text: &str, limit: usize, what: impl FnOnce() -> String) -> Result<(), Error> {
    if text.len() > limit { Err(Error::TooLarge { what: what(), size: text.len(), limit }) } else { Ok(()) }
}
