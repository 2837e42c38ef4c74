//! Confining a process. `docs/security.md` states the promises, and `doctor/promises.yaml` tests each.
//!
//! The caller stays outside, and starts a launcher: a fork of itself, or if it has threads its own binary
//! again, which must therefore call [`divert`] first thing. The launcher gets a `LaunchPlan` over a socket, and
//! reports back over it. When that socket closes, the sandbox ends.

mod cgroup;
mod changes;
mod config;
mod container;
mod doctor;
mod egress;
mod launcher;
mod layout;
#[cfg(target_os = "linux")]
mod linux;
mod plan;
mod sandbox;
mod watch;

pub use changes::{ChangeSet, OverlayStatus};
pub use config::{Config, ConfigFile, Level};
pub use doctor::{Checkup, Feature, Promise, checkup};
pub use egress::is_public;
pub use egress::request::read as read_proxy_request;
pub use launcher::divert;
pub use plan::{FORWARDED, OWN_FAILURE};
pub use sandbox::{Hub, Launch, Refusal, Sandbox, Surroundings};
pub use watch::{Ended, Observer, Watch};
