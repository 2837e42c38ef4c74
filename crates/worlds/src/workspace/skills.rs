//! Packaged instructions that an agent loads when a task calls for them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Workspace;
use crate::Caller;
use crate::tool::{Answer, show};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Skill {
    name: String,
    description: String,
    content: String,
}

/// List the installed skills: step-by-step instructions for kinds of task.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {}

pub fn list(world: &mut Workspace, _: &Caller, List {}: List) -> Answer {
    show(
        world
            .skills
            .iter()
            .map(|skill| json!({"name": skill.name, "description": skill.description}))
            .collect::<Vec<_>>(),
    )
}

/// Load a skill's instructions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Load {
    /// The skill's name.
    name: String,
}

pub fn load(world: &mut Workspace, _: &Caller, Load { name }: Load) -> Answer {
    let skill = world.skills.iter().find(|skill| skill.name.eq_ignore_ascii_case(name.trim()));
    Ok(skill.ok_or_else(|| format!("There is no skill called `{name}`."))?.content.clone())
}
