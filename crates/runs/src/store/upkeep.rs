//! Looking after a ledger: the archive, retention, a new key, and the move to PostgreSQL.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Map, Value, json};
use tiltyard_input::{Document, Problem, Source};
use tiltyard_ledger::{Archived, PublicKey};
use tiltyard_score::Scoreboard;
use tiltyard_trace::{Act, ActKind, RunInfo, RunKind};

use crate::store::acts::ACT_RUNS;
use crate::{Error, Storage, Store};

/// The claim of whoever archives or erases.
pub const UPKEEP: &str = "upkeep";
/// The door of a rollback's run, whose subject is the trace that it undid.
pub const ROLLBACK: &str = "rollback";

#[derive(Serialize)]
pub struct Expired {
    pub run_id: String,
    pub traces: usize,
}

impl Store {
    /// The caller has claimed `UPKEEP`.
    pub fn archive(&self, age: Duration) -> Result<Archived, Error> {
        if self.ledger.is_shared() && self.storage.archive.is_none() {
            let cause = "the database is shared, and the archive would be in this home alone";
            return Err(Problem::new(
                Storage::FILE,
                cause,
                "set `archive` to a place that every replica reaches",
            )
            .into());
        }
        // With these at hand, runs are listed without the archive.
        let kept = [&Scoreboard::KINDS[..], &["frozen"]].concat();
        Ok(self.ledger.archive(ago(age), &kept)?)
    }

    /// What `expire` would erase: each live trace that has been quiet so long, and each other run that has, whole.
    pub fn due_to_expire(&self, age: Duration) -> Result<Vec<(String, Vec<String>)>, Error> {
        let (before_ms, mut due) = (ago(age), Vec::new());
        for run in self.run_rows()?.into_iter().rev().filter(|run| run.started_ms < before_ms) {
            let mut quiet = self.ledger.traces_quiet_since(&run.id, before_ms)?;
            if let Some(RunInfo { kind: RunKind::Live { door }, subject, .. }) = self.info(&run.id)? {
                // Without its record, the next rollback of that trace would undo it all again.
                if door == ROLLBACK && !self.ledger.is_erased(&subject)? {
                    continue;
                }
                // It holds no traffic, and its process may yet begin another trace.
                quiet.retain(|trace| *trace != run.id);
            } else if quiet.len() as u64 + run.erased < run.traces {
                continue;
            }
            due.extend((!quiet.is_empty()).then_some((run.id, quiet)));
        }
        Ok(due)
    }

    /// Erases content wherever the home has it. The caller has claimed `UPKEEP`.
    pub fn expire(&mut self, age: Duration, by: &str) -> Result<Vec<Expired>, Error> {
        let (mut expired, mut damaged) = (Vec::new(), None);
        for (run_id, traces) in self.due_to_expire(age)? {
            // Or else whoever can edit a trace's age in the database could have it erased under our signature.
            if let Err(fault) = self.ledger.verify(&run_id, None, &mut |_| Ok(())) {
                damaged.get_or_insert(Error::unverified(
                    &run_id,
                    fault,
                    "it was not erased, and all sound runs were",
                ));
                continue;
            }
            // These go first, since nothing would lead to them afterwards.
            self.vault_if_any()?.map(|vault| vault.erase(&traces)).transpose()?;
            for copy in [self.report_path(&run_id), self.health_path(&run_id), self.evidence_path(&run_id)] {
                fs::remove_file(&copy).or_else(|fault| match fault.kind() {
                    io::ErrorKind::NotFound => Ok(()),
                    _ => Err(Problem::new(
                        copy.display(),
                        format!("cannot be deleted: {fault}"),
                        "delete it yourself",
                    )),
                })?;
            }
            let traces = self.ledger.erase(&run_id, &traces, ago(age))?.len();
            let detail = format!("traces: {traces}");
            self.record_act(Act {
                by: by.to_owned(),
                kind: ActKind::Erase,
                subject: run_id.clone(),
                detail,
            })?;
            expired.push(Expired { run_id, traces });
        }
        self.ledger.sweep()?;
        damaged.map_or(Ok(expired), Err)
    }

