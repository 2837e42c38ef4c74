//! Faults that are put in an agent's way on purpose, in a simulation or before real tools. No I/O.

mod fault;
mod file;
mod injector;
mod spoil;

pub use fault::{Fault, FaultType, SideCall, Target};
pub use file::{FaultPlan, FaultsFile};
pub use injector::Injector;
pub use spoil::Strike;
