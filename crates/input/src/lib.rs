//! Reading users' files however they were saved, and saying what is wrong with them and where.

mod count;
mod keyed;
mod problem;
mod source;
mod text;
mod yaml;

pub use count::{VALUE_LIMIT, check_count, read_counted};
pub use problem::{Flaw, Place, Problem, is_slip, suggest};
pub use source::{Source, decode};
pub use text::printable;
pub use yaml::{Document, typed};
