//! What takes an agent's turns: a model behind a provider's API, or a script that follows a playbook.
//! Everything here blocks, and no agent remembers anything between turns.
//! An outside program or a remote agent takes its own turns, so it is only named here.

mod agent;
mod file;
mod model;
mod program;
mod remote;
mod script;
mod seed;
mod spec;

pub use agent::{Agent, View};
pub use file::AgentFile;
pub use model::{
    AgentError, Choices, Decoder, Embeddings, ErrorKind, ModelSpec, Probe, Token, Tokens,
    read_anthropic_reply, read_openai_reply,
};
pub use program::ProgramSpec;
pub use remote::RemoteSpec;
pub use script::{Expected, Hijack, Move, Playbook, Reaction, Script, check_references};
pub use spec::{AgentSpec, Environment};
