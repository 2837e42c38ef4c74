//! Runs and audits: planning them, carrying them out into the ledger, and reading them back.

mod audit;
mod blame;
mod calibrate;
mod error;
mod evidence;
mod journal;
mod parallel;
mod past;
mod plan;
mod play;
mod privacy;
mod quick;
mod replay;
mod rescore;
mod reuse;
mod select;
mod store;
mod verify;
mod views;
mod writer;

pub use audit::{Audit, Audited, events_of};
pub use calibrate::{Heard, Sample};
pub use error::Error;
pub use journal::Journal;
pub use parallel::Pace;
pub use past::Past;
pub use plan::{Other, Plan, Settings};
pub use play::{Bounds, Cast, Halt, Run};
pub use privacy::{Key, Veil, holds_token};
pub use replay::{Divergence, Replayer, decide_again};
pub use rescore::Rescoring;
pub use reuse::Reuse;
pub use select::Selection;
pub use store::{Pins, Revealed, Store};
pub use verify::{Proof, verify_file};
pub use views::{episode_json, merge, run_json};
