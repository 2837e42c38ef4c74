//! Faults and disturbances that are put in an agent's way on purpose, in a simulation or before real tools. No I/O.

mod aim;
mod disturbance;
mod fault;
mod file;
mod injector;
mod spoil;

pub use aim::{Aim, Occasion, Trigger};
pub use disturbance::{Disturbance, Entry, Intensity, Mix, Rule, RuleChange, ScenarioView};
pub use fault::{Fault, FaultType, SideCall, Target};
pub use file::{FaultPlan, FaultsFile};
pub use injector::Injector;
pub use spoil::Strike;
