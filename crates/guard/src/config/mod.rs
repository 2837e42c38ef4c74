//! A guard as its user writes it, and as it is compiled.

pub mod baseline;
pub mod policy;
pub mod profile;
pub mod spec;
pub mod undo;
