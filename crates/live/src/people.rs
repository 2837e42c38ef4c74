//! The people who read and administer a home, and what each may see.

use std::collections::HashSet;
use std::time::Duration;

use serde::Serialize;
use tiltyard_input::Problem;
use tiltyard_runs::{Error, Store};
use tiltyard_score::{EpisodeScore, grade_open};
use tiltyard_sql::Params;
use tiltyard_trace::{Body, EpisodeId, Event, LIVE_CONDITION, Origin, words};

use crate::state::expiry;
use crate::{State, check_name, now_ms, random_hex};

/// Whoever can read the home.
pub const OPERATOR: &str = "operator";

words! {
    /// Each may do all that the one before it may.
    Role {
        /// Reads, and files appeals.
        Viewer = "viewer",
        /// Answers held calls and rules on appeals.
        Approver = "approver",
        Admin = "admin",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Person {
    pub name: String,
    pub role: Role,
    /// They see only the agents whose manifest names this owner.
    pub owner: Option<String>,
    /// `None` for the operator.
    pub expires_ms: Option<i64>,
}

impl Person {
    pub fn operator() -> Self {
        Self { name: OPERATOR.to_owned(), role: Role::Admin, owner: None, expires_ms: None }
    }
}

/// The agents that a person may see. `None` stands for all.
pub struct Sight(Option<HashSet<String>>);

impl Sight {
    pub fn covers(&self, agent: &str) -> bool {
        self.0.as_ref().is_none_or(|own| own.contains(agent))
    }

    /// What they may read of a trace: nothing, unless it is live and one of their agents took part.
    /// A seat in a test, or in a recording, may have the same name as their agent.
    pub fn of_trace(&self, mut events: Vec<Event>) -> Vec<Event> {
        if self.0.is_some() {
            let is_live = matches!(events.first(), Some(Event { body: Body::Episode(info), .. }) if info.condition == LIVE_CONDITION && matches!(info.origin, Origin::Recorded { .. }));
            // What was read so that a call can be undone is more than the agent may have been allowed to read.
            events.retain(|event| !matches!(event.body, Body::Saved { .. }));
            events.retain(|event| event.agent.as_ref().is_none_or(|agent| self.covers(agent)));
            let has_a_part = is_live && events.iter().any(|event| event.agent.is_some());
            events.retain(|event| has_a_part && (event.agent.is_some() || event.step == 0));
        }
        events
    }

    /// Their part of an episode, graded on that part alone. `None` if there is no such episode, or they may read none of it.
    pub fn episode(
        &self,
        store: &Store,
        id: &EpisodeId,
    ) -> Result<Option<(EpisodeScore, Vec<Event>)>, Error> {
        let trace = id.to_string();
        if self.0.is_none() {
            return store.ledger.run_of(&trace)?.map(|_| store.episode(id)).transpose();
        }
        let events = self.of_trace(store.events(&trace)?);
        let Some(Body::Episode(info)) = events.first().map(|first| &first.body) else { return Ok(None) };
        Ok(Some((EpisodeScore { id: id.clone(), info: info.clone(), grade: grade_open(&events) }, events)))
    }
}

impl State {
    /// Gives their token, which replaces any that they had.
    pub(crate) fn add_person(
        &self,
        name: &str,
        role: Role,
        owner: Option<&str>,
        lifetime: Duration,
    ) -> Result<String, Problem> {
        let refused = |cause, fix| Err(Problem::new(name, cause, fix));
        if check_name(name).is_err() || name.eq_ignore_ascii_case(OPERATOR) {
            return refused(
                "this cannot name a person",
                "use 1 to 64 letters, digits, `-`, `_` and `.`, and not `operator`",
            );
        } else if role == Role::Admin && owner.is_some() {
            return refused(
                "an admin cannot be held to one owner's agents",
                "make them a viewer or an approver",
            );
        }
        let token = format!("typ_{}", random_hex::<24>()?);
        let sql = "INSERT INTO people VALUES (?1, ?2, ?3, ?4, ?5)
                   ON CONFLICT (name) DO UPDATE SET digest = ?2, role = ?3, owner = ?4, expires_ms = ?5";
        let digest = self.key.digest("person", &token);
        self.execute_durably(sql, &[&name, &digest, &role.word(), &owner, &expiry(lifetime)]).map(|_| token)
    }

    /// Whether there was such a person.
    pub(crate) fn remove_person(&self, name: &str) -> Result<bool, Problem> {
        Ok(self.execute_durably("DELETE FROM people WHERE name = ?", &[&name])? > 0)
    }

    pub fn people(&self) -> Result<Vec<Person>, Problem> {
        self.people_where("true ORDER BY name", &[])
    }

    /// `None` for an agent's token too. Nothing is cached, so removing a person acts at once.
    pub fn person(&self, token: &str) -> Result<Option<Person>, Problem> {
        let digest = self.key.digest("person", token);
        if digest == self.key.digest("person", &self.operator_token()) {
            return Ok(Some(Person::operator()));
        }
        Ok(self.people_where("digest = ? AND expires_ms > ?", &[&digest, &now_ms()])?.pop())
    }

    /// It goes by the manifests that are registered now.
    pub fn sight(&self, person: &Person) -> Result<Sight, Problem> {
        let Some(owner) = &person.owner else { return Ok(Sight(None)) };
        let own = self
            .agents()?
            .into_iter()
            .filter(|agent| agent.manifest.as_ref().is_some_and(|it| it.owner == *owner));
        Ok(Sight(Some(own.map(|agent| agent.name).collect())))
    }

    fn people_where(&self, condition: &str, params: Params) -> Result<Vec<Person>, Problem> {
        let sql = format!("SELECT name, role, owner, expires_ms FROM people WHERE {condition}");
        let rows: Vec<(String, String, _, _)> = self.select(&sql, params)?;
        let read = |(name, role, owner, expires_ms): (_, String, _, _)| {
            Some(Person {
                name,
                role: *Role::ALL.iter().find(|known| known.word() == role)?,
                owner,
                expires_ms,
            })
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }
}
