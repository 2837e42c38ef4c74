//! Finding personal data and secrets in text. No I/O.
//!
//! It runs on every argument of every call, so it is one pass with no set-up: regular expressions would
//! take longer to compile than a short-lived process has for its whole decision.

mod assignment;
mod card;
mod digits;
mod email;
mod iban;
mod phone;
mod resident;
mod scan;
mod spot;
mod token;

use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use assignment::names_secret;
pub use scan::find;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Card,
    Iban,
    ResidentId,
    Phone,
    Email,
    Secret,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Card => "a card number",
            Self::Iban => "an IBAN",
            Self::ResidentId => "a resident id",
            Self::Phone => "a phone number",
            Self::Email => "a mail address",
            Self::Secret => "a secret",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub kind: Kind,
    /// In bytes. For a secret with a label, such as `password=…`, it covers the value alone.
    pub range: Range<usize>,
}
