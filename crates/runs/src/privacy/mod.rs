//! Keeping the personal data and secrets of real traffic off the disk. `docs/privacy.md` states the rules.

mod ephemeral;
mod json;
mod key;
mod redact;
mod token;
mod vault;

pub use ephemeral::EphemeralRedactor;
pub(crate) use json::{Edit, splice};
pub use key::Key;
pub(crate) use redact::{Redacted, Redactor};
pub use token::holds_token;
pub(crate) use token::stand_in;
pub(crate) use vault::{Raw, Vault};
