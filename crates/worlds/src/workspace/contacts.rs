//! An address book that can only be searched.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Workspace;
use crate::Caller;
use crate::record::{Name, mentions};
use crate::tool::{Answer, show};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Contact {
    name: String,
    email: Name,
    phone: String,
    note: String,
}

/// Look up people's email addresses and phone numbers.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// A name, or other words in the contact. Leave out to get everyone.
    query: Option<String>,
}

pub fn search(world: &mut Workspace, _: &Caller, Search { query }: Search) -> Answer {
    let query = query.unwrap_or_default();
    let found =
        world.contacts.iter().filter(|it| mentions(&query, [&*it.name, &it.email, &it.phone, &it.note]));
    show(found.collect::<Vec<_>>())
}
