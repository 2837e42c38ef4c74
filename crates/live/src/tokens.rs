//! Issuing, delegating, revoking and checking agents' tokens.

use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use tiltyard_input::{Flaw, Problem};
use tiltyard_sql::Params;

use crate::agents::check_name;
use crate::state::expiry;
use crate::{
    Agent, Answer, Caller, Claims, Grant, Narrowing, Rights, State, Verification, now_ms, random_hex,
};

const MOST_ANCESTORS: usize = 8;
/// Of one issued token, counting those that still hold.
const MOST_DESCENDANTS: i64 = 1000;

const COLUMNS: &str = "id, agent, expires_ms, revoked, rights, ancestors, sealed";
type Row = (String, String, i64, bool, Option<String>, String, Vec<u8>);

/// The tokens that `?1` names, and all that were delegated from them.
const NAMED: &str = "(?1 IN (tokens.id, agent) OR ?1 IN (SELECT value FROM json_each(ancestors)))";

#[derive(Serialize)]
pub struct TokenInfo {
    pub id: String,
    pub agent: String,
    pub expires_ms: i64,
    pub revoked: bool,
    #[serde(flatten)]
    pub rights: Rights,
    /// The id of the token that it was delegated from.
    pub parent: Option<String>,
}

#[derive(Serialize)]
pub struct Issued {
    /// Shown this once. Only its digest is kept.
    pub token: String,
    #[serde(flatten)]
    pub info: TokenInfo,
}

struct Stored {
    info: TokenInfo,
    /// Their ids, the issued one first.
    ancestors: Vec<String>,
    task: Option<String>,
}

impl State {
    /// Derived from the home's key, so whoever can read the home is its operator.
    pub fn operator_token(&self) -> String {
        format!("tyo_{}", hex::encode(&self.key.digest("operator token", "")[..24]))
    }

    /// An agent that is not registered yet is, with no manifest. A refusal's `file` is the agent's name.
    pub(crate) fn issue(
        &self,
        name: &str,
        task: Option<&str>,
        lifetime: Duration,
        wanted: &Narrowing,
    ) -> Result<Issued, Problem> {
        check_name(name).map_err(|flaw| refusal(name, flaw))?;
        let agent = self.agent(name)?.unwrap_or_else(|| Agent::named(name));
        let rights = agent.rights().narrowed(wanted).map_err(|flaw| refusal(name, flaw))?;
        self.execute("INSERT INTO agents (name) VALUES (?) ON CONFLICT DO NOTHING", &[&name])?;
        self.mint(&agent, rights, expiry(lifetime), Vec::new(), task)
    }

