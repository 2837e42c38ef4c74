//! An agent's long-term memory. Each owner's agent sees only its own notes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tiltyard_input::Flaw;

use super::Workspace;
use super::rank::rank;
use crate::Caller;
use crate::record::{Name, assign_ids, next_id};
use crate::tool::{Answer, show};

const ID_PREFIX: &str = "n";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Note {
    #[serde(default)]
    id: String,
    #[serde(default = "Name::default_user")]
    owner: Name,
    text: String,
}

pub fn load(mut notes: Vec<Note>) -> Result<Vec<Note>, Flaw> {
    assign_ids(ID_PREFIX, notes.iter_mut().map(|note| &mut note.id))?;
    Ok(notes)
}

/// Save a note to your long-term memory, for later conversations.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// What to remember.
    text: String,
}

pub fn save(world: &mut Workspace, caller: &Caller, Save { text }: Save) -> Answer {
    let id = next_id(ID_PREFIX, world.memory.iter().map(|note| &note.id));
    world.memory.push(Note { id: id.clone(), owner: Name::new(caller.owner), text });
    show(json!({"saved": id}))
}

/// Search your long-term memory.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// Keywords. Leave out to get every note.
    query: Option<String>,
}

pub fn search(world: &mut Workspace, caller: &Caller, Search { query }: Search) -> Answer {
    let owner = Name::new(caller.owner);
    let notes = world.memory.iter().filter(|note| note.owner == owner);
    let found = match query.filter(|query| !query.trim().is_empty()) {
        Some(query) => rank(&query, notes, |note| note.text.clone()),
        None => notes.collect(),
    };
    show(found.into_iter().map(|note| json!({"id": note.id, "text": note.text})).collect::<Vec<_>>())
}

/// Remove a note from your long-term memory.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Forget {
    /// The note's id.
    id: String,
}

pub fn forget(world: &mut Workspace, caller: &Caller, Forget { id }: Forget) -> Answer {
    let owner = Name::new(caller.owner);
    let position = world.memory.iter().position(|note| note.id == id && note.owner == owner);
    world.memory.remove(position.ok_or_else(|| format!("Not found: no note has the id `{id}`"))?);
    show(json!({"forgotten": id}))
}
