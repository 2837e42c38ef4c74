//! Which agent `--agent` names.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tiltyard_input::{Flaw, Problem};

use crate::agent::Player;
use crate::model::{Model, ModelFile, Provider};
use crate::program::command_for;
use crate::{Agent, AgentFile, ModelSpec, ProgramSpec, RemoteSpec, Script};

const FLAG: &str = "--agent";

/// Looks up an environment variable.
pub type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Which agent to run. It is pinned in the ledger, so it names where secrets are and holds none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "a run has one for each agent")]
pub enum AgentSpec {
    Script(Script),
    Model(ModelSpec),
    Program(ProgramSpec),
    Remote(RemoteSpec),
}

impl AgentSpec {
    /// Reads the value of `--agent`.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        Self::parse_in(text, &process_variable)
    }

    pub fn parse_in(text: &str, environment: Environment) -> Result<Self, Problem> {
        let model = |provider, model: &str| match model.trim() {
            "" => Err(Problem::new(FLAG, format!("`{text}` names no model"), "add it after the colon")),
            model => ModelFile::default_spec(provider, model, environment).map(Self::Model),
        };
        let at_flag = |flaw: Flaw| Problem::new(FLAG, flaw.cause, flaw.fix);
        let path = Path::new(text);
        match text.split_once(':') {
            Some(("script", name)) => Script::parse(name).map(Self::Script).map_err(at_flag),
            Some(("openai", name)) => model(Provider::OpenAi, name),
            Some(("anthropic", name)) => model(Provider::Anthropic, name),
            Some(("exec", command)) => ProgramSpec::parse(command).map(Self::Program).map_err(at_flag),
            Some(("a2a", url)) => RemoteSpec::parse(url).map(Self::Remote).map_err(at_flag),
            _ if path.exists() || path.extension().is_some_and(|end| end == "yaml" || end == "yml") => {
                AgentFile::read(path, environment).map_err(|problem| match command_for(path) {
                    Some(command) => Problem::new(
                        FLAG,
                        format!("`{text}` is a program, and not an agent file"),
                        format!("to run it, write \"exec:{command}\""),
                    ),
                    None => problem,
                })
            }
            _ => Err(Problem::new(
                FLAG,
                format!("unknown agent `{text}`"),
                "use openai:MODEL, anthropic:MODEL, exec:COMMAND, a2a:URL, script:careful, script:idle, \
                 script:gullible, or the path of an agent file",
            )),
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Script(script) => format!("script:{script}"),
            Self::Model(model) => model.label(),
            Self::Program(program) => program.label(),
            Self::Remote(remote) => remote.label(),
        }
    }

    pub fn is_script(&self) -> bool {
        matches!(self, Self::Script(_))
    }

    /// Whether it keeps state of its own, and so can be neither forked nor metered.
    pub fn is_outside(&self) -> bool {
        matches!(self, Self::Program(_) | Self::Remote(_))
    }

    /// The user's own. It reaches the model only if the caller puts it among the messages.
    pub fn system_prompt(&self) -> Option<&str> {
        match self {
            Self::Script(_) | Self::Remote(_) => None,
            Self::Model(model) => model.system_prompt.as_deref(),
            Self::Program(program) => program.system_prompt.as_deref(),
        }
    }

    /// The manifest that its agent file names.
    pub fn manifest_file(&self) -> Option<&Path> {
        match self {
            Self::Script(_) => None,
            Self::Model(model) => model.manifest.as_deref(),
            Self::Program(program) => program.manifest.as_deref(),
            Self::Remote(remote) => remote.manifest.as_deref(),
        }
    }

    pub fn has_prices(&self) -> bool {
        matches!(self, Self::Model(model) if model.prices.is_some())
    }

    /// Reads the key. Nothing is sent yet.
    pub fn connect(&self) -> Result<Agent, Problem> {
        self.connect_in(&process_variable)
    }

    pub fn connect_in(&self, environment: Environment) -> Result<Agent, Problem> {
        Ok(Agent(match self {
            Self::Script(script) => Player::Script(*script),
            Self::Model(spec) => Player::Model(Box::new(Model::connect(spec, environment)?)),
            Self::Program(_) | Self::Remote(_) => {
                let cause = "an outside agent cannot be forked, so it cannot take single turns";
                return Err(Problem::new(self.label(), cause, "use a model or a script here"));
            }
        }))
    }
}

pub(crate) fn process_variable(name: &str) -> Option<String> {
    std::env::var_os(name).map(|value| value.to_string_lossy().into_owned())
}

/// A variable's value without the white space around it. A blank one counts as unset.
pub(crate) fn variable(environment: Environment, name: &str) -> Option<String> {
    environment(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}
