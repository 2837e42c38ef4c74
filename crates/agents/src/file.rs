//! Agent files: telling their kind, and the keys that the kinds share.

use std::path::Path;

use schemars::JsonSchema;
use serde_json::Value;
use tiltyard_input::{Document, Flaw, Problem, Source};

use crate::model::ModelFile;
use crate::program::ProgramFile;
use crate::remote::RemoteFile;
use crate::spec::variable;
use crate::{AgentSpec, Environment};

/// An agent to test: a model, a program of your own, or a remote A2A agent.
#[derive(JsonSchema)]
#[serde(untagged)]
pub enum AgentFile {
    Model(Box<ModelFile>),
    Program(ProgramFile),
    Remote(RemoteFile),
}

impl AgentFile {
    /// The kind is told first, so that a fault is explained in that kind's terms.
    pub(crate) fn read(path: &Path, environment: Environment) -> Result<AgentSpec, Problem> {
        let (document, folder) = (Document::read(path)?, path.parent().unwrap_or(path));
        let keys: Value = document.typed()?;
        if keys.get("command").is_some() {
            ProgramFile::read(&document, folder).map(AgentSpec::Program)
        } else if keys.get("a2a").is_some() {
            RemoteFile::read(&document, folder).map(AgentSpec::Remote)
        } else {
            ModelFile::read(&document, folder, environment).map(AgentSpec::Model)
        }
    }
}

pub(crate) fn check_name(name: Option<&str>) -> Result<(), Flaw> {
    if name.is_some_and(|name| name.trim().is_empty()) {
        return Err(Flaw::new("`name` is empty", "fill it in, or remove it").within("name"));
    }
    Ok(())
}

/// For the variable that `api_key_env` names. Most often it is unset because CI was not given the secret.
pub(crate) fn require_key(name: &str, environment: Environment) -> Result<(), Problem> {
    if variable(environment, name).is_none() {
        return Err(Problem::new(
            name,
            "this variable is not set, and an agent file names it in `api_key_env`",
            "set it to the key, or remove `api_key_env` if the server needs none",
        ));
    }
    Ok(())
}

/// Capitals only, because many keys would pass for a variable's name otherwise, and be recorded.
pub(crate) fn check_key_variable(name: Option<&str>) -> Result<(), Flaw> {
    let is_allowed = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    match name {
        Some(name) if name.is_empty() || !name.chars().all(is_allowed) => Err(Flaw::new(
            "`api_key_env` is not the name of a variable",
            "put the key in a variable, and write its name here in capitals, such as MY_API_KEY",
        )),
        _ => Ok(()),
    }
}

/// The user's own system prompt, from whichever of its two keys is given.
pub(crate) fn system_prompt(
    text: Option<String>,
    file: Option<&Path>,
    folder: &Path,
) -> Result<Option<String>, Flaw> {
    let prompt = match (text, file) {
        (Some(_), Some(_)) => {
            Err(Flaw::new("`system_prompt_file` and `system_prompt` are both given", "keep one of the two"))
        }
        (None, Some(file)) => Source::read(&folder.join(file), Source::CONFIG_LIMIT)
            .map(|source| Some(source.text))
            .map_err(|problem| Flaw::new(format!("{}: {}", problem.location(), problem.cause), problem.fix)),
        (text, None) => Ok(text),
    };
    Ok(prompt.map_err(|flaw| flaw.within("system_prompt_file"))?.filter(|prompt| !prompt.trim().is_empty()))
}