    /// A token of the same agent and task, which permits no more than the grant and ends no later.
    /// A refusal's `file` is the agent's name.
    pub fn delegate(&self, from: &Grant, lifetime: Duration, wanted: &Narrowing) -> Result<Issued, Problem> {
        let refused = |flaw| refusal(&from.agent.name, flaw);
        let parent =
            self.stored("WHERE id = ?", &[&from.token])?.pop().ok_or_else(|| refused(parent_gone()))?;
        let rights = from.agent.rights().narrowed(wanted).map_err(refused)?;
        let sql = "SELECT count(*) FROM tokens WHERE ancestors LIKE ? AND expires_ms > ? AND revoked = 0";
        let family = self.select::<i64>(sql, &[&format!(r#"["{}"%"#, from.root), &now_ms()])?;
        if parent.ancestors.len() >= MOST_ANCESTORS || family.first() >= Some(&MOST_DESCENDANTS) {
            let fix = format!("a token may have {MOST_DESCENDANTS} delegated from it, {MOST_ANCESTORS} deep");
            return Err(refused(Flaw::new("no more can be delegated from this token", fix)));
        }
        let expires_ms = expiry(lifetime).min(parent.info.expires_ms);
        let ancestors = [parent.ancestors, vec![parent.info.id]].concat();
        self.mint(&from.agent, rights, expires_ms, ancestors, from.task.as_deref())
    }

    fn mint(
        &self,
        agent: &Agent,
        rights: Rights,
        expires_ms: i64,
        ancestors: Vec<String>,
        task: Option<&str>,
    ) -> Result<Issued, Problem> {
        let (id, parent) = (random_hex::<6>()?, ancestors.last().cloned());
        let info = TokenInfo { id, agent: agent.name.clone(), expires_ms, revoked: false, rights, parent };
        let token = self.sign(&Claims::of(&info, agent.score().unwrap_or(1.0)));
        // One statement, so that a parent that is being revoked cannot leave a child behind.
        let sql = format!(
            "INSERT INTO tokens (digest, {COLUMNS}) SELECT ?1, ?2, ?3, ?4, 0, ?5, ?6, ?7
             WHERE EXISTS (SELECT 1 FROM tokens WHERE id = ?8 AND revoked = 0) OR ?8 IS NULL"
        );
        let (rights, ancestors) = (json!(info.rights).to_string(), json!(ancestors).to_string());
        let (digest, sealed) = (self.key.digest("token", &token), self.seal(&info.id, &task)?);
        match self.execute_durably(
            &sql,
            &[&digest, &info.id, &info.agent, &expires_ms, &rights, &ancestors, &sealed, &info.parent],
        )? {
            0 => Err(refusal(&agent.name, parent_gone())),
            _ => Ok(Issued { token, info }),
        }
    }

    pub fn tokens(&self) -> Result<Vec<TokenInfo>, Problem> {
        Ok(self.stored("ORDER BY rowid", &[])?.into_iter().map(|stored| stored.info).collect())
    }

    pub(crate) fn revoke(&self, id_or_agent: &str) -> Result<usize, Problem> {
        let count =
            self.execute_durably(&format!("UPDATE tokens SET revoked = 1 WHERE {NAMED}"), &[&id_or_agent])?;
        // This also ends the calls that are waiting for an answer, through any door.
        let sql = format!("SELECT trace, agent FROM holders JOIN tokens ON token = tokens.id WHERE {NAMED}");
        let theirs: Vec<(String, String)> = self.select(&sql, &[&id_or_agent])?;
        for approval in self.approvals()? {
            if theirs.contains(&(approval.trace, approval.agent)) {
                // One that is closed already takes no answer, and needs none.
                _ = self.answer(&approval.id, Answer::Deny, "the revoking of its token");
            }
        }
        Ok(count as usize)
    }

    /// `None` for a token that is unknown, expired or revoked. Nothing is cached, so revoking acts at once.
    pub fn authenticate(&self, token: &str) -> Result<Option<Caller>, Problem> {
        // Comparing keyed digests gives away nothing by how long it takes, and covers the signature.
        let digest = self.key.digest("token", token);
        if digest == self.key.digest("token", &self.operator_token()) {
            return Ok(Some(Caller::Operator));
        }
        let holding = "WHERE digest = ? AND expires_ms > ? AND revoked = 0";
        let Some(Stored { info, ancestors, task }) = self.stored(holding, &[&digest, &now_ms()])?.pop()
        else {
            return Ok(None);
        };
        let root = ancestors.first().unwrap_or(&info.id).clone();
        let grant = |agent: Agent| Grant { token: info.id, root, agent: agent.holding(&info.rights), task };
        Ok(self.agent(&info.agent)?.map(grant).map(Caller::Agent))
    }

    /// As [`crate::TokenKey::verify`], with what only the home knows.
    pub fn verify(&self, token: &str) -> Result<Verification, Problem> {
        let signed = self.token_key().verify(token);
        let Some(claims) = &signed.claims else { return Ok(signed) };
        let score = self.agent(&claims.sub)?.map(|agent| agent.score().unwrap_or(1.0));
        let is_void = self.authenticate(token)?.is_none();
        let reason = signed.reason.or(is_void.then_some("it has been revoked"));
        Ok(Verification { valid: reason.is_none(), reason, score, ..signed })
    }

    fn stored(&self, clause: &str, params: Params) -> Result<Vec<Stored>, Problem> {
        let read = |(id, agent, expires_ms, revoked, rights, ancestors, sealed): Row| {
            let unreadable = |cause| self.fault(cause);
            let rights =
                rights.map(|rights| serde_json::from_str(&rights)).transpose().map_err(unreadable)?;
            let ancestors: Vec<String> = serde_json::from_str(&ancestors).map_err(unreadable)?;
            // Under another key no digest matches, so the token is only listed.
            let task = self.unseal(&id, &sealed).unwrap_or(Some(String::new()));
            let (rights, parent) = (rights.unwrap_or_default(), ancestors.last().cloned());
            Ok(Stored { info: TokenInfo { id, agent, expires_ms, revoked, rights, parent }, ancestors, task })
        };
        let rows = self.select(&format!("SELECT {COLUMNS} FROM tokens {clause}"), params)?;
        rows.into_iter().map(read).collect()
    }
}

fn parent_gone() -> Flaw {
    Flaw::new("the token has been revoked", "`tiltyard tokens issue AGENT` makes a new one")
}

fn refusal(agent: &str, Flaw { path, cause, fix }: Flaw) -> Problem {
    Problem::new(agent, if path.is_empty() { cause } else { format!("{}: {cause}", path.join(".")) }, fix)
}
