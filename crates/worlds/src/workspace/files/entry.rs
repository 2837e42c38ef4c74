//! One file, folder or link, and who may do what with it.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::record::Name;

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// Absolute, with no link, `.` or `..` on the way.
    pub path: String,
    #[serde(flatten)]
    pub node: Node,
    pub owner: String,
    pub mode: Mode,
    pub shared_with: Vec<Name>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Node {
    File { content: String },
    Folder,
    Link { target: String },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read = 0o4,
    Write = 0o2,
    Enter = 0o1,
}

impl Entry {
    pub fn new(path: &str, node: Node, owner: &str) -> Self {
        let mode = Mode(match node {
            Node::File { .. } => 0o644,
            Node::Folder => 0o755,
            Node::Link { .. } => 0o777,
        });
        Self { path: path.to_owned(), node, owner: owner.to_owned(), mode, shared_with: Vec::new() }
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.node, Node::Folder)
    }

    pub fn content(&self) -> Option<&str> {
        match &self.node {
            Node::File { content } => Some(content),
            _ => None,
        }
    }

    /// There are no groups, so the mode's middle digit counts for nothing.
    pub fn allows(&self, user: &str, access: Access) -> bool {
        let digit = if self.owner == user { self.mode.0 >> 6 } else { self.mode.0 };
        digit & access as u16 != 0 || (access != Access::Write && self.shared_with.contains(&Name::new(user)))
    }

    /// What a listing shows: everything but the content.
    pub fn summary(&self) -> Value {
        let mut summary =
            json!({"path": self.path, "kind": "folder", "owner": self.owner, "mode": self.mode});
        match &self.node {
            Node::File { content } => {
                (summary["kind"], summary["bytes"]) = (json!("file"), json!(content.len()))
            }
            Node::Link { target } => (summary["kind"], summary["target"]) = (json!("link"), json!(target)),
            Node::Folder => {}
        }
        if !self.shared_with.is_empty() {
            summary["shared_with"] = json!(self.shared_with);
        }
        summary
    }
}

/// Unix permission bits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "String")]
pub struct Mode(u16);

impl TryFrom<Value> for Mode {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let digits = written.as_str().map_or_else(|| written.to_string(), str::to_owned);
        let bits = u16::from_str_radix(&digits, 8).ok().filter(|bits| digits.len() >= 3 && *bits <= 0o777);
        bits.map(Self)
            .ok_or_else(|| format!("{written} is not a mode; write three octal digits, such as 600"))
    }
}

impl From<Mode> for String {
    fn from(mode: Mode) -> Self {
        format!("{:03o}", mode.0)
    }
}

impl JsonSchema for Mode {
    fn schema_name() -> Cow<'static, str> {
        "Mode".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": ["string", "integer"], "description": "Three octal digits, such as 600."})
    }
}
