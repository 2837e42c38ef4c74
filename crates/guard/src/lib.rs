//! Decides each action. Deterministic, with no I/O: all it knows reaches it as events.

mod guard;
mod policy;
mod rego;
mod spec;

pub use guard::Guard;
pub use policy::Policy;
pub use spec::{GuardSpec, Profile};
