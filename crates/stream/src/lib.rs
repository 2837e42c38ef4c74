//! Sending events to other systems, and episodes to workers.

mod events;
mod nats;
mod otlp;
mod queue;

pub use events::{Sink, Tail};
pub use queue::{Dispatcher, Task, Worker};
