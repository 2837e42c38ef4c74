//! Any program (`program`), or any remote A2A agent (`remote`), in a seat. What they do becomes turns, which
//! the episode plays as it plays any agent's, so nothing is decided or run here.

mod allowance;
mod conversation;
mod program;
mod remote;
mod secrets;

pub use program::{Program, bridge};
pub use remote::Remote;

/// For the fuzz targets.
pub mod readers {
    pub use crate::remote::answer::Answer;
    pub use crate::secrets::Secrets;
}
