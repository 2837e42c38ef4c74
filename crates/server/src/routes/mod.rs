//! The routes under `/api/v1`. The comment on each is its summary in the OpenAPI document.

pub mod agents;
pub mod approvals;
pub mod guarding;
pub mod records;
pub mod sidecar;
pub mod tokens;
