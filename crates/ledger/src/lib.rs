//! The signed, append-only record. It stores JSON and knows nothing of what that means.
//!
//! A run is a named set of traces, and a trace is a hash chain of entries. `docs/ledger.md` defines the
//! format: `line` is its syntax, `hash` its arithmetic and `check` its rules.

mod append;
mod bundle;
mod check;
mod error;
mod hash;
mod home;
mod key;
mod ledger;
mod line;
mod walk;

pub use bundle::verify_bundle;
pub use check::{Verified, Visit};
pub use error::{Breach, Error, VerifyError};
pub use key::PublicKey;
pub use ledger::{Append, Entry, Exported, Ledger, RunRow, Stored};
pub use line::{CONTENT_LIMIT, LINE_LIMIT, NAME_LIMIT};
