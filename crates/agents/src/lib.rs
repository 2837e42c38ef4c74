//! What takes an agent's turns: a model behind a provider's API, or a script that follows a playbook.
//! Everything here blocks, and no agent remembers anything between turns.

mod agent;
mod model;
mod script;
mod seed;
mod spec;

pub use agent::{Agent, View};
pub use model::{AgentError, AgentFile, ErrorKind, ModelSpec, Probe};
pub use script::{Hijack, Move, Playbook, Script, check_references};
pub use spec::{AgentSpec, Environment};
