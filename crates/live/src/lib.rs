//! Real traffic on its way through the hub: traces that stay open, approvals, and who may do what.
//!
//! Every live door opens a [`Gateway`], and a [`Session`] for each agent of each trace. Nothing here knows a protocol.
//! It all blocks, for at most a commit unless a call waits for a person.

mod access;
mod agents;
mod approvals;
mod candidate;
mod claims;
mod duties;
mod edits;
mod gateway;
mod jobs;
mod lazy_store;
mod office;
mod people;
mod recorder;
mod registration;
mod rights;
mod rollback;
mod session;
mod snapshot;
mod state;
mod tokens;
mod webhook;

pub use access::{Caller, Grant, without_authority};
pub use agents::{Agent, check_name};
pub use approvals::{Answer, Approval, ApprovalStatus};
pub use candidate::Candidate;
pub use claims::{Claims, TokenKey, Verification, is_agents_token};
pub use duties::Serving;
pub use gateway::{ApprovalSettings, Gateway, Opening, Settings};
pub use jobs::{JOB_LIFETIME, Job, Unplaced};
pub use office::Office;
pub use people::{OPERATOR, Person, Role, Sight};
pub use registration::{Endpoint, Registration, check_score, read_manifest};
pub use rights::{Narrowing, Rights};
pub use rollback::{BETWEEN_SERVERS, Compensation, Decided, Item, PROXY, Progress, Rollback, UNDO_OVERLAY};
pub use session::{Outcome, Parcel, Receipts, Report, Ruling, Session};
pub use state::State;
use tiltyard_input::Problem;
pub use tokens::{Issued, TokenInfo};
pub use webhook::post_notice;

pub fn now_ms() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// Hexadecimal, from so many random bytes.
pub fn random_hex<const BYTES: usize>() -> Result<String, Problem> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|fault| {
        Problem::new("", format!("the system gives no random numbers: {fault}"), "try again")
    })?;
    Ok(hex::encode(bytes))
}
