//! What each address shows, and what its forms do.

pub mod agents;
pub mod appeals;
pub mod approvals;
pub mod episode;
pub mod job;
pub mod launch;
pub mod policy;
pub mod reports;
pub mod runs;
pub mod traffic;
