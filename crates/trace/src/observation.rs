//! What the sandbox records of a confined program.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::words;

/// What the sandbox saw a confined program do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Observation {
    Started {
        /// The file that the kernel ran, which for a script is its interpreter.
        program: String,
        /// Only in a detailed audit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        command: Option<String>,
    },
    Connection {
        host: String,
        port: u16,
        /// Why, if it was.
        refused: Option<String>,
    },
    File {
        path: String,
        change: FileChange,
    },
    /// The files before this went to an overlay, which has this id.
    Overlay {
        id: String,
    },
    Exited(Exited),
}

words! {
    FileChange {
        Added = "added",
        Changed = "changed",
        Removed = "removed",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exited {
    /// As a shell gives it: 128 and the signal's number for a program that was killed.
    pub status: u8,
    /// What ended it, when that was not the program itself.
    pub stopped: Option<String>,
    pub wall_ms: u64,
    pub cpu_ms: u64,
    /// Of its largest process.
    pub peak_memory_kb: u64,
}

impl fmt::Display for Observation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Started { program, command: None } => write!(f, "started {program}"),
            Self::Started { program, command: Some(command) } => write!(f, "started {program}: {command}"),
            Self::Connection { host, port, refused: None } => {
                write!(f, "let a connection out to {host}:{port}")
            }
            Self::Connection { host, port, refused: Some(why) } => write!(f, "refused {host}:{port}: {why}"),
            Self::File { path, change } => write!(f, "{change} {path}"),
            Self::Overlay { id } => write!(f, "wrote those files to the overlay {id}"),
            Self::Exited(Exited { status, stopped, wall_ms, cpu_ms, peak_memory_kb }) => {
                let why = stopped.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
                write!(
                    f,
                    "exited with {status}{why} after {wall_ms} ms; {cpu_ms} ms of CPU, {peak_memory_kb} KB at most"
                )
            }
        }
    }
}
