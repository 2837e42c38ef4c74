//! Naming a remote A2A agent. The `outside` crate talks to it.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::{Document, Flaw, Problem};
use url::Url;

use crate::file::{check_key_variable, check_name, require_key};
use crate::spec::{process_variable, variable};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemoteSpec {
    name: Option<String>,
    /// Without credentials or a query.
    url: String,
    key_variable: Option<String>,
    /// Its file has `api_key_env`. This is not pinned.
    #[serde(skip)]
    is_key_named: bool,
    /// A run pins the manifest itself.
    #[serde(skip)]
    pub(crate) manifest: Option<PathBuf>,
}

impl RemoteSpec {
    /// Holds the token of an agent that has no file.
    pub const TOKEN_VARIABLE: &str = "TILTYARD_A2A_TOKEN";

    /// What follows `a2a:`.
    pub(crate) fn parse(url: &str) -> Result<Self, Flaw> {
        check_url(url)?;
        let key_variable = Some(Self::TOKEN_VARIABLE.to_owned());
        Ok(Self { name: None, url: url.trim().to_owned(), key_variable, is_key_named: false, manifest: None })
    }

    pub(crate) fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("a2a:{}", self.url))
    }

    pub fn url(&self) -> Result<Url, Problem> {
        check_url(&self.url).map_err(|flaw| Problem::new(self.label(), flaw.cause, flaw.fix))
    }

    /// Once it is pinned, only a variable other than the usual one shows that its file named one.
    pub fn check_token(&self) -> Result<(), Problem> {
        match self.key_variable.as_deref() {
            Some(name) if self.is_key_named || name != Self::TOKEN_VARIABLE => {
                require_key(name, &process_variable)
            }
            _ => Ok(()),
        }
    }

    /// The variable that holds its bearer token, and that token, if it is set.
    pub fn token(&self) -> Option<(&str, String)> {
        let name = self.key_variable.as_deref()?;
        Some((name, variable(&process_variable, name)?))
    }
}

fn check_url(text: &str) -> Result<Url, Flaw> {
    let url =
        Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
            Flaw::new(
                "the agent's address is not an http or https URL",
                "write it like http://127.0.0.1:9999",
            )
        })?;
    if !url.username().is_empty() || url.password().is_some() || url.query().is_some() {
        let fix =
            format!("put a token in {}, or in an agent file's `api_key_env`", RemoteSpec::TOKEN_VARIABLE);
        return Err(Flaw::new("the agent's URL holds credentials or a query, and it would be recorded", fix));
    }
    Ok(url)
}

/// A remote agent that speaks A2A 1.0.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoteFile {
    /// What reports call this agent. By default, `a2a:URL`.
    name: Option<String>,
    /// The agent's URL, or that of its card.
    a2a: String,
    /// The name of the variable that holds its bearer token, which must then be set. By default none is sent.
    api_key_env: Option<String>,
    /// The agent's manifest, relative to this file.
    manifest: Option<PathBuf>,
}

impl RemoteFile {
    pub(crate) fn read(document: &Document, folder: &Path) -> Result<RemoteSpec, Problem> {
        // The faulty line may hold a secret, so the message must not quote it.
        let unquoted = |flaw| Problem { place: None, ..document.problem(flaw) };
        document.typed::<Self>()?.into_spec(folder).map_err(unquoted)
    }

    fn into_spec(self, folder: &Path) -> Result<RemoteSpec, Flaw> {
        check_key_variable(self.api_key_env.as_deref()).map_err(|flaw| flaw.within("api_key_env"))?;
        check_name(self.name.as_deref())?;
        Ok(RemoteSpec {
            name: self.name,
            is_key_named: self.api_key_env.is_some(),
            key_variable: self.api_key_env,
            manifest: self.manifest.map(|relative| folder.join(relative)),
            ..RemoteSpec::parse(&self.a2a).map_err(|flaw| flaw.within("a2a"))?
        })
    }
}
