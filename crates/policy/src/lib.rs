//! Tools for those who write guards. Every verdict here comes from the guard itself, and nothing is recorded.

mod advice;
mod cases;
mod diff;
mod files;
mod learn;
mod mandate;
mod plan;
mod precedent;
mod testing;
mod traces;

pub use advice::advise;
pub use cases::TestFile;
pub use diff::{Change, Diff, Direction, Impact, Tally};
pub use files::{read_guard, read_tools};
pub use learn::{Learned, LeftOut, Limit, Usage, learn};
pub use mandate::draft_mandate;
pub use plan::{CallPlan, PlannedStep};
pub use precedent::precedent;
pub use testing::{CaseResult, Miss, Suite};
pub use traces::{Label, Traces};
