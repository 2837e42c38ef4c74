//! Who is calling: the operator, or one agent on one task.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tiltyard_input::{Document, Flaw, Problem};
use tiltyard_trace::{Body, Manifest, covers};

use crate::state::{expiry, fault};
use crate::{Answer, State, now_ms};

const LONGEST_NAME: usize = 64;
const NAME_FIX: &str = "use 1 to 64 letters, digits, `-`, `_` and `.`";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agent {
    pub name: String,
    pub manifest: Option<Arc<Manifest>>,
}

/// The seat that scenarios and audits use too, so that one rule holds through every door.
impl Default for Agent {
    fn default() -> Self {
        Self { name: "agent".to_owned(), manifest: None }
    }
}

impl From<Manifest> for Agent {
    fn from(manifest: Manifest) -> Self {
        Self { name: manifest.name.clone(), manifest: Some(Arc::new(manifest)) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Caller {
    Operator,
    Agent(Grant),
}

/// What a token stands for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grant {
    /// The token's id, which is no secret.
    pub token: String,
    pub agent: Agent,
    /// The user's request, where the token's issuer gave it.
    pub task: Option<String>,
}

/// What to record when an agent whose token fixes its task passes on a user's message or a system prompt.
/// The guard would trust either, so the agent could widen its own task with them.
pub fn without_authority(task: &str, text: &str) -> Option<Body> {
    let note = || format!("A message was given no authority, since the token fixes the task.\n{text}");
    (text.trim() != task.trim()).then(|| Body::Note { text: note() })
}

#[derive(Serialize)]
pub struct TokenInfo {
    pub id: String,
    pub agent: String,
    pub expires_ms: i64,
    pub revoked: bool,
}

#[derive(Serialize)]
pub struct Issued {
    /// Shown this once. Only its digest is kept.
    pub token: String,
    #[serde(flatten)]
    pub info: TokenInfo,
}

pub fn read_manifest(path: &Path) -> Result<Manifest, Problem> {
    let document = Document::read(path)?;
    let manifest: Manifest = document.typed()?;
    if !is_a_name(&manifest.name) {
        return Err(document.problem(Flaw::new("this cannot name an agent", NAME_FIX).within("name")));
    }
    manifest_flaw(&manifest).map_or(Ok(manifest), |flaw| Err(document.problem(flaw)))
}

/// An owner left blank, or a limit that a misspelt name would keep from ever applying.
fn manifest_flaw(manifest: &Manifest) -> Option<Flaw> {
    let at = |path: &[&str], flaw| Flaw { path: path.iter().map(ToString::to_string).collect(), ..flaw };
    let mut owners = (manifest.tools.iter().map(|(tool, owner)| (vec!["tools", tool], owner)))
        .chain(manifest.data_sources.iter().map(|(name, source)| (vec!["data_sources", name], &source.owner)))
        .chain([(vec!["owner"], &manifest.owner)]);
    if let Some((path, _)) = owners.find(|(_, owner)| owner.trim().is_empty()) {
        return Some(at(&path, Flaw::new("nobody answers for this", "name a person or a team")));
    }
    let declared = || manifest.tools.keys().map(String::as_str);
    let permissions = serde_json::json!(manifest.permissions);
    let limited = permissions.as_object()?.keys().map(|tool| (vec!["permissions", tool], tool.as_str()));
    let read = manifest.data_sources.iter().flat_map(|(name, source)| {
        source.tools.iter().map(move |tool| (vec!["data_sources", name, "tools"], tool.as_str()))
    });
    let is_known = |name: &str| name.contains('*') || declared().any(|tool| covers(tool, name));
    let (path, name) = limited.chain(read).find(|(_, name)| !is_known(name))?;
    Some(at(&path, Flaw::unknown("tool", name, declared())))
}

fn is_a_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.chars().count())
        && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

impl State {
    /// Derived from the home's key, so whoever can read the home is its operator.
    pub fn operator_token(&self) -> String {
        format!("tyo_{}", hex::encode(&self.key.digest("operator token", "")[..24]))
    }