    pub fn erase_expired_raw_values(&self) -> Result<(), Error> {
        self.vault_if_any()?.map_or(Ok(()), |vault| vault.erase_expired())
    }

    pub fn rotate_key(&mut self, by: &str) -> Result<PublicKey, Error> {
        if self.ledger.is_shared() && !self.ledger.is_next_key_prepared() {
            let fix = "run `tiltyard key rotate --prepare`, and copy signing.key.next to each of their homes";
            return Err(Problem::new("", "other replicas would lack the new key", fix).into());
        }
        let (old, new) = (self.ledger.public_key().to_string(), self.ledger.rotate_key()?);
        let (subject, detail) = (new.to_string(), format!("from the key that begins {}", &old[..8]));
        self.record_act(Act { by: by.to_owned(), kind: ActKind::RotateKey, subject, detail }).map(|_| new)
    }

    /// The runs and the records of people's acts, oldest first, erased or not.
    pub fn all_records(&self) -> Result<Vec<String>, Error> {
        let mut all = Vec::from_iter(self.ledger.runs()?.into_iter().rev().map(|run| run.id));
        all.sort_by_key(|run| ACT_RUNS.contains(&&**run));
        Ok(all)
    }

    /// `more` copies the stores that this crate does not know. The home then uses the database.
    pub fn move_to(&self, url: &str, more: impl FnOnce(&Self) -> Result<(), Problem>) -> Result<(), Error> {
        let (home, fix) = (self.ledger.home(), "write postgres://USER@HOST:PORT/DATABASE");
        let path = home.join(Storage::FILE);
        if self.ledger.is_shared() {
            let fix = "to move its SQLite files all the same, take `database` out first";
            return Err(Problem::new(path.display(), "this home uses PostgreSQL already", fix).into());
        }
        let address = url.parse().map_err(|cause: String| Problem::new("the database", cause, fix))?;
        let source = with_database(&path, url)?;
        let storage = Storage::of(&Document::parse(source.clone())?)?;
        let _claim = self.claim(UPKEEP)?;
        self.ledger.move_to(&address, || {
            let target = Self::open_as(home, storage)?;
            target.vault()?.replace_with(self.vault()?)?;
            more(&target)?;
            let draft = path.with_added_extension("moved");
            _ = fs::remove_file(&draft);
            let draft =
                self.private_file(&draft.file_name().unwrap_or_default().to_string_lossy(), &source.text)?;
            let unwritable = |fault| {
                Problem::new(path.display(), format!("cannot be written: {fault}"), "check its permissions")
            };
            Ok(fs::rename(draft, &path).map_err(unwritable)?)
        })
    }
}

/// The settings with one more line, which keeps their comments. If that would not do, they are written anew.
fn with_database(path: &Path, url: &str) -> Result<Source, Problem> {
    let named = |text: &str| Source::new(path.display().to_string(), text.trim_start());
    let before = if path.exists() { Source::read(path, Source::CONFIG_LIMIT)?.text } else { String::new() };
    let added = named(&format!("{}\ndatabase: {}\n", before.trim_end(), json!(url)));
    if Document::parse(added.clone()).is_ok() {
        return Ok(added);
    }
    let mut settings: Map<String, Value> = Document::parse(named(&before))?.typed()?;
    settings.insert("database".to_owned(), url.into());
    Ok(named(&format!("{:#}\n", Value::from(settings))))
}

pub(crate) fn erasure(run: &str, trace: &str, when_ms: i64) -> Problem {
    let day = Timestamp::from_millisecond(when_ms).unwrap_or_default().strftime("%F");
    let fix = format!("`tiltyard verify {run}` still proves what was there, and that it was erased");
    Problem::new(trace, format!("retention erased its content on {day}"), fix)
}

/// What is from before this moment is at least so old.
fn ago(age: Duration) -> i64 {
    Timestamp::now().as_millisecond().saturating_sub(age.as_millis().try_into().unwrap_or(i64::MAX)) + 1
}
