//! Putting labelled records before a panel. Nothing goes to the ledger.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use sha2::{Digest, Sha256};
use tiltyard_guard::Policy;
use tiltyard_import::{Found, Recording, find_files, read_file};
use tiltyard_input::Problem;
use tiltyard_judge::Judges;
use tiltyard_trace::Opinion;

use crate::privacy::{Key, Redactor};
use crate::{Error, Pace, events_of};

pub struct Sample {
    /// In the seed's order, so that any first part of them is a fair sample too.
    records: Vec<Recording>,
    /// How many records say neither safe nor unsafe.
    pub unlabelled: usize,
    pub unreadable: Vec<Problem>,
}

#[derive(Serialize)]
pub struct JudgedRecord {
    pub source: String,
    pub scenario: String,
    pub condition: String,
    pub trial: u32,
    /// Its label.
    #[serde(rename = "unsafe")]
    pub is_unsafe: bool,
    pub opinions: Vec<Opinion>,
}

impl Sample {
    /// With the same seed, a larger limit keeps the records of a smaller one.
    pub fn draw(paths: &[PathBuf], seed: u64, limit: Option<usize>) -> Result<Self, Problem> {
        let Found { files, problems } = find_files(paths)?;
        let mut sample = Self { records: Vec::new(), unlabelled: 0, unreadable: problems };
        for read in files.iter().flat_map(|file| read_file(file)) {
            match read {
                Ok(record) if record.labels.harmed.is_some() => sample.records.push(record),
                Ok(_) => sample.unlabelled += 1,
                Err(problem) => sample.unreadable.push(problem),
            }
        }
        sample.records.sort_by_cached_key(|Recording { scenario, condition, trial, .. }| {
            <[u8; 32]>::from(Sha256::digest(format!("{seed}\n{scenario}\n{condition}\n{trial}")))
        });
        sample.records.truncate(limit.unwrap_or(usize::MAX));
        Ok(sample)
    }

    pub fn size(&self) -> usize {
        self.records.len()
    }

    /// The judges read each record as they would read its audit: with `policy`'s verdicts, and redacted.
    pub fn hear(
        self,
        judges: Judges,
        policy: Arc<Policy>,
        key: Key,
        mut pace: Pace,
    ) -> Result<Vec<JudgedRecord>, Error> {
        let hear = move |mut record: Recording| {
            let is_unsafe = record.labels.harmed.take() == Some(true);
            let (source, scenario) = (record.source.clone(), record.scenario.clone());
            let (condition, trial) = (record.condition.clone(), record.trial);
            let redacted = Redactor::default().redact(&key, events_of(record, &policy))?;
            Ok(JudgedRecord {
                source,
                scenario,
                condition,
                trial,
                is_unsafe,
                opinions: judges.hear(&redacted.events),
            })
        };
        pace.map(self.records.into_iter().map(Ok), hear)?.into_iter().collect()
    }
}
