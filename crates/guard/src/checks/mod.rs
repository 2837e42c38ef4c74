//! The checks that judge one call by itself. Each gives objections.

pub mod grants;
pub mod hazards;
pub mod injection;
pub mod labels;
pub mod manifest;
pub mod risk;
