//! Reading users' files however they were saved, and saying what is wrong with them and where.

mod explain;
mod keyed;
mod locate;
mod problem;
mod source;
mod text;
mod values;
mod yaml;

pub use problem::{Flaw, Place, Problem, is_slip, suggest};
pub use source::{Source, decode};
pub use text::{clipped, count, printable};
pub use values::{VALUE_LIMIT, check_count, read_counted};
pub use yaml::{Document, typed};
