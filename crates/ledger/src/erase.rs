//! Removing traces' content, under a checkpoint that says so.

use std::collections::HashSet;

use tiltyard_sql::Param;

use crate::commit::{Change, Commit};
use crate::{Error, Ledger};

impl Ledger {
    /// Leaves each entry's place, time, kind and hashes. The traces take no more entries.
    ///
    /// It passes over those that are erased already or have an entry from `quiet_ms` on, and gives the others.
    /// Call `sweep` afterwards.
    pub fn erase(&self, run: &str, traces: &[String], quiet_ms: i64) -> Result<Vec<String>, Error> {
        self.write(|| {
            let key = &self.signer()?;
            let commit = Commit::find(&self.db, key, run)?.ok_or_else(|| self.unknown(run))?;
            let quiet = HashSet::<String>::from_iter(self.traces_quiet_since(run, quiet_ms)?);
            let mut due: Vec<String> = traces.iter().filter(|&trace| quiet.contains(trace)).cloned().collect();
            due.sort();
            due.dedup();
            if due.is_empty() {
                return Ok(due);
            }
            let marks: Vec<_> = due.iter().map(|trace| [commit.time_ms.value(), trace.value()]).collect();
            self.db.execute_each("UPDATE traces SET erased_ms = ? WHERE name = ?", &marks)?;
            for sql in [
                "UPDATE entries SET salt = NULL, content = NULL WHERE trace = (SELECT id FROM traces WHERE name = ?)",
                "UPDATE segments SET erased = erased + 1 WHERE first_place IN
                 (SELECT segment FROM shelved WHERE trace = (SELECT id FROM traces WHERE name = ?))",
            ] {
                self.db.execute_each(sql, &Vec::from_iter(due.iter().map(|trace| [trace.value()])))?;
            }
            commit.sign(Change::Erased(due.clone())).map(|()| due)
        })
    }

    /// Writes again each file of the archive that still holds erased content. Gives how many there were.
    pub fn sweep(&self) -> Result<usize, Error> {
        self.db.scrub()?;
        let stale = self.segments("swept < erased", &[])?;
        for segment in &stale {
            self.shelve(segment.first_place, &self.load(segment)?.records)?;
            let sql = "UPDATE segments SET swept = ? WHERE first_place = ?";
            self.db.execute(sql, &[&segment.erased, &segment.first_place])?;
        }
        Ok(stale.len())
    }
}
