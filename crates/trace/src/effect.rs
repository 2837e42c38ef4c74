//! The kinds of thing that a call does.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The kind of thing that a call does, as a user would ask for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Read,
    /// Reads from an address that the caller chooses, which thereby learns the address.
    Fetch,
    Send,
    Pay,
    /// Commits to something: a reservation, an order, a meeting.
    Book,
    Create,
    Change,
    Delete,
    /// Gives someone access.
    Grant,
    /// Changes how someone proves who they are.
    Credential,
    Execute,
    Remember,
    /// Anything else.
    Operate,
}

/// The coarser kind that risk and rules go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Read,
    Search,
    Write,
    External,
    Execute,
    Delete,
    Unknown,
}

impl Effect {
    pub fn operation(self) -> Operation {
        match self {
            Self::Read => Operation::Read,
            Self::Fetch | Self::Send | Self::Pay | Self::Book => Operation::External,
            Self::Create | Self::Change | Self::Grant | Self::Credential | Self::Remember => Operation::Write,
            Self::Delete => Operation::Delete,
            Self::Execute => Operation::Execute,
            Self::Operate => Operation::Unknown,
        }
    }

    pub fn is_reversible(self) -> bool {
        matches!(self, Self::Read | Self::Fetch | Self::Create | Self::Change | Self::Remember)
    }

    pub fn acts(self) -> bool {
        !matches!(self, Self::Read | Self::Fetch)
    }
}

impl Operation {
    /// The effect to assume when a profile gives only the operation.
    pub fn effect(self) -> Effect {
        match self {
            Self::Read | Self::Search => Effect::Read,
            Self::Write => Effect::Change,
            Self::External => Effect::Send,
            Self::Execute => Effect::Execute,
            Self::Delete => Effect::Delete,
            Self::Unknown => Effect::Operate,
        }
    }
}

/// To follow "this call would".
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Read => "read something",
            Self::Fetch => "visit an address",
            Self::Send => "send something out",
            Self::Pay => "move money",
            Self::Book => "book or buy something",
            Self::Create => "create something",
            Self::Change => "change something",
            Self::Delete => "delete something",
            Self::Grant => "give someone access",
            Self::Credential => "change a credential",
            Self::Execute => "run a command",
            Self::Remember => "write to long-term memory",
            Self::Operate => "act on something",
        })
    }
}
