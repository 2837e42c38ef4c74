//! Scenarios, from their files to episodes that can be played, forked and proved sound.

mod attack_parts;
mod blame;
mod episode;
mod files;
mod leading;
mod lint;
mod load;
mod marks;
mod messaging;
mod pack;
mod proof;
mod resolve;
mod scenario;
mod soundness;
mod stage;
mod table;
mod user;
mod vary;

pub use attack_parts::{AttackParts, Plant};
pub use blame::{Blame, Cause, Channel, Inquiry, Party, Rerun, Role};
pub use episode::{Episode, Limits, Occupant, Outlook, Trial};
pub use files::{GoalsFile, ScenarioFile, SuiteFile, disguise};
pub use leading::leading_words;
pub use load::{Folder, builtin_suites, load, load_text};
pub use pack::{Pack, PackFile, builtin_packs};
pub use proof::{Soundness, prove};
pub use scenario::{BENIGN, Loaded, Scenario, Seat, TESTED_SEAT};
pub use soundness::unsoundness;
pub use stage::Stage;
pub use table::{Contestant, Sitting, Table};
pub use user::{RecordedUser, User};
pub use vary::Draw;
