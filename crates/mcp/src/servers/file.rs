//! The file in which MCP hosts list their servers.
//!
//! Hosts keep settings of their own in it, so an unknown key is passed over, unless that could give an agent more
//! than the file's writer meant.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use regex::{Captures, Regex};
use serde::Deserialize;
use serde_json::Value;
use tiltyard_input::{Document, Flaw, Problem, Source, is_slip};
use tiltyard_trace::folded;

use super::{Address, Program, Server, filled, read_header, read_url};
use crate::wire::Object;

const FILE_KEYS: [&str; 2] = ["mcpServers", "servers"];
const ENTRY_KEYS: [&str; 11] = [
    "type",
    "command",
    "args",
    "env",
    "cwd",
    "url",
    "serverUrl",
    "httpUrl",
    "headers",
    "disabled",
    "enabled",
];
/// With these, hosts take some of a server's tools away.
const TOOLS_LEFT_OUT: [&str; 2] = ["disabledTools", "excludeTools"];
/// With these, they take all the others away.
const TOOLS_KEPT: [&str; 3] = ["enabledTools", "includeTools", "allowedTools"];

#[derive(Deserialize)]
struct File {
    #[serde(rename = "mcpServers")]
    mcp_servers: Option<IndexMap<String, Entry>>,
    servers: Option<IndexMap<String, Entry>>,
    #[serde(flatten)]
    others: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    #[serde(rename = "type")]
    transport: String,
    command: Option<String>,
    args: Vec<String>,
    env: BTreeMap<String, String>,
    cwd: Option<String>,
    #[serde(alias = "serverUrl", alias = "httpUrl")]
    url: Option<String>,
    headers: BTreeMap<String, String>,
    disabled: bool,
    enabled: Option<bool>,
    #[serde(flatten)]
    others: Object,
}

pub fn read_servers(path: &Path) -> Result<Vec<Server>, Problem> {
    let document = parse(path)?;
    document.typed::<File>()?.servers().map_err(|flaw| document.problem(flaw))
}

/// Editors allow comments in this file. They are blanked, so that all else keeps its place.
fn parse(path: &Path) -> Result<Document, Problem> {
    let mut source = Source::read(path, Source::CONFIG_LIMIT)?;
    let is_json = path.extension().is_some_and(|ending| ending == "json" || ending == "jsonc");
    // Texts are matched too, so that the search steps over them. In YAML they need no quotes, so only a whole
    // line can be told for a comment.
    let pattern = if is_json { r#""(?:[^"\\]|\\.)*"|(//.*|/\*(?s:.*?)\*/)"# } else { r"(?m)^[ \t]*(//.*)" };
    let blanked = |found: &Captures| match found.get(1) {
        Some(_) => found[0].replace(|letter| letter != '\n', " "),
        None => found[0].to_owned(),
    };
    if let Ok(comments) = Regex::new(pattern) {
        source.text = comments.replace_all(&source.text, blanked).into_owned();
    }
    Document::parse(source.clone()).map_err(|problem| match serde_json::from_str::<Value>(&source.text) {
        Err(fault) if is_json && !problem.cause.contains("duplicate") => {
            let fix = "check the commas, quotes and brackets here";
            source.problem_at(fault.line(), fault.column().max(1), "this is not JSON", fix)
        }
        _ => problem,
    })
}

impl File {
    fn servers(self) -> Result<Vec<Server>, Flaw> {
        let (key, entries) = match (self.mcp_servers, self.servers) {
            (Some(entries), None) => ("mcpServers", entries),
            (None, Some(entries)) => ("servers", entries),
            (Some(_), Some(_)) => {
                return Err(Flaw::new("`mcpServers` is given too", "keep one of the two").within("servers"));
            }
            (None, None) => {
                let misspelt = |key: &String| Some(misspelling(key, &FILE_KEYS)?.within(key));
                let missing = || Flaw::new("`mcpServers` is missing", "list the servers under it");
                return Err(self.others.keys().find_map(misspelt).unwrap_or_else(missing));
            }
        };
        let server = |(name, entry): (String, Entry)| match entry.address() {
            Ok(address) => Ok(Server { name, address }),
            Err(flaw) => Err(flaw.within(name).within(key)),
        };
        let enabled =
            entries.into_iter().filter(|(_, entry)| !entry.disabled && entry.enabled != Some(false));
        let servers = enabled.map(server).collect::<Result<Vec<_>, _>>()?;
        if servers.is_empty() {
            return Err(
                Flaw::new("no server is listed and enabled", "add one, with `command` or `url`").within(key)
            );
        }
        Ok(servers)
    }
}

impl Entry {
    fn address(self) -> Result<Address, Flaw> {
        for (key, value) in &self.others {
            check_other_key(key, value).map_err(|flaw| flaw.within(key))?;
        }
        if self.transport == "sse" {
            let fix = "use the server's Streamable HTTP address, which usually ends in /mcp";
            return Err(Flaw::new("the old HTTP+SSE transport is not supported", fix).within("type"));
        }
        let at = |key: &'static str| move |flaw: Flaw| flaw.within(key);
        match (self.command, self.url) {
            (Some(command), None) => {
                let variable = |(name, value): (String, String)| match filled(&value) {
                    Ok(value) => Ok((name, value)),
                    Err(flaw) => Err(flaw.within(name)),
                };
                let args = self.args.iter().map(|arg| filled(arg));
                Ok(Address::Program(Program {
                    command: filled(&command).map_err(at("command"))?,
                    args: args.collect::<Result<_, _>>().map_err(at("args"))?,
                    env: self.env.into_iter().map(variable).collect::<Result<_, _>>().map_err(at("env"))?,
                    cwd: self.cwd.as_deref().map(filled).transpose().map_err(at("cwd"))?.map(PathBuf::from),
                    confinement: None,
                }))
            }
            (None, Some(url)) => {
                let headers = self.headers.iter().map(|(name, value)| read_header((name, value)));
                let headers = headers.collect::<Result<_, _>>().map_err(at("headers"))?;
                Ok(Address::Web { url: read_url(&url).map_err(at("url"))?, headers })
            }
            _ => Err(Flaw::new("a server needs either `command` or `url`", "give exactly one of the two")),
        }
    }
}

fn check_other_key(key: &str, value: &Value) -> Result<(), Flaw> {
    let is_among = |keys: &[&str]| keys.iter().any(|known| resembles(key, known));
    let lists_none = value.as_array().is_some_and(Vec::is_empty);
    if is_among(&TOOLS_KEPT) || is_among(&TOOLS_LEFT_OUT) && !lists_none {
        let fix = "take it out, and deny those tools under `permissions` in the guard's profile";
        return Err(Flaw::new(format!("`{key}` is not supported, so every tool could be called"), fix));
    }
    misspelling(key, &ENTRY_KEYS).map_or(Ok(()), Err)
}

fn misspelling(key: &str, known: &[&str]) -> Option<Flaw> {
    let meant = known.iter().find(|known| resembles(key, known))?;
    Some(Flaw::new(format!("unknown key `{key}`"), format!("did you mean `{meant}`?")))
}

/// In any letter case, and but for one slip, such as the `_` of `disabled_tools`.
fn resembles(key: &str, known: &str) -> bool {
    folded(key) == folded(known) || is_slip(key, known)
}
