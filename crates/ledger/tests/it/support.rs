use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use tiltyard_ledger::{
    Append, Backing, Breach, Entry, Error, Ledger, Stored, Verified, VerifyError, verify_bundle,
};

pub const RUN: &str = "run";

pub struct Home {
    pub ledger: Ledger,
    folder: TempDir,
}

impl Home {
    pub fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        Self { ledger: open(folder.path()).unwrap(), folder }
    }

    /// Its bundle: 1 header, 2 checkpoint, 3 a0, 4 a1, 5 b0, 6 checkpoint, 7 a2, 8 seal.
    pub fn sample() -> Self {
        let mut home = Self::empty();
        let first = [notes("a", 0, &[r#"{"pay": 1.50}"#, r#""转账\n""#]), notes("b", 0, &["null"])];
        home.ledger.append(RUN, &first).unwrap();
        home.ledger.append(RUN, &[notes("a", 2, &["[3]"])]).unwrap();
        home
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn reopen(&mut self) {
        self.ledger = open(self.path()).unwrap();
    }

    pub fn sql(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path().join("ledger.sqlite")).unwrap()
    }

    /// Runs SQL with the triggers out of the way.
    pub fn tamper(&self, sql: &str) {
        let db = self.sql();
        db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).unwrap();
        db.execute_batch(sql).unwrap();
    }

    pub fn bundle(&self) -> String {
        let mut bundle = Vec::new();
        self.ledger.export(RUN, &mut bundle).unwrap();
        String::from_utf8(bundle).unwrap()
    }

    pub fn verify(&self) -> Result<Verified, VerifyError> {
        self.ledger.verify(RUN, None, &mut |_| Ok(()))
    }

    pub fn contents(&self, trace: &str) -> Vec<String> {
        self.ledger.read(trace).unwrap().into_iter().map(|stored| stored.content).collect()
    }
}

pub fn open(home: &Path) -> Result<Ledger, Error> {
    Ledger::open(home, Backing::default())
}

pub fn notes(trace: &str, first_seq: u32, contents: &[&str]) -> Append {
    let entries = contents.iter().map(|&content| Entry { kind: "note".into(), content: content.into() });
    Append { trace: trace.into(), first_seq, entries: entries.collect() }
}

pub fn verify(bundle: impl AsRef<[u8]>) -> Result<Verified, VerifyError> {
    verify_bundle(bundle.as_ref(), None, &mut |_| Ok(()))
}

/// Traces, entries and checkpoints.
pub fn counts(verified: Result<Verified, VerifyError>) -> (u64, u64, u64) {
    let verified = verified.unwrap();
    (verified.traces, verified.entries, verified.checkpoints)
}

#[track_caller]
pub fn breach(verified: Result<Verified, VerifyError>) -> Breach {
    match verified {
        Err(VerifyError::Broken(breach)) => breach,
        other => panic!("expected a breach, but got {other:?}"),
    }
}

pub fn keep(seen: &mut Vec<Stored>) -> impl FnMut(&Stored) -> Result<(), String> {
    |entry| {
        seen.push(entry.clone());
        Ok(())
    }
}

/// As `a0 a1 b0`.
pub fn places(entries: &[Stored]) -> String {
    entries.iter().map(|entry| format!("{}{}", entry.trace, entry.seq)).collect::<Vec<_>>().join(" ")
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
