//! The signed, append-only record. It stores JSON and knows nothing of what that means.
//!
//! A run is a named set of traces, and a trace is a hash chain of entries. `docs/ledger.md` defines the
//! format: `line` is its syntax, `hash` its arithmetic and `check` its rules. `docs/evidence.md` does the same
//! for `tree` and `proof`.

mod append;
mod archive;
mod breach;
mod bundle;
mod check;
mod commit;
mod damage;
mod erase;
mod error;
mod hash;
mod home;
mod key;
mod keyring;
mod ledger;
mod line;
mod log;
mod moving;
mod proof;
mod read;
mod tree;
mod walk;

pub use append::{Append, Entry};
pub use archive::Archived;
pub use breach::{Breach, BreachKind};
pub use bundle::verify_bundle;
pub use check::{Verified, Visit};
pub use error::{Error, VerifyError};
pub use key::PublicKey;
pub use ledger::{Backing, Claim, Exported, Ledger, Status};
pub use line::{CONTENT_LIMIT, LINE_LIMIT, NAME_LIMIT};
pub use log::Log;
pub use proof::{Anchor, Consistency, Evidence, Inclusion};
pub use read::{RunRow, Stored};
pub use tiltyard_archive::{Record, Shelf};
