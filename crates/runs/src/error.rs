use tiltyard_input::Problem;
use tiltyard_ledger::VerifyError;
use tiltyard_score::Unscorable;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] Problem),
    #[error(transparent)]
    Ledger(#[from] tiltyard_ledger::Error),
    /// Set apart for callers that would also have taken the name for a file's.
    #[error(transparent)]
    NoSuchRun(Problem),
    /// Retention has taken what was asked for.
    #[error(transparent)]
    Erased(Problem),
    #[error("the record cannot be read: {0}")]
    Record(String),
}

impl From<Unscorable> for Error {
    fn from(fault: Unscorable) -> Self {
        Self::Record(fault.to_string())
    }
}

impl From<serde_json::Error> for Error {
    fn from(fault: serde_json::Error) -> Self {
        Self::Record(fault.to_string())
    }
}

impl Error {
    /// For a command that cannot go on with a record that does not verify.
    pub fn unverified(name: &str, fault: VerifyError, fix: &str) -> Self {
        match fault {
            VerifyError::Broken(breach) => {
                Problem::new(name, format!("it does not verify: {breach}"), fix).into()
            }
            VerifyError::Unreadable(fault) => fault.into(),
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(problem) | Error::NoSuchRun(problem) | Error::Erased(problem) => problem,
            Error::Ledger(fault) => Self::new("", fault.to_string(), fault.hint()),
            Error::Record(_) => {
                Self::new("", error.to_string(), "`tiltyard verify RUN` tells whether it was altered")
            }
        }
    }
}
