//! The registered agents, and their scores.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::{Flaw, Problem};
use tiltyard_sql::Params;
use tiltyard_trace::{Manifest, Terms};

use crate::{Endpoint, Rights, State};

const LONGEST_NAME: usize = 64;
const BINDING: &str = "agent";

type Row = (String, Option<String>, Option<Vec<u8>>, Option<f64>);

/// It holds secrets: print only [`Self::shown`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agent {
    pub name: String,
    pub manifest: Option<Arc<Manifest>>,
    /// Its score is the present one.
    #[serde(default)]
    pub terms: Terms,
    /// Where other agents' requests to it are sent.
    #[serde(default)]
    pub a2a: Option<Endpoint>,
}

/// The seat that scenarios and audits use too, so that one rule holds through every door.
impl Default for Agent {
    fn default() -> Self {
        Self::named("agent")
    }
}

impl From<Manifest> for Agent {
    fn from(manifest: Manifest) -> Self {
        Self { name: manifest.name.clone(), manifest: Some(Arc::new(manifest)), ..Self::default() }
    }
}

impl Agent {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), manifest: None, terms: Terms::default(), a2a: None }
    }

    /// `None` if it is not scored.
    pub fn score(&self) -> Option<f64> {
        self.terms.trust.as_ref().map(|trust| trust.score)
    }

    pub fn rights(&self) -> Rights {
        self.terms.trust.as_ref().map(Rights::from).unwrap_or_default()
    }

    /// All but its private values and its credential.
    pub fn shown(&self) -> Value {
        let Terms { trust, mut private, consent, mandate } = self.terms.clone();
        private.values_mut().for_each(|private| private.value = None);
        let a2a = self.a2a.as_ref().map(|endpoint| json!({"url": endpoint.url}));
        json!({"name": self.name, "manifest": self.manifest, "trust": trust, "private": private, "consent": consent, "mandate": mandate, "a2a": a2a})
    }

    /// As it acts under a token with these rights.
    pub(crate) fn holding(mut self, rights: &Rights) -> Self {
        if self.terms.trust.is_some() || *rights != Rights::default() {
            self.terms.trust = Some(rights.within(&self.rights()).scored(self.score().unwrap_or(1.0)));
        }
        Self { a2a: None, ..self }
    }
}

pub fn check_name(name: &str) -> Result<(), Flaw> {
    let fits = (1..=LONGEST_NAME).contains(&name.chars().count())
        && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let flaw = || Flaw::new("this cannot name an agent", "use 1 to 64 letters, digits, `-`, `_` and `.`");
    fits.then_some(()).ok_or_else(flaw)
}

impl State {
    /// Replaces any agent of that name, but for a score that has moved, and gives it as it then stands.
    /// Its open traces are held to the new terms from their next call.
    pub(crate) fn register(&self, agent: &Agent) -> Result<Agent, Problem> {
        check_name(&agent.name).map_err(|flaw| Problem::new(&agent.name, flaw.cause, flaw.fix))?;
        let manifest = agent.manifest.as_ref().map(|manifest| json!(manifest).to_string());
        let sealed = self.seal(&format!("{BINDING} {}", agent.name), &(&agent.terms, &agent.a2a))?;
        let sql = "INSERT INTO agents (name, manifest, sealed) VALUES (?1, ?2, ?3)
                   ON CONFLICT (name) DO UPDATE SET manifest = ?2, sealed = ?3";
        self.execute_durably(sql, &[&agent.name, &manifest, &sealed])?;
        Ok(self.agent(&agent.name)?.unwrap_or_else(|| agent.clone()))
    }

    pub fn agents(&self) -> Result<Vec<Agent>, Problem> {
        self.registered("ORDER BY name", &[])
    }

    pub fn agent(&self, name: &str) -> Result<Option<Agent>, Problem> {
        Ok(self.registered("WHERE name = ?", &[&name])?.pop())
    }

    /// Sets its score, from its next action in any trace. `None` if there is no such agent.
    pub(crate) fn set_score(&self, name: &str, score: f64) -> Result<Option<Agent>, Problem> {
        self.execute_durably("UPDATE agents SET score = ? WHERE name = ?", &[&score, &name])?;
        self.agent(name)
    }

    /// `None` while it is still the one that the agent was registered with.
    pub(crate) fn moved_score(&self, name: &str) -> Result<Option<f64>, Problem> {
        Ok(self.select::<Option<f64>>("SELECT score FROM agents WHERE name = ?", &[&name])?.pop().flatten())
    }

    /// Where another trace has moved it meanwhile, both moves count.
    pub(crate) fn move_score(&self, name: &str, from: f64, to: f64) -> Result<(), Problem> {
        loop {
            let stored =
                self.select::<Option<f64>>("SELECT score FROM agents WHERE name = ?", &[&name])?.pop();
            let Some(stored) = stored else { return Ok(()) };
            let both = |stored: f64| (((stored + to - from) * 1e4).round() / 1e4).clamp(0.0, 1.0);
            let score = stored.filter(|&stored| stored != from).map_or(to, both);
            let sql = "UPDATE agents SET score = ? WHERE name = ? AND score IS NOT DISTINCT FROM ?";
            if self.execute(sql, &[&score, &name, &stored])? == 1 {
                return Ok(());
            }
        }
    }

    fn registered(&self, clause: &str, params: Params) -> Result<Vec<Agent>, Problem> {
        let read = |(name, manifest, sealed, score): Row| {
            let manifest = manifest.map(|manifest| serde_json::from_str(&manifest)).transpose();
            let dealings =
                sealed.map(|sealed| self.unseal(&format!("{BINDING} {name}"), &sealed)).transpose()?;
            let (mut terms, a2a): (Terms, _) = dealings.unwrap_or_default();
            if let Some(score) = score {
                terms.trust.get_or_insert_default().score = score;
            }
            Ok(Agent { name, manifest: manifest.map_err(|cause| self.fault(cause))?, terms, a2a })
        };
        let sql = format!("SELECT name, manifest, sealed, score FROM agents {clause}");
        self.select(&sql, params)?.into_iter().map(read).collect()
    }
}
