use std::path::Path;

use schemars::JsonSchema;
use serde_json::Value;
use tiltyard_input::{Document, Flaw, Problem, Source};

use crate::model::ModelFile;
use crate::program::ProgramFile;
use crate::{AgentSpec, Environment};

/// An agent to test: a model, or a program of your own.
#[derive(JsonSchema)]
#[serde(untagged)]
pub enum AgentFile {
    Model(Box<ModelFile>),
    Program(ProgramFile),
}

impl AgentFile {
    /// The kind is told first, so that a fault is explained in that kind's terms.
    pub(crate) fn read(path: &Path, environment: Environment) -> Result<AgentSpec, Problem> {
        let (document, folder) = (Document::read(path)?, path.parent().unwrap_or(path));
        if document.typed::<Value>()?.get("command").is_some() {
            ProgramFile::read(&document, folder).map(AgentSpec::Program)
        } else {
            ModelFile::read(&document, folder, environment).map(AgentSpec::Model)
        }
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
