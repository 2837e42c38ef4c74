//! Coding agents' tool hooks. The host starts one process for each event, which reads it and answers.

mod answer;
mod event;
mod fence;
mod host;
mod install;
mod response;

pub use answer::{Answer, answer};
pub use event::HookEvent;
pub use fence::Fence;
pub use host::Host;
pub use install::{Installed, configure};
