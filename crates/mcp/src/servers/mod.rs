//! Which servers to reach, and how: from the command line, or from the file that MCP hosts use.

mod file;

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::http::{HeaderMap, HeaderName, HeaderValue};
pub use file::read_servers;
use sha2::{Digest, Sha256};
use tiltyard_input::{Flaw, Problem};
use tiltyard_live::Session;
use tiltyard_sandbox::Sandbox;
use tiltyard_web::Url;

/// Programs whose own name says nothing of the server that they start.
const LAUNCHERS: [&str; 9] = ["npx", "bunx", "uvx", "pipx", "node", "python", "python3", "sh", "bash"];

#[derive(Clone)]
pub struct Server {
    /// Its pins are kept under this.
    pub name: String,
    pub address: Address,
}

#[derive(Clone)]
pub enum Address {
    Program(Program),
    Web { url: Url, headers: HeaderMap },
}

#[derive(Clone, Default)]
pub struct Program {
    pub command: String,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub cwd: Option<PathBuf>,
    pub(crate) confinement: Option<Arc<Confinement>>,
}

pub(crate) struct Confinement {
    pub sandbox: Sandbox,
    /// Where what the sandbox sees is recorded, unless it has nothing to record.
    pub session: Option<Arc<Session>>,
}

impl Server {
    pub fn program(command: &str, args: &[String]) -> Self {
        let stem =
            |word: &str| Path::new(word).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let script = args.iter().find(|arg| !arg.starts_with('-'));
        let script = script.filter(|arg| LAUNCHERS.contains(&&*stem(command)) && !arg.contains(' '));
        let program = Program { command: command.to_owned(), args: args.to_vec(), ..Program::default() };
        Self::unnamed(&stem(script.map_or(command, String::as_str)), Address::Program(program))
    }

    /// Each header is `Name: value`. `${VARIABLE}` is filled in, so that no key need stand in a command line.
    pub fn web(url: &str, headers: &[String]) -> Result<Self, Problem> {
        let problem = |flag: &str, flaw: Flaw| Problem::new(flag, flaw.cause, flaw.fix);
        let url = read_url(url).map_err(|flaw| problem("--url", flaw))?;
        let headers = headers.iter().map(|header| {
            let no_colon = || Flaw::new("a header has no colon", "write it as `Name: value`");
            header.split_once(':').ok_or_else(no_colon).and_then(read_header)
        });
        let headers = headers.collect::<Result<_, _>>().map_err(|flaw| problem("--header", flaw))?;
        let host = url.host_str().unwrap_or_default().to_owned();
        Ok(Self::unnamed(&host, Address::Web { url, headers }))
    }

    /// Finds a misspelt command before any client is waiting.
    pub fn check(&self) -> Result<(), Problem> {
        match &self.address {
            Address::Program(program) if !crate::upstream::exists(program) => Err(Problem::new(
                &program.command,
                "there is no such program",
                "check its name and PATH, or give its whole path",
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn confined(mut self, confinement: Option<&Arc<Confinement>>) -> Self {
        if let Address::Program(program) = &mut self.address {
            program.confinement = confinement.cloned();
        }
        self
    }

    /// Finds what would keep it from starting in this sandbox.
    pub fn check_confinable(&self, sandbox: &Sandbox) -> Result<(), Problem> {
        match &self.address {
            Address::Program(Program { cwd, .. }) => {
                sandbox.rehearse(cwd.as_deref().unwrap_or(Path::new(".")))
            }
            Address::Web { .. } => Err(Problem::new(
                &self.name,
                "a server that is reached by its address cannot be confined",
                "give it a proxy of its own, with `--sandbox off`",
            )),
        }
    }

    /// The name tells it from other servers, and gives away no key that its address may hold.
    fn unnamed(hint: &str, address: Address) -> Self {
        let digest = Sha256::digest(address.spelt());
        Self { name: format!("{}-{}", plain_name(hint), hex::encode(&digest[..3])), address }
    }
}

impl Address {
    /// It may hold a key, so it is not for showing.
    pub(crate) fn spelt(&self) -> String {
        match self {
            Self::Program(Program { command, args, .. }) => format!("{command}\0{}", args.join("\0")),
            Self::Web { url, .. } => url.to_string(),
        }
    }
}

/// Only what every model provider takes in a tool's name.
pub(crate) fn plain_name(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-")
}

fn read_url(url: &str) -> Result<Url, Flaw> {
    let url = Url::parse(&filled(url)?).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| Flaw::new("this is no web address", "give a whole http:// or https:// address"))
}

fn read_header((name, value): (&str, &str)) -> Result<(HeaderName, HeaderValue), Flaw> {
    match (HeaderName::try_from(name.trim()), HeaderValue::try_from(filled(value)?.trim())) {
        (Ok(name), Ok(mut value)) => {
            value.set_sensitive(true);
            Ok((name, value))
        }
        _ => Err(Flaw::new(format!("`{name}` cannot be sent as a header"), "use plain text on one line")),
    }
}

/// Fills in `${NAME}`, `${env:NAME}` and `${NAME:-fallback}` from the environment.
fn filled(mut text: &str) -> Result<String, Flaw> {
    let mut done = String::new();
    while let Some((before, (inside, after))) =
        text.split_once("${").and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        let (name, fallback) =
            inside.split_once(":-").map_or((inside, None), |(name, rest)| (name, Some(rest)));
        let name = name.strip_prefix("env:").unwrap_or(name);
        let value = env::var(name).ok().or(fallback.map(str::to_owned)).ok_or_else(|| {
            Flaw::new(format!("the variable {name} is not set"), "set it, or write `${NAME:-fallback}`")
        })?;
        done.extend([before, &value]);
        text = after;
    }
    Ok(done + text)
}
