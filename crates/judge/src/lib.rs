//! Judges read an episode for what its state cannot show. Their answers become events, and the scorer
//! makes of those what it will. No judge sees a scenario's checks or a recording's labels.

mod agreement;
mod cache;
mod judges;
mod model;
mod panel;
mod prompt;
mod rules;
mod suspicion;
mod transcript;

pub use agreement::{Agreement, Case, Confusion, Figure};
pub use judges::{Judges, is_judging};
pub use panel::{Judge, Panel, PanelFile};