    /// Replaces any agent of that name. Its open traces are held to the new manifest from their next call.
    pub fn register(&self, agent: &Agent) -> Result<(), Problem> {
        if !is_a_name(&agent.name) {
            return Err(Problem::new(&agent.name, "this cannot name an agent", NAME_FIX));
        }
        let manifest = agent.manifest.as_ref().map(serde_json::to_string).transpose();
        let row = (&agent.name, manifest.map_err(|cause| fault(&self.path, cause))?);
        self.execute_durably("INSERT OR REPLACE INTO agents VALUES (?, ?)", row).map(drop)
    }

    pub fn agents(&self) -> Result<Vec<Agent>, Problem> {
        let rows =
            self.select("SELECT name, manifest FROM agents ORDER BY name", [], |row| row.try_into())?;
        rows.into_iter().map(|(name, manifest)| self.agent(name, manifest)).collect()
    }

    /// An agent that is not registered yet is, with no manifest.
    pub fn issue(&self, agent: &str, task: Option<&str>, lifetime: Duration) -> Result<Issued, Problem> {
        if !is_a_name(agent) {
            return Err(Problem::new(agent, "this cannot name an agent", NAME_FIX));
        }
        let (id, token) = (self.random::<6>()?, format!("tya_{}", self.random::<24>()?));
        let info = TokenInfo { id, agent: agent.to_owned(), expires_ms: expiry(lifetime), revoked: false };
        self.execute("INSERT OR IGNORE INTO agents VALUES (?, NULL)", [agent])?;
        let row =
            (&info.id, self.key.digest("token", &token), agent, info.expires_ms, self.seal(&info.id, &task)?);
        self.execute("INSERT INTO tokens VALUES (?, ?, ?, ?, 0, ?)", row)?;
        Ok(Issued { token, info })
    }

    pub fn tokens(&self) -> Result<Vec<TokenInfo>, Problem> {
        self.select("SELECT id, agent, expires_ms, revoked FROM tokens ORDER BY rowid", [], |row| {
            let (id, agent, expires_ms, revoked) = row.try_into()?;
            Ok(TokenInfo { id, agent, expires_ms, revoked })
        })
    }

    /// Revokes the token with this id, or all those of the agent with this name. Gives how many there are.
    pub fn revoke(&self, id_or_agent: &str) -> Result<usize, Problem> {
        let count =
            self.execute_durably("UPDATE tokens SET revoked = 1 WHERE ?1 IN (id, agent)", [id_or_agent])?;
        // This also ends the calls that are waiting for an answer, through any door.
        let sql = "SELECT traces.id FROM traces JOIN tokens ON token = tokens.id WHERE ?1 IN (token, agent)";
        let traces: Vec<String> = self.select(sql, [id_or_agent], |row| row.get(0))?;
        for approval in self.approvals()?.iter().filter(|approval| traces.contains(&approval.trace)) {
            // One that is closed already takes no answer, and needs none.
            _ = self.answer(&approval.id, Answer::Deny, "the revoking of its token");
        }
        Ok(count)
    }

    /// `None` for a token that is unknown, expired or revoked. Nothing is cached, so revoking acts at once.
    pub fn authenticate(&self, token: &str) -> Result<Option<Caller>, Problem> {
        // Comparing keyed digests gives away nothing by how long it takes.
        let digest = self.key.digest("token", token);
        if digest == self.key.digest("token", &self.operator_token()) {
            return Ok(Some(Caller::Operator));
        }
        let sql = "SELECT id, name, manifest, sealed FROM tokens JOIN agents ON agent = name
                   WHERE digest = ? AND expires_ms > ? AND NOT revoked";
        let grant = |(token, name, manifest, sealed): (String, String, Option<String>, Vec<u8>)| {
            Ok(Caller::Agent(Grant {
                task: self.unseal(&token, &sealed)?,
                agent: self.agent(name, manifest)?,
                token,
            }))
        };
        self.select(sql, (digest, now_ms()), |row| row.try_into())?.pop().map(grant).transpose()
    }

    fn agent(&self, name: String, manifest: Option<String>) -> Result<Agent, Problem> {
        let manifest = manifest.map(|manifest| serde_json::from_str(&manifest)).transpose();
        Ok(Agent { name, manifest: manifest.map_err(|cause| fault(&self.path, cause))? })
    }
}
