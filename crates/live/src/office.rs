//! Administration. Each act is done, and then entered in the ledger under the name of who did it.
//!
//! In that order, a ledger that cannot be written never keeps a token from being revoked.

use std::time::Duration;

use jiff::Timestamp;
use tiltyard_input::Problem;
use tiltyard_trace::{Act, ActKind, Step};

use crate::{Agent, Answer, Approval, Issued, Narrowing, Role, State};

/// The only way to administer a home, so that no act escapes the record.
pub struct Office<'a> {
    state: &'a State,
    by: &'a str,
}

impl State {
    pub fn office<'a>(&'a self, by: &'a str) -> Office<'a> {
        Office { state: self, by }
    }
}

impl Office<'_> {
    /// For an act that is done elsewhere, which may be entered first.
    pub fn record(&self, kind: ActKind, subject: &str, detail: impl Into<String>) -> Result<Step, Problem> {
        let act = Act { by: self.by.to_owned(), kind, subject: subject.to_owned(), detail: detail.into() };
        self.state.store.with(|store| store.record_act(act))
    }

    pub fn register(&self, agent: &Agent) -> Result<Agent, Problem> {
        let registered = self.state.register(agent)?;
        let declared = agent.manifest.as_ref().map(|it| format!("version {}, of {}", it.version, it.owner));
        self.record(ActKind::RegisterAgent, &agent.name, declared.unwrap_or_default()).map(|_| registered)
    }

    /// `None` if there is no such agent.
    pub fn set_score(&self, name: &str, score: f64) -> Result<Option<Agent>, Problem> {
        let Some(agent) = self.state.set_score(name, score)? else { return Ok(None) };
        self.record(ActKind::SetScore, name, format!("to {score}")).map(|_| Some(agent))
    }

    pub fn issue(
        &self,
        agent: &str,
        task: Option<&str>,
        lifetime: Duration,
        wanted: &Narrowing,
    ) -> Result<Issued, Problem> {
        let issued = self.state.issue(agent, task, lifetime, wanted)?;
        let kind = if task.is_some() { ActKind::IssueTaskToken } else { ActKind::IssueToken };
        let end = Timestamp::from_second(issued.info.expires_ms / 1000).unwrap_or(Timestamp::MAX);
        self.record(kind, agent, format!("token {}, until {end}", issued.info.id)).map(|_| issued)
    }

    /// Revokes the token with this id and those delegated from it, or all those of the agent with this name.
    /// Gives how many there are. What names nothing is not recorded, since it may be a mistyped secret.
    pub fn revoke(&self, id_or_agent: &str) -> Result<usize, Problem> {
        let revoked = self.state.revoke(id_or_agent)?;
        if revoked > 0 {
            let is_an_agent = self.state.agent(id_or_agent)?.is_some();
            let kind = if is_an_agent { ActKind::RevokeAgent } else { ActKind::RevokeToken };
            self.record(kind, id_or_agent, format!("{revoked} in all"))?;
        }
        Ok(revoked)
    }

    pub fn answer(&self, id: &str, answer: Answer) -> Result<Approval, Problem> {
        let kind = if matches!(answer, Answer::Deny) { ActKind::Deny } else { ActKind::Approve };
        let approval = self.state.answer(id, answer, self.by)?;
        let edited = if approval.edited_args.is_some() { ", with other arguments" } else { "" };
        let detail = format!("{} by {}{edited}", approval.tool, approval.agent);
        self.record(kind, &format!("{}:{}", approval.trace, approval.step), detail).map(|_| approval)
    }

    /// Gives their token.
    pub fn add_person(
        &self,
        name: &str,
        role: Role,
        owner: Option<&str>,
        lifetime: Duration,
    ) -> Result<String, Problem> {
        let token = self.state.add_person(name, role, owner, lifetime)?;
        let scope = owner.map(|owner| format!(" of the agents of {owner}")).unwrap_or_default();
        self.record(ActKind::AddPerson, name, format!("{role}{scope}")).map(|_| token)
    }

    pub fn remove_person(&self, name: &str) -> Result<(), Problem> {
        if !self.state.remove_person(name)? {
            return Err(Problem::new(name, "no such person", "`tiltyard people` lists them"));
        }
        self.record(ActKind::RemovePerson, name, "").map(drop)
    }
}
