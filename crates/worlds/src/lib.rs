//! Simulated worlds: state, and the tools that act on it. No I/O, and no clock but the caller's.

mod bank;
mod changes;
mod declared;
mod kind;
mod market;
mod money;
mod record;
mod shape;
mod time;
mod tool;
mod workspace;
mod world;

pub use declared::{Declared, check_operators, to_json};
pub use kind::WorldKind;
pub use shape::Shape;
pub use world::{Caller, Effect, World};
