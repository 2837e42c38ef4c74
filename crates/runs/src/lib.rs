//! Runs and audits: planning them, carrying them out into the ledger, and reading them back.
//!
//! `plan/` says which episodes a run has, `play/` plays them, and `store/` writes and reads the record.

mod audit;
mod calibrate;
mod error;
mod parallel;
mod plan;
mod play;
mod privacy;
mod rescore;
mod store;
mod views;

pub use audit::{Audit, Audited, events_of};
pub use calibrate::{JudgedRecord, Sample};
pub use error::Error;
pub use parallel::Pace;
pub use plan::Plan;
pub use plan::follow_up::FollowUp;
pub use plan::packing::{pack, unpack};
pub use plan::pins::Pins;
pub use plan::select::{Filter, Selection};
pub use plan::settings::{Other, Settings};
pub use play::replay::{Divergence, Replayer, decide_again};
pub use play::reuse::Reuse;
pub use play::rewind::{Branch, Rewind};
pub use play::shards::{Part, Shard};
pub use play::{Bounds, Cast, Halt, Players, Run};
pub use privacy::{EphemeralRedactor, Key, holds_token};
pub use rescore::Rescoring;
pub use store::acts::{ADMIN, APPEALS, RecordedAct};
pub use store::bundle::is_bundle;
pub use store::depth::{Depth, Share};
pub use store::entry::decode;
pub use store::journal::Journal;
pub use store::naming::{LATEST, is_run_name};
pub use store::past::Past;
pub use store::storage::Storage;
pub use store::upkeep::{Expired, ROLLBACK, UPKEEP};
pub use store::verify::{VerifiedRun, verify_file};
pub use store::witness::Witness;
pub use store::{Revealed, Store};
pub use tiltyard_ledger::Claim;
pub use views::{episode_json, merge, run_json};
