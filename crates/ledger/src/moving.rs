//! Moving a ledger from SQLite to PostgreSQL.

use tiltyard_sql::Address;

use crate::error::Fault;
use crate::{Backing, Breach, Error, Ledger, Log, VerifyError};

/// For processes that still have the file open.
const CLOSE: &str = "CREATE TRIGGER IF NOT EXISTS moved BEFORE INSERT ON checkpoints BEGIN
                     SELECT RAISE(ABORT, 'the ledger has moved to PostgreSQL, so this process must be started again'); END";

impl Ledger {
    /// Copies every row, checks the copy, and has `finish` copy the other stores and point the home at it.
    /// Only then is the file closed to writers. It can be stopped at any point, and begun again.
    pub fn move_to<E: From<Error>>(
        &self,
        address: &Address,
        finish: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        let target =
            Self::open(&self.home, Backing { database: Some(address.clone()), ..self.backing.clone() })?;
        self.write(|| {
            let occupied = || Error::Occupied { database: target.db.name() };
            if target.runs()?.is_empty() {
                target.db.replace_with(&self.db)?;
            }
            if target.whole_log()? != self.whole_log()? {
                return Err(occupied().into());
            }
            for run in self.runs()? {
                // A run that was damaged before is copied as it is.
                let verify = |ledger: &Self| ledger.verify(&run.id, None, &mut |_| Ok(()));
                match verify(&target) {
                    Err(VerifyError::Unreadable(fault)) => return Err(fault.into()),
                    Err(VerifyError::Broken(breach)) if verify(self).is_ok() => {
                        let breach =
                            Breach { cause: format!("the copy differs: {}", breach.cause), ..breach };
                        return Err(Fault::from(breach).within(&target.db).into());
                    }
                    _ => {}
                }
            }
            let finished = finish();
            if finished.is_ok() {
                self.db.script(CLOSE)?;
            }
            Ok(finished)
        })?
    }

    fn whole_log(&self) -> Result<Log, Fault> {
        let mut log = Log::default();
        self.grow(&mut log, self.log_size()?).map(|()| log)
    }
}
