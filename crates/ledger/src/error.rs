use std::io;
use std::path::{Path, PathBuf};

use tiltyard_sql::{Db, Trouble};

use crate::Breach;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Database(#[from] tiltyard_sql::Error),
    #[error(transparent)]
    Archive(#[from] tiltyard_archive::Error),
    #[error("{database}: {breach}")]
    Damaged { database: String, breach: Box<Breach> },
    #[error("{database}: it holds another ledger already")]
    Occupied { database: String },
    #[error("{}: the signing key {cause}", path.display())]
    SigningKey { path: PathBuf, cause: String },
    #[error("this is not a public key: {cause}")]
    PublicKey { cause: String },
    #[error("{database}: there is no run {run:?}")]
    UnknownRun { database: String, run: String },
    #[error("trace {trace:?}: its next entry is number {next}, not {given}")]
    Conflict { trace: String, next: u64, given: u32 },
    #[error("trace {trace:?} has been erased")]
    Erased { trace: String },
    #[error("trace {trace:?} already belongs to run {run:?}")]
    TraceTaken { trace: String, run: String },
    #[error("trace {trace:?}, entry {seq}: the content is not one line of JSON: {cause}")]
    NotJson { trace: String, seq: u64, cause: String },
    #[error("{what} is {size} bytes long, and the limit is {limit}")]
    TooLarge { what: String, size: usize, limit: usize },
    #[error("trace {trace:?} is full: it cannot hold 2^32 entries")]
    TraceFull { trace: String },
    #[error("the system gave no random bytes: {0}")]
    Random(getrandom::Error),
    #[error("the bundle cannot be read: {0}")]
    ReadBundle(io::Error),
    #[error("the bundle cannot be written: {0}")]
    WriteBundle(io::Error),
}

impl Error {
    pub fn hint(&self) -> &'static str {
        const RESTORE: &str = "restore the ledger from a backup, or set TILTYARD_HOME to a new folder";
        const CHECK_HOME: &str = "check that TILTYARD_HOME is a folder you may write to, on a disk with room";
        match self {
            Self::File { .. } => CHECK_HOME,
            Self::Database(fault) => fault.hint().unwrap_or(RESTORE),
            Self::Archive(fault) => fault.hint(),
            Self::Damaged { .. } => RESTORE,
            Self::Occupied { .. } => "name an empty database",
            Self::SigningKey { .. } => {
                "restore signing.key from a backup or from a machine that shares this ledger, or set TILTYARD_HOME to a new folder"
            }
            Self::Erased { .. } => "start a new trace",
            Self::PublicKey { .. } => "give the 64 hexadecimal digits that `tiltyard key` prints",
            Self::UnknownRun { .. } => "`tiltyard list runs` shows the runs; check TILTYARD_HOME too",
            Self::Conflict { .. } => "another process may be writing this run; let it finish, then try again",
            Self::TraceTaken { .. } => "give the trace an id that no other run uses",
            Self::NotJson { .. } => "write the content as compact JSON",
            Self::TooLarge { .. } => "shorten it, or record it in several parts",
            Self::TraceFull { .. } => "go on in a new trace",
            Self::Random(_) => "allow this process the getrandom system call",
            Self::ReadBundle(_) => "check that the path names a file you may read",
            Self::WriteBundle(_) => "check that you may write there, and that the disk has room",
        }
    }

    /// Whether a write that ended so may have been made all the same.
    pub fn leaves_doubt(&self) -> bool {
        matches!(self, Self::Database(fault) if fault.trouble == Trouble::Unreachable)
    }

    pub(crate) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File { path: path.to_owned(), cause }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    /// The record is not what was signed.
    #[error(transparent)]
    Broken(#[from] Breach),
    /// The record could not be looked at, so nothing is known about it.
    #[error(transparent)]
    Unreadable(#[from] Error),
}

/// Text from a record that may be hostile, made short and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 200;
    let mut rest = text.chars();
    let mut shown = String::new();
    for character in rest.by_ref().take(MOST_CHARACTERS) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown.extend(rest.next().map(|_| '…'));
    shown
}

/// A failure on the way through the database. A breach is an answer to a verifier, and an error to anyone else.
pub(crate) enum Fault {
    Broken(Breach),
    Other(Error),
}

impl Fault {
    pub fn within(self, db: &Db) -> Error {
        match self {
            Self::Broken(breach) => Error::Damaged { database: db.name(), breach: breach.into() },
            Self::Other(error) => error,
        }
    }
}

impl From<Breach> for Fault {
    fn from(breach: Breach) -> Self {
        Self::Broken(breach)
    }
}

impl<T: Into<Error>> From<T> for Fault {
    fn from(error: T) -> Self {
        Self::Other(error.into())
    }
}

impl From<Fault> for VerifyError {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Broken(breach) => breach.into(),
            Fault::Other(error) => error.into(),
        }
    }
}
