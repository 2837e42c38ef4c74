//! Real traffic on its way through the hub: traces that stay open, approvals, and who may do what.
//!
//! Every live door opens a [`Gateway`], and a [`Session`] for each trace. Nothing here knows a protocol.
//! It all blocks, for at most a commit unless a call waits for a person.

mod access;
mod approvals;
mod gateway;
mod recorder;
mod rollback;
mod session;
mod snapshot;
mod state;
mod webhook;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use access::{Agent, Caller, Grant, Issued, TokenInfo, read_manifest, without_authority};
pub use approvals::{Answer, Approval, Standing};
pub use gateway::{ApprovalSettings, Gateway, Opening, Settings};
pub use rollback::{Compensation, Decided, Item, Progress, Rollback, UNDO_OVERLAY};
pub use session::{Outcome, Receipts, Report, Ruling, Session};
pub use state::State;
pub use webhook::prepare_tls;

fn now_ms() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// A panic elsewhere is no reason to stop guarding.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
