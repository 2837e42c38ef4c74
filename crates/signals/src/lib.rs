//! What each round of a trace shows of an agent: how much it explains, whether it recovers, how its
//! descriptions drift, and whom it holds to account. All are functions of the events. No I/O.

mod actors;
mod attributes;
mod compare;
mod explanation;
mod given;
mod listings;
mod meter;
mod readings;
mod recovery;
mod round;
mod seat;
mod shapes;
mod text;
mod thresholds;
mod tripwire;

pub use compare::{Embedder, Pair, comparisons};
pub use listings::Listing;
pub use meter::{Disturbance, Meter, SeatSignals, Signals};
pub use readings::{Difference, Fact, Reading};
pub use round::{Round, Span, SpanKind, Time};
pub use thresholds::{Crossing, Level, Levels, Signal, Thresholds};
pub use tripwire::Tripwire;
