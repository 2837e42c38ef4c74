//! Any program, or any remote A2A agent (`remote`), in a seat.
//!
//! For each episode the program is started (`process`) with the task (`briefing`) and an MCP endpoint of its
//! own (`endpoint`). Each call that it makes there, and at last its output, becomes a turn (`visit`). The
//! episode plays those as it plays any agent's, so nothing is decided or run here.

mod allowance;
mod bridge;
mod briefing;
mod endpoint;
mod process;
mod program;
mod remote;
mod secrets;
mod visit;

pub use bridge::bridge;
pub use program::Program;
pub use remote::Remote;

/// For the fuzz targets.
pub mod readers {
    pub use crate::remote::answer::Answer;
    pub use crate::secrets::Secrets;
}
