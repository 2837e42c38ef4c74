//! The bundle that is written, unasked, when a trade is frozen.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use tiltyard_input::Problem;

use crate::{Error, Store};

impl Store {
    pub(crate) fn evidence_path(&self, run: &str) -> PathBuf {
        self.ledger.home().join("evidence").join(format!("{run}.jsonl"))
    }

    /// Where a run's HTML report goes, unless the user says otherwise.
    pub fn report_path(&self, run: &str) -> PathBuf {
        self.ledger.home().join("reports").join(format!("{run}.html"))
    }

    /// The same for the report on its agent's health.
    pub fn health_path(&self, run: &str) -> PathBuf {
        self.report_path(&format!("{run}-health"))
    }

    /// The run's signed bundle as it stands, if it has a frozen trade. It replaces an earlier one.
    pub fn write_evidence(&self, run: &str) -> Result<Option<PathBuf>, Error> {
        if self.ledger.read_kinds(run, &["frozen"])?.is_empty() {
            return Ok(None);
        }
        let path = self.evidence_path(run);
        let draft = path.with_extension(std::process::id().to_string());
        let unwritable = |fault: std::io::Error| {
            Problem::new(
                path.display(),
                format!("cannot be written: {fault}"),
                format!("free some space, then use `tiltyard export {run}`"),
            )
        };
        fs::create_dir_all(path.with_file_name("")).map_err(unwritable)?;
        let mut out = BufWriter::new(File::create(&draft).map_err(unwritable)?);
        self.ledger.export(run, &mut out)?;
        out.flush().and_then(|()| fs::rename(&draft, &path)).map_err(unwritable)?;
        Ok(Some(path))
    }
}
